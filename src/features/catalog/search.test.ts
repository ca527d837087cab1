import { expect, it, vi } from 'vitest';
import { searchCatalog } from './search';

/** Every folder holds ten folders and a table, without end. */
function endless() {
  return vi.fn(async (folder) => {
    if (folder === '//sys') throw new Error('Denied');
    const names = folder === '/' ? ['sys', 'tmp', 'home'] : [...'0123456789', 'Visits'];
    return names.map((name) => ({
      name,
      path: `${folder}/${name}`,
      kind: name === 'Visits' ? 'table' : 'folder',
    }));
  });
}

it('looks at home first, stops at its limit and says so', async () => {
  const list = endless();
  const { found, foldersLeft } = await searchCatalog('visit', { root: '/', home: '//home', list });
  expect(found[0].path).toBe('//home/Visits');
  expect(list).toHaveBeenCalledTimes(60);
  expect(foldersLeft).toBeGreaterThan(0);
});

it('goes on past a folder that cannot be read', async () => {
  const { found, unread } = await searchCatalog('visit', { root: '/', list: endless() });
  expect([found[0].path, unread]).toEqual(['//tmp/Visits', [{ path: '//sys', reason: 'Denied' }]]);
});

it('lists just the folder that a path names', async () => {
  const list = endless();
  expect((await searchCatalog('//tmp/3/', { root: '/', list })).found).toHaveLength(11);
  expect(list.mock.calls).toEqual([['//tmp/3']]);
});

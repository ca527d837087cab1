import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';

vi.stubGlobal('addEventListener', () => undefined);
const { savedQueriesOf } = await import('@/data/saved');
const { importFiles } = await import('./files');

const connect = (key) => ({ key, engines: [{ id: 'sql' }], whoAmI: async () => 'ada' });
const file = (name, content) => new File([content], name);

test('a batch lists the saved queries once, and knows what its earlier files added', async () => {
  const backend = connect('batch');
  const list = vi.spyOn(await savedQueriesOf(backend), 'list');
  const { imported } = await importFiles(
    [
      file('a.sql', 'SELECT 1'),
      file('b.sql', 'SELECT 1'),
      file('a.sql', 'SELECT 2'),
      file('a.sql', 'SELECT 2'),
    ],
    backend,
  );
  expect(imported.map(({ outcome }) => outcome)).toEqual(['added', 'added', 'updated', 'unchanged']);
  expect(list).toHaveBeenCalledOnce();
});

test('a file that is not UTF-8 is refused, and the others are imported', async () => {
  const { imported, failures } = await importFiles(
    [
      file('marked.sql', Buffer.from('\uFEFFSELECT 1', 'utf16le')),
      file('unmarked.sql', Buffer.from('SELECT 1', 'utf16le')),
      file('latin.sql', Buffer.from("SELECT 'é'", 'latin1')),
      file('good.sql', "\uFEFFSELECT 'é'"),
    ],
    connect('encodings'),
  );
  expect(failures).toEqual(Array(3).fill(expect.stringMatching(/was not imported.*Save it as UTF-8/)));
  expect(imported.map(({ saved }) => saved.versions[0].query.text)).toEqual(["SELECT 'é'"]);
});

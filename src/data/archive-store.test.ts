import 'fake-indexeddb/auto';
import { deleteDB } from 'idb';
import { expect, test } from 'vitest';
import { buildProfile } from '@/profile/build';
import { keepProfiles, listEntries, readProfiles, removeProfiles } from './archive-store';

const kept = (id, elapsedMs, remarks) => ({
  profile: buildProfile({
    id,
    source: 'chyt',
    status: 'completed',
    elapsedMs,
    rowsRead: 1,
    text: 'SELECT 1',
  }),
  tags: [],
  note: '',
  ...remarks,
});

test('keeping a profile again adds to its tags and note, and loses neither', async () => {
  await keepProfiles([kept('a', 5, { tags: ['x'], note: 'first' })]);
  await keepProfiles([kept('a', 5, { tags: ['y'], note: 'second' }), kept('a', 5, { note: 'first' })]);
  expect(await readProfiles(['a'])).toMatchObject([{ tags: ['x', 'y'], note: 'first\n\nsecond' }]);
});

test('another version of a profile is kept beside it, and both come back after removal', async () => {
  const ids = await keepProfiles([kept('b', 5), kept('b', 6)]);
  const removed = await readProfiles(ids);
  expect(removed.map(({ profile }) => profile.elapsedMs)).toEqual([5, 6]);
  await removeProfiles(ids);
  expect((await listEntries()).map(({ id }) => id)).not.toContain('b');
  expect(await keepProfiles(removed.toReversed())).toEqual(ids.toReversed());
});

test('YQL runs that differ only in a double-quoted string are runs of one query', async () => {
  const onDay = (day) =>
    kept(day, 5, {
      profile: { ...kept(day, 5).profile, source: 'yql', text: `SELECT 1 WHERE day = "${day}"` },
    });
  await keepProfiles([onDay('monday'), onDay('tuesday')]);
  const shapes = (await listEntries()).flatMap(({ source, shape }) => (source === 'yql' ? shape : []));
  expect(shapes).toEqual([expect.any(String), shapes[0]]);
});

test('the archive lets another window replace its database, and then opens it again', async () => {
  await keepProfiles([kept('c', 5)]);
  await deleteDB('querylight.archive');
  await keepProfiles([kept('d', 5)]);
  expect(await listEntries()).toMatchObject([{ id: 'd' }]);
});

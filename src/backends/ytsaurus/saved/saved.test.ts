import { expect, test } from 'vitest';
import { sandboxBackend } from '../../../../mocks/testing/backend';
import { useSandbox } from '../../../../mocks/testing/sandbox';
import { send, waitForState } from '../../../../mocks/testing/ytsaurus';
import { toSqlFile } from '../../saved/sql-file';
import { overtakenBy } from '../../saved/versions';
import { versionMark, withEntries } from './records';

useSandbox();

const storeOf = (user) => sandboxBackend(user).saved!(user);
const queryOf = (text, query_settings = { param_n: '1' }) => ({
  engine: 'chyt',
  text,
  settings: { query_settings },
});
const content = (text) => ({ name: 'Выручка', description: '', tags: ['a'], query: queryOf(text) });
const textsOf = ({ versions }) => versions.map(({ query }) => query.text);
const share = (id, add, remove = []) => sandboxBackend().change!(id, { access: { add, remove } });

async function savedWith(group, text = 'SELECT 1') {
  const [owner, colleague] = [await storeOf('analyst'), await storeOf('colleague')];
  const saved = await owner.create(content(text));
  await share(saved.id, [group]);
  return { owner, colleague, id: saved.id };
}

test('two people who save at once keep both versions, and the later one is told', async () => {
  const { owner, colleague, id } = await savedWith('analytics-team');
  await Promise.all([
    owner.addVersion(id, content('SELECT 2'), id),
    colleague.addVersion(id, content('SELECT 3'), id),
  ]);
  const saved = await (await storeOf('root')).get(id);
  expect(textsOf(saved).toSorted()).toEqual(['SELECT 1', 'SELECT 2', 'SELECT 3']);
  expect(overtakenBy(saved, saved.versions[0])).toEqual([saved.versions[1]]);
});

test('a version that a stale write undid comes back when its author opens the query', async () => {
  const { owner, colleague, id } = await savedWith('analytics-team');
  await colleague.addVersion(id, content('SELECT 2'), id);
  await send('alter_query', { query_id: id, annotations: { querylight_saved: { version: 1 } } });
  expect(textsOf(await owner.get(id))).toEqual(['SELECT 1']);
  await colleague.get(id);
  expect((await owner.get(id)).versions[0]).toMatchObject({ author: 'colleague', number: 2 });
});

test('sharing and un-sharing cover every version, whoever saved it', async () => {
  const { owner, colleague, id } = await savedWith('analytics-team');
  await colleague.addVersion(id, content('SELECT 2'), id);
  const { versions } = await owner.addVersion(id, content('SELECT 3'), id);
  await share(id, [], ['analytics-team']);
  for (const closed of [id, versions[0].id])
    await expect(colleague.get(closed)).rejects.toMatchObject({ kind: 'denied' });
  await share(id, ['everyone-share']);
  expect(textsOf(await colleague.get(id))).toEqual(['SELECT 3', 'SELECT 2', 'SELECT 1']);
  expect((await colleague.list()).map((each) => each.id)).not.toContain(id);
});

test('a reader cannot add a version, now or by waiting for the right to', async () => {
  const { owner, colleague, id } = await savedWith('everyone');
  await expect(colleague.addVersion(id, content('SELECT 2'), id)).rejects.toMatchObject({ kind: 'denied' });
  await share(id, ['analytics-team']);
  expect(textsOf(await colleague.get(id))).toEqual(['SELECT 1']);
  expect(textsOf(await owner.get(id))).toEqual(['SELECT 1']);
});

test('a reader is told beforehand that it cannot be changed', async () => {
  const { owner, colleague, id } = await savedWith('everyone');
  const areReadOnly = (...stores) =>
    Promise.all(stores.map(async (store) => (await store.get(id)).isReadOnly));
  expect(await areReadOnly(owner, colleague, await storeOf('root'))).toEqual([false, true, false]);
  await share(id, ['analytics-team']);
  expect(await areReadOnly(colleague)).toEqual([false]);
});

test('a draft that only claims to be a version is not one', async () => {
  const { owner, colleague, id } = await savedWith('everyone');
  const text = `${versionMark(id)}${id}\n${toSqlFile(content('SELECT 2'))}`;
  const annotations = { querylight_saved: id };
  await sandboxBackend('colleague').start({ ...queryOf(text), annotations, access: ['everyone'] }, 'save');
  expect(textsOf(await colleague.get(id))).toEqual(['SELECT 1']);
  expect(textsOf(await owner.get(id))).toEqual(['SELECT 1']);
});

test('its runs are those with its SQL and settings, and its own drafts stay out of the history', async () => {
  const text = 'SELECT {n:UInt8} AS `сумма`';
  const { owner, id } = await savedWith('everyone', text);
  const queries = [
    queryOf(text, { param_n: '7' }),
    queryOf(`SELECT 0; ${text}`),
    queryOf(text, { param_n: '7', limit: '1' }),
  ];
  const ids = [];
  for (const query of queries)
    ids.push(await sandboxBackend('colleague').start({ ...query, access: ['everyone'] }, 'run'));
  await waitForState(ids[0]);
  const saved = await owner.get(id);
  expect((await owner.runs(saved, saved.versions)).map(({ run }) => run.id)).toEqual([ids[0]]);
  const { runs } = await sandboxBackend().list({ text: 'сумма', order: 'newest' }, undefined);
  expect(runs.map((run) => run.id)).toEqual(ids.toReversed());
  await expect(owner.get(ids[0])).rejects.toMatchObject({ kind: 'not-found' });
});

test('the demo has a saved report with a completed run', async () => {
  const store = await storeOf('colleague');
  const sample = (await store.list()).find(({ versions }) => versions[0].name.startsWith('Sample:'));
  expect(await store.runs(sample, sample.versions)).toMatchObject([
    { run: { state: 'completed' }, version: { number: 2 } },
  ]);
});

test('the oldest versions leave a full root, and do not come back', () => {
  const entries = ['1', '2', '3'].map((at) => ({ id: at, at, file: 'x'.repeat(400_000) }));
  const full = withEntries({ later: [], dropped: { count: 0, until: '' } }, entries);
  expect([full.later.map(({ id }) => id), full.dropped.count]).toEqual([['2', '3'], 1]);
  expect(withEntries(full, entries)).toEqual(full);
});

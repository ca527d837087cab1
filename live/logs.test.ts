import { describe, expect, onTestFinished, test } from 'vitest';
import { runToEnd, settled, start, until, wholeReport } from '@/backends/clickhouse/testing/backend';
import { randomId } from '@/lib/random-id';
import { withProcessors } from '@/profile/importers/clickhouse/processors';
import { importQueryLog } from '@/profile/importers/clickhouse/query-log';
import { startCluster } from '../scripts/cluster/launch';
import { backendOf } from './support/backend';
import { ask, shardUrls } from './support/cluster';
import { readLogs } from './support/logs';

const BY_COUNTRY = 'SELECT country, sum(amount) FROM shop.orders GROUP BY country';
const ENDLESS = 'SELECT sum(cityHash64(number)) FROM numbers(1e12)';

async function listAll(backend, filter) {
  const runs = new Map();
  for (let cursor, pages = 0; pages === 0 || cursor; pages++) {
    const page = await backend.list({ order: 'newest', ...filter }, cursor);
    for (const run of page.runs) runs.set(run.id, run);
    cursor = page.next;
  }
  return [...runs.values()];
}

test.each(['default', 'reader'])(
  '%s gets the primary, each secondary and the operators of all shards',
  async (user) => {
    const backend = backendOf(user);
    const { profiles, notices } = await wholeReport(backend, await runToEnd(backend, BY_COUNTRY));
    const [{ rowsRead, instances, plans }] = profiles;
    expect([notices, rowsRead, instances.length, plans.length]).toEqual([[], 300_000, 3, 2]);
  },
);

test.each([
  BY_COUNTRY,
  'SELECT count() FROM shop.orders AS a GLOBAL JOIN (SELECT number AS user_id FROM numbers(9)) AS b USING user_id',
  'SELECT country FROM shop.orders ORDER BY amount LIMIT 3 UNION ALL SELECT max(country) FROM shop.orders',
])('operators that the server adds up are those of its rows: %s', async (text) => {
  const backend = backendOf();
  const { profiles } = await wholeReport(backend, await runToEnd(backend, text));
  const { queries, processors } = await readLogs([profiles[0].id]);
  const [{ plans, operators }] = withProcessors(importQueryLog(queries), processors);
  expect(operators.length).toBeGreaterThan(5);
  expect([profiles[0].plans, profiles[0].operators]).toEqual([plans, operators]);
});

test('another client’s query opens by any id, from any server, and an id used twice means its last query', async () => {
  const id = `nightly report/${randomId()} 100%'`;
  await ask(shardUrls()[1], 'SELECT 1', { query_id: id });
  await ask(shardUrls()[1], 'SELECT count() FROM orders', {
    query_id: id,
    database: 'shop',
    max_threads: '3',
  });
  const backend = backendOf();
  const run = await until(async () => {
    const found = await settled(backend, id);
    expect(found.text).toContain('orders');
    return found;
  });
  expect(run).toMatchObject({ state: 'completed', lacksResults: true });
  expect(run.settings).toEqual({ database: 'shop', query_settings: { max_threads: '3' } });
  expect((await wholeReport(backend, run)).profiles).toMatchObject([
    { text: run.text, secondaries: { length: 3 } },
  ]);
  await expect(backend.get('no such id')).rejects.toMatchObject({ kind: 'not-found' });
});

test('a script is one run to a colleague too, with its error in place', async () => {
  const { id } = await runToEnd(backendOf(), 'SELECT 1;\nSELECT nothing;\nSELECT 3');
  const colleague = backendOf('reader');
  const run = await settled(colleague, id);
  expect(run).toMatchObject({ state: 'failed', error: { code: '47', start: { line: 3, column: 8 } } });
  expect(run.error.message).not.toContain('Stack trace');
  expect((await wholeReport(colleague, run)).profiles.map(({ status }) => status)).toEqual([
    'completed',
    'failed',
  ]);
});

test('the history lists every client’s queries once, by filter and in either order, without the console’s own', async () => {
  const word = `w${randomId()}`;
  const backend = backendOf();
  for (let number = 0; number < 55; number++)
    await ask(shardUrls()[number % 3], `SELECT ${number} AS ${word}`);
  const own = await runToEnd(backend, `SELECT 1 AS ${word}; SELECT ${word}`);
  await backend.change(own.id, { title: 'Mine' });
  const newest = await until(async () => {
    const runs = await listAll(backend, { text: word.toUpperCase() });
    expect(runs).toHaveLength(56);
    return runs;
  });
  expect(newest[0]).toMatchObject({ id: own.id, title: 'Mine', state: 'failed' });
  expect(await listAll(backend, { text: word, order: 'oldest' })).toEqual(newest.toReversed());
  expect(await listAll(backend, { text: word, state: 'failed' })).toHaveLength(1);
  expect(await listAll(backend, { text: word, user: 'reader' })).toEqual([]);
  expect(await listAll(backend, { text: `SELECT 7 AS ${word}`, match: 'exact' })).toHaveLength(1);
});

test('a query that runs for another browser is listed, and can be stopped from here', async () => {
  const [owner, other] = [backendOf(), backendOf()];
  const id = await start(owner, ENDLESS, { query_settings: { max_threads: '1' } });
  await until(async () =>
    expect((await listAll(other, { state: 'running' })).map((run) => run.id)).toEqual([id]),
  );
  expect(await other.get(id)).toMatchObject({ state: 'running', text: ENDLESS });
  await other.abort(id);
  expect([(await settled(owner, id)).state, (await settled(other, id)).state]).toEqual([
    'aborted',
    'aborted',
  ]);
});

describe('a user with no grant on the system tables', () => {
  test('keeps a history of their own, and is told how to get the log', async () => {
    const backend = backendOf('guest');
    const run = await runToEnd(backend, BY_COUNTRY);
    const grant = 'GRANT SELECT ON system.query_log TO guest';
    const page = await backend.list({ order: 'newest' }, undefined);
    expect(page).toMatchObject({ runs: [{ id: run.id }], notice: expect.stringContaining(grant) });
    expect((await wholeReport(backend, run)).notices[0].nextStep).toContain(grant);
    await expect(backend.get('another')).rejects.toThrow(grant);
  });

  test('can still stop a query on the server', async () => {
    const backend = backendOf('guest');
    const id = await start(backend, 'SELECT sleep(0.5) FROM shop.orders_local SETTINGS max_block_size = 1');
    const count = async () =>
      Number(await ask(shardUrls()[0], `SELECT count() FROM system.processes WHERE query_id = '${id}'`));
    await until(async () => expect(await count()).toBe(1));
    await backend.abort(id);
    expect((await settled(backend, id)).state).toBe('aborted');
    await until(async () => expect(await count()).toBe(0));
  });
});

test('a server that keeps no logs says how to turn them on', async () => {
  const bare = await startCluster({ shards: 1, logs: [] });
  onTestFinished(bare.stop);
  const backend = backendOf('default', bare.urls[0]);
  const { notices } = await wholeReport(backend, await runToEnd(backend, 'SELECT 1'));
  expect(notices).toMatchObject([{ kind: 'export-off', nextStep: expect.stringContaining('<query_log>') }]);
  expect((await backend.check()).map(({ verdict }) => verdict)).toEqual([
    'works',
    'limited',
    'limited',
    'works',
  ]);
});

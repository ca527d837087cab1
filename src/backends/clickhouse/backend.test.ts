/* Against a stand-in that misbehaves as servers and gateways can. `live/` has the tests against a real server. */

import { afterEach, expect, test, vi } from 'vitest';
import { RunStore } from '../browser-runs/run-store';
import { compactAnswer } from '../clickhouse-core/testing/compact-answer';
import { newBackend, runToEnd, settled, start, until } from './testing/backend';

const URL_BASE = 'http://clickhouse.test';
const ROWS = 'n\nUInt8\n1\n';
const refusal = (code, words, status = 500) =>
  new Response(`Code: ${code}. DB::Exception: ${words} (version 23.8.1.1)\n`, { status });

/** `statement` answers the user's own SQL, and `own` the console's. */
function standIn({
  statement = () => new Response(ROWS),
  own = () => [],
  clusters = [],
  isReadOnly = false,
} = {}) {
  const server = { user: 'ada', statements: [], asked: [] };
  const columns = ['type', 'query_id', 'initial_query_id', 'query'].map((name) => ({
    table: 'query_log',
    name,
  }));
  vi.stubGlobal('fetch', async (url, { body, headers, signal }) => {
    const parameters = Object.fromEntries(new URL(url).searchParams);
    if (headers) return statement(server.statements.push({ body, ...parameters }), signal);
    server.asked.push({ body, ...parameters });
    const facts = {
      user: server.user,
      version: '23.8.1.1',
      now_ms: Date.now(),
      name: 'skip_unavailable_shards',
      locked: Number(isReadOnly),
    };
    const known = { 'system.settings': [facts], 'system.clusters': clusters, 'system.columns': columns };
    const data = Object.entries(known).find(([table]) => body.includes(table))?.[1] ?? own(body);
    return data instanceof Response ? data : Response.json(compactAnswer(data));
  });
  return server;
}

afterEach(() => void vi.unstubAllGlobals());

test.each([
  ['a lost connection', () => Promise.reject(new TypeError('failed'))],
  ['a gateway’s time-out', () => new Response('<html>', { status: 504 })],
  ['a gateway’s page', () => new Response('<html>', { headers: { 'Content-Type': 'text/html' } })],
])('after %s the statement is not sent again, nor are those after it', async (_name, statement) => {
  const server = standIn({ statement, own: () => refusal(497, 'Not enough privileges', 403) });
  const run = await runToEnd(newBackend(URL_BASE), 'INSERT INTO t VALUES (1); SELECT 1');
  expect(run).toMatchObject({ state: 'failed', error: { advice: expect.stringContaining('may have run') } });
  expect(server.statements).toHaveLength(1);
});

test('a run whose answer was lost takes its state from the log', async () => {
  const server = standIn({
    statement: () => Promise.reject(new TypeError('failed')),
    own: (sql) =>
      sql.includes('query_log')
        ? [{ query_id: server.statements[0].query_id, type: 'QueryFinish', start_us: 1, query: 'x' }]
        : [],
  });
  const backend = newBackend(URL_BASE);
  const id = await start(backend, 'INSERT INTO t VALUES (1)');
  await until(async () =>
    expect(await backend.get(id)).toMatchObject({ state: 'completed', text: 'INSERT INTO t VALUES (1)' }),
  );
});

test('a run has not ended, and the page asks before it is left, until its rows are stored', async () => {
  standIn();
  const page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('removeEventListener', page.removeEventListener.bind(page));
  const mayLeave = () => page.dispatchEvent(new Event('beforeunload', { cancelable: true }));
  let proceed;
  const finish = vi.spyOn(RunStore.prototype, 'finish').mockImplementation(async function (...given) {
    await new Promise((resolve) => (proceed = resolve));
    finish.mockRestore();
    return this.finish(...given);
  });
  const backend = newBackend(URL_BASE);
  const id = await start(backend, 'SELECT 1');
  await until(() => expect(finish).toHaveBeenCalled());
  expect([(await backend.get(id)).state, mayLeave()]).toEqual(['running', false]);
  proceed();
  expect([(await settled(backend, id)).state, mayLeave()]).toEqual(['completed', true]);
});

test('a statement that a locked session refused is the only kind to be sent again', async () => {
  const server = standIn({
    statement: (count) => (count === 2 ? refusal(373, 'Session is locked') : new Response(ROWS)),
  });
  const run = await runToEnd(newBackend(URL_BASE), 'SELECT 1; SELECT 2');
  expect([run.resultCount, server.statements.map(({ body }) => body)]).toEqual([
    2,
    ['SELECT 1', 'SELECT 2', 'SELECT 2'],
  ]);
});

test('Stop waits for a query that the server does not list yet, and sends no later statement', async () => {
  let [kills, cancel] = [0];
  const server = standIn({
    statement: () => new Promise((resolve) => (cancel = () => resolve(refusal(394, 'Query was cancelled')))),
    own: (sql) => (sql.startsWith('KILL') ? new Response(++kills < 2 ? '' : (cancel(), 'waiting\n')) : []),
  });
  const backend = newBackend(URL_BASE);
  const id = await start(backend, 'SELECT 1; DROP TABLE t');
  await backend.abort(id);
  expect([(await settled(backend, id)).state, kills, server.statements.length]).toEqual(['aborted', 2, 1]);
});

test('a query that could not be stopped says that it may go on', async () => {
  standIn({
    statement: (_count, signal) =>
      new Promise((_resolve, reject) => (signal.onabort = () => reject(signal.reason))),
    own: () => refusal(497, 'Not enough privileges', 403),
  });
  const backend = newBackend(URL_BASE);
  const id = await start(backend, 'SELECT 1');
  await backend.abort(id);
  expect((await settled(backend, id)).error.message).toContain('may go on');
});

test('the next user of the browser gets neither the last one’s runs nor their rows', async () => {
  const server = standIn({ own: () => refusal(497, 'Not enough privileges', 403) });
  const backend = newBackend(URL_BASE);
  const { id } = await runToEnd(backend, 'SELECT 1');
  server.user = 'bo';
  await backend.whoAmI();
  expect((await backend.list({ order: 'newest' }, undefined)).runs).toEqual([]);
  await expect(backend.results.read(id, 0)).rejects.toMatchObject({ kind: 'not-found' });
});

test('another server’s refusal of a password does not sign the user out', async () => {
  standIn({
    own: (sql) =>
      refusal(516, `${sql.includes('remote') ? 'Received from b:9000. ' : ''}Authentication failed`, 403),
  });
  const { catalog } = newBackend(URL_BASE);
  await expect(catalog.preview('remote', {})).rejects.toMatchObject({ kind: 'rejected' });
  await expect(catalog.preview('local', {})).rejects.toMatchObject({ kind: 'signed-out' });
});

const member = (cluster, shard, host, isLocal = 0) => ({
  cluster,
  shard_num: shard,
  host_name: host,
  port: 9000,
  is_local: isLocal,
});
const PRIMARY = {
  query_id: 'q',
  initial_query_id: 'q',
  is_initial_query: 1,
  type: 'QueryFinish',
  tables: ['db.t'],
};
const RUN = {
  id: 'q',
  text: 'SELECT 1',
  state: 'completed',
  startedAt: 1000,
  finishedAt: 2000,
  settings: {},
  record: {},
};

test('only the columns that an old server has are read, and a user who cannot skip a lost server is told which', async () => {
  const lost =
    'All connection tries failed. Log: Code: 210. DB::NetException: Connection refused (b:9000). (NETWORK_ERROR)';
  const server = standIn({
    isReadOnly: true,
    clusters: [member('main', 1, 'a', 1), member('main', 2, 'b')],
    own: (sql) =>
      sql.includes('clusterAllReplicas')
        ? refusal(279, lost)
        : sql.includes('processors')
          ? refusal(60, 'No table', 404)
          : [PRIMARY],
  });
  const { profiles, notices } = await (await newBackend(URL_BASE).profiling()).load(RUN);
  expect([profiles.length, notices[0].title]).toEqual([1, expect.stringContaining('Could not reach b:9000')]);
  expect(JSON.stringify(server.asked)).not.toMatch(/ProfileEvents|"skip_unavailable_shards"/);
});

test('a query through another cluster gets that cluster’s log, and no third one is asked', async () => {
  const secondary = { ...PRIMARY, query_id: 's', is_initial_query: 0 };
  const server = standIn({
    clusters: [member('far', 1, 'b'), member('unrelated', 1, 'c')],
    own: (sql) => {
      if (sql.includes('engine_full')) return [{ engine_full: "Distributed('far', 'db', 't')" }];
      if (sql.includes('processors')) return refusal(60, 'No table', 404);
      if (sql.includes('system.tables')) return [{ _shard_num: 1 }];
      return [sql.includes("'far'") ? secondary : PRIMARY];
    },
  });
  const { profiles } = await (await newBackend(URL_BASE).profiling()).load(RUN);
  expect(profiles).toMatchObject([{ id: 'q', secondaries: [{ id: 's' }] }]);
  expect(JSON.stringify(server.asked)).not.toContain('unrelated');
});

test('a run’s first rows and its end are told without being asked for', async () => {
  const { readable, writable } = new TextEncoderStream();
  const rows = writable.getWriter();
  standIn({ statement: () => new Response(readable) });
  const backend = newBackend(URL_BASE);
  const id = await start(backend, 'SELECT 1');
  const told = (act) =>
    new Promise((resolve) => (backend.onNews(resolve), act())).then(() => backend.get(id));
  expect(await told(() => rows.write(ROWS))).toMatchObject({ state: 'running', isStreaming: true });
  expect(await told(() => rows.close())).toMatchObject({ state: 'completed', resultCount: 1 });
});

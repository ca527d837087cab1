import { afterEach, describe, expect, it, vi } from 'vitest';
import { distributed, logged, START_MS } from '@/profile/testing/log-rows';
import { ROW_LIMITS } from '../../clickhouse-core/log-search';
import { FOLDER, standIn } from './testing/stand-in';

const ID = 'a-b-c-d';
const ROWS = distributed(ID, {}, [{}, {}, {}, {}]);
const RUN = {
  id: ID,
  engine: 'chyt',
  state: 'completed',
  text: 'SELECT 1',
  settings: {},
  startedAt: START_MS,
  finishedAt: START_MS + 1000,
  record: {},
};

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

async function load(tables, options, run) {
  const { cluster, profiling } = standIn(tables, options);
  const report = await (await profiling).load({ ...RUN, ...run });
  return { ...report, cluster, kinds: report.notices.map(({ kind }) => kind) };
}

describe('by SQL', () => {
  it('reads a whole log in one time-bounded statement, without the request headers', async () => {
    const { profiles, kinds, pending, cluster, sourceQuery } = await load(
      [{ rows: [] }, { rows: ROWS }],
      {},
      { settings: { clique: '*ch_public' } },
    );
    expect([profiles[0].reported, kinds, pending]).toEqual([{ count: 4, expected: 4 }, [], false]);
    expect(cluster.sql).toEqual([`${sourceQuery.text}\nFORMAT JSONCompact`]);
    expect(sourceQuery.text).toContain(`toDateTime(${START_MS / 1000 - 600})`);
    expect(sourceQuery.text).not.toContain('http_headers');
  });

  it('goes back through older tables in numeric order, naming only the columns that each has', async () => {
    const tables = Array.from({ length: 12 }, () => ({ rows: [] }));
    tables[9] = { rows: ROWS, columns: ['type', 'query_id', 'initial_query_id'] };
    const { profiles, cluster, sourceQuery } = await load(tables);
    expect(profiles).toHaveLength(1);
    expect(cluster.sql.map((sql) => /query_log\/(\w+)/.exec(sql)[1])).toEqual(['latest', '10', '9']);
    expect(sourceQuery.text).toContain(`${FOLDER}/9`);
    expect(sourceQuery.text).not.toContain('chyt_query_statistics');
  });

  it('joins rows that a restart split between two tables', async () => {
    const { profiles } = await load([{ rows: ROWS.slice(4) }, { rows: ROWS.slice(0, 4) }]);
    expect(profiles).toMatchObject([{ status: 'completed', reported: { count: 4, expected: 4 } }]);
  });

  it('reads the start of a secondary only if some end is missing', async () => {
    expect((await load([{ rows: ROWS }])).rawRows).toHaveLength(ROWS.length - 4);
    const [{ secondaries }] = (await load([{ rows: ROWS.slice(0, -1) }])).profiles;
    expect(secondaries.map(({ status }) => status)).toEqual([
      'completed',
      'completed',
      'completed',
      'unknown',
    ]);
  });

  it('finds a script’s secondaries under the ids of its statements too', async () => {
    const rows = [
      ...logged('1-1-1-1', ID, { is_initial_query: 1, chyt_secondary_query_ids: ['2-2-2-2'] }),
      ...logged('2-2-2-2', '1-1-1-1', { at: 1 }),
    ];
    expect((await load([{ rows }])).profiles).toMatchObject([
      { id: '1-1-1-1', reported: { count: 1, expected: 1 } },
    ]);
  });

  it('says when the row limit cut the log', async () => {
    const { kinds, rawRows } = await load([
      {
        rows: Array(ROW_LIMITS.query_log + 1).fill({
          type: 'QueryStart',
          query_id: ID,
          initial_query_id: ID,
          is_initial_query: 1,
        }),
      },
    ]);
    expect([kinds, rawRows.length]).toEqual([['cut'], ROW_LIMITS.query_log]);
  });

  it('does not take the rows before a late exception for all of them', async () => {
    const { kinds, rawRows } = await load([{ rows: ROWS }], { exception: 'Memory limit exceeded' });
    expect([kinds, rawRows.length]).toEqual([['fallback'], ROWS.length]);
  });
});

describe('with the clique stopped', () => {
  it.each([1_000_000, 1_249_997, 3_333_333, 4_999_990])(
    'finds rows at %i of five million by scanning few of them',
    async (at) => {
      const { kinds, rawRows, cluster } = await load([{ rows: ROWS, size: 5e6, trimmed: 1e6, at }], {
        stopped: true,
      });
      expect([kinds, rawRows.length]).toEqual([['fallback'], ROWS.length]);
      expect(cluster.scanned).toBeLessThan(60_000);
      expect(cluster.urls.length).toBeLessThan(40);
    },
  );

  it('searches all five million when the time is unknown', async () => {
    const { profiling } = standIn([{ rows: ROWS, size: 5e6, at: 4_749_995 }], { stopped: true });
    expect((await (await profiling).lookUp({ id: ID, settings: {} })).rawRows).toHaveLength(ROWS.length);
  });

  it.each([
    [
      `${'='.repeat(80)}\n{"code": 1, "message": "Tablet is not mounted"}\n${'='.repeat(80)}\n`,
      'Tablet is not mounted',
    ],
    ['{"type": "Query', 'cut short'],
  ])('fails on an answer that ends badly %#', async (lateError, message) => {
    await expect(load([{ rows: ROWS }], { stopped: true, lateError })).rejects.toThrow(message);
  });
});

describe('outcomes', () => {
  it('waits for late rows, then says that they are missing', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: START_MS + 6000 });
    expect(await load([{ rows: [] }])).toMatchObject({ kinds: ['waiting'], pending: true });
    const partial = [{ rows: ROWS.slice(0, -2) }];
    expect(await load(partial)).toMatchObject({
      kinds: ['waiting'],
      pending: true,
      profiles: [{ reported: { count: 3, expected: 4 } }],
    });
    vi.setSystemTime(START_MS + 600_000);
    expect(await load(partial)).toMatchObject({ kinds: ['incomplete'], pending: false });
  });

  it('draws what a failed query left, counting the secondaries that its progress lists', async () => {
    const secondary_queries = Object.fromEntries([0, 1, 2, 3].map((index) => [ID + index, {}]));
    const record = { progress: { progress: [{ query_id: ID, secondary_queries }] } };
    const { profiles, notices } = await load(
      [{ rows: [ROWS[0], ...ROWS.slice(2, 6)] }],
      {},
      { state: 'failed', record },
    );
    expect(profiles).toMatchObject([{ status: 'failed', reported: { count: 2, expected: 4 } }]);
    expect(notices[0].text).toContain('the primary query and 2 secondary queries');
  });

  it.each([
    ['export-off', [], {}, {}],
    ['denied', [{ rows: ROWS }], { denied: true }, {}],
    ['no-rows', [{ rows: [] }], {}, {}],
    ['null-statistics', [{ rows: logged(ID, ID, { statistics_yson: '#' }) }], {}, {}],
    ['running', [], {}, { state: 'running' }],
    ['not-reported', [], {}, { engine: 'ql' }],
  ])('tells %s apart', async (kind, tables, options, run) => {
    expect((await load(tables, options, run)).kinds).toEqual([kind]);
  });

  it.each([
    [{ clique: 'ch_pubilc' }, 'There is no clique “ch_pubilc”'],
    [{ cluster: 'mian' }, 'There is no cluster “mian”'],
    [{ cluster: 'other' }, 'The log is on the cluster “other”'],
  ])('tells a mistyped name from a missing log: %j', async (settings, title) => {
    const { notices } = await load([{ rows: ROWS }], { clusters: ['main', 'other'] }, { settings });
    expect(notices).toMatchObject([{ title }]);
  });

  it('calls an aborted run aborted, whatever its log says, and a running one running', async () => {
    const stopped = (exception_code) => ({ type: 'ExceptionWhileProcessing', exception_code });
    const rows = distributed(ID, stopped(210), [stopped(394), {}]);
    expect((await load([{ rows }], {}, { state: 'aborted' })).profiles).toMatchObject([
      { status: 'aborted', findings: [], secondaries: [{ status: 'aborted' }, { status: 'completed' }] },
    ]);
    expect((await load([{ rows }], {}, { state: 'failed' })).profiles[0].status).toBe('failed');
    for (const engine of ['yql', 'spyt', 'ql'])
      for (const state of ['running', 'aborted'])
        expect((await load([], {}, { engine, state })).profiles[0].status).toBe(state);
  });

  it('reads the query’s own cluster, and no other', async () => {
    const far = await load([{ rows: ROWS }], {}, { settings: { cluster: 'far' } });
    expect(new Set(far.cluster.urls.map((url) => new URL(url).host))).toEqual(new Set(['far.test']));
    const unmapped = await load([{ rows: ROWS }], {}, { settings: { cluster: 'unknown' } });
    expect([unmapped.kinds, unmapped.cluster.sql]).toEqual([['unmapped-cluster'], []]);
  });
});

describe('lookup', () => {
  const rows = [
    ...distributed('1-1-1-1', {}, [{}], ID),
    ...distributed('2-2-2-2', { at: 2000 }, [{}, {}], ID),
  ];

  it.each([
    [' A-B-C-D ', ['1-1-1-1', '2-2-2-2']],
    ['2-2-2-2', ['2-2-2-2']],
    ['2-2-2-21', ['2-2-2-2']],
  ])('finds the statements of %s', async (id, ids) => {
    const { profiles, notices } = await (await standIn([{ rows }]).profiling).lookUp({ id, settings: {} });
    expect([profiles.map((profile) => profile.id), notices]).toEqual([ids, []]);
  });

  it('blames the day only when one was given', async () => {
    const { lookUp } = await standIn([{ rows: [] }]).profiling;
    const advice = async (bounds) => (await lookUp({ id: ID, settings: {}, ...bounds })).notices[0].nextStep;
    expect(await advice({ from: START_MS, to: START_MS + 1 })).toContain('Check the day');
    expect(await advice({})).toContain('Check the id');
  });

  it('refuses what is not an id before any request', async () => {
    const { profiling, cluster } = standIn([{ rows }]);
    await expect((await profiling).lookUp({ id: "it's", settings: {} })).rejects.toThrow('is not a query id');
    expect(cluster.urls).toEqual([]);
  });
});

it('explains a SELECT with its settings and without its ending', async () => {
  const { cluster, profiling } = standIn([
    { rows: logged(ID, ID, { query: '/* why */ (SELECT {n:Int8}) FORMAT TSV;' }) },
  ]);
  const { load, canExplain, explain } = await profiling;
  const [profile] = (await load(RUN)).profiles;
  expect([canExplain(profile), canExplain({ ...profile, text: 'INSERT INTO t SELECT 1' })]).toEqual([
    true,
    false,
  ]);
  expect((await explain(profile, { query_settings: { param_n: '1' } })).operators).toMatchObject([
    { name: 'ReadFromYT' },
  ]);
  expect(cluster.sql.at(-1)).toBe(
    'EXPLAIN json = 1, indexes = 1 /* Querylight */\n/* why */ (SELECT {n:Int8})\nFORMAT JSONCompact',
  );
  expect(cluster.urls.at(-1)).toContain('param_n=1');
});

it('links YQL operations to the cluster that ran them', async () => {
  const yql_progress = { 1: { remoteId: 'main/1-1-1-1' }, 2: { remoteId: 'far/2-2-2-2' } };
  const { profiles } = await load([], {}, { engine: 'yql', record: { progress: { yql_progress } } });
  expect(profiles[0].links.map(({ url }) => url)).toEqual([
    'https://ui.example/main/operations/1-1-1-1',
    'https://ui.example/far/operations/2-2-2-2',
  ]);
});

describe('rows that cannot come', () => {
  const now = () => ({ startedAt: Date.now() - 10, finishedAt: Date.now(), state: 'failed' });
  const failure = (message) => ({ message: 'Query failed', causes: [{ message, causes: [] }] });

  it('are not awaited for an unknown id, whatever day it is looked for on', async () => {
    const { profiling } = standIn([{ rows: [] }]);
    const report = await (
      await profiling
    ).lookUp({ id: ID, settings: {}, from: Date.now(), to: Date.now() + 86_400_000 });
    expect(report).toMatchObject({ pending: false, notices: [{ kind: 'no-rows' }] });
  });

  it('are awaited for a query that failed in the clique, and not for one that it refused', async () => {
    const isAwaited = async (message) =>
      (await load([{ rows: [] }], {}, { ...now(), error: failure(message) })).pending;
    expect(await isAwaited('Code: 47. DB::Exception: Unknown identifier')).toBe(true);
    expect(await isAwaited('Clique "ch_public" has no running instances')).toBe(false);
  });

  it('are not expected of a script’s statements that never began', async () => {
    const progress = { progress: [{ query_id: '1-1-1-1', total_progress: {} }, { query_id: '2-2-2-2' }] };
    const [started] = logged('1-1-1-1', ID, { is_initial_query: 1 });
    const run = { state: 'failed', error: failure('Out of memory'), record: { progress } };
    expect((await load([{ rows: [started] }], {}, run)).profiles).toMatchObject([{ status: 'failed' }]);
  });
});

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sandboxBackend } from '../../testing/backend';
import { sandboxUrl, setFaults, useSandbox } from '../../testing/sandbox';
import { call, rootCause, rowsOf, run, send } from '../../testing/ytsaurus';

const sandbox = useSandbox();

const logOf = (clique: string, table = 'latest') =>
  `//sys/strawberry/chyt/${clique}/artifacts/system_log_tables/query_log/${table}`;
const LOG = logOf('ch_public');
const DECEMBER =
  "SELECT device, count() FROM `//home/shop/events` WHERE event_time >= '2025-12-01' GROUP BY device";

function chyt(sql: string, clique = 'ch_public') {
  return fetch(`${sandboxUrl()}chyt?chyt.clique_alias=${clique}`, { method: 'POST', body: sql });
}

async function selectRows(query: string, parameters = {}) {
  const text = await (await send('select_rows', { query, output_format: 'json', ...parameters })).text();
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

async function reportOf(id: string, token?: string) {
  const backend = sandboxBackend(token);
  return (await backend.profiling()).load(await backend.get(id));
}

function typesOf(id: string) {
  return rowsOf(
    `SELECT type, is_initial_query AS own FROM \`${LOG}\` WHERE initial_query_id = '${id}' ORDER BY own, type`,
  );
}

describe('a measured log', () => {
  it('has a primary, a secondary and DuckDB’s operators, and leaves out what was not measured', async () => {
    const { id } = await run(DECEMBER);
    const { profiles, notices, pending } = await reportOf(id);
    const [{ phases, secondaries, operators, scans, reading, rowsRead, bytesRead, resultRows }] = profiles;
    const granules = scans.flatMap(({ pruning }) => pruning).find(({ unit }) => unit === 'granules');
    const [{ count }] = await rowsOf(
      "SELECT count() AS count FROM `//home/shop/events` WHERE event_time >= '2025-12-01'",
    );
    expect({ notices, pending, resultRows, bytesRead }).toEqual({
      notices: [],
      pending: false,
      resultRows: 3,
    });
    expect(phases.map(({ name }) => name)).toEqual(['Start', 'Preparation', 'Execution']);
    expect(secondaries).toMatchObject([{ rowsRead }]);
    expect(operators.find(({ role }) => role === 'scan')).toMatchObject({
      outputRows: count,
      description: expect.stringMatching('^//home/shop/events;'),
    });
    expect(operators.map(({ name }) => name).join()).not.toMatch(/LIMIT|COLLECTOR/);
    expect(granules.kept).toBeLessThan(granules.total / 4);
    expect(reading.cache).toBeUndefined();
    expect(reading.time.conversionMs).toBeUndefined();
  });

  it('keeps the statement’s own LIMIT', async () => {
    const { id } = await run('SELECT * FROM `//home/shop/products` LIMIT 7');
    const [{ operators }] = (await reportOf(id)).profiles;
    expect(operators.filter(({ name }) => name.includes('LIMIT'))).toMatchObject([{ outputRows: 7 }]);
  });

  it.each([
    'SELECT segment, COUNT(DISTINCT customer_id), sum(total) FROM $orders JOIN $customers USING customer_id GROUP BY 1 ORDER BY 1',
    'SELECT category, count() FROM $products GROUP BY ROLLUP(category)',
    'SELECT rating FROM $products WHERE price > 200 UNION ALL SELECT rating FROM $products WHERE price > 200',
    'SELECT product_id FROM $products WHERE price > 200 ORDER BY product_id WITH FILL',
    'SELECT name FROM $products AS p WHERE EXISTS (SELECT 1 FROM $products AS q WHERE q.category = p.category AND q.price > p.price)',
  ])('has a plan that agrees with the query and its result: %s', async (query) => {
    const { id } = await run(query.replaceAll(/\$(\w+)/g, '`//home/shop/$1`'));
    const [{ operators, resultRows }] = (await reportOf(id)).profiles;
    expect(operators.map(({ name }) => name).join()).not.toMatch(/CTE|TOP_N/);
    expect(operators.filter(({ inputRows, outputRows }) => inputRows === 0 || outputRows === 0)).toEqual([]);
    const inputs = new Set(operators.flatMap((operator) => operator.inputs));
    expect(operators.filter((operator) => !inputs.has(operator.id))).toMatchObject([
      { outputRows: resultRows },
    ]);
  });

  it('counts the rows of a table function as read', async () => {
    const { id } = await run('SELECT sum(number) FROM numbers(5000)');
    const [{ rowsRead, reading }] = (await reportOf(id)).profiles;
    expect([rowsRead, reading.rowsBeforePrewhere, reading.rows]).toEqual([5000, 5000, 5000]);
  });

  it('names columns as the query does, in the log and in each EXPLAIN', async () => {
    const query = "SELECT number, toString(number) AS t FROM numbers(50) WHERE t != 'item#2'";
    const [{ operators }] = (await reportOf((await run(query)).id)).profiles;
    const plans = [`EXPLAIN ${query}`, `EXPLAIN json = 1 ${query}`].map((sql) => chyt(`${sql} FORMAT JSON`));
    const texts = await Promise.all(plans.map(async (plan) => (await plan).text()));
    for (const text of [JSON.stringify(operators), ...texts])
      expect(text.match(/[a-z]+#\d+/g)).toEqual(['item#2']);
  });

  it('gives each statement of a script its own primary', async () => {
    const { id } = await run("SET max_threads = 2; SELECT 'я'; SELECT 2");
    const { profiles } = await reportOf(id);
    expect(profiles.map(({ text }) => text)).toEqual(['SET max_threads = 2', "SELECT 'я'", 'SELECT 2']);
  });

  it('tells a failure before the start from one on the way', async () => {
    const [early, late] = [
      await run('SELECT nope'),
      await run("SELECT throwIf(number > 1, 'boom') FROM numbers(3)"),
    ];
    expect(await typesOf(early.id)).toEqual([{ type: 'ExceptionBeforeStart', own: 1 }]);
    expect((await typesOf(late.id)).map(({ type }) => type)).toEqual([
      'ExceptionWhileProcessing',
      'QueryStart',
    ]);
    expect((await reportOf(late.id)).profiles[0].error.message).toContain('boom');
  });

  it('reads the same by select_rows as by SQL', async () => {
    const { id } = await run(DECEMBER);
    await setFaults('no-sql', [{ kind: 'unavailable', command: 'chyt' }]);
    const [bySql, byRows] = [await reportOf(id), await reportOf(id, 'analyst+no-sql')];
    expect(byRows.notices).toMatchObject([{ kind: 'fallback' }]);
    expect(byRows.profiles).toEqual(bySql.profiles);
  });

  it('outlives a restart, and a kill in the middle of a row', async () => {
    const before = await run('SELECT 1');
    const journal = join(sandbox.dataDir, 'ytsaurus/chyt/ch_public/query_log.jsonl');
    await sandbox.restart(() => appendFileSync(journal, '\n{"query_id":"cut","que'));
    const after = await run('SELECT 2');
    expect(await typesOf(before.id)).toHaveLength(4);
    expect(await typesOf(after.id)).toHaveLength(4);
    expect(await selectRows(`sum(1) - max([$row_index]) AS one FROM [${LOG}] GROUP BY 1`)).toEqual([
      { one: 1 },
    ]);
  });
});

describe('the log tables', () => {
  it('are numbered, behind a link, and the older one lacks columns', async () => {
    const columnsOf = async (path) =>
      (await call('get', { path: `${path}/@schema` })).value.$value.map(({ name }) => name);
    expect(await call('get', { path: `${LOG}/@key` })).toEqual({ value: '1' });
    expect(await columnsOf(LOG)).toContain('chyt_query_runtime_variables');
    expect(await columnsOf(logOf('ch_public', '0'))).not.toContain('chyt_query_runtime_variables');
    expect(await call('exists', { path: logOf('ch_no_export') })).toEqual({ value: false });
  });

  it('can be joined end to end, with null for a missing column', async () => {
    const rows = await rowsOf(`SELECT chyt_version AS version, count(chyt_query_runtime_variables) > 0 AS has
      FROM concatYtTables('${logOf('ch_public', '0')}', '${LOG}') WHERE version LIKE '2.%' GROUP BY version ORDER BY version`);
    expect(rows).toEqual([
      { version: '2.16.0', has: 0 },
      { version: '2.18.1', has: 1 },
    ]);
  });

  it('give statistics as YSON to CHYT and as maps to QL', async () => {
    const where = "WHERE type = 'QueryFinish' AND query_duration_ms = 445 AND read_rows = 9694599";
    const path = "YPathInt64(chyt_query_statistics, '/phase_duration_us/Start/sum')";
    const [row] = await selectRows(`chyt_query_statistics, event_time, [$row_index] FROM [${LOG}] ${where}`);
    expect(await rowsOf(`SELECT ${path} AS us FROM \`${LOG}\` ${where}`)).toEqual([{ us: 318_883 }]);
    expect(row).toMatchObject({
      chyt_query_statistics: { phase_duration_us: { Start: { sum: 318_883 } } },
      event_time: expect.any(Number),
      $$row_index: expect.any(Number),
    });
  });

  it('are closed to a user without permission, by every route', async () => {
    const path = logOf('ch_private');
    const reads = [`SELECT * FROM \`${path}\``, `SELECT * FROM concatYtTables('${path}')`];
    for (const sql of reads) expect(await (await chyt(sql)).text()).toContain('ACCESS_DENIED');
    expect(await selectRows(`* FROM [${path}]`)).toMatchObject([{ code: 901 }]);
    expect(rootCause((await run(reads[0])).error).code).toBe(901);
  });

  it('do not bring another clique’s log within reach', async () => {
    const sql = `SELECT database_name FROM duckdb_tables() AS t, \`${LOG}\` AS log`;
    expect(await (await chyt(sql)).text()).toContain('lacks the table function duckdb_tables');
  });
});

describe('past the tracker', () => {
  it('the control proxy sends /chyt on to a host that it lists, whatever the request says', async () => {
    const ask = (path, init?) =>
      sandbox.current.services[0].fetch(new Request(`http://control/${path}`, init));
    const { status, headers } = await ask('chyt?a=b', {
      method: 'POST',
      headers: { 'X-YT-Suppress-Redirect': '1' },
    });
    const [host] = await (await ask('hosts')).json();
    expect([status, headers.get('Location')]).toEqual([307, `http://${host}/chyt?a=b`]);
  });

  it('/chyt runs a statement, logs it under the id that it returns, and leaves no history', async () => {
    const answer = await chyt("SELECT 9007199254740993 AS big, 'a\tb' AS text FORMAT JSON", '*ch_public');
    const id = answer.headers.get('X-ClickHouse-Query-Id');
    expect((await answer.json()).data).toEqual([{ big: '9007199254740993', text: 'a\tb' }]);
    expect(await (await chyt("SELECT 1, NULL, 'a\tb'")).text()).toBe('1\t\\N\ta\\tb\n');
    expect(await typesOf(id)).toHaveLength(4);
    expect(await call('get_query', { query_id: id })).toMatchObject({ code: 3901 });
  });

  it('/chyt explains a query on a clique that logs no operators', async () => {
    const { id, settings } = await run(DECEMBER, { settings: { clique: 'ch_reports' } });
    const [profile] = (await reportOf(id)).profiles;
    const explained = await (await sandboxBackend().profiling()).explain(profile, settings);
    expect(profile.operators).toEqual([]);
    expect(explained.plans).toMatchObject([{ timed: false }]);
    expect(explained.operators.some(({ role }) => role === 'scan')).toBe(true);
  });

  it('a stopped clique runs nothing', async () => {
    expect(await (await chyt('SELECT 1', 'ch_stopped')).text()).toContain('no running instances');
    expect((await run('SELECT 1', { settings: { clique: 'ch_stopped' } })).state).toBe('failed');
  });

  it('select_rows fails rather than cut its answer', async () => {
    const [tooLong] = await selectRows(`query_id FROM [${LOG}]`, { output_row_limit: 5 });
    const [tooWide] = await selectRows(`max(query_id) FROM [${LOG}] GROUP BY 1`, { input_row_limit: 5 });
    expect(tooLong.message).toContain('excessive output');
    expect(tooWide.message).toContain('excessive input');
  });
});

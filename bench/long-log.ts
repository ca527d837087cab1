import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { median } from 'd3-array';
import { runnerImport } from 'vite';
import { grammars } from '../scripts/grammars';
import type { ProfileReport } from '@/backends/profiling';
import { createYtsaurusBackend } from '@/backends/ytsaurus/backend';
import { Transport } from '@/backends/ytsaurus/transport';
import { DATA_PROXY } from '../mocks/ytsaurus/responses';

/* Times the console's log reader against sandbox logs of five million rows, by SQL and by select_rows. */

const ROWS = 5_000_000;
const BATCH_ROWS = 245_760;
const REPEATS = 3;
const DAY_MS = 86_400_000;

/** The sandbox imports its fixtures as text, and grammars, which takes Vite. */
async function load<Module>(path: string): Promise<Module> {
  return (
    await runnerImport<Module>(resolve(path), {
      plugins: [grammars()],
      resolve: { alias: { '@': resolve('src') } },
    })
  ).module;
}

const { createSandbox } = await load<typeof import('../mocks/sandbox')>('mocks/sandbox.ts');
const { sampleId } = await load<typeof import('../mocks/ytsaurus/demo/samples/seed')>(
  'mocks/ytsaurus/demo/samples/seed.ts',
);

/** Spreads other queries over two weeks around the rows that are there. One in ten is a primary. */
async function lengthen(file: string, table: string): Promise<void> {
  const instance = await DuckDBInstance.create(file, { memory_limit: '2GiB' });
  const connection = await instance.connect();
  await connection.run(`
    CREATE TEMP TABLE own AS FROM ${table};
    CREATE TEMP TABLE model AS FROM own WHERE type = 'QueryFinish' AND is_initial_query = 0 LIMIT 1;
    CREATE TEMP TABLE slots AS
    SELECT row_number() OVER (ORDER BY moment) - 1 AS slot, * FROM (
      SELECT event_time_microseconds AS moment, position AS own_position, NULL::BIGINT AS filler FROM own
      UNION ALL
      SELECT make_timestamp(epoch_us(now()) - range * ${Math.floor((14 * DAY_MS * 1000) / ROWS)}), NULL, range FROM range(${ROWS})
    ) ORDER BY slot;
    CREATE TEMP VIEW merged AS (
      SELECT model.* REPLACE (
        slot AS position, moment::TIMESTAMP_S AS event_time, moment AS event_time_microseconds,
        printf('%x-1-2-3', filler) AS query_id, printf('%x-1-2-3', filler - filler % 10) AS initial_query_id,
        (filler % 10 = 0)::UTINYINT AS is_initial_query, hash(filler % 5000) AS normalized_query_hash,
        hash(filler) % 20000 AS query_duration_ms)
      FROM slots, model WHERE filler IS NOT NULL
      UNION ALL
      SELECT own.* REPLACE (slot AS position) FROM slots JOIN own ON own_position = position
    );
    CREATE OR REPLACE TABLE ${table} AS FROM own LIMIT 0`);
  // An ordered table is read in order of position. Sorting it all at once would take gigabytes.
  for (let start = 0; start < ROWS + BATCH_ROWS; start += BATCH_ROWS) {
    const batch = `position >= ${start} AND position < ${start + BATCH_ROWS}`;
    await connection.run(`INSERT INTO ${table} FROM merged WHERE ${batch} ORDER BY position`);
  }
  await connection.run('CHECKPOINT');
  connection.closeSync();
  instance.closeSync();
}

function summarize({ profiles, notices }: ProfileReport): string {
  return [`${profiles[0]?.secondaries.length ?? 0} secondaries`, ...notices.map(({ kind }) => kind)].join(
    ', ',
  );
}

const dataDir = mkdtempSync(join(tmpdir(), 'querylight-bench-'));
const first = await createSandbox({ dataDir });
await first.ready;
await first.close();
await lengthen(join(dataDir, 'ytsaurus/chyt/ch_public/past_v1.duckdb'), 'query_log_1');
await lengthen(join(dataDir, 'ytsaurus/chyt/ch_stopped/past_v1.duckdb'), 'query_log_0');

const sandbox = await createSandbox({ dataDir });
const service = sandbox.services[0]!;
let requests = 0;
globalThis.fetch = (input, init) => {
  requests++;
  return service.fetch(new Request(input, init));
};
const transport = new Transport(`http://${DATA_PROXY}/`, { Authorization: 'OAuth analyst' });
const backend = createYtsaurusBackend(service.connection, undefined, () => transport);
const profiling = await backend.profiling!();

const table: Record<string, object> = {};
async function time(name: string, task: () => Promise<string>): Promise<void> {
  const times: number[] = [];
  let found = '';
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    requests = 0;
    const start = performance.now();
    found = await task();
    times.push(performance.now() - start);
  }
  table[name] = { ms: Math.round(median(times)!), requests, found };
}

for (const [route, title] of [
  ['SQL', 'a healthy query'],
  ['select_rows', 'a clique that has stopped since'],
] as const) {
  const run = await backend.get(sampleId(title));
  await time(`A run, by ${route}`, async () => summarize(await profiling.load(run)));
  await time(`An id without a time, by ${route}`, async () =>
    summarize(await profiling.lookUp!({ id: run.id, settings: run.settings })),
  );
}
await time('Workload of 7 days', async () => {
  const to = Math.floor(Date.now() / 1000) * 1000;
  const report = await backend.workload!.load({
    settings: {},
    from: to - 7 * DAY_MS,
    to,
    bucketMs: DAY_MS / 8,
    ranking: 'time',
  });
  return 'total' in report ? `${report.total.queries} queries` : report.text;
});

console.table(table);
await sandbox.close();
rmSync(dataDir, { recursive: true });

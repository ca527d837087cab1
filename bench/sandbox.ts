import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { median, range } from 'd3-array';
import { startConsole, type ConsoleServer } from '../e2e/support/server';
import { ensureBuilt } from '../scripts/prerequisites.js';

/* Times the built sandbox against its own references: its start, a small query, and reading the user's files. */

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const QUERIES = 200;
const POLLS = 5;
const VALUES = [
  'draw % 100000',
  "'name ' || draw % 5000",
  "DATE '2020-01-01' + (draw % 1500)::INTEGER",
  '(draw % 1000000 / 100)::DECIMAL(10, 2)',
  "TIMESTAMP '2024-01-01' + to_seconds((draw % 10000000)::INTEGER)",
  'md5(draw::VARCHAR)',
  'draw % 3 = 0',
  "if(draw % 7 = 0, 'a, b', NULL)",
];
const DOUBLES = ['draw / 1.8e19', 'draw / 1e13 - 900000'];
const FOLDERS = [
  { name: '1,000,000 rows × 8', files: 1, rows: 1_000_000, columns: 8 },
  { name: '100 rows × 1,000', files: 1, rows: 100, columns: 1000 },
  { name: '100 files of 10 rows', files: 100, rows: 10, columns: 8 },
  { name: '1,000,000 rows × 8 doubles', files: 1, rows: 1_000_000, columns: 8, values: DOUBLES },
];

const dir = mkdtempSync(join(tmpdir(), 'querylight-bench-'));
const tables = join(dir, 'tables');
const duck = await (await DuckDBInstance.create()).connect();
const samples = new Map<string, { own: number; reference: number; target: number }[]>();

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** `target` is the highest ratio that the sandbox should have. */
function note(name: string, target: number, own: number, reference: number): void {
  samples.set(name, [...(samples.get(name) ?? []), { own, reference, target }]);
}

async function call(
  { url }: ConsoleServer,
  command: string,
  parameters: object,
): Promise<Record<string, string>> {
  const response = await fetch(`${url}proxy/sandbox/api/v4/${command}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(parameters),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Record<string, string>;
}

async function serve(dataDir: string): Promise<{ server: ConsoleServer; ms: number }> {
  const start = performance.now();
  const server = await startConsole(['--data', dataDir, '--tables', tables], 'dist/server/cli.js');
  await (await fetch(server.url)).text();
  const ms = performance.now() - start;
  // The history and the logs are the last things that a first start makes.
  await call(server, 'list_queries', {});
  await fetch(`${server.url}proxy/sandbox/chyt?chyt.clique_alias=ch_public`, {
    method: 'POST',
    body: 'SELECT count() FROM `//sys/strawberry/chyt/ch_public/artifacts/system_log_tables/query_log/latest`',
  });
  return { server, ms };
}

async function timeQueries(server: ConsoleServer): Promise<void> {
  for (const index of range(QUERIES)) {
    const query = `SELECT * FROM \`//home/shop/orders\` WHERE order_id > ${index * SEED} LIMIT 100`;
    let started = {};
    const own = await elapsed(async () => {
      started = await call(server, 'start_query', { engine: 'chyt', query });
      let state = '';
      while (!/^(completed|failed)$/.test(state)) state = (await call(server, 'get_query', started)).state!;
      if (state === 'failed') throw new Error(`${query} failed.`);
    });
    // The first call after a query shares the cores with the emptying of DuckDB's cache.
    const polls: number[] = [];
    while (polls.length < POLLS) polls.push(await elapsed(() => call(server, 'get_query', started)));
    note('A 100-row query; one get_query', 5, own, median(polls)!);
  }
}

async function timeFiles(
  server: ConsoleServer,
  { name, files, rows, columns, values = VALUES }: (typeof FOLDERS)[number],
): Promise<void> {
  const made = mkdtempSync(join(dir, 'made-'));
  for (const file of range(files)) {
    const list = range(columns).map((column) => {
      const value = values[column % values.length]!.replaceAll(
        'draw',
        `hash(range, ${column}, ${file + SEED})`,
      );
      return `${value} AS c${column}`;
    });
    await duck.run(`COPY (SELECT ${list.join(', ')} FROM range(${rows})) TO '${made}/t${file}.csv'`);
  }
  const reference = await elapsed(async () => {
    for (const file of readdirSync(made))
      await duck.run(`CREATE OR REPLACE TABLE t AS FROM read_csv('${made}/${file}')`);
  });
  renameSync(made, join(tables, 'new'));
  // A table's annotation holds the notes on its file, so it is known when the file has been read.
  note(
    `${name}; read_csv`,
    3,
    await elapsed(() => call(server, 'list', { path: '//home/files/new', attributes: ['annotation'] })),
    reference,
  );
  rmSync(join(tables, 'new'), { recursive: true });
}

ensureBuilt();
mkdirSync(tables);
await duck.run(`COPY (FROM range(10000)) TO '${tables}/first.csv'`);
for (const round of range(ROUNDS)) {
  const dataDir = join(dir, `data-${round}`);
  const first = await serve(dataDir);
  try {
    await timeQueries(first.server);
    for (const folder of FOLDERS) await timeFiles(first.server, folder);
  } finally {
    await first.server.stop();
  }
  const later = await serve(dataDir);
  await later.server.stop();
  note('First start, until the page; a later start', 4, first.ms, later.ms);
}
rmSync(dir, { recursive: true });

console.log(`Seed ${SEED}, load average ${loadavg()[1]!.toFixed(1)}`);
console.table(
  Object.fromEntries(
    [...samples].map(([name, pairs]) => {
      const [ms, reference] = [median(pairs, ({ own }) => own)!, median(pairs, (pair) => pair.reference)!];
      return [
        name,
        {
          ms: +ms.toFixed(1),
          reference: +reference.toFixed(1),
          ratio: +(ms / reference).toFixed(1),
          target: pairs[0]!.target,
        },
      ];
    }),
  ),
);

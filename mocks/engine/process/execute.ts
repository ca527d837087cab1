import { statSync } from 'node:fs';
import {
  DuckDBBlobValue,
  DuckDBListVector,
  StatementType,
  type DuckDBConnection,
  type DuckDBPreparedStatement,
  type DuckDBResult,
  type DuckDBValue,
} from '@duckdb/node-api';
import { sqlString } from '../quote';
import type { Column, DuckProfile, ScanProgress } from '../types';
import { TaskError, type Reporter } from './messages';
import { pack } from './packing';
import { inSession, type Scope, type Views } from './session';

export interface StatementJob {
  scope: Scope;
  /** Trusted SQL. */
  views: Views;
  sql: string;
  rowLimit: number;
  byteLimit: number;
  explain?: 'text' | 'json';
  dryRun?: boolean;
  /** Finding them costs a second planning, and a compiler knows them already. */
  needsNames?: boolean;
  /** The rows go to this Parquet file, and are not reported. */
  saveAs?: { path: string; aliases: string[] };
}

/** `rows` are packed. */
export type StatementReport = { rows: unknown } | { progress: ScanProgress };

interface Summary {
  columns: Column[];
  truncated: boolean;
  bytes: number;
  /** Those that were not reported, packed. A small result thus takes one message. */
  lastRows: unknown;
}

const SUBQUERY = 'SELECT * FROM (';
/** PIVOT is a MULTI statement. As a subquery it can only read. */
const READING_TYPES = new Set([StatementType.SELECT, StatementType.MULTI]);
const WATCH_INTERVAL_MS = 50;
/** The server takes in one batch without a pause. */
const BATCH_BYTES = 2 ** 18;
const VALUE_BYTES = 8;

/** An empty text or list weighs something too, so that a limit on size also bounds the number of values. */
function weightOf(value: unknown): number {
  if (typeof value === 'string') return Math.max(value.length, VALUE_BYTES);
  if (value instanceof DuckDBBlobValue) return Math.max(value.bytes.length, VALUE_BYTES);
  if (typeof value !== 'object' || value === null) return VALUE_BYTES;
  const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return members.reduce((sum: number, member) => sum + weightOf(member), 0) || VALUE_BYTES;
}

/** With the items of the lists inside it. */
function itemCount(list: DuckDBListVector, index: number): number {
  const items = list.getItemVector(index);
  if (!(items instanceof DuckDBListVector)) return items?.itemCount ?? 0;
  let count = 0;
  for (let item = 0; item < items.itemCount; item++) count += itemCount(items, item);
  return count;
}

async function sendRows(
  result: DuckDBResult,
  { rowLimit, byteLimit }: StatementJob,
  report: Reporter<StatementReport>,
): Promise<Omit<Summary, 'columns'>> {
  let batch: DuckDBValue[][] = [];
  let [count, bytes, sentBytes, truncated] = [0, 0, 0, false];
  reading: for await (const chunk of result) {
    const lists = Array.from({ length: chunk.columnCount }, (_, column) =>
      chunk.getColumnVector(column),
    ).filter((vector) => vector instanceof DuckDBListVector);
    for (let index = 0; index < chunk.rowCount; index++) {
      truncated = count === rowLimit;
      if (truncated) break;
      // Reading a list of millions takes far longer than finding its length.
      const leastWeight = lists.reduce((sum, list) => sum + itemCount(list, index), 0) * VALUE_BYTES;
      const row = bytes + leastWeight > byteLimit ? [] : chunk.getRowValues(index);
      const weight = Math.max(weightOf(row), leastWeight);
      truncated = bytes + weight > byteLimit;
      if (truncated && count === 0) {
        const message = `One row is larger than the sandbox's limit of ${byteLimit / 2 ** 20} MiB for a result.`;
        throw new TaskError(message, { kind: 'runtime' });
      }
      if (truncated) break reading;
      batch.push(row);
      count++;
      bytes += weight;
      if (bytes - sentBytes < BATCH_BYTES) continue;
      await report({ rows: pack(batch) });
      [batch, sentBytes] = [[], bytes];
    }
  }
  return { bytes, truncated, lastRows: pack(batch) };
}

/** Refuses what is not one statement that reads. */
async function reading<Value>(
  connection: DuckDBConnection,
  sql: string,
  work: (prepared: DuckDBPreparedStatement) => Value | Promise<Value>,
): Promise<Value> {
  const prepared = await connection.prepare(sql);
  try {
    if (!READING_TYPES.has(prepared.statementType))
      throw new TaskError('The sandbox is read-only. It runs SELECT and EXPLAIN.', { kind: 'forbidden' });
    return await work(prepared);
  } finally {
    // Left to the garbage collector, it would block the main thread until the connection's next query ends.
    prepared.destroySync();
  }
}

/** As they are before a subquery makes them unique. */
function namesOf(prepared: DuckDBPreparedStatement): string[] {
  if (prepared.statementType === StatementType.MULTI || prepared.parameterCount > 0) return [];
  return Array.from({ length: prepared.columnCount }, (_, index) => prepared.columnName(index));
}

async function explain(connection: DuckDBConnection, job: StatementJob): Promise<Summary> {
  const format = job.explain === 'json' ? '(FORMAT json) ' : '';
  const plan = await connection.runAndReadAll(`EXPLAIN ${format}${SUBQUERY}${job.sql}\n)`);
  const rows = plan.getRows().flatMap(([, text]) =>
    String(text)
      .trimEnd()
      .split('\n')
      .map((line) => [line]),
  );
  return {
    columns: [{ name: 'explain', type: plan.columnType(1) }],
    truncated: false,
    bytes: weightOf(rows),
    lastRows: rows,
  };
}

async function save(
  connection: DuckDBConnection,
  { sql, rowLimit, byteLimit }: StatementJob,
  { path, aliases }: NonNullable<StatementJob['saveAs']>,
): Promise<Summary> {
  const rows = `${SUBQUERY}${sql}\n) AS result(${aliases.join(', ')}) LIMIT ${rowLimit + 1}`;
  const size = (): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const timer = setInterval(() => size() > byteLimit && connection.interrupt(), WATCH_INTERVAL_MS);
  const { rowsChanged } = await connection
    .run(`COPY (${rows}) TO ${sqlString(path)} (FORMAT parquet, USE_TMP_FILE false)`)
    .finally(() => clearInterval(timer));
  return {
    columns: [],
    truncated: rowsChanged > rowLimit || size() > byteLimit,
    bytes: size(),
    lastRows: [],
  };
}

async function execute(
  connection: DuckDBConnection,
  job: StatementJob,
  report: Reporter<StatementReport>,
): Promise<Summary> {
  const isCheckedFirst = job.needsNames || job.explain || job.saveAs;
  const names = isCheckedFirst ? await reading(connection, job.sql, namesOf) : [];
  if (job.explain) return explain(connection, job);
  if (job.saveAs) return save(connection, job, job.saveAs);
  // A LIMIT lets the stream run to its end. One that is stopped early writes no profile.
  const limited = `${SUBQUERY}${job.sql}\n) LIMIT ${job.dryRun ? 0 : job.rowLimit + 1}`;
  const result = await reading(connection, limited, (prepared) => prepared.stream());
  const columns = result
    .columnTypes()
    .map((type, index) => ({ name: names[index] ?? result.columnName(index), type }));
  return { columns, ...(await sendRows(result, job, report)) };
}

/** `columns` are packed. */
export function runStatement(
  job: StatementJob,
  report: Reporter<StatementReport>,
): Promise<Omit<Summary, 'columns'> & { columns: unknown; workUs: number; profile?: DuckProfile }> {
  return inSession(job.scope, job.views, async (connection, lastProfile) => {
    const timer = setInterval(() => {
      const { percentage, rows_processed: done, total_rows_to_process: expected } = connection.progress;
      const progress = { share: percentage / 100, rowsDone: Number(done), rowsExpected: Number(expected) };
      if (percentage > 0) void report({ progress });
    }, WATCH_INTERVAL_MS);
    const startMs = performance.now();
    const summary = await execute(connection, job, report).finally(() => clearInterval(timer));
    const workUs = Math.round((performance.now() - startMs) * 1000);
    return {
      ...summary,
      columns: pack(summary.columns),
      workUs,
      profile: job.explain ? undefined : lastProfile(),
    };
  });
}

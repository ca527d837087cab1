import {
  DuckDBBlobValue,
  StatementType,
  type DuckDBConnection,
  type DuckDBResult,
  type DuckDBValue,
} from '@duckdb/node-api';
import { SqlError, toSqlError } from './errors';
import { withEngineNames } from './macros';
import { sqlString } from './quote';
import type { Outcome, Rewritten, RunOptions } from './types';

type Rows = Pick<Outcome, 'columns' | 'rows' | 'truncated' | 'bytes'>;

const DEFAULT_ROW_LIMIT = 10_000;
const DEFAULT_BYTE_LIMIT = 16 * 2 ** 20;
const SUBQUERY = 'SELECT * FROM (';
/** PIVOT is a MULTI statement. As a subquery it can only read. */
const READING_TYPES = new Set([StatementType.SELECT, StatementType.MULTI]);

function weightOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (value instanceof DuckDBBlobValue) return value.bytes.length;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((sum: number, member) => sum + weightOf(member), 0);
}

async function collect(
  result: DuckDBResult,
  rowLimit: number,
  byteLimit: number,
): Promise<Omit<Rows, 'columns'>> {
  const rows: DuckDBValue[][] = [];
  let bytes = 0;
  let hasMore = false;
  for await (const chunk of result) {
    for (let index = 0; index < chunk.rowCount; index++) {
      const row = chunk.getRowValues(index);
      const weight = weightOf(row);
      if (bytes + weight > byteLimit) return { rows, bytes, truncated: true };
      hasMore = rows.length === rowLimit;
      if (hasMore) break;
      rows.push(row);
      bytes += weight;
    }
  }
  return { rows, bytes, truncated: hasMore };
}

/** Finds errors at their true positions, and gives the column names before a subquery makes them unique. */
async function check(connection: DuckDBConnection, statement: Rewritten): Promise<string[]> {
  const prepared = await connection.prepare(statement.sql).catch((error: unknown) => {
    throw toSqlError(error, statement);
  });
  try {
    if (!READING_TYPES.has(prepared.statementType))
      throw new SqlError('forbidden', 'The sandbox is read-only. It runs SELECT and EXPLAIN.');
    if (prepared.statementType === StatementType.MULTI || prepared.parameterCount > 0) return [];
    return Array.from({ length: prepared.columnCount }, (_, index) => prepared.columnName(index));
  } finally {
    // Left to the garbage collector, it would block the main thread until the connection's next query ends.
    prepared.destroySync();
  }
}

async function explain(connection: DuckDBConnection, sql: string, asJson = false): Promise<Rows> {
  const plan = await connection.runAndReadAll(
    `EXPLAIN ${asJson ? '(FORMAT json) ' : ''}${SUBQUERY}${sql}\n)`,
  );
  const lines = plan.getRows().flatMap(([, text]) => String(text).trimEnd().split('\n'));
  return {
    columns: [{ name: 'explain', type: plan.columnType(1) }],
    rows: lines.map((line) => [line]),
    truncated: false,
    bytes: weightOf(lines),
  };
}

/** Gives the number of rows written. */
export async function copyToParquet(
  connection: DuckDBConnection,
  statement: Rewritten,
  aliases: string[],
  rowLimit: number,
  path: string,
): Promise<number> {
  await check(connection, statement);
  const rows = `${SUBQUERY}${statement.sql}\n) AS result(${aliases.join(', ')}) LIMIT ${rowLimit}`;
  return (await connection.run(`COPY (${rows}) TO ${sqlString(path)} (FORMAT parquet, USE_TMP_FILE false)`))
    .rowsChanged;
}

export async function execute(
  connection: DuckDBConnection,
  statement: Rewritten,
  { rowLimit = DEFAULT_ROW_LIMIT, byteLimit = DEFAULT_BYTE_LIMIT, dryRun, explainsAsJson }: RunOptions,
): Promise<Rows> {
  const names = await check(connection, statement);
  if (statement.isExplain) return explain(connection, statement.sql, explainsAsJson);
  try {
    // A LIMIT lets the stream run to its end. One that is stopped early writes no profile.
    const result = await connection.stream(
      `${SUBQUERY}${statement.sql}\n) LIMIT ${dryRun ? 0 : rowLimit + 1}`,
    );
    const columns = result
      .columnTypes()
      .map((type, index) => ({ name: withEngineNames(names[index] ?? result.columnName(index)), type }));
    return { columns, ...(await collect(result, rowLimit, byteLimit)) };
  } catch (error) {
    throw toSqlError(error, statement, SUBQUERY.length);
  }
}

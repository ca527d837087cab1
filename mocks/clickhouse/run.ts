import { parseStatement } from '@/languages/clickhouse-grammar/parse';
import type { Query, Statement } from '@/languages/clickhouse-grammar/tree';
import { quoteString } from '@/languages/sql/quoting';
import type { Engine } from '../engine/engine';
import { SqlError } from '../engine/errors';
import type { Outcome, RunOptions, TableSource } from '../engine/types';
import { compile, settingsOf, tableNamesIn, type Cells, type ResultColumn } from './compile';
import { ClickHouseError } from './errors';
import { asClickHousePlan, asksForJson, withUsersNames } from './explain';
import { inUsersTerms } from './failures';
import type { TableColumn } from './resolve/context';
import { selectAllFrom } from './resolve/projection';
import { schemaOf } from './schemas';
import type { Settings } from './settings';
import { typeName } from './types/type';

const DESCRIPTION = 'name type default_type default_expression comment codec_expression ttl_expression'.split(
  ' ',
);

export interface Request extends Pick<
  RunOptions,
  'findTable' | 'rowLimit' | 'byteLimit' | 'threads' | 'signal' | 'onProgress'
> {
  engine: Engine;
  settings: Settings;
  cells?: Cells;
  /** Without it, a table's types follow from DuckDB's, and are all nullable. */
  schemaOf?(name: string, source: TableSource): Promise<TableColumn[]>;
}

export interface Answer {
  columns: ResultColumn[];
  outcome: Outcome;
  totals?: Outcome;
}

async function schemasOf(statement: Statement, request: Request): Promise<Map<string, TableColumn[]>> {
  const schemas = new Map<string, TableColumn[]>();
  for (const name of tableNamesIn(statement, request.settings)) {
    const source = await request.findTable?.(name);
    if (source)
      schemas.set(name, await (request.schemaOf?.(name, source) ?? schemaOf(request.engine, source)));
  }
  return schemas;
}

/** Texts that are known already, as a result like any other. */
async function listing(names: string[], rows: string[][], request: Request): Promise<Answer> {
  const structure = quoteString(names.map((name) => `${name} String`).join(', '));
  const cells = rows.map((row) => `(${names.map((_, index) => quoteString(row[index] ?? '')).join(', ')})`);
  const text = `SELECT * FROM values(${structure}, ${cells.join(', ')})`;
  const { columns, outcome } = await answer(parseStatement(text).tree!, text, request);
  return { columns, outcome: { ...outcome, profile: undefined } };
}

async function answer(statement: Statement, text: string, request: Request): Promise<Answer> {
  if (statement.kind === 'set')
    throw new ClickHouseError('BAD_ARGUMENTS', 'SET needs a session; put the setting in the request');
  const {
    engine,
    settings,
    cells = 'values',
    findTable,
    rowLimit,
    byteLimit,
    threads,
    signal,
    onProgress,
  } = request;
  const explainsAsJson = statement.kind === 'explain' && asksForJson(statement);
  const query: Query = statement.kind === 'describe' ? selectAllFrom(statement.table) : statement.query;
  const schemas = await schemasOf(statement, request);
  const { sql, totalsSql, columns, tables } = compile(
    query,
    text,
    schemas,
    settings,
    statement.kind === 'query' ? cells : 'values',
  );
  if (statement.kind === 'describe')
    return listing(
      DESCRIPTION,
      columns.map(({ name, type }) => [name, typeName(type)]),
      request,
    );

  const timeLimitMs = Number(settings.get('max_execution_time')) * 1000 || undefined;
  const run = (written: string): Promise<Outcome> =>
    engine.run(
      { sql: written, isExplain: statement.kind === 'explain', names: tables },
      { findTable, rowLimit, byteLimit, threads, signal, onProgress, timeLimitMs, explainsAsJson },
    );
  const outcome = await run(sql);
  if (statement.kind === 'query')
    return { columns, outcome, totals: totalsSql ? await run(totalsSql) : undefined };
  const lines = outcome.rows.map(([line]) => String(line));
  const plan = explainsAsJson ? [asClickHousePlan(lines)] : lines.map((line) => withUsersNames(line, ' '));
  return listing(
    ['explain'],
    plan.map((line) => [line]),
    request,
  );
}

/** Rejects with a ClickHouseError, or with what `findTable` throws. */
export async function runStatement(statement: Statement, text: string, request: Request): Promise<Answer> {
  try {
    return await answer(statement, text, { ...request, settings: settingsOf(statement, request.settings) });
  } catch (error) {
    throw error instanceof SqlError ? inUsersTerms(error) : error;
  }
}

import { sort } from 'd3-array';
import { runWhole, type Work } from '@/lib/slices';
import { countOf } from '@/lib/units';
import { buildProfile } from '../../build';
import { sharedHostNames } from '../../derive/servers';
import type { Fact, Profile, ProfileFacts } from '../../model';
import { endedEarly } from '../../status';
import { textOf, textsOf, treeOf, type Row } from '../cells';
import type { RunContext } from '../run-context';
import { asAborted, isCancellation } from './aborts';
import { EVENTS, mapColumn, readExecutions, type Execution } from './executions';
import { combineFigures, readingOf, scansOf, variablesOf } from './figures';
import { layOut, type RunEdges } from './lanes';
import { groupStatements, type KnownStatement, type Statement } from './statements';

export interface QueryLogOptions {
  /** Give it only when all the rows are of this run. */
  run?: RunContext;
  statements?: KnownStatement[];
  /** Whether the run was aborted, if that is known. Its log may say only that its client went away. */
  wasAborted?: boolean;
}

const NOT_STORED = /^_(table_function|temporary_and_external_tables)\./;
const CHYT_COLUMN = /^chyt_|^statistics_yson$/;

/** Secondaries inherit the primary's variables, so any row that has them will do. */
function runtimeVariables(executions: Execution[], caveats: string[]): Fact[] {
  for (const { cells } of executions) {
    try {
      const tree = treeOf(cells.row.chyt_query_runtime_variables ?? cells.row.variables_yson);
      if (tree) return variablesOf(tree);
    } catch (error) {
      caveats.push(`The runtime variables could not be read. ${(error as Error).message}`);
      break;
    }
  }
  return [];
}

/** CHYT spells a table as YT.`//path`. */
function tablesOf(primary: Execution | undefined): string | undefined {
  const tables = textsOf(primary?.cells.row.tables).map((table) => table.replace(/^YT\.`(.*)`$/s, '$1'));
  return [...new Set(tables)].filter((table) => !NOT_STORED.test(table)).join(', ') || undefined;
}

function caveatsOf(executions: Execution[]): string[] {
  const unreadable = executions.filter(({ problem }) => problem);
  const caveats = [];
  if (unreadable.length > 0)
    caveats.push(
      `The statistics of ${countOf(unreadable.length, 'query', 'queries')} could not be read. ${unreadable[0]!.problem}`,
    );
  if (executions.length > 1 && executions.some(({ isCoarse }) => isCoarse))
    caveats.push('This log’s start times are rounded, so positions on the timeline are approximate.');
  return caveats;
}

function primaryFacts({
  cells,
  status,
  error,
  host,
  text,
  elapsedMs,
  rowsRead,
  bytesRead,
  memoryBytes,
}: Execution): Partial<ProfileFacts> {
  const amount = (column: string): number | undefined =>
    status === 'unknown' ? undefined : cells.amount(column);
  return {
    status,
    error,
    host,
    text,
    user: cells.text('user'),
    elapsedMs: elapsedMs ?? null,
    // These two already include the secondaries'.
    rowsRead: rowsRead ?? null,
    bytesRead,
    memoryBytes,
    resultRows: amount('result_rows'),
    resultBytes: amount('result_bytes'),
    rowsWritten: amount('written_rows'),
    settings: sort(mapColumn(cells, 'Settings'), ([name]) => name).map(([name, value]) => ({
      name,
      value: textOf(value) ?? '',
    })),
  };
}

function* statementFacts(statement: Statement, edges: RunEdges): Work<ProfileFacts> {
  const { id, initialId, primary, secondaries, parents } = statement;
  const executions = primary ? [primary, ...secondaries] : secondaries;
  const caveats = caveatsOf(executions);
  const variables = runtimeVariables(executions, caveats);
  const { total, counters } = combineFigures(
    primary?.figures ?? new Map(),
    secondaries.map(({ figures }) => figures),
  );
  yield;
  const spilled = total.get(`${EVENTS}/ExternalProcessingCompressedBytesTotal`)?.sum;
  const count = secondaries.filter(({ status }) => status !== 'unknown').length;
  return {
    id,
    runId: initialId === id ? undefined : initialId,
    source: Object.keys(executions[0]!.cells.row).some((column) => CHYT_COLUMN.test(column))
      ? 'chyt'
      : 'clickhouse',
    status: 'unknown',
    elapsedMs: null,
    rowsRead: null,
    ...(primary && primaryFacts(primary)),
    ...layOut(statement, edges),
    reported: parents.size > 0 ? { count, expected: parents.size } : undefined,
    spill: spilled ? { localBytes: spilled } : undefined,
    reading: readingOf(total),
    scans: scansOf(total, variables, tablesOf(primary)),
    counters,
    variables,
    caveats,
  };
}

function withHostCaveat(facts: ProfileFacts): ProfileFacts {
  const [name] = sharedHostNames(facts);
  if (name === undefined) return facts;
  const caveat = `Several servers log the host name ${name}, so their queries are numbered by start. To name the servers, export the log with tcpPort() AS server_port.`;
  return { ...facts, caveats: [...(facts.caveats ?? []), caveat] };
}

/** A failed tracker query may leave no terminal row, so the tracker has the last word on how the run ended. */
function withOutcome(facts: ProfileFacts, run: RunContext, isLast: boolean): ProfileFacts {
  const status = facts.status !== 'unknown' ? facts.status : isLast ? run.status : 'completed';
  return {
    ...facts,
    status,
    error: facts.error ?? (status === 'failed' ? run.error : undefined),
    text: facts.text ?? (facts.id === run.id ? run.text : undefined),
    user: facts.user ?? run.user,
  };
}

/** The facts of each statement in rows of CHYT's or ClickHouse's `query_log`, in order of start. Throws an ImportError. */
export function* readQueryLog(
  rows: Row[],
  { run, statements: known = [], wasAborted = run && run.status === 'aborted' }: QueryLogOptions = {},
): Work<ProfileFacts[]> {
  const statements = groupStatements(yield* readExecutions(rows), known);
  // Rows come in any order, so the first statement that has reported need not be the script's first.
  const order = known.length > 0 ? known : statements;
  const all: ProfileFacts[] = [];
  for (const statement of statements) {
    const [isFirst, isLast] = [order[0], order.at(-1)].map(
      (edge) => statement.id === edge?.id || statement.id === run?.id,
    );
    const edges = {
      startedAt: isFirst ? run?.startedAt : undefined,
      finishedAt: isLast ? run?.finishedAt : undefined,
    };
    const logged = withHostCaveat(yield* statementFacts(statement, edges));
    const facts = run ? withOutcome(logged, run, isLast!) : logged;
    const isAborted = endedEarly(facts) && (wasAborted ?? isCancellation(facts.error));
    all.push(isAborted ? asAborted(facts) : facts);
    yield;
  }
  return all;
}

export function importQueryLog(rows: Row[], options?: QueryLogOptions): Profile[] {
  return runWhole(readQueryLog(rows, options)).map((facts) => buildProfile(facts));
}

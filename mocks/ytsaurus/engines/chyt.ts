import type { JsonMap } from '@/lib/json';
import { SqlError } from '../../engine/errors';
import { splitStatements, tokenize } from '../../engine/tokens';
import type { Outcome } from '../../engine/types';
import { DEFAULT_CLIQUE, type Cluster, type EndedStatement } from '../cluster';
import type { StoredResult } from '../tracker/results';
import { Code, YtError } from '../wire/errors';
import { newGuid } from '../wire/ids';
import {
  applySet,
  clickHouseSettings,
  parametersOf,
  takeSettingsClause,
  type Settings,
} from './chyt-settings';
import { toClickHouseError } from './clickhouse-errors';
import { toResult, type Job } from './job';

/** Gives the alias without its star. */
export function requireClique(cluster: Cluster, alias: string, user: string): string {
  const clique = alias.replace(/^\*/, '');
  if (!cluster.access.names('chyt').includes(clique))
    throw new YtError(`Clique "${clique}" is not found`, { code: Code.unresolved });
  if (!cluster.access.grants('chyt', clique, user, 'use'))
    throw new YtError(`User "${user}" has no access to clique "${clique}"`, {
      code: Code.accessDenied,
    });
  if (cluster.stoppedCliques.has(clique)) throw new YtError(`Clique "${clique}" has no running instances`);
  return clique;
}

/** DuckDB names a column by its expression too, but in lower case, and with its own word for `count()`. */
function columnNamer(statement: string): (name: string) => string {
  const words = tokenize(statement, 'clickhouse').filter(
    ({ kind, end }) => kind === 'word' && statement[end] === '(',
  );
  const spelling = new Map(words.map(({ value }) => [value.toLowerCase(), value]));
  return (name) =>
    name.replaceAll(/\w+(?=\()/g, (word) => (word === 'count_star' ? 'count' : (spelling.get(word) ?? word)));
}

function progressEntry(id: string, counts: JsonMap): JsonMap {
  // DuckDB does not measure the bytes that a scan reads, so they are left out.
  const zero = { read_rows: 0, total_rows_to_read: 0, finished: false };
  return { query_id: id, total_progress: { ...zero, ...counts }, secondary_queries: {} };
}

function finalCounts(outcome: Outcome | undefined): JsonMap {
  const rows = outcome?.profile?.query?.total_rows_scanned ?? 0;
  return { read_rows: rows, total_rows_to_read: rows, finished: true };
}

async function runStatement(
  { cluster, record, signal }: Job,
  text: string,
  settings: Settings,
  report: (counts: JsonMap) => void,
): Promise<Pick<EndedStatement, 'outcome' | 'failure'>> {
  try {
    if (applySet(text, settings)) return {};
    const own = takeSettingsClause(text, settings);
    const outcome = await cluster.engine.run(own.text, {
      dialect: 'clickhouse',
      findTable: cluster.cypress.tablesFor(record.user),
      parameters: parametersOf(own.settings),
      timeLimitMs: Number(own.settings.get('max_execution_time')) * 1000 || undefined,
      signal,
      onProgress: ({ rowsDone, rowsExpected }) =>
        report({ read_rows: rowsDone, total_rows_to_read: rowsExpected }),
    });
    return { outcome };
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    return { failure: { ...toClickHouseError(error, text), cause: error } };
  }
}

/** Statements run in turn, and one failure loses every result. */
export async function runChyt(job: Job): Promise<StoredResult[]> {
  const { cluster, record, isOldTracker } = job;
  const clique = requireClique(cluster, String(record.settings.clique ?? DEFAULT_CLIQUE), record.user);
  const settings = clickHouseSettings(record.settings, isOldTracker);
  const statements = splitStatements(record.query, 'clickhouse');
  if (statements.length === 0)
    throw new YtError('Code: 62. DB::Exception: Empty query. (SYNTAX_ERROR)', { code: 62 });
  const entries: JsonMap[] = [];
  const results: StoredResult[] = [];
  for (const [index, { text }] of statements.entries()) {
    const statementId = statements.length === 1 ? record.id : newGuid(`${record.id}/${index}`);
    const report = (counts: JsonMap): void => {
      const entry = progressEntry(statementId, counts);
      entries[index] = entry;
      job.setProgress(
        isOldTracker
          ? { total_progress: entry.total_progress ?? null }
          : { queries_count: statements.length, progress: [...entries] },
      );
    };
    report({});
    const startUs = job.now();
    const { outcome, failure } = await runStatement(job, text, settings, report);
    const ended = {
      queryId: record.id,
      statementId,
      text,
      user: record.user,
      clique,
      startUs,
      endUs: job.now(),
    };
    cluster.logStatement?.({ ...ended, outcome, failure });
    if (failure) throw new YtError(failure.message, { code: failure.code });
    report(finalCounts(outcome));
    // An older engine cuts at the limit and does not say so.
    if (outcome)
      results.push({ ...toResult(outcome, columnNamer(text)), ...(isOldTracker && { isTruncated: false }) });
  }
  return results;
}

import type { JsonMap } from '@/lib/json';
import { countOf, formatCount } from '@/lib/units';
import type { ProfileFacts } from '@/profile/model';
import type { ProfileNotice } from '../profiling';
import { ROW_LIMITS, type LogName } from './log-search';
import { unfoldPipelines } from './pipelines';

export interface LogRows {
  rows: JsonMap[];
  /** Whether the row limit left some out. */
  isCut: boolean;
  /** Reads the same rows. */
  sql: string;
}

export function withinLimit(log: LogName, answered: JsonMap[], sql: string): LogRows {
  const rows = unfoldPipelines(answered);
  return { rows: rows.slice(0, ROW_LIMITS[log]), isCut: rows.length > ROW_LIMITS[log], sql };
}

/** What has no end in the log, in words. Empty when the log is whole. */
export function missingFrom(profiles: ProfileFacts[], statements: { id: string }[]): string {
  const ended = new Set(profiles.filter(({ elapsedMs }) => elapsedMs !== null).map(({ id }) => id));
  const expected = new Set([...statements, ...profiles].map(({ id }) => id));
  const primaries = expected.size - ended.size;
  const secondaries = profiles.reduce(
    (sum, { reported }) => sum + (reported ? reported.expected - reported.count : 0),
    0,
  );
  return [
    primaries > 0 && (expected.size === 1 ? 'the primary query' : countOf(primaries, 'statement')),
    secondaries > 0 && countOf(secondaries, 'secondary query', 'secondary queries'),
  ]
    .filter(Boolean)
    .join(' and ');
}

/** The two logs are written separately, so operators can be later than their query. */
export function lacksOperators(
  queries: Pick<ProfileFacts, 'id' | 'status'>[],
  { rows, isCut }: LogRows,
): boolean {
  const reported = new Set(rows.flatMap((row) => row.query_ids ?? row.query_id));
  return !isCut && queries.some(({ id, status }) => status === 'completed' && !reported.has(id));
}

/** `missing` names what has no end in the log. */
export function incomplete(missing: string, isPending: boolean, hasFailed: boolean): ProfileNotice {
  if (isPending)
    return {
      kind: 'waiting',
      severity: 'info',
      title: 'More rows are on their way',
      text: `Each server writes its rows on its own. Still to report: ${missing}.`,
    };
  return {
    kind: 'incomplete',
    severity: 'warning',
    title: 'Part of the log is missing',
    text: `No end was recorded for ${missing}. ${hasFailed ? 'A query that fails or is aborted, or a server that crashes, often leaves none.' : 'A server can lose rows when it restarts or falls behind.'}`,
    nextStep: 'Read the totals as lower bounds. They cover only the queries that reported.',
  };
}

export function cutShort(log: LogName): ProfileNotice {
  return {
    kind: 'cut',
    severity: 'warning',
    title: 'The log is too long to read whole',
    text: `Only the first ${formatCount(ROW_LIMITS[log])} of this query’s rows in ${log} were read, so sums over its secondary queries are too low.`,
    nextStep: 'Open the log as SQL and aggregate it there.',
  };
}

export function operatorsUnread(reason: string, nextStep?: string): ProfileNotice {
  return {
    kind: 'not-reported',
    severity: 'info',
    title: 'Operator timings could not be read',
    text: reason,
    nextStep,
  };
}

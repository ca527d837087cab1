import { quoteString } from '@/languages/sql/quoting';
import { LOG_COLUMNS } from '@/profile/importers/clickhouse/columns';
import { canAddUp, pipelinesSql } from './pipelines';

export type LogName = keyof typeof LOG_COLUMNS;

/** The rows to find in one log. */
export interface LogSearch {
  log: LogName;
  /** A row matches when any of `idColumns` holds any of `ids`. */
  ids: string[];
  idColumns: ('initial_query_id' | 'query_id')[];
  /** Inclusive bounds on `event_time`, in epoch seconds. */
  from?: number;
  to?: number;
  /** Like processors may be added up: no other search brings the same queries, and each initial id has one statement. */
  addsUp?: boolean;
  /** Leaves out the rows that mark a secondary query's start, all of which its end repeats. */
  skipsStarts?: boolean;
}

/** Where a log's rows are. */
export interface LogSource {
  /** What follows FROM. */
  source: string;
  /** Naming a column that the log lacks is an error, and they differ from version to version. */
  columns: Set<string>;
  /** Further expressions to select, and further conditions. */
  added?: string[];
  conditions?: string[];
}

/** The most rows that are read for one run. One more is asked for, so that a cut is noticed. */
export const ROW_LIMITS: Record<LogName, number> = { query_log: 50_000, processors_profile_log: 200_000 };

/** Covers differences between clocks, and rows that arrive out of order after a failed write. */
const SLACK_SECONDS = 600;

/** Text times would be in the server's zone, and YSON would be binary. */
const EXPRESSIONS: Record<string, string> = {
  query_start_time_microseconds: 'toUnixTimestamp64Micro(query_start_time_microseconds) AS start_us',
  event_time_microseconds: 'toUnixTimestamp64Micro(event_time_microseconds) AS event_us',
  chyt_query_statistics: "ConvertYson(ifNull(chyt_query_statistics, '#'), 'text') AS statistics_yson",
  chyt_query_runtime_variables:
    "ConvertYson(ifNull(chyt_query_runtime_variables, '#'), 'text') AS variables_yson",
};

/** The bounds of a search for a query that ran between two epoch milliseconds. */
export function boundsAround(
  from: number | undefined,
  to: number | undefined,
): Pick<LogSearch, 'from' | 'to'> {
  return {
    from: from === undefined ? undefined : Math.max(Math.floor(from / 1000) - SLACK_SECONDS, 0),
    to: to === undefined ? undefined : Math.max(Math.ceil(to / 1000) + SLACK_SECONDS, 0),
  };
}

export function columnsToRead({ columns }: Pick<LogSource, 'columns'>, log: LogName): string[] {
  return LOG_COLUMNS[log].filter((column) => columns.has(column));
}

/** Valid in ClickHouse and in YTsaurus QL. */
export function idCondition({ ids, idColumns }: LogSearch): string {
  const list = ids.map(quoteString).join(', ');
  const tests = idColumns.map((column) =>
    ids.length === 1 ? `${column} = ${list}` : `${column} IN (${list})`,
  );
  return tests.length === 1 ? tests[0]! : `(${tests.join(' OR ')})`;
}

function rowsSql(table: LogSource, log: LogName, from: string): string {
  const columns = columnsToRead(table, log).map((column) => EXPRESSIONS[column] ?? column);
  return [
    'SELECT',
    [...columns, ...(table.added ?? [])].map((column) => `  ${column}`).join(',\n'),
    from,
    // If the limit is reached, it is secondaries that are left out.
    log === 'query_log'
      ? 'ORDER BY is_initial_query DESC, query_id'
      : 'ORDER BY query_id = initial_query_id DESC, query_id',
  ].join('\n');
}

export function searchSql(table: LogSource, search: LogSearch): string {
  const { source, columns, conditions = [] } = table;
  const { log, from, to, addsUp, skipsStarts } = search;
  const tests = [
    idCondition(search),
    ...(from === undefined ? [] : [`event_time >= toDateTime(${from})`]),
    ...(to === undefined ? [] : [`event_time <= toDateTime(${to})`]),
    ...(skipsStarts && log === 'query_log' ? ["(type != 'QueryStart' OR is_initial_query = 1)"] : []),
    ...conditions,
  ];
  const found = `FROM ${source}\nWHERE ${tests.join('\n  AND ')}`;
  const isFolded = addsUp && log === 'processors_profile_log' && canAddUp(columns);
  return `${isFolded ? pipelinesSql(columns, found) : rowsSql(table, log, found)}\nLIMIT ${ROW_LIMITS[log] + 1}`;
}

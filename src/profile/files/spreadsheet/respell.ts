import type { Row } from '../../importers/cells';
import type { TableKind } from '../columns';
import { respellLogTimes } from './log-times';
import { requireAllDigits, respellNumbers } from './numbers';
import { respellTimes } from './times';

/** Only the columns that importers read are listed, so that doubt about another one stops no import. */
const COLUMNS: Record<TableKind, { counts: string; ids?: string; times?: string }> = {
  'snowflake-operators': { counts: 'step_id operator_id parent_operator_id' },
  'snowflake-plan': { counts: 'step id parent partitionstotal partitionsassigned bytesassigned' },
  'snowflake-history': {
    counts: `total_elapsed_time compilation_time queued_provisioning_time queued_repair_time queued_overload_time
      transaction_blocked_time execution_time rows_produced error_code`,
    times: 'start_time',
  },
  processors: { counts: 'elapsed_us input_rows output_rows output_bytes', ids: 'id plan_step' },
  'query-log': {
    counts: `query_duration_ms read_rows read_bytes written_rows result_rows result_bytes memory_usage exception_code
      chyt_instance_cookie`,
    times: 'start_us event_us query_start_time query_start_time_microseconds event_time_microseconds',
  },
};
const OTHER_DATES = 'event_date event_time end_time';

/** Undoes, in place, what a spreadsheet does to numbers and times. Throws an ImportError where that would be a guess. */
export function respellCells(rows: Row[], kind: TableKind): void {
  const present = (names = ''): string[] => names.split(/\s+/).filter((name) => name && name in rows[0]!);
  const { counts, ids, times } = COLUMNS[kind];
  const exact = [...present(ids), ...present(times)];
  respellNumbers(rows, [...present(counts), ...exact]);
  for (const name of exact) requireAllDigits(rows, name);
  const respell = (): void => respellTimes(rows, present(times), present(OTHER_DATES));
  if (kind === 'query-log') respellLogTimes(rows, respell);
  else respell();
}

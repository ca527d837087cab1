import { isAbsent, type Row } from '../../importers/cells';
import { requireAllDigits, respellNumbers } from './numbers';
import { respellTimes } from './times';

/* Only the columns that importers read are listed, so that doubt about another one stops no import. */
const COUNTS =
  `query_duration_ms read_rows read_bytes written_rows result_rows result_bytes memory_usage exception_code
  chyt_instance_cookie elapsed_us input_rows output_rows output_bytes
  step_id operator_id parent_operator_id step parent partitionstotal partitionsassigned bytesassigned
  total_elapsed_time compilation_time queued_provisioning_time queued_repair_time queued_overload_time
  transaction_blocked_time execution_time rows_produced error_code`.split(/\s+/);
const IDS = ['id', 'plan_step'];
const PRECISE_TIMES = ['query_start_time_microseconds', 'event_time_microseconds'];
const TIMES = [...PRECISE_TIMES, 'start_us', 'event_us', 'query_start_time', 'start_time'];
const OTHER_DATES = ['event_date', 'event_time', 'end_time'];

/** A time that lost its fraction must not pass for one that is right to the microsecond. */
function asCoarse(rows: Row[], name: string): void {
  const isWhole = ({ [name]: cell }: Row): boolean => isAbsent(cell) || /^[^.]*:[^.]*$/.test(String(cell));
  if (!rows.every(isWhole) || rows.every((row) => isAbsent(row[name]))) return;
  for (const row of rows) {
    row[name.replace('_microseconds', '')] = row[name];
    delete row[name];
  }
}

/** Undoes, in place, what a spreadsheet does to numbers and times. Throws an ImportError where that would be a guess. */
export function respellCells(rows: Row[]): void {
  const present = (...names: string[]): string[] => names.filter((name) => name in rows[0]!);
  respellNumbers(rows, present(...COUNTS, ...IDS, ...TIMES));
  for (const name of present(...IDS, ...TIMES)) requireAllDigits(rows, name);
  respellTimes(rows, present(...TIMES), present(...OTHER_DATES));
  for (const name of present(...PRECISE_TIMES)) asCoarse(rows, name);
}

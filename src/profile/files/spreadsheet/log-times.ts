/* A query log has each time twice, with and without microseconds, and a spreadsheet spoils them differently. */

import { isAbsent, type Row } from '../../importers/cells';
import { MINUTES_ONLY } from './times';

const WHOLE_SECONDS = /^[^.]*:[^.]*$/;
const TO_THE_MINUTE = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d):[\d.]+(.*)$/;

/** Removes a column if each value in it matches, and gives its cells. */
function takeIfAll(rows: Row[], name: string, pattern: RegExp): unknown[] {
  const fits = ({ [name]: cell }: Row): boolean => typeof cell === 'string' && pattern.test(cell);
  if (!rows.every((row) => fits(row) || isAbsent(row[name])) || !rows.some(fits)) return [];
  const cells = rows.map((row) => row[name]);
  for (const row of rows) delete row[name];
  return cells;
}

/** Excel saves the plain start as 14:05, and the one with microseconds as 05:09.3. Together they make a time. */
function withSeconds(start: unknown, precise: unknown): unknown {
  const [, day, clock, zone] = TO_THE_MINUTE.exec(String(start)) ?? [];
  const [minute, seconds] = String(precise).replace(',', '.').split(':').map(Number);
  const plain = Date.parse(`${day}T${clock}Z`);
  // 59:59.96 is rounded up to 00:00.0.
  const minutesLater = (minute! + 60 - new Date(plain).getUTCMinutes()) % 60;
  const laterMs = Math.round((minutesLater * 60 + seconds!) * 1000);
  return laterMs <= 60_000 ? new Date(plain + laterMs).toJSON().slice(0, -1) + zone : start;
}

/** Around `respell`, moves each time that lost its microseconds to where the importer takes it as approximate. */
export function respellLogTimes(rows: Row[], respell: () => void): void {
  const hasPlainStart = rows.some((row) => !isAbsent(row.query_start_time));
  const minutes = hasPlainStart ? takeIfAll(rows, 'query_start_time_microseconds', MINUTES_ONLY) : [];
  takeIfAll(rows, 'event_time_microseconds', MINUTES_ONLY);
  respell();
  for (const [index, precise] of minutes.entries())
    rows[index]!.query_start_time = withSeconds(rows[index]!.query_start_time, precise);
  takeIfAll(rows, 'event_time_microseconds', WHOLE_SECONDS);
  const starts = takeIfAll(rows, 'query_start_time_microseconds', WHOLE_SECONDS);
  for (const [index, start] of starts.entries()) rows[index]!.query_start_time = start;
}

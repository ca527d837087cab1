/** Epoch milliseconds of an ISO 8601 time, keeping its microseconds as the fraction. */
export function parseInstant(iso: string): number {
  return Date.parse(iso) + Number(`0.${/\.\d{3}(\d+)/.exec(iso)?.[1] ?? 0}`);
}

/** Epoch milliseconds; the end is exclusive. */
export interface TimeRange {
  from: number;
  to: number;
}

/** Ends at the next whole minute, so that the newest rows are in it. */
export function lastStretch(durationMs: number, now: number): TimeRange {
  const to = Math.ceil(now / 60_000) * 60_000;
  return { from: to - durationMs, to };
}

/** 2026-03-02T14:05:00, in UTC. */
export function writeUtc(ms: number): string {
  return new Date(ms).toISOString().slice(0, 19);
}

export function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

/* The rest is for the console's own times, in the viewer's zone. Times inside results never come here. */

/** 2026-03-02 */
export function formatDay(ms: number): string {
  const date = new Date(ms);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** 14:05 */
export function formatClock(ms: number): string {
  const date = new Date(ms);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

/** Mar 2, 2026, 14:05:09 GMT+1 */
export function formatMoment(ms: number): string {
  return new Date(ms).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23' });
}

/** The first instant of a day given as 2026-03-02, or of a day after or before it. NaN for any other text. */
export function startOfDay(day: string, daysLater = 0): number {
  const date = new Date(`${day}T00:00`);
  return date.setDate(date.getDate() + daysLater);
}

/** Today, Yesterday, or "Mon, Mar 2", with the year when it is not this one. */
export function describeDay(day: string, today: string): string {
  if (day === today) return 'Today';
  if (day === formatDay(startOfDay(today, -1))) return 'Yesterday';
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric';
  return new Date(startOfDay(day)).toLocaleDateString('en-US', {
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    year,
  });
}

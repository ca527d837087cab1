/* Times in results can exceed both the range and the precision of Date, so whole numbers do the work. */

const DAYS_IN_400_YEARS = 146_097;
const DAY_MS = 86_400_000;
const KNOWN_DATES = 10_000;

function padded(value: number | bigint, width: number): string {
  return String(value).padStart(width, '0');
}

const PAIRS = Array.from({ length: 60 }, (_, value) => padded(value, 2));

function writeDate(days: number): string {
  // The calendar repeats every 400 years, which brings any day within reach of Date.
  const cycles = Math.floor(days / DAYS_IN_400_YEARS);
  const date = new Date((days - cycles * DAYS_IN_400_YEARS) * DAY_MS);
  const year = date.getUTCFullYear() + cycles * 400;
  const sign = year < 0 ? '-' : year > 9999 ? '+' : '';
  return `${sign}${padded(Math.abs(year), sign ? 6 : 4)}-${padded(date.getUTCMonth() + 1, 2)}-${padded(date.getUTCDate(), 2)}`;
}

/** A column's days mostly repeat, and writing one is the dearest part of a search or an export. */
const knownDates = new Map<number, string>();

/** ISO 8601, with a sign before a year that does not fit four digits. */
export function dateText(days: number): string {
  let text = knownDates.get(days);
  if (text === undefined) {
    if (knownDates.size >= KNOWN_DATES) knownDates.clear();
    knownDates.set(days, (text = writeDate(days)));
  }
  return text;
}

/** The quotient, rounded down, and what is left. Only a bigint pays for the arithmetic of bigints. */
function divide(whole: number | bigint, divisor: number): [quotient: number | bigint, rest: number] {
  if (typeof whole === 'number' && whole >= 0) {
    // Exact below 2^53, and several times quicker than `%` on numbers this large.
    const quotient = Math.floor(whole / divisor);
    return [quotient, whole - quotient * divisor];
  }
  const [big, by] = [BigInt(whole), BigInt(divisor)];
  const rest = ((big % by) + by) % by;
  return [(big - rest) / by, Number(rest)];
}

const TICKS_IN_SECOND: number[] = [];
const knownMinutes = Array<string | undefined>(24 * 60);

function splitDays(ticks: number | bigint, scale: number): { days: number | bigint; clock: string } {
  const [allSeconds, rest] = divide(ticks, (TICKS_IN_SECOND[scale] ??= Number(`1e${scale}`)));
  const [days, seconds] = divide(allSeconds, 86_400);
  const minutes = Math.floor(seconds / 60);
  const minute = (knownMinutes[minutes] ??= `${PAIRS[Math.floor(minutes / 60)]}:${PAIRS[minutes % 60]}:`);
  return {
    days,
    clock: minute + PAIRS[seconds - minutes * 60] + (scale > 0 ? `.${padded(rest, scale)}` : ''),
  };
}

/** 2020-11-30T20:37:30.122883, without a zone. */
export function timestampText(ticks: number | bigint, scale: number): string {
  const { days, clock } = splitDays(ticks, scale);
  return `${dateText(Number(days))}T${clock}`;
}

/** 3d 04:05:06.000007 */
export function intervalText(ticks: bigint, scale: number): string {
  if (ticks < 0n) return `-${intervalText(-ticks, scale)}`;
  const { days, clock } = splitDays(ticks, scale);
  return days > 0 ? `${days}d ${clock}` : clock;
}

/** Reads what `intervalText` writes. */
export function parseInterval(text: string, scale: number): bigint | undefined {
  const match = /^(-?)(?:(\d+)d ?)?(?:(\d+):(\d\d)(?::(\d\d)(?:\.(\d+))?)?)?$/.exec(text);
  if (!match || !/\d/.test(text)) return undefined;
  const [, sign, days = 0, hours = 0, minutes = 0, seconds = 0, fraction = ''] = match;
  const whole = ((BigInt(days) * 24n + BigInt(hours)) * 60n + BigInt(minutes)) * 60n + BigInt(seconds);
  return BigInt(`${sign}${whole}${fraction.padEnd(scale, '0').slice(0, scale)}`);
}

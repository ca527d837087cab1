/* Times as a spreadsheet shows them: 02/03/2026 14:05, Mar 2, 2026 2:05:09 PM, or the day number 46083.5869. */

import { twoDigits, writeUtc } from '@/lib/time';
import { Cells, type Row } from '../../importers/cells';

type Order = 'day' | 'month';

const ORDERS: Order[] = ['day', 'month'];
const DAY_MS = 86_400_000;
const LONGEST = 80;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
/** The spreadsheets' number for 1970-01-01. */
const EPOCH_DAY_NUMBER = 25_569;
const DAY_NUMBER = /^[3-6]\d{4}(\.\d+)?$/;
const AS_LOGGED = /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?![\d.,]*\s*[ap]m|,)/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i;
const DATE =
  /^(?<first>\d{1,4}|[a-z]+)(?<gap>[\s./-]+)(?<second>\d\d?|[a-z]+)[\s,./-]+(?<third>\d{4}|\d\d?)\b\.?(?<rest>.*)$/i;
const CLOCK =
  /^(?:,?\s+(?:at\s+)?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:\s*([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?([+-]\d\d:?\d\d)?$/i;
/** Excel's own format for a time with a fraction. */
export const MINUTES_ONLY = /^\d\d:\d\d[.,]\d$/;

interface Written {
  /** The day as 2026-03-02, for each order in which the cell is a date. */
  days: Partial<Record<Order, string>>;
  /** As 14:05:09.5+03:00. Absent for a bare date. */
  clock?: string;
}

function dayOf(year: string, month: string, day: string): string | undefined {
  const number =
    Number(month) || (month.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(month)) + 1);
  const text = `${year.padStart(4, '20')}-${twoDigits(number)}-${twoDigits(Number(day))}`;
  return new Date(text).toJSON()?.startsWith(text) && year.length % 2 === 0 ? text : undefined;
}

function clockOf(text: string): string | undefined {
  const [, hour, minute, second = '00', fraction, half, zone = ''] = CLOCK.exec(text) ?? [];
  if (hour === undefined || (half && Number(hour) > 12)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  return `${twoDigits(hours)}:${minute}:${second}${fraction ? `.${fraction}` : ''}${zone}`;
}

function ofDayNumber(text: string, fraction = ''): Written {
  // Eight decimals of a day tell the millisecond.
  const step = fraction.length > 8 ? 1 : 1000;
  const ms = Math.round(((Number(text) - EPOCH_DAY_NUMBER) * DAY_MS) / step) * step;
  const [day, clock] = writeUtc(ms).split('T');
  return { days: { day, month: day }, clock: clock + (ms % 1000 ? new Date(ms).toJSON().slice(19, 23) : '') };
}

function readCell(cell: unknown): Written | undefined {
  if (typeof cell !== 'string' || cell.length > LONGEST) return undefined;
  const dayNumber = DAY_NUMBER.exec(cell);
  if (dayNumber) return ofDayNumber(cell, dayNumber[1]);
  const text = cell
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)T(?=\d)/, ' ')
    .toLowerCase();
  const { first = '', gap, second = '', third = '', rest = '' } = DATE.exec(text)?.groups ?? {};
  const isYearFirst = /^\d{4}$/.test(first);
  const day = isYearFirst ? dayOf(first, second, third) : dayOf(third, second, first);
  // Nobody who writes a date with points puts the month first.
  const month = isYearFirst || (gap === '.' && day) ? day : dayOf(third, first, second);
  if (!day && !month) return undefined;
  const isNamed = /[a-z]/.test(first + second);
  return {
    days: isNamed ? { day: day ?? month, month: day ?? month } : { day, month },
    clock: clockOf(rest),
  };
}

interface Column {
  name: string;
  /** The cells that are not as a log has them, by row. */
  cells: Map<number, Written>;
  /** Those that fit every cell. */
  orders: Order[];
}

function readColumn(rows: Row[], name: string): Column {
  const cells = new Map<number, Written>();
  for (const [index, { [name]: cell }] of rows.entries()) {
    const written = typeof cell === 'string' && !AS_LOGGED.test(cell) && readCell(cell);
    if (written) cells.set(index, written);
  }
  const all = [...cells.values()];
  return { name, cells, orders: ORDERS.filter((order) => all.every(({ days }) => days[order])) };
}

/** The two readings of a date are weeks apart, and the times of one query are not. */
function ordersBeside(row: Row, { days }: Written, others: Column[]): Order[] {
  const sure = others.flatMap(({ name, orders }) => {
    const readings = new Set(orders.map((order) => readCell(row[name])?.days[order]));
    return readings.size === 1 ? [...readings] : [];
  });
  return ORDERS.filter((order) =>
    sure.some((day) => Math.abs(Date.parse(day ?? '') - Date.parse(days[order]!)) <= 7 * DAY_MS),
  );
}

function orderOf(rows: Row[], { name, cells, orders }: Column, columns: Column[]): Order {
  const unclear = (index: number, cause: string): Error =>
    new Cells(rows[index]!, index).unclear(name, `${cause} Save the column as yyyy-mm-dd hh:mm:ss.`);
  const firstThat = (test: (days: Written['days']) => boolean): number | undefined =>
    [...cells].find(([, { days }]) => test(days))?.[0];
  if (orders.length === 0)
    throw unclear(
      firstThat(({ month }) => !month)!,
      `has the day first, and row ${firstThat(({ day }) => !day)! + 1} the month.`,
    );
  const doubtful = orders.length > 1 ? firstThat(({ day, month }) => day !== month) : undefined;
  if (doubtful === undefined) return orders[0]!;

  const written = cells.get(doubtful)!;
  const beside = ordersBeside(rows[doubtful]!, written, columns);
  const usual = new Set(columns.flatMap((column) => (column.orders.length === 1 ? column.orders : [])));
  const [order, rival] = beside.length > 0 ? beside : usual;
  if (order && !rival) return order;
  throw unclear(
    doubtful,
    `may be ${written.days.day} or ${written.days.month}, and no other date tells which.`,
  );
}

/**
 * Rewrites the named columns as 2026-03-02 14:05:09.
 * `witnesses` are other columns of dates, which may tell whether the day or the month comes first.
 */
export function respellTimes(rows: Row[], names: string[], witnesses: string[]): void {
  for (const name of names) {
    const index = rows.findIndex(({ [name]: cell }) => typeof cell === 'string' && MINUTES_ONLY.test(cell));
    if (index >= 0)
      throw new Cells(rows[index]!, index).unclear(
        name,
        'lost its date and hour in a spreadsheet. Import the original file, or save the column as yyyy-mm-dd hh:mm:ss.000.',
      );
  }
  const columns = names.map((name) => readColumn(rows, name));
  const changed = columns.filter(({ cells }) => cells.size > 0);
  if (changed.length === 0) return;
  const all = [...columns, ...witnesses.map((name) => readColumn(rows, name))];
  const orders = changed.map((column) => orderOf(rows, column, all));
  for (const [place, { name, cells }] of changed.entries())
    for (const [index, { days, clock }] of cells)
      if (clock) rows[index]![name] = `${days[orders[place]!]} ${clock}`;
}

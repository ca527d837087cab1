import Papa from 'papaparse';
import { inRuns, type Work } from '@/lib/slices';
import { valueText } from './text';
import type { ColumnType, Region, Value } from './types';
import { isNumeric, rowAt, valueAt } from './values';

/** A browser cannot hand much more than this to the clipboard without freezing. */
const MAX_COPIED_CELLS = 2_000_000;

/** A spreadsheet would run such text as a formula. An apostrophe before it keeps it text. */
export function guardFormula(text: string): string {
  return /^(\s*[=+\-@]|[\t\r])/.test(text) ? `'${text}` : text;
}

/** What a spreadsheet should get for a value. Numbers stay numbers, negative ones too. */
export function spreadsheetText(value: Value, type: ColumnType): string | null {
  if (value === null) return null;
  const text = valueText(value, type);
  if (Number.isFinite(value) && isNumeric(type)) return text;
  const mayBeNumber = isNumeric(type) || type.kind === 'nested';
  return mayBeNumber && Number.isFinite(Number(text)) ? text : guardFormula(text);
}

/** Quotes tell the empty string from NULL, and hold a field together where a spreadsheet splits at `;`. */
function needsQuotes(field: string | null): boolean {
  return field !== null && /^$|[\t;]/.test(field);
}

/** Without a line end after the last. */
export function delimitedLines(rows: (string | null)[][], delimiter: string, newline = '\n'): string {
  return Papa.unparse(rows, { delimiter, newline, quotes: needsQuotes });
}

/** Tab-separated cells. A lone cell is copied as it is, unless some part of it could start a formula. */
export function* clipboardText({ columns, order, from, to }: Region, withHeader: boolean): Work<string> {
  const cells = columns.length * (to - from);
  if (cells > MAX_COPIED_CELLS)
    throw new Error('At most 2,000,000 cells can be copied. Export them instead.');
  const fieldsAt = (position: number): (string | null)[] =>
    columns.map((column) => spreadsheetText(valueAt(column, rowAt(order, position)), column.type));
  if (cells === 1 && !withHeader) {
    const text = fieldsAt(from)[0] ?? '';
    if (!/(^"|[\t\r\n]"?) *[=+\-@]/.test(text)) return text;
  }
  const names = columns.map(({ name }) => guardFormula(name));
  const lines = withHeader ? [delimitedLines([names], '\t')] : [];
  yield* inRuns(to - from, 1, (offset) => lines.push(delimitedLines([fieldsAt(from + offset)], '\t')));
  return lines.join('\n');
}

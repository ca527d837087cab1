import { range } from 'd3-array';
import type { ColumnValues } from '../values/column';
import { eitherOf } from '../values/either';
import { escapePattern } from '../values/shape';
import type { TextLayout } from './layout';
import { TOTAL } from './totals';

const MAX_SHAPES = 2000;
/** Starting a pattern costs as much as matching eight fields. */
const FIELDS_AT_ONCE = 24;
/** The time to compile a pattern grows much faster than its length. */
const PATTERN_LENGTH = 8000;

export interface Shortcut {
  rows: number;
  /** Gives where those rows end, or -1. */
  pass(text: string, start: number): number;
}

function fieldPattern(values: ColumnValues, delimiter: string, isPadded: boolean): string {
  if (values.isText) {
    const bare = `[^${escapePattern(delimiter)}"\\r\\n]*`;
    return `"(?!=)[^"]*(?:""[^"]*)*"|${isPadded ? bare : `(?!\\s)${bare}(?<![ \u00a0])`}|`;
  }
  const shapes = values.shapes.slice(0, MAX_SHAPES);
  const anyOf = (some: typeof shapes, spaces: boolean): string[] => {
    if (some.length === 0) return [];
    const either = eitherOf(some.map(({ pattern }) => pattern));
    return [spaces ? ` *${either} *` : either];
  };
  const bare = anyOf(
    shapes.filter(({ text }) => !text.includes(delimiter)),
    isPadded,
  );
  return [...bare, ...anyOf(shapes, values.isPadded).map((pattern) => `"${pattern}"`), '\\\\N', ''].join('|');
}

/**
 * A plain sequence of fields could backtrack for ever. This pattern may stop after any field, so it never goes back,
 * and its group tells whether it came to the end.
 */
function runOf(fields: string[]): RegExp {
  return new RegExp(`(?:${fields.join('(?:')}()${'|)'.repeat(fields.length)}`, 'iy');
}

function shortcutOf(row: string[], rows: number, atOnce: number): Shortcut {
  const fields = range(rows).flatMap(() => row);
  const runs = range(0, fields.length, atOnce).map((first) => runOf(fields.slice(first, first + atOnce)));
  const pass = (text: string, start: number): number => {
    let at = start;
    for (const run of runs) {
      run.lastIndex = at;
      if (run.exec(text)![1] === undefined) return -1;
      at = run.lastIndex;
    }
    return at;
  };
  return { rows, pass };
}

/**
 * Most rows of a long file are well formed, and hold only values of shapes that their columns have met. A shortcut
 * passes over such rows without taking them apart. A narrow table has one for several rows, and then one for a single row.
 */
export function createShortcuts(
  { delimiter, lineEnd }: TextLayout,
  header: string,
  columns: ColumnValues[],
  padded: Set<number>,
): Shortcut[] {
  const sign = escapePattern(delimiter);
  // A row that starts with a number or a date is neither empty nor labelled.
  const mayBeWords = columns[0]!.isText ? '' : `(?=[${sign}" \\r\\n])`;
  const isSpecial = `${mayBeWords}[${sign}" ]*(?:[\\r\\n]|${TOTAL})|${escapePattern(header.slice(0, 100))}`;
  const fields = columns.map((values, index) => {
    const field = fieldPattern(values, delimiter, padded.has(index));
    const end = index < columns.length - 1 ? sign : lineEnd === '\r' ? '\r(?!\n)' : lineEnd;
    return `${index === 0 ? `(?!${isSpecial})` : ''}(?:${field})${end}`;
  });
  const longest = Math.max(...fields.map(({ length }) => length));
  const atOnce = Math.min(Math.ceil(PATTERN_LENGTH / longest), FIELDS_AT_ONCE);
  const rows = Math.floor(atOnce / fields.length);
  return (rows > 1 ? [rows, 1] : [1]).map((count) => shortcutOf(fields, count, atOnce));
}

import { range } from 'd3-array';
import type { ColumnValues } from '../values/column';
import { escapePattern } from '../values/shape';
import type { TextLayout } from './layout';
import { TOTAL } from './totals';

const MAX_SHAPES = 200;
const FIELDS_AT_ONCE = 8;

function fieldPattern(values: ColumnValues, delimiter: string, isPadded: boolean): string {
  if (values.isText) {
    const bare = `[^${escapePattern(delimiter)}"\\r\\n]*`;
    return `"(?!=)[^"]*(?:""[^"]*)*"|${isPadded ? bare : `(?!\\s)${bare}(?<![ \u00a0])`}|`;
  }
  const shapes = values.shapes.slice(0, MAX_SHAPES);
  const anyOf = (some: typeof shapes, spaces: boolean): string[] => {
    const patterns = some.map(({ pattern }) => pattern).join('|');
    return some.length === 0 ? [] : [spaces ? ` *(?:${patterns}) *` : `(?:${patterns})`];
  };
  const bare = anyOf(
    shapes.filter(({ text }) => !text.includes(delimiter)),
    isPadded,
  );
  return [...bare, ...anyOf(shapes, values.isPadded).map((pattern) => `"${pattern}"`), '\\\\N', ''].join('|');
}

/**
 * Most rows of a long file are well formed, and hold only values of shapes that their columns have met.
 * The function that this returns passes over such a row without taking it apart: it gives the row's end, or -1.
 */
export function createShortcut(
  { delimiter, lineEnd }: TextLayout,
  header: string,
  columns: ColumnValues[],
  padded: Set<number>,
): (text: string, start: number) => number {
  const sign = escapePattern(delimiter);
  const isSpecial = `[${sign}" ]*(?:[\\r\\n]|${TOTAL})|${escapePattern(header.slice(0, 100))}`;
  const fields = columns.map((values, index) => {
    const field = fieldPattern(values, delimiter, padded.has(index));
    const end = index < columns.length - 1 ? sign : lineEnd === '\r' ? '\r(?!\n)' : lineEnd;
    return `${index === 0 ? `(?!${isSpecial})` : ''}(?:${field})${end}`;
  });
  // A plain sequence of fields could backtrack for ever. This one may stop after any field, so it never
  // goes back, and its group tells whether it came to the end.
  const runs = range(0, fields.length, FIELDS_AT_ONCE).map((first) => {
    const some = fields.slice(first, first + FIELDS_AT_ONCE);
    return new RegExp(`(?:${some.join('(?:')}()${'|)'.repeat(some.length)}`, 'iy');
  });
  return (text, start) => {
    let at = start;
    for (const run of runs) {
      run.lastIndex = at;
      if (run.exec(text)![1] === undefined) return -1;
      at = run.lastIndex;
    }
    return at;
  };
}

import { delimitedLines, guardFormula, spreadsheetText } from '../clipboard';
import { jsonText, valueText } from '../text';
import type { Value } from '../types';
import { isNumeric } from '../values';
import type { Heading, Writer } from './writer';

/** Without it, Excel reads UTF-8 in a local code page. */
const BYTE_ORDER_MARK = '\ufeff';
/** Lines are moved into blobs of this size, which the browser may keep on disk. */
const PART_BYTES = 2 ** 20;

const encoder = new TextEncoder();

function lineWriter(
  head: string,
  linesOf: (rows: Value[][]) => string,
  footOf = (_note: string): string => '',
): Writer {
  const parts: Blob[] = [];
  let pending: BlobPart[] = [head];
  let pendingBytes = 0;
  return {
    add(rows) {
      // As text, the lines would keep each of their small pieces alive, and busy the garbage collector.
      const bytes = encoder.encode(linesOf(rows));
      pending.push(bytes);
      if ((pendingBytes += bytes.length) < PART_BYTES) return;
      parts.push(new Blob(pending));
      [pending, pendingBytes] = [[], 0];
    },
    finish: async (note) => new Blob([...parts, ...pending, note ? footOf(note) : '']),
  };
}

function delimitedWriter(columns: Heading[], delimiter: string, lineEnd: string): Writer {
  const lines = (rows: (string | null)[][]): string =>
    rows.length > 0 ? delimitedLines(rows, delimiter, lineEnd) + lineEnd : '';
  return lineWriter(BYTE_ORDER_MARK + lines([columns.map(({ name }) => guardFormula(name))]), (rows) =>
    lines(rows.map((row) => columns.map(({ type }, index) => spreadsheetText(row[index] ?? null, type)))),
  );
}

export function csvWriter(columns: Heading[]): Writer {
  return delimitedWriter(columns, ',', '\r\n');
}

export function tsvWriter(columns: Heading[]): Writer {
  return delimitedWriter(columns, '\t', '\n');
}

/** A JSON reader keeps only one of two equal keys, so a repeated name gets a number. */
function distinctNames(columns: Heading[]): string[] {
  const taken = new Set(columns.map(({ name }) => name));
  const seen = new Set<string>();
  return columns.map(({ name }) => {
    let free = name;
    if (seen.has(name)) for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
    seen.add(name);
    taken.add(free);
    return free;
  });
}

export function jsonLineOf(columns: Heading[]): (row: Value[]) => string {
  const keys = distinctNames(columns).map((name) => JSON.stringify(name));
  return (row) =>
    `{${columns.map(({ type }, index) => `${keys[index]}:${jsonText(row[index] ?? null, type)}`).join(',')}}\n`;
}

export function jsonLinesWriter(columns: Heading[]): Writer {
  const lineOf = jsonLineOf(columns);
  return lineWriter('', (rows) => rows.map(lineOf).join(''));
}

function markdownText(text: string): string {
  // One test is quicker than two replacements that find nothing.
  if (/^[\p{L}\d .,:/+-]*$/u.test(text)) return text;
  return text.replaceAll(/[\\|`*_~[\]<>&$]/g, '\\$&').replaceAll(/\r\n|[\r\n]/g, '<br>');
}

export function markdownWriter(columns: Heading[]): Writer {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  const head =
    line(columns.map(({ name }) => markdownText(name))) +
    line(columns.map(({ type }) => (isNumeric(type) ? '---:' : '---')));
  const cell = (value: Value, { type }: Heading): string =>
    value === null ? '*NULL*' : markdownText(valueText(value, type));
  return lineWriter(
    head,
    (rows) =>
      rows.map((row) => line(columns.map((column, index) => cell(row[index] ?? null, column)))).join(''),
    (note) => `\n${markdownText(note)}\n`,
  );
}

import { randomUUID } from 'node:crypto';
import { closeSync, openSync, rmSync, writeFile } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { DuckDBConnection } from '@duckdb/node-api';
import { sum } from 'd3-array';
import { sqlString } from '../../engine/quote';
import { checkWidth, createTable, fileLiteral, type Reader } from '../create-table';
import { findLayout, type TextLayout } from './layout';
import { filled, readChunks } from './rows';
import { Tidying } from './tidy';
import { checkSuspects, isLabelled, type Suspect } from './totals';

function rowsFrom(row: number, count: number): string {
  return count > 1 ? `row ${row} and ${count - 1} more` : `row ${row}`;
}

function labelOf({ cells }: Suspect): string {
  return isLabelled(cells) ? `, "${filled(cells)[0]!.slice(0, 60)}",` : '';
}

function notesOn({ remarks, suspects }: Tidying, innocent: Suspect[]): string[] {
  const notes = [...remarks].map(([kind, { count, row, text }]) => {
    const rows = rowsFrom(row, count);
    if (kind === 'short') return `fields are missing at the end of ${rows}, and are read as NULL`;
    return kind === 'header'
      ? `the header is repeated in ${rows}, and left out there`
      : `the text below the table, "${text}" in ${rows}, is left out`;
  });
  const [total, kept] = [suspects[0], innocent.findLast(({ cells }) => isLabelled(cells))];
  if (total) {
    const others = suspects.length > 1 ? `. So are ${suspects.length - 1} more` : '';
    notes.push(`row ${total.row}${labelOf(total)} adds up other rows, and is left out${others}`);
  }
  if (kept)
    notes.push(`row ${kept.row}${labelOf(kept)} is kept as data, because it is not the sum of other rows`);
  return notes;
}

/** Every field is read as text first, so that no guess of DuckDB's can drop a digit or swap a day and a month. */
function sourceOf(copy: string, { delimiter, lineEnd, names }: TextLayout, longestRow: number): string {
  const lineBytes = 3 * longestRow + 1024;
  const newLine = lineEnd.replace('\r', '\\r').replace('\n', '\\n');
  return `read_csv(${fileLiteral(copy)}, auto_detect = false, header = false, hive_partitioning = false,
    delim = ${sqlString(delimiter)}, new_line = '${newLine}', quote = '"', escape = '"', nullstr = ['', '\\N'], allow_quoted_nulls = false,
    max_line_size = ${lineBytes}, buffer_size = ${Math.max(4 * lineBytes, 2 ** 22)},
    columns = {${names.map((_, index) => `c${index}: 'VARCHAR'`).join(', ')}}) AS raw`;
}

/** Each part is written while the next is made, which a stream would not do. */
async function writeParts(path: string, parts: Iterable<string[]>): Promise<void> {
  const file = openSync(path, 'w');
  let bytes = Buffer.alloc(0);
  let writing: Promise<void> | undefined;
  try {
    for (const part of parts) {
      await writing;
      // Joining the texts, or finding their exact size, would take longer than encoding them.
      const room = 3 * sum(part, ({ length }) => length);
      if (bytes.length < room) bytes = Buffer.allocUnsafe(2 * room);
      let size = 0;
      for (const text of part) size += bytes.write(text, size);
      writing = promisify(writeFile)(file, bytes.subarray(0, size));
    }
  } finally {
    await Promise.resolve(writing).finally(() => closeSync(file));
  }
}

async function readRows(
  connection: DuckDBConnection,
  path: string,
  copy: string,
  layout: TextLayout,
  checked?: { totals: Suspect[]; innocent: Suspect[] },
): Promise<string[]> {
  const tidying = new Tidying(layout, checked && new Set(checked.totals.map(({ row }) => row)));
  await writeParts(copy, tidying.copy(path));
  const columns = tidying.columns
    .map((values, place) => ({
      place,
      values,
      name: layout.names[place] || `column${place + 1}`,
      text: tidying.splitter.padded.has(place) ? `nullif(trim(raw.c${place}), '')` : `raw.c${place}`,
    }))
    .filter(({ place, values }) => layout.names[place] || !values.isEmpty);
  const source = sourceOf(copy, layout, tidying.longestRow);
  const { readings, notes } = await createTable(connection, source, columns, layout.delimiter === ';');
  if (!checked && tidying.suspects.length > 0) {
    const places = columns.map(({ place }) => place);
    const verdict = await checkSuspects(connection, tidying.suspects, readings, places);
    if (verdict.innocent.length > 0) return readRows(connection, path, copy, layout, verdict);
  }
  return [...layout.notes, ...notesOn(tidying, checked?.innocent ?? []), ...notes];
}

export const readDelimited: Reader = async (connection, path, scratchDir) => {
  const [head] = readChunks(path);
  const layout = findLayout(head!.text, head!.isLast);
  checkWidth(layout.names.length);
  const copy = join(scratchDir, `${randomUUID()}.csv`);
  try {
    return await readRows(connection, path, copy, layout);
  } finally {
    rmSync(copy, { force: true });
  }
};

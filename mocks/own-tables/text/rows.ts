/* Papa Parse and DuckDB both need one kind of line end, and neither tells whether a field was quoted. */

import { isAscii, isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { escapePattern } from '../values/shape';

/** An unquoted field that is empty, or a database's `\N`, is null. */
export type Cells = (string | null)[];

export interface Row {
  cells: Cells;
  /** Where the next row starts. */
  end: number;
}

const CHUNK_BYTES = 2 ** 20;
const NOT_UTF8 = 'it is not UTF-8 text. Save it as UTF-8, which Excel calls "CSV UTF-8"';
/** How a file keeps Excel from dropping the zeros of a code. */
const PROTECTED = /^="([^"]*)"$/;

const shared = Buffer.allocUnsafe(2 * CHUNK_BYTES);

function startsCharacter(byte: number): boolean {
  return byte >> 6 !== 0b10;
}

/** A streaming TextDecoder would take five times as long. */
function decode(bytes: Buffer): string {
  if (bytes.includes(0)) throw new Error(`it holds a NUL byte, so ${NOT_UTF8}`);
  if (isAscii(bytes)) return bytes.toString('latin1');
  if (!isUtf8(bytes)) throw new Error(NOT_UTF8);
  return bytes.toString();
}

/** Each chunk starts with `unused`, the end of the one before. Joining them as texts would copy the chunk. */
export function* readChunks(path: string, unused = () => ''): Generator<{ text: string; isLast: boolean }> {
  const file = openSync(path, 'r');
  try {
    for (let [position, isLast] = [0, false]; !isLast;) {
      const kept = Buffer.from(unused());
      const buffer = kept.length > CHUNK_BYTES ? Buffer.allocUnsafe(kept.length + CHUNK_BYTES) : shared;
      let length = readSync(file, buffer, kept.copy(buffer), CHUNK_BYTES, position);
      isLast = length < CHUNK_BYTES;
      // The last character may be cut, so it is left for the next chunk.
      const end = buffer.subarray(kept.length + CHUNK_BYTES - 4, kept.length + CHUNK_BYTES);
      if (!isLast) length -= 4 - Math.max(end.findLastIndex(startsCharacter), 0);
      const text = decode(buffer.subarray(0, kept.length + length));
      yield { text: position === 0 ? text.replace(/^\ufeff/, '') : text, isLast };
      position += length;
    }
  } finally {
    closeSync(file);
  }
}

export function filled(cells: Cells): string[] {
  return cells.map((cell) => cell?.trim() ?? '').filter((cell) => cell !== '');
}

export class BadQuote extends Error {}

export class RowSplitter {
  /** The columns in which an unquoted value had spaces around it. */
  readonly padded = new Set<number>();
  private readonly delimiter: string;
  private readonly bare: RegExp;
  private readonly quoted: RegExp;

  constructor(delimiter: string) {
    const sign = escapePattern(delimiter);
    this.delimiter = delimiter;
    this.bare = new RegExp(`[^${sign}\\r\\n]*`, 'y');
    this.quoted = / *"([^"]*(?:""[^"]*)*)"(?!") */y;
  }

  /** Gives nothing if the row may go on in the next chunk. */
  split(text: string, start: number, isLast: boolean): Row | undefined {
    const cells: Cells = [];
    for (let at = start; ; at++) {
      this.bare.lastIndex = this.quoted.lastIndex = at;
      this.bare.test(text);
      const raw = text.slice(at, (at = this.bare.lastIndex));
      if (at === text.length && !isLast) return undefined;
      let cell: string | null = raw.trim();
      const opens = cell.startsWith('"');
      const inside = opens ? this.quoted.exec(text)?.[1] : undefined;
      if (opens && inside === undefined && !isLast) return undefined;
      if (inside !== undefined && this.endsField(text, this.quoted.lastIndex)) {
        cell = inside.replaceAll('""', '"');
        at = this.quoted.lastIndex;
      } else if (opens && this.delimiter !== '\t') throw new BadQuote();
      else {
        // Databases write tab-separated text without quoting, so there a quote may be part of a value.
        if (cell !== raw) this.padded.add(cells.length);
        if (cell === '' || cell === '\\N') cell = null;
      }
      cells.push(cell?.startsWith('="') ? cell.replace(PROTECTED, '$1') : cell);
      if (text[at] === this.delimiter) continue;
      if (at >= text.length - 1 && !isLast) return undefined;
      return { cells, end: at + (text.startsWith('\r\n', at) ? 2 : 1) };
    }
  }

  private endsField(text: string, at: number): boolean {
    return at === text.length || `${this.delimiter}\r\n`.includes(text[at]!);
  }
}

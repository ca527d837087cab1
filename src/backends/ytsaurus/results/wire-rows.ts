import { asciiOf } from '@/lib/bytes';

/*
 * Finds the cells in the bytes of a web_json answer. `JSON.parse` of the whole would build two arrays for each cell,
 * and keeping those alive costs more than all the rest of decoding. It still reads all but the plainest strings.
 */

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const OPEN_MAP = 0x7b;
const CLOSE_MAP = 0x7d;

const WORDS = new Map([true, false, null].map((word) => [String(word), word]));

const decoder = new TextDecoder();

interface WireColumn {
  /** As the answer spells it, with its quotes. */
  key: Uint8Array;
  /** Four numbers for each cell: its row, where its value starts and ends, and its type's index. */
  cells: Uint32Array;
  /** How many of those numbers are in use. */
  length: number;
  /** The column that came after this one last time, and most likely will again. */
  next?: WireColumn;
}

function newColumn(key: Uint8Array): WireColumn {
  return { key, cells: new Uint32Array(4 * 128), length: 0, next: undefined };
}

function addCell(column: WireColumn, row: number, start: number, end: number, typeIndex: number): void {
  const { length } = column;
  if (length === column.cells.length) {
    const larger = new Uint32Array(4 * length);
    larger.set(column.cells);
    column.cells = larger;
  }
  const { cells } = column;
  cells[length] = row;
  cells[length + 1] = start;
  cells[length + 2] = end;
  cells[length + 3] = typeIndex;
  column.length += 4;
}

/** Throws a SyntaxError for what is not JSON, or is cut short. */
export class WireRows {
  rowCount = 0;
  /** The answer, with an empty list in place of its rows. */
  readonly rest: unknown;
  private readonly columns = new Map<unknown, WireColumn>();
  private readonly bytes: Uint8Array;
  private readonly ascii: string;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.ascii = asciiOf(bytes);
    let [from, to] = [0, 0];
    for (let more = this.open(OPEN_MAP); more; more = this.goesOn(CLOSE_MAP)) {
      const key = this.valueAt(this.passValue(), this.at);
      this.pass(COLON);
      if (key !== 'rows' || this.peek() !== OPEN_LIST) this.passValue();
      else {
        from = this.at + 1;
        this.passRows();
        to = this.at - 1;
      }
    }
    this.rest = JSON.parse(decoder.decode(bytes.subarray(0, from)) + decoder.decode(bytes.subarray(to)));
  }

  /** Visits the cells of a column that are not null. */
  forEachCell(key: string, visit: (wire: unknown, typeIndex: number, row: number) => void): void {
    const { cells, length } = this.columns.get(key) ?? newColumn(new Uint8Array());
    for (let at = 0; at < length; at += 4) {
      const wire = this.valueAt(cells[at + 1]!, cells[at + 2]!);
      if (wire !== null) visit(wire, cells[at + 3]!, cells[at]!);
    }
  }

  /** Most values are a word or an ASCII string with no escapes, bare or as the one item of a list. */
  private valueAt(start: number, end: number): unknown {
    const { bytes, ascii } = this;
    const depth = bytes[start] === OPEN_LIST && bytes[end - 1] === CLOSE_LIST ? 1 : 0;
    const last = end - depth - 1;
    let isPlain = bytes[start + depth] === QUOTE && bytes[last] === QUOTE;
    for (let at = start + depth + 1; at < last; at++) {
      const byte = bytes[at]!;
      if (byte > 127) return JSON.parse(decoder.decode(bytes.subarray(start, end)));
      if (byte === QUOTE || byte === BACKSLASH) isPlain = false;
    }
    const value = isPlain
      ? ascii.slice(start + depth + 1, last)
      : WORDS.get(ascii.slice(start + depth, last + 1));
    if (value === undefined) return JSON.parse(ascii.slice(start, end));
    return depth ? [value] : value;
  }

  private passRows(): void {
    const first = newColumn(new Uint8Array());
    for (let rows = this.open(OPEN_LIST); rows; rows = this.goesOn(CLOSE_LIST)) {
      let column = first;
      for (let more = this.open(OPEN_MAP); more; more = this.goesOn(CLOSE_MAP)) {
        column = column.next = this.passKey(column.next);
        this.pass(COLON);
        this.pass(OPEN_LIST);
        const start = this.passValue();
        const end = this.at;
        this.pass(COMMA);
        addCell(column, this.rowCount, start, end, this.passIndex());
        this.pass(CLOSE_LIST);
      }
      this.rowCount++;
    }
  }

  private passKey(likely: WireColumn | undefined): WireColumn {
    const { bytes, at } = this;
    if (likely) {
      const { key } = likely;
      let same = 0;
      while (same < key.length && key[same] === bytes[at + same]) same++;
      if (same === key.length) {
        this.at += same;
        return likely;
      }
    }
    const start = this.passValue();
    const name = this.valueAt(start, this.at);
    if (!this.columns.has(name)) this.columns.set(name, newColumn(bytes.subarray(start, this.at)));
    return this.columns.get(name)!;
  }

  private passIndex(): number {
    const { bytes } = this;
    this.pass(QUOTE);
    let index = 0;
    while (bytes[this.at]! >= 0x30 && bytes[this.at]! <= 0x39) index = index * 10 + bytes[this.at++]! - 0x30;
    this.pass(QUOTE);
    return index;
  }

  /** Moves to the end of a value, and gives its start. What is inside is checked when it is read. */
  private passValue(): number {
    this.peek();
    const { bytes, at: start } = this;
    let depth = 0;
    let at = start;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (byte === QUOTE) {
        for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      } else if (byte === OPEN_LIST || byte === OPEN_MAP) depth++;
      else if (byte === CLOSE_LIST || byte === CLOSE_MAP) {
        if (depth-- === 0) break;
      } else if (depth === 0 && (byte === COMMA || byte === COLON)) break;
    }
    this.at = at;
    return start;
  }

  private peek(): number | undefined {
    while (this.bytes[this.at]! <= SPACE) this.at++;
    return this.bytes[this.at];
  }

  private pass(byte: number): void {
    if (this.bytes[this.at] !== byte && this.peek() !== byte) throw new SyntaxError(`At byte ${this.at}`);
    this.at++;
  }

  /** Enters a list or a map, and tells whether it holds anything. */
  private open(opener: number): boolean {
    this.pass(opener);
    // In ASCII, each closing bracket is two after its opening one.
    return this.peek() !== opener + 2 || this.goesOn(opener + 2);
  }

  private goesOn(closer: number): boolean {
    const more = this.peek() === COMMA;
    this.pass(more ? COMMA : closer);
    return more;
  }
}

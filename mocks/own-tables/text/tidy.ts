import { ColumnValues, exampleOf } from '../values/column';
import { isFence, isRule, type TextLayout } from './layout';
import { BadQuote, filled, readChunks, RowSplitter, type Cells, type Row } from './rows';
import { createShortcuts, type Shortcut } from './shortcut';
import { isLabelled, type Suspect } from './totals';

const MAX_ROW_LENGTH = 32 * 2 ** 20;
/** With more of them, "Total" is a word in the data. */
const MAX_SUSPECTS = 20_000;
const FIRST_ROWS = 500;
/** The last rows are always taken apart, since they may be a footer. */
const TAIL_LENGTH = 4096;
const FOOTER_ROWS = 10;
const ROW_COUNT = /^(\(\d+ rows?( affected)?\)|\d+ rows? (selected|in set)\b.*|Completion time: .*)$/;

type Remark = 'short' | 'header' | 'footer';

/** Reads the rows below the header once. It learns each column's values, and writes the data as strict CSV. */
export class Tidying {
  readonly columns: ColumnValues[];
  readonly suspects: Suspect[] = [];
  /** The rows that were mended or left out. */
  readonly remarks = new Map<Remark, { count: number; row: number; text: string }>();
  readonly splitter: RowSplitter;
  /** No row of the copy has more characters. */
  longestRow = 0;
  private readonly layout: TextLayout;
  private readonly totals: Set<number> | undefined;
  private row: number;
  private position = 0;
  private readonly output: string[] = [];
  /** Sparse rows, which are data unless the file ends with them. */
  private held: (Suspect & { followsGap: boolean })[] = [];
  private followsGap = false;

  /** `totals` are the numbers of the only rows to leave out, once those are known. */
  constructor(layout: TextLayout, totals?: Set<number>) {
    this.layout = layout;
    this.totals = totals;
    this.row = layout.headerRow;
    this.columns = layout.names.map(() => new ColumnValues());
    this.splitter = new RowSplitter(layout.delimiter);
  }

  *copy(path: string): Generator<string[]> {
    let [text, header] = ['', ''];
    let shortcuts: Shortcut[] = [];
    let [splitRows, renewAt] = [0, FIRST_ROWS];
    for (const { text: chunk, isLast } of readChunks(path, () => text)) {
      text = header ? chunk : chunk.slice(this.layout.end);
      header ||= chunk.slice(this.layout.start, this.layout.end);
      let at = 0;
      while (at < text.length) {
        for (const shortcut of shortcuts) at = this.passOver(text, at, shortcut);
        const row = this.split(text, at, isLast);
        if (!row) break;
        this.take(row.cells, isLast && row.end >= text.length - TAIL_LENGTH);
        at = row.end;
        if (++splitRows < renewAt) continue;
        shortcuts = createShortcuts(this.layout, header, this.columns, this.splitter.padded);
        renewAt *= 2.5;
      }
      text = text.slice(at);
      if (text.length > MAX_ROW_LENGTH)
        throw new Error(`row ${this.row + 1} is longer than 32 MiB, or has a quote that is not closed`);
      if (isLast) this.finish();
      yield this.output.splice(0);
    }
  }

  private passOver(text: string, start: number, { rows, pass }: Shortcut): number {
    let at = start;
    for (let end; (end = pass(text, at)) >= 0 && end < text.length - TAIL_LENGTH; at = end) {
      this.longestRow = Math.max(this.longestRow, end - at);
      this.row += rows;
      this.position += rows;
      this.followsGap = false;
    }
    if (at > start) this.output.push(text.slice(start, at));
    return at;
  }

  private split(text: string, at: number, isLast: boolean): Row | undefined {
    try {
      return this.splitter.split(text, at, isLast);
    } catch (error) {
      if (!(error instanceof BadQuote)) throw error;
      throw new Error(
        `row ${this.row + 1} has a quote that is not closed. Inside quotes, write a quote as ""`,
      );
    }
  }

  private take(cells: Cells, isNearEnd: boolean): void {
    const { names, delimiter, unitsRow, isFenced } = this.layout;
    const { followsGap, position } = this;
    const row = ++this.row;
    const texts = filled(cells);
    this.followsGap = texts.length === 0 || (isFenced && isFence(cells));
    if (this.followsGap || row === unitsRow) return;
    if ((position === 0 || cells[0]?.startsWith('+-')) && isRule(cells)) return;
    if (filled(cells.slice(names.length)).length > 0)
      throw new Error(
        `row ${row} has ${cells.length} fields, and the header in row ${this.layout.headerRow} has ${names.length}. Put quotes around a value that holds ${delimiter === '\t' ? 'a tab' : `"${delimiter}"`}`,
      );
    if (names.length > 1 && names.every((name, index) => name === (cells[index]?.trim() ?? '')))
      return this.remark('header', row, cells);
    if (
      isNearEnd &&
      (texts.length === 1 || (!cells[0] && texts.every((cell) => exampleOf(cell, ['number']))))
    ) {
      this.held.push({ row, cells, position, followsGap });
      if (this.held.length > FOOTER_ROWS) this.keep(this.held.shift()!);
      return;
    }
    for (const sparse of this.held.splice(0)) this.keep(sparse);
    if (isLabelled(cells) && this.mayBeTotal(row))
      this.suspects.push({ row, cells, position: this.position });
    else this.keep({ row, cells });
  }

  private mayBeTotal(row: number): boolean {
    return this.totals?.has(row) ?? this.suspects.length < MAX_SUSPECTS;
  }

  private keep({ row, cells }: Pick<Suspect, 'row' | 'cells'>): void {
    if (this.layout.names.slice(cells.length).some(Boolean)) this.remark('short', row, cells);
    const fields = this.columns.map((values, index) => {
      const cell = cells[index] ?? null;
      if (cell === null) return '';
      values.add(cell);
      return `"${cell.includes('"') ? cell.replaceAll('"', '""') : cell}"`;
    });
    const line = fields.join(this.layout.delimiter);
    this.output.push(line + this.layout.lineEnd);
    this.longestRow = Math.max(this.longestRow, line.length + 2);
    this.position++;
  }

  private finish(): void {
    const [first] = this.columns;
    const isNote = ({ cells: [text], followsGap }: (typeof this.held)[number]): boolean =>
      Boolean(text) &&
      (ROW_COUNT.test(text!) ||
        (this.columns.length > 1 &&
          !exampleOf(text!) &&
          /\S[ :]/.test(text!) &&
          (followsGap || (!first!.isText && !first!.isEmpty))));
    const noteAt = this.held.findIndex(isNote);
    for (const { row, cells } of noteAt < 0 ? [] : this.held.splice(noteAt))
      this.remark('footer', row, cells);
    const last = this.held.at(-1);
    const total = last && !last.cells[0] && this.mayBeTotal(last.row) ? this.held.pop() : undefined;
    for (const sparse of this.held) this.keep(sparse);
    if (total) this.suspects.push({ ...total, position: this.position });
  }

  private remark(kind: Remark, row: number, cells: Cells): void {
    const known = this.remarks.get(kind) ?? { count: 0, row, text: filled(cells).join(' ').slice(0, 60) };
    this.remarks.set(kind, { ...known, count: known.count + 1 });
  }
}

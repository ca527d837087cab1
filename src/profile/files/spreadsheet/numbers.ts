/* Whole numbers as a spreadsheet shows them: 1,234,567 or 1.234.567,00 or 1 234 567. */

import { Cells, type Row } from '../../importers/cells';

type DecimalMark = '.' | ',';

const MARKS: DecimalMark[] = ['.', ','];
const PLAIN = /^-?\d+$/;
const LONGEST = 50;
const NUMERALS = { '.': numeral('.', ','), ',': numeral(',', '.') };
/** What a spreadsheet leaves of a number of twelve digits or more. */
const ROUNDED = /^\d(\.\d{1,5})?E\+1[1-9]$/;

function numeral(decimal: string, thousands: string): RegExp {
  // India groups by two above the thousands.
  const grouped = `[1-9]\\d{0,2}(?:[${thousands}\\s'’]\\d{2,3})*[${thousands}\\s'’]\\d{3}`;
  return new RegExp(`^([-−]?)(\\d+|${grouped})(?:[${decimal}](\\d*))?(e[+-]?\\d+)?$`, 'i');
}

function respell(text: string, mark: DecimalMark): string | undefined {
  const [, minus, whole, fraction = '', exponent = ''] = NUMERALS[mark].exec(text) ?? [];
  const point = /[1-9]/.test(fraction) ? `.${fraction}` : '';
  return whole && `${minus && '-'}${whole.replaceAll(/\D/g, '')}${point}${exponent}`;
}

interface Column {
  name: string;
  /** The numbers that are more than digits, by row. */
  marked: Map<number, string>;
  hasPlain: boolean;
}

function readColumn(rows: Row[], name: string): Column {
  const column: Column = { name, marked: new Map(), hasPlain: false };
  for (const [index, { [name]: cell }] of rows.entries()) {
    if (typeof cell !== 'string' || cell.length > LONGEST) continue;
    if (PLAIN.test(cell)) column.hasPlain = true;
    else if (MARKS.some((mark) => NUMERALS[mark].test(cell))) column.marked.set(index, cell);
  }
  return column;
}

/** The decimal marks that a column may have. These columns count things, so 1.234 is not a fraction. */
function marksOf({ marked, hasPlain }: Column): DecimalMark[] {
  const texts = [...marked.values()];
  const tests: ((text: string, mark: DecimalMark) => boolean)[] = [
    (text, mark) => Number.isInteger(Number(respell(text, mark))),
    // A format that shows three decimals shows them in every cell.
    (text, mark) => !hasPlain || !text.includes(mark),
  ];
  return tests.reduce(
    (marks, test) =>
      marks.length > 1 ? marks.filter((mark) => texts.every((text) => test(text, mark))) : marks,
    MARKS.filter((mark) => texts.every((text) => NUMERALS[mark].test(text))),
  );
}

/** Rewrites the named columns in plain digits. A column that does not tell its decimal mark takes that of the others. */
export function respellNumbers(rows: Row[], names: string[]): void {
  const all = names.map((name) => readColumn(rows, name));
  const columns = all
    .filter(({ marked }) => marked.size > 0)
    .map((column) => ({ ...column, marks: marksOf(column) }));
  const usual = new Set(columns.flatMap(({ marks }) => (marks.length === 1 ? marks : [])));
  for (const { name, marked, marks } of columns) {
    const fitting = marks.length > 1 && usual.size === 1 ? [...usual] : marks;
    // Beside counts that have no decimals, 1,000 is a thousand.
    const isThousand = (text: string): boolean => text.includes(',') && all.some(({ hasPlain }) => hasPlain);
    for (const [index, text] of marked) {
      const readings = new Set(fitting.map((mark) => respell(text, mark)));
      if (readings.size === 0)
        throw new Cells(rows[index]!, index).unclear(
          name,
          'is in a column that uses both the point and the comma for decimals. Save the column as plain digits.',
        );
      if (readings.size > 1 && !isThousand(text))
        throw new Cells(rows[index]!, index).unclear(
          name,
          `may be ${[...readings].join(' or ')}, and no other cell tells which. Save the column as plain digits.`,
        );
      rows[index]![name] = respell(text, fitting[0]!);
    }
  }
}

/** For ids and moments, which mean nothing once their last digits are gone. */
export function requireAllDigits(rows: Row[], name: string): void {
  for (const [index, row] of rows.entries()) {
    const cell = row[name];
    if (typeof cell !== 'string' || !/^\d(\.\d+)?e\+?\d\d$/i.test(cell)) continue;
    if (ROUNDED.test(cell))
      throw new Cells(row, index).unclear(
        name,
        'was rounded by a spreadsheet. Import the original file, or open it with this column as text.',
      );
    row[name] = Number(cell).toFixed(0);
  }
}

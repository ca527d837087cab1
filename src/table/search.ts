import { inRuns, type Work } from '@/lib/slices';
import { pagesOf, type PackedValues } from './storage';
import { valueText } from './text';
import type { Column, ColumnType, Value } from './types';
import { isTemporal } from './values';

export type Test = (value: Value) => boolean;

const RUN_CELLS = 1000;
const REMEMBERED_VALUES = 2048;
/** Any part of a finite number, such as -1.5e+30. */
const NUMBER_PART = /^(-?[\d.]*(e[+-]?\d*)?|\+\d*)$/;
/** Every character that a time or an interval can be written with. */
const TIME_PART = /^[-+.:\d dtz]*$/;

/** Writing numbers out is most of a search's work, and is spared where the text cannot be in one. */
function mayBeInNumber(needle: string, type: ColumnType): boolean {
  const part = isTemporal(type) || type.kind === 'interval' ? TIME_PART : NUMBER_PART;
  return part.test(needle) || '-infinity nan'.includes(needle);
}

/** Ignores case. NULL contains nothing. */
export function containing(text: string, type: ColumnType): Test {
  const needle = text.toLowerCase();
  const skipsNumbers = !mayBeInNumber(needle, type);
  const isCaseless = /^[ -@]*$/.test(text);
  return (value) => {
    if (value === null || (skipsNumbers && (typeof value === 'number' || typeof value === 'bigint')))
      return false;
    const own = valueText(value, type);
    return (isCaseless ? own : own.toLowerCase()).includes(needle);
  };
}

/** Remembers the verdicts on a column's values, unless they turn out to be too many. */
export function remembering(test: Test): Test {
  const verdicts = new Map<Value, boolean>();
  return (value) => {
    // A Map does not tell -0 from 0.
    if (verdicts.size > REMEMBERED_VALUES || value === 0) return test(value);
    let verdict = verdicts.get(value);
    if (verdict === undefined) verdicts.set(value, (verdict = test(value)));
    return verdict;
  };
}

/** Tells of a run of stored values, without reading each, whether any may contain the text. */
function sieveOf(
  packed: PackedValues | undefined,
  type: ColumnType,
  text: string,
  contains: Test,
): (from: number, to: number) => boolean {
  if (packed?.form === 'text') {
    return (from, to) => {
      const joined = packed.text.slice(packed.ends[from - 1] ?? 0, packed.ends[to - 1]);
      // The lower case of a sigma depends on its neighbours.
      return /[σς]/i.test(text) || joined.toLowerCase().includes(text.toLowerCase());
    };
  }
  const isPossible =
    packed?.form === 'dictionary'
      ? packed.entries.some(contains)
      : packed?.form !== 'numbers' || mayBeInNumber(text.toLowerCase(), type);
  return () => isPossible;
}

/** Those of `rows` that hold the text in some column. */
export function* searchRows(columns: Column[], rows: Uint32Array, text: string): Work<Uint32Array> {
  const unfound = new Uint8Array(columns[0]?.values.length ?? 0);
  for (let at = 0; at < rows.length; at++) unfound[rows[at]!] = 1;
  for (const { type, values } of columns) {
    const contains = remembering(containing(text, type));
    let start = 0;
    for (const page of pagesOf(values)) {
      const mayContain = sieveOf(page.packed, type, text, contains);
      const open = unfound.subarray(start, (start += page.length));
      yield* inRuns(page.length, RUN_CELLS, (from, to) => {
        if (!mayContain(from, to)) return;
        for (let row = from; row < to; row++) if (open[row] && contains(page.at(row) ?? null)) open[row] = 0;
      });
    }
  }
  return yield* keepRows(rows, (row) => unfound[row] === 0);
}

export function* keepRows(rows: Uint32Array, passes: (row: number) => boolean): Work<Uint32Array> {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  yield* inRuns(rows.length, RUN_CELLS, (from, to) => {
    for (let at = from; at < to; at++) if (passes(rows[at]!)) kept[count++] = rows[at]!;
  });
  return kept.slice(0, count);
}

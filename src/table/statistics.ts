import { bisector } from 'd3-array';
import { inRuns, type Work } from '@/lib/slices';
import { comparatorOf } from './compare';
import { sortRows } from './sort';
import { totalsOf, type Totals } from './totals';
import type { Column, RowOrder, Value } from './types';
import { approximate, isNumeric, isTemporal, valueAt } from './values';

export interface Bin {
  /** The least and the greatest value that fell in it. Absent when none did. */
  range?: [Value, Value];
  count: number;
}

export interface Statistics {
  rows: number;
  nulls: number;
  /** NaN and the infinities. They are left out of the spread, the totals and the histogram. */
  notFinite: number;
  /** Without NULL. */
  distinct: number;
  /** Each is a real value: of an even number, `median` is the lower middle one. */
  spread?: { min: Value; median: Value; p90: Value; p99: Value; max: Value };
  totals?: Totals;
  /** Empty for values that do not lie on a scale. */
  histogram: Bin[];
  /** Each bin is wider than the last by one factor. Otherwise they are of equal width. */
  isLogarithmic?: boolean;
  commonest: { value: Value; count: number }[];
}

const RUN = 2048;
const MAX_BINS = 24;
const COMMONEST = 8;
/** A tail is long when this share of the values would fall in the first of equal bins. */
const CROWDED_SHARE = 0.7;
const MIN_LOGARITHMIC_SPAN = 100;

type BinOf = (value: number) => number;

/** Zero has no logarithm, and gets a bin of its own. */
function logarithmicBins(min: number, leastPositive: number, max: number, isWhole: boolean): BinOf {
  const first = min === 0 ? 1 : 0;
  const span = Math.log2(max) - Math.log2(leastPositive);
  // A step of less than double would leave gaps between small whole numbers.
  const step = Math.max(span / (MAX_BINS - first), isWhole ? 1 : 0);
  return (value) =>
    value === 0
      ? 0
      : Math.min(first + Math.floor((Math.log2(value) - Math.log2(leastPositive)) / step), MAX_BINS - 1);
}

/** `sorted` holds the rows with finite values, in their order. */
function* histogramOf(
  column: Column,
  sorted: Uint32Array,
): Work<Pick<Statistics, 'histogram' | 'isLogarithmic'>> {
  const at = (position: number): Value => valueAt(column, sorted[position]!);
  const [min, max] = [approximate(at(0)), approximate(at(sorted.length - 1))];
  if (!(max > min)) return { histogram: [] };
  // Whole numbers get bins of whole width, or some bins would catch more of them than others.
  const isWhole = column.type.kind === 'integer' || column.type.kind === 'date';
  const width = isWhole ? Math.ceil((max - min + 1) / MAX_BINS) : max / MAX_BINS - min / MAX_BINS;
  const equalBinOf: BinOf = (value) =>
    Math.min(Math.floor((value / 2 - min / 2) / (width / 2)) || 0, MAX_BINS - 1);
  const numberOf = (row: number): number => approximate(valueAt(column, row));
  const isCrowded =
    min >= 0 &&
    isNumeric(column.type) &&
    equalBinOf(approximate(at(Math.floor(sorted.length * CROWDED_SHARE)))) === 0;
  const leastPositive = isCrowded ? numberOf(sorted[bisector(numberOf).right(sorted, 0)]!) : max;
  const isLogarithmic = max / leastPositive >= MIN_LOGARITHMIC_SPAN;
  const binOf = isLogarithmic ? logarithmicBins(min, leastPositive, max, isWhole) : equalBinOf;
  const bins = Array.from({ length: binOf(max) + 1 }, (): Bin => ({ count: 0 }));
  yield* inRuns(sorted.length, RUN, (from, to) => {
    for (let position = from; position < to; position++) {
      const value = at(position);
      const bin = bins[binOf(approximate(value))]!;
      bin.count++;
      (bin.range ??= [value, value])[1] = value;
    }
  });
  return { histogram: bins, isLogarithmic };
}

/** Describes a column over the rows that `order` shows. */
export function* statisticsOf(column: Column, order: RowOrder): Work<Statistics> {
  const { type, values } = column;
  const rows = order ?? new Uint32Array(values.length).map((_, row) => row);
  const table = { columns: [column], rowCount: values.length };
  const sorted = yield* sortRows(table, rows, [{ column: 0, descending: false }]);
  const compare = comparatorOf(type);
  const finite = new Uint32Array(sorted.length);
  const counts = { nulls: 0, notFinite: 0, distinct: 0 };
  let finiteCount = 0;
  let commonest: Statistics['commonest'] = [];
  let run: Statistics['commonest'][number] | undefined;

  function endRun(): void {
    if (!run || run.count <= (commonest[COMMONEST - 1]?.count ?? 0)) return;
    commonest = [...commonest, run].toSorted((left, right) => right.count - left.count).slice(0, COMMONEST);
  }

  yield* inRuns(sorted.length, RUN, (from, to) => {
    for (const row of sorted.subarray(from, to)) {
      const value = valueAt(column, row);
      if (value === null) {
        counts.nulls++;
        continue;
      }
      if (typeof value === 'number' && !Number.isFinite(value)) counts.notFinite++;
      else finite[finiteCount++] = row;
      if (!run || compare(run.value, value) !== 0) {
        endRun();
        run = { value, count: 0 };
        counts.distinct++;
      }
      run.count++;
    }
  });
  endRun();

  const summary = { ...counts, rows: rows.length, commonest };
  if (finiteCount === 0) return { ...summary, histogram: [] };
  const at = (position: number): Value => valueAt(column, finite[position]!);
  const percentile = (percent: number): Value => at(Math.ceil((finiteCount * percent) / 100) - 1);
  const onScale = isNumeric(type) || isTemporal(type) || type.kind === 'interval';
  return {
    ...summary,
    spread: {
      min: at(0),
      median: percentile(50),
      p90: percentile(90),
      p99: percentile(99),
      max: at(finiteCount - 1),
    },
    totals: yield* totalsOf({ columns: [column], order: finite, from: 0, to: finiteCount }),
    ...(onScale ? yield* histogramOf(column, finite.subarray(0, finiteCount)) : { histogram: [] }),
  };
}

import type { ChartSpec } from '@/backends/runs';
import { inRuns, type Work } from '@/lib/slices';
import { countOf, formatCount } from '@/lib/units';
import { sortRows } from '@/table/sort';
import { briefText, valueText } from '@/table/text';
import type { Column, Value } from '@/table/types';
import { approximate, isNumeric, isTemporal, valueAt } from '@/table/values';
import { sampleScatter } from './sample';

export interface Point {
  /** The place on a continuous axis, or else the point's index. */
  x: number;
  /** For each series; null leaves a gap. */
  y: (number | null)[];
  label: Value;
  /** The row that the point stands for, whose exact values can be shown. Absent for a sum of several. */
  row?: number;
}

export interface Plot {
  type: ChartSpec['type'];
  x: Column;
  series: Column[];
  /** Present when the series are one measure, each for a value of another column. */
  split?: { measure: string; by: string };
  /** Says which row a scatter's point is. */
  names?: Column;
  continuous: boolean;
  points: Point[];
  /** Each way in which the picture differs from the rows. */
  notes: string[];
}

const RUN = 2048;
const MAX_POINTS = 1500;
export const MAX_BARS = 100;
/** With the slice for the rest, one for each colour. */
export const MAX_SLICES = 6;

function finite(value: Value): number | null {
  const number = approximate(value);
  return Number.isFinite(number) ? number : null;
}

/** Equal for equal labels, which bytes and NaN themselves are not. */
function keyOf(label: Value, { type }: Column): Value {
  return (label && typeof label === 'object') || Number.isNaN(label) ? `\0${valueText(label, type)}` : label;
}

/** A time in a zone of its own is text, and has no place on a scale. */
function liesOnScale(column: Column): boolean {
  if (!isTemporal(column.type)) return isNumeric(column.type);
  let row = 0;
  while (row < column.values.length - 1 && valueAt(column, row) === null) row++;
  return typeof valueAt(column, row) !== 'string';
}

function addTo(point: Point, y: Point['y']): void {
  point.y = point.y.map((sum, index) => (sum === null ? (y[index] ?? null) : sum + (y[index] ?? 0)));
  point.row = undefined;
}

/** Keeps the lowest and the highest point of each stretch, so that no spike is lost. */
function* keepExtremes(points: Point[], seriesCount: number): Work<Point[]> {
  const kept = new Set([0, points.length - 1]);
  yield* inRuns(points.length, Math.ceil((points.length * 2 * seriesCount) / MAX_POINTS), (from, to) => {
    for (let series = 0; series < seriesCount; series++) {
      let [low, high] = [from, from];
      for (let at = from; at < to; at++) {
        const y = points[at]!.y[series] ?? NaN;
        if (y < (points[low]!.y[series] ?? Infinity)) low = at;
        if (y > (points[high]!.y[series] ?? -Infinity)) high = at;
      }
      kept.add(low).add(high);
    }
  });
  return [...kept].toSorted((left, right) => left - right).map((at) => points[at]!);
}

function* largestSlices(points: Point[], notes: string[]): Work<Point[]> {
  const positive = points.filter(({ y }) => (y[0] ?? 0) > 0);
  if (positive.length < points.length)
    notes.push(`Left out: ${countOf(points.length - positive.length, 'value')} not above zero.`);
  let largest: Point[] = [];
  const rest: Point = { x: 0, y: [0], label: countOf(positive.length - MAX_SLICES, 'other') };
  yield* inRuns(positive.length, RUN, (from, to) => {
    largest = [...largest, ...positive.slice(from, to)].toSorted((left, right) => right.y[0]! - left.y[0]!);
    for (const point of largest.splice(MAX_SLICES)) addTo(rest, point.y);
  });
  return positive.length > MAX_SLICES ? [...largest, rest] : largest;
}

/** Cuts the points down to what can be drawn and read, and notes how. */
function* thin({ type, series, continuous, points, notes }: Plot): Work<Point[]> {
  const all = formatCount(points.length);
  if (type === 'pie') return yield* largestSlices(points, notes);
  const limit = type.startsWith('bar') ? MAX_BARS : MAX_POINTS;
  if (points.length <= limit) return points;
  if (type === 'scatter') {
    notes.push(`Of ${all} points, an even sample of ${formatCount(limit)} and the outliers are drawn.`);
    return yield* sampleScatter(points, limit);
  }
  if (!continuous) {
    notes.push(`Only the first ${formatCount(limit)} of ${all} values are drawn.`);
    return points.slice(0, limit);
  }
  notes.push(`Of ${all} points, the lowest and highest of each short stretch are drawn.`);
  return yield* keepExtremes(points, series.length);
}

/** The values of `by` that get a series: all in their order if they fit, or else the largest by `measure`. */
function* groupsOf(by: Column, measure: Column, notes: string[]): Work<Value[]> {
  const totals = new Map<Value, { label: Value; size: number }>();
  yield* inRuns(by.values.length, RUN, (from, to) => {
    for (let row = from; row < to; row++) {
      const label = valueAt(by, row);
      const key = keyOf(label, by);
      const total = totals.get(key) ?? { label, size: 0 };
      total.size += Math.abs(finite(valueAt(measure, row)) ?? 0);
      totals.set(key, total);
    }
  });
  const all = [...totals.values()];
  if (all.length <= MAX_SLICES) return all.map(({ label }) => label);
  notes.push(
    `Of ${formatCount(totals.size)} values of ${by.name}, the ${MAX_SLICES} with the largest total of ${measure.name} are drawn.`,
  );
  let largest: typeof all = [];
  yield* inRuns(all.length, RUN, (from, to) => {
    largest = [...largest, ...all.slice(from, to)]
      .toSorted((left, right) => right.size - left.size)
      .slice(0, MAX_SLICES);
  });
  return largest.map(({ label }) => label);
}

/** Labels keep the order of the result. Rows with one x are summed, except in a scatter chart. */
export function* plotOf(type: ChartSpec['type'], x: Column, measures: Column[], by?: Column): Work<Plot> {
  const notes: string[] = [];
  const groups = by ? yield* groupsOf(by, measures[0]!, notes) : [];
  const series = by
    ? groups.map((group) => ({ ...measures[0]!, name: briefText(group, by.type) }))
    : measures;
  const rowCount = x.values.length;
  const groupKeys = groups.map((group) => keyOf(group, by!));
  const continuous = liesOnScale(x) && (type === 'line' || type === 'area' || type === 'scatter');
  const stored = new Uint32Array(rowCount).map((_, row) => row);
  const rows = yield* sortRows(
    { columns: [x], rowCount },
    stored,
    continuous ? [{ column: 0, descending: false }] : [],
  );
  const points: Point[] = [];
  const byLabel = new Map<Value, Point>();
  let [skipped, summed] = [0, false];

  yield* inRuns(rowCount, RUN, (from, to) => {
    for (const row of rows.subarray(from, to)) {
      const label = valueAt(x, row);
      const group = by && groupKeys.indexOf(keyOf(valueAt(by, row), by));
      if (group === -1) continue;
      const own = measures.map((column) => finite(valueAt(column, row)));
      const y = by ? groups.map((_, index) => (index === group ? own[0]! : null)) : own;
      const key = keyOf(label, x);
      const same = continuous ? points.at(-1) : byLabel.get(key);
      const place = continuous ? finite(label) : (same?.x ?? points.length);
      if (place === null || own.includes(null)) skipped++;
      if (place === null) continue;
      if (same && (!continuous || same.label === label) && type !== 'scatter') {
        summed ||= group === undefined || same.y[group] !== null;
        addTo(same, y);
      } else {
        const point = { x: place, y, label, row: by ? undefined : row };
        points.push(point);
        if (!continuous) byLabel.set(key, point);
      }
    }
  });

  if (summed) notes.push(`Rows with the same ${x.name}${by ? ` and ${by.name}` : ''} are summed.`);
  if (skipped > 0) notes.push(`Left out: NULL, NaN or infinite values in ${countOf(skipped, 'row')}.`);
  const split = by && { measure: measures[0]!.name, by: by.name };
  const plot = { type, x, series, split, continuous, points, notes };
  return { ...plot, points: yield* thin(plot) };
}

export function labelOf({ label }: Point, { x }: Plot): string {
  return briefText(label, x.type);
}

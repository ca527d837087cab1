import * as v from 'valibot';
import type { ChartSpec } from '@/backends/runs';
import type { Column, ResultTable } from '@/table/types';
import { approximate, isNumeric, isTemporal, valueAt } from '@/table/values';
import { MAX_BARS } from '@/views/plot/points';

export const CHART_TYPES: { value: ChartSpec['type']; label: string }[] = [
  { value: 'line', label: 'Line' },
  { value: 'area', label: 'Area' },
  { value: 'bar-x', label: 'Bars' },
  { value: 'bar-y', label: 'Horizontal bars' },
  { value: 'scatter', label: 'Scatter' },
  { value: 'pie', label: 'Pie' },
];

/** As many as there are series colours. */
export const MAX_SERIES = 6;

export const SpecParam = v.object({
  type: v.picklist(CHART_TYPES.map(({ value }) => value)),
  x: v.string(),
  y: v.array(v.string()),
  split: v.optional(v.string()),
});

export function specText({ type, x, y, split }: ChartSpec): string {
  return JSON.stringify({ type, x, y, split });
}

/** A saved chart names its columns, so only the first of two with one name can be in it. */
export function chartableColumns({ columns }: ResultTable): Column[] {
  const seen = new Set<string>();
  return columns.filter(({ name }) => !seen.has(name) && seen.add(name));
}

/** A whole number of this name says when, and is no measure. */
const PERIOD = /^(decade|year|quarter|month|week|day|hour)$/i;
const SAMPLED_ROWS = 10_000;
const SAMPLED_LABELS = 4;

function varietyOf(column: Column): number {
  const length = Math.min(column.values.length, SAMPLED_ROWS);
  return new Set(Array.from({ length }, (_, row) => valueAt(column, row))).size;
}

/** How much each of the first numbers differs from the one before it. */
function stepsOf(column: Column): number[] {
  const numbers = Array.from({ length: Math.min(column.values.length, SAMPLED_ROWS) }, (_, row) =>
    approximate(valueAt(column, row)),
  ).filter(Number.isFinite);
  return numbers.slice(1).map((number, row) => number - numbers[row]!);
}

/** Whether the rows seem to be ordered by it. Two rows always do, and a rank only numbers them. */
function ordersRows(column: Column): boolean {
  const steps = stepsOf(column);
  const directions = new Set(steps.filter(Boolean).map(Math.sign));
  return steps.length > 1 && directions.size === 1 && steps.some((step) => step !== 0 && step !== 1);
}

/** A time or a label goes along the x axis, and a measure up the y axis. */
function specFor(columns: Column[]): ChartSpec | undefined {
  const numbers = columns.filter(({ type }) => isNumeric(type));
  const period =
    numbers.length > 1
      ? numbers.find(({ name, type }) => type.kind === 'integer' && PERIOD.test(name))
      : undefined;
  const time = columns.find(({ type }) => isTemporal(type)) ?? period;
  const labels = columns
    .filter(({ type }) => type.kind === 'text' || type.kind === 'boolean')
    .slice(0, SAMPLED_LABELS)
    .map((column) => ({ column, variety: varietyOf(column) }));
  const [richest] = labels.toSorted((left, right) => right.variety - left.variety);
  const measures = numbers.filter(({ name }) => !/(^|_)id$/i.test(name) && name !== period?.name);
  const [first, second] = measures;
  // Bars would leave most of the rows out.
  if (!time && richest && richest.variety > MAX_BARS && first && second)
    return { type: 'scatter', x: first.name, y: [second.name] };
  const label = richest?.column;
  const x = time ?? label ?? numbers[0];
  const others = numbers.filter((column) => column !== x);
  const ranking = x === label ? measures.find(ordersRows) : undefined;
  const y = ranking ?? measures.find((column) => column !== x) ?? others[0] ?? numbers[0];
  if (!x || !y) return undefined;
  const isBuckets =
    x.values.length <= MAX_BARS && x.values.length > 1 && stepsOf(x).every((step) => step > 0);
  const type =
    time || (!label && (x.type.kind === 'integer' || isBuckets)) ? 'line' : label ? 'bar-x' : 'scatter';
  // Rows that share an x would be summed, which is wrong for an average or a price.
  const repeats = varietyOf(x) < Math.min(x.values.length, SAMPLED_ROWS);
  const split = labels.find(
    ({ column, variety }) => repeats && column !== x && variety > 1 && variety <= MAX_SERIES,
  );
  return { type, x: x.name, y: [y.name], split: split?.column.name };
}

/** A column with one value, such as the year that a query picked, is a last resort. Undefined without a number. */
export function suggestSpec(columns: Column[]): ChartSpec | undefined {
  const varied = columns.filter((column) => column.values.length > SAMPLED_ROWS || varietyOf(column) > 1);
  return (varied.length > 1 ? specFor(varied) : undefined) ?? specFor(columns);
}

/** Leaves out what the result cannot draw. Undefined if its x column is missing. */
export function fitSpec(spec: ChartSpec | undefined, columns: Column[]): ChartSpec | undefined {
  if (!spec || !columns.some(({ name }) => name === spec.x)) return undefined;
  const y = spec.y.filter((wanted) => columns.some(({ name, type }) => name === wanted && isNumeric(type)));
  const isPie = spec.type === 'pie';
  const split = columns.find(({ name }) => !isPie && name === spec.split && name !== spec.x)?.name;
  const limit = isPie || split !== undefined ? 1 : MAX_SERIES;
  return { type: spec.type, x: spec.x, y: [...new Set(y)].slice(0, limit), split };
}

/* What the statistics and ProfileEvents of a statement's rows add up to. Each row's figures are its own. */

import { ascending, sort } from 'd3-array';
import { sumKnown } from '../../figures';
import { describeCounter, isPeak } from '../../glossary/terms';
import { describeVariable } from '../../glossary/variables';
import type { Counter, Fact, Pruning, ReadStep, ReaderTime, Reading, Scan } from '../../model';
import { textOf, type Row } from '../cells';
import { mergeStatistics, type Statistics, type Summary } from '../statistics';
import { EVENTS, STATISTICS } from './executions';

const PHASES = `${STATISTICS}/phase_duration_us/`;
const SOURCE = `${STATISTICS}/secondary_query_source/`;
const PHASE_ORDER = ['Start', 'Preparation', 'Execution'];

/** In the order in which they run, which is not that of their keys. A phase of a newer version comes last. */
export function phasesOf(figures: Statistics): [name: string, ms: number][] {
  const phases: [name: string, ms: number][] = [];
  figures.forEach(
    ({ sum }, path) => path.startsWith(PHASES) && phases.push([path.slice(PHASES.length), sum / 1000]),
  );
  const rank = (name: string): number => PHASE_ORDER.indexOf(name) + 1 || PHASE_ORDER.length + 1;
  return phases.sort(([left], [right]) => rank(left) - rank(right));
}

/** The primary's Execution includes its secondaries' phases, so the two are never added. */
function secondaryPath(path: string): string {
  return path.startsWith(PHASES) ? `${PHASES}Secondaries/${path.slice(PHASES.length)}` : path;
}

function valueOf(path: string, { sum, max }: Summary): number {
  return isPeak(path) ? (max ?? sum) : sum;
}

export function secondaryCounters(figures: Statistics): Record<string, number> {
  const counters: Record<string, number> = {};
  figures.forEach((summary, path) => (counters[secondaryPath(path)] = valueOf(path, summary)));
  return counters;
}

export function combineFigures(
  primary: Statistics,
  ofSecondaries: Statistics[],
): { total: Statistics; counters: Counter[] } {
  const secondaries = new Map(
    Array.from(mergeStatistics(ofSecondaries), ([path, summary]) => [secondaryPath(path), summary]),
  );
  const total = mergeStatistics([primary, secondaries]);
  const counters = Array.from(total, ([path, summary]): Counter => {
    const partOf = (side: Statistics): number | undefined => {
      const part = side.get(path);
      return part && ofSecondaries.length > 0 ? valueOf(path, part) : undefined;
    };
    const { count: samples, min, max } = summary;
    return {
      path,
      value: valueOf(path, summary),
      ...describeCounter(path),
      samples,
      min,
      max,
      primary: partOf(primary),
      secondaries: partOf(secondaries),
    };
  });
  return { total, counters: counters.toSorted((left, right) => ascending(left.path, right.path)) };
}

function readerTime(ms: (name: string) => number | undefined): ReaderTime | undefined {
  const totalMs = ms('read_impl_us');
  if (totalMs === undefined) return undefined;
  const conversionMs = sumKnown([
    ms('columnar_conversion_cpu_time_us'),
    ms('non_columnar_conversion_cpu_time_us'),
  ]);
  const withQueue = ms('conversion_sync_wait_time_us');
  const queueMs = withQueue === undefined ? undefined : Math.max(withQueue - (conversionMs ?? 0), 0);
  const waitMs = ms('wait_ready_event_time_us');
  return {
    totalMs,
    conversionMs,
    queueMs,
    waitMs,
    otherMs: Math.max(totalMs - (sumKnown([conversionMs, queueMs, waitMs]) ?? 0), 0),
  };
}

export function readingOf(total: Statistics): Reading | undefined {
  const paths = [...total.keys()].filter((path) => path.startsWith(SOURCE));
  if (paths.length === 0) return undefined;
  const leaf = (name: string): Summary | undefined => total.get(SOURCE + name);
  const ms = (name: string): number | undefined => leaf(name) && leaf(name)!.sum / 1000;
  const blocks = (prefix: string): Omit<ReadStep, 'index'> => ({
    rows: leaf(`${prefix}block_rows`)?.sum,
    bytes: leaf(`${prefix}block_bytes`)?.sum,
    columns: leaf(`${prefix}block_columns`)?.max,
  });
  const steps = new Set(paths.flatMap((path) => /\/steps\/(\d+)\//.exec(path)?.[1] ?? []));
  const cacheBytes = leaf('chunk_reader/data_bytes_read_from_cache')?.sum ?? 0;
  const diskBytes = leaf('chunk_reader/data_bytes_read_from_disk')?.sum ?? 0;
  return {
    ...blocks(''),
    cache: cacheBytes + diskBytes > 0 ? { cacheBytes, diskBytes } : undefined,
    time: readerTime(ms),
    idleMs: ms('idle_time_us'),
    rowWiseConversionMs: ms('non_columnar_conversion_cpu_time_us'),
    rowsBeforePrewhere: leaf('total_rows')?.sum,
    streams: (leaf('step_count') ?? leaf('read_count'))?.count,
    steps: sort(steps, Number).map((step) => ({ index: Number(step), ...blocks(`steps/${step}/`) })),
  };
}

/** One stage of pruning. A count that got no sample is zero, as long as the other one is there. */
export function pruned(unit: Pruning['unit'], name: string, kept?: number, dropped?: number): Pruning[] {
  const total = sumKnown([kept, dropped]);
  return total ? [{ unit, total, kept: kept ?? 0, stages: [{ name, dropped: dropped ?? 0 }] }] : [];
}

function prunedOf(unit: Pruning['unit'], name: string, kept: number, total?: number): Pruning[] {
  return total !== undefined && kept <= total ? pruned(unit, name, kept, total - kept) : [];
}

/** The log does not tell the tables of a query apart, so they make one scan. */
export function scansOf(total: Statistics, variables: Fact[], tables: string | undefined): Scan[] {
  const slices = (group: string, name: string): Summary | undefined =>
    total.get(`${STATISTICS}/input_fetcher/${group}/${name}`);
  const [rows, droppedRows] = [
    slices('data_slices', 'row_count'),
    slices('filtered_data_slices', 'row_count'),
  ];
  const [bytes, droppedBytes] = [
    slices('data_slices', 'data_weight'),
    slices('filtered_data_slices', 'data_weight'),
  ];
  const bytesAreRows =
    Boolean(bytes ?? droppedBytes) && bytes?.sum === rows?.sum && droppedBytes?.sum === droppedRows?.sum;
  const granules = total.get(`${STATISTICS}/granule_min_max_filter/can_skip`);
  const event = (name: string): number | undefined => total.get(`${EVENTS}/${name}`)?.sum;
  const pruning = [
    ...pruned('rows', 'Sort key', rows?.sum, droppedRows?.sum),
    ...(bytesAreRows ? [] : pruned('bytes', 'Sort key', bytes?.sum, droppedBytes?.sum)),
    ...pruned('slices', 'Sort key', rows?.count, droppedRows?.count),
    ...(granules
      ? prunedOf('granules', 'Column min and max', (granules.count ?? 0) - granules.sum, granules.count)
      : prunedOf('granules', 'Indexes', event('SelectedMarks') ?? 0, event('SelectedMarksTotal'))),
    ...prunedOf('parts', 'Indexes', event('SelectedParts') ?? 0, event('SelectedPartsTotal')),
  ];
  if (pruning.length === 0) return [];
  const variable = (name: string): string | undefined => variables.find((fact) => fact.name === name)?.value;
  const caveats = [
    bytesAreRows && 'This version of CHYT logs row counts in place of sizes, so bytes are left out.',
    variable('use_read_range_inferring') === 'true' &&
      'Key ranges were narrowed first, and rows saved that way are not counted here.',
  ];
  const name = tables ?? (variable('distribution_operands')?.replace(/^\[(.*)\]$/s, '$1') || 'the input');
  return [{ name, pruning, caveat: caveats.filter(Boolean).join(' ') || undefined }];
}

export function variablesOf(tree: Row = {}): Fact[] {
  return sort(Object.keys(tree)).map((name) => describeVariable(name, textOf(tree[name]) ?? ''));
}

import type { Work } from '@/lib/slices';
import { unwrap } from '@/lib/yson/node';
import type { Failure, Host, ProfileStatus } from '../../model';
import { Cells, entriesOf, isAbsent, listOf, numberOf, textsOf, treeOf, type Row } from '../cells';
import { flattenStatistics, Path, type Statistics } from '../statistics';

/** One primary or secondary query: its start row and its terminal row, reduced to one. Times are epoch microseconds. */
export interface Execution {
  id: string;
  initialId: string;
  isPrimary: boolean;
  status: ProfileStatus;
  host: Host;
  text?: string;
  error?: Failure;
  startUs?: number;
  endUs?: number;
  /** Whether its start is known only to the second. */
  isCoarse: boolean;
  elapsedMs?: number;
  rowsRead?: number;
  bytesRead?: number;
  memoryBytes?: number;
  /** CHYT's statistics and the ProfileEvents, by counter path. */
  figures: Statistics;
  /** Why its statistics could not be read. */
  problem?: string;
  secondaryIds: string[];
  cells: Cells;
}

export const STATISTICS = 'Statistics';
export const EVENTS = 'ProfileEvents';

/** In the order of ClickHouse's numbers for them, from 1. */
const TYPES = ['QueryStart', 'QueryFinish', 'ExceptionBeforeStart', 'ExceptionWhileProcessing'];

function statusOf(cells: Cells): ProfileStatus {
  const type = cells.text('type');
  if (type === undefined)
    return cells.text('exception') || cells.number('exception_code') ? 'failed' : 'completed';
  const name =
    TYPES[Number(type) - 1] ?? TYPES.find((known) => known.toLowerCase() === type.trim().toLowerCase());
  if (!name) throw cells.refuse('type', `one of ${TYPES.join(', ')}`);
  return name === 'QueryStart' ? 'unknown' : name === 'QueryFinish' ? 'completed' : 'failed';
}

/** A map column, which old versions keep as two arrays. */
export function mapColumn({ row }: Cells, name: string): [string, unknown][] {
  if (name in row) return entriesOf(row[name]);
  const values = listOf(row[`${name}.Values`]);
  return listOf(row[`${name}.Names`]).map((key, index) => [String(unwrap(key)), values[index]]);
}

interface Roots {
  statistics: Path;
  events: Path;
}

function figuresOf(cells: Cells, roots: Roots): Pick<Execution, 'figures' | 'problem'> {
  let figures: Statistics = new Map();
  let problem: string | undefined;
  try {
    figures = flattenStatistics(
      treeOf(cells.row.chyt_query_statistics ?? cells.row.statistics_yson) ?? {},
      roots.statistics,
    );
  } catch (error) {
    problem = (error as Error).message;
  }
  for (const [name, value] of mapColumn(cells, EVENTS)) {
    const sum = numberOf(value);
    if (sum !== undefined) figures.set(roots.events.child(name).text, { sum });
  }
  return { figures, problem };
}

function errorOf(cells: Cells): Failure {
  const message = cells.text('exception') ?? '';
  return { message, code: cells.number('exception_code') || numberOf(/^Code: (\d+)/.exec(message)?.[1]) };
}

/** A start row's counters are zeros that measure nothing, so only a terminal row gives these. */
function outcomeOf(cells: Cells, startUs: number | undefined, isCoarse: boolean): Partial<Execution> {
  const preciseEnd = cells.time('event_us', 'event_time_microseconds');
  const byClock = preciseEnd && startUs && !isCoarse ? Math.max(preciseEnd - startUs, 0) / 1000 : undefined;
  const logged = cells.amount('query_duration_ms');
  return {
    endUs: preciseEnd,
    // The logged duration is rounded down to whole milliseconds.
    elapsedMs: logged === 0 && byClock !== undefined && byClock < 1 ? byClock : (logged ?? byClock),
    rowsRead: cells.amount('read_rows'),
    bytesRead: cells.amount('read_bytes'),
    memoryBytes: cells.number('memory_usage'),
    secondaryIds: textsOf(cells.row.chyt_secondary_query_ids),
  };
}

function toExecution(id: string, status: ProfileStatus, cells: Cells, roots: Roots): Execution {
  const initialId = cells.text('initial_query_id') ?? id;
  const preciseStart = cells.time('start_us', 'query_start_time_microseconds');
  const startUs = preciseStart ?? cells.time('query_start_time');
  const isCoarse = preciseStart === undefined && startUs !== undefined;
  const flag = cells.text('is_initial_query');
  return {
    id,
    initialId,
    isPrimary: flag === undefined ? initialId === id : /^(1|%?true)/i.test(flag),
    status,
    host: {
      cookie: cells.number('chyt_instance_cookie'),
      id: cells.text('chyt_instance_id'),
      name: cells.text('chyt_instance_fqdn') ?? cells.text('server_name') ?? cells.text('hostname'),
      port: cells.amount('server_port') || undefined,
      shard: cells.amount('server_shard') || undefined,
      version: cells.text('chyt_version'),
    },
    text: cells.text('query'),
    error: status === 'failed' ? errorOf(cells) : undefined,
    startUs,
    isCoarse,
    ...(status === 'unknown' ? { figures: new Map() } : figuresOf(cells, roots)),
    secondaryIds: [],
    ...(status !== 'unknown' && outcomeOf(cells, startUs, isCoarse)),
    cells,
  };
}

/** What a terminal row may take from its start row, when an export leaves it out. */
const IDENTITY = [
  'initial_query_id',
  'is_initial_query',
  'query',
  'start_us',
  'query_start_time_microseconds',
  'query_start_time',
];

export function* readExecutions(rows: Row[]): Work<Execution[]> {
  const roots = { statistics: new Path(STATISTICS), events: new Path(EVENTS) };
  const starts = new Map<string, Cells>();
  const ends = new Map<string, { cells: Cells; status: ProfileStatus; index: number }>();
  rows.forEach((row, index) => {
    const cells = new Cells(row, index);
    const status = statusOf(cells);
    const id = cells.text('query_id');
    if (status !== 'unknown') ends.set(id ?? `row-${index + 1}`, { cells, status, index });
    else if (id !== undefined) starts.set(id, cells);
  });
  const ended: Execution[] = [];
  for (const [id, { cells, status, index }] of ends) {
    const start = starts.get(id)?.row ?? {};
    const missing = IDENTITY.filter((column) => column in start && isAbsent(cells.row[column]));
    const filled = Object.fromEntries(missing.map((column) => [column, start[column]]));
    const whole = missing.length === 0 ? cells : new Cells({ ...cells.row, ...filled }, index);
    ended.push(toExecution(id, status, whole, roots));
    yield;
  }
  const unended = [...starts]
    .filter(([id]) => !ends.has(id))
    .map(([id, cells]) => toExecution(id, 'unknown', cells, roots));
  // The order of the rows must not show in the profile.
  return [...ended, ...unended].toSorted(
    (left, right) => (left.startUs ?? 0) - (right.startUs ?? 0) || (left.id < right.id ? -1 : 1),
  );
}

import { scannedPath, withUsersNames } from '../../clickhouse/explain';
import { listOperators, withoutFrame } from '../../engine/operators';
import type { DuckOperator, DuckProfile } from '../../engine/types';
import type { Execution, Processor } from './execution';
import { phases, summarize, toTree, type Statistics } from './statistics';

/** What is known of a statement that the sandbox really ran. */
export interface Measurement extends Omit<Execution, 'isPrimary' | 'endUs'> {
  endUs: number;
  profile?: DuckProfile;
  /** Absent for SET and for a failure. */
  workUs?: number;
}

function toUs(seconds = 0): number {
  return Math.round(seconds * 1e6);
}

function sumOf(
  operators: DuckOperator[],
  figure: (operator: DuckOperator) => number | undefined,
): number | undefined {
  const figures = operators.flatMap((operator) => figure(operator) ?? []);
  return figures.length > 0 ? figures.reduce((sum, one) => sum + one) : undefined;
}

/** The first fact is the one that the operator is named for, so it goes without its label. */
function describe({ extra_info: info }: DuckOperator): string {
  return Object.entries(info)
    .filter(([name, value]) => name !== 'Estimated Cardinality' && value.length > 0)
    .map(([name, value], index) => {
      if (name === 'Table') return scannedPath(String(value));
      const text = withUsersNames([value].flat().join(', '));
      return index === 0 ? text : `${name}: ${text}`;
    })
    .join('; ');
}

function toProcessors(operators: DuckOperator[]): Processor[] {
  const consumers = new Map(
    operators.flatMap(({ children = [] }, index) => children.map((input) => [input, index + 1])),
  );
  return operators.map((operator, index) => {
    const inputs = operator.children ?? [];
    const consumer = consumers.get(operator);
    return {
      id: index + 1,
      consumers: consumer ? [consumer] : [],
      name: operator.type,
      step: { id: index + 1, name: operator.type, description: describe(operator) },
      elapsedUs: toUs(operator.timing),
      inputRows: operator.rows_scanned ?? sumOf(inputs, (input) => input.intermediate_rows),
      inputBytes: sumOf(inputs, (input) => input.intermediate_size_bytes),
      outputRows: operator.intermediate_rows,
      outputBytes: operator.intermediate_size_bytes,
    };
  });
}

/** A row group stands for a granule, and a filter inside a scan for PREWHERE. */
function readingStatistics(scans: DuckOperator[]): Statistics {
  const leaf = (figure: (scan: DuckOperator) => number | undefined): Statistics[string] =>
    summarize(...scans.flatMap((scan) => figure(scan) ?? []));
  const groups = sumOf(scans, (scan) => scan.total_row_groups_to_scan) ?? 0;
  const skipped = Math.max(groups - (sumOf(scans, (scan) => scan.row_groups_scanned) ?? groups), 0);
  return {
    'granule_min_max_filter/can_skip':
      groups > 0
        ? { sum: skipped, count: groups, min: Number(skipped === groups), max: Number(skipped > 0) }
        : undefined,
    'secondary_query_source/total_rows': leaf((scan) => scan.rows_scanned),
    'secondary_query_source/block_rows': leaf((scan) => scan.intermediate_rows),
    'secondary_query_source/block_bytes': leaf((scan) => scan.intermediate_size_bytes),
    'secondary_query_source/read_impl_us': leaf((scan) => toUs(scan.timing)),
  };
}

/** A statement's log, as from a clique of one instance. Without a profile there is only the primary and its phases. */
export function measure({ profile, workUs, ...measured }: Measurement, secondaryId: string): Execution[] {
  const primary = { ...measured, isPrimary: true };
  const [root] = profile?.operator ?? [];
  const elapsedUs = measured.endUs - measured.startUs;
  if (measured.failure) return [primary];
  if (!profile?.query || !root) {
    const statistics = toTree({
      'phase_duration_us/Start': summarize(Math.max(elapsedUs - (workUs ?? 0), 0)),
      'phase_duration_us/Execution': workUs === undefined ? undefined : summarize(workUs),
    });
    return [{ ...primary, statistics, secondaryIds: [] }];
  }

  const operators = listOperators(withoutFrame(root));
  const scans = operators.filter((operator) => operator.rows_scanned !== undefined);
  const planningUs = toUs(profile.planner?.total_time);
  const preparationUs = toUs(profile.optimizer?.total_time) + toUs(profile.physical_planner?.total_time);
  const executionUs = Math.max(toUs(profile.query.total_time) - planningUs - preparationUs, 0);
  // As in CHYT, Start has all that comes before a read is planned. Here most of that is opening DuckDB.
  const startUs = Math.max(elapsedUs - preparationUs - executionUs, planningUs);
  const sentUs = measured.startUs + startUs + preparationUs;
  const readRows = sumOf(scans, (scan) => scan.rows_scanned);
  return [
    {
      ...primary,
      readRows,
      statistics: toTree(phases(startUs, preparationUs, executionUs)),
      secondaryIds: [secondaryId],
    },
    {
      ...measured,
      id: secondaryId,
      isPrimary: false,
      startUs: sentUs,
      endUs: sentUs + executionUs,
      readRows,
      resultBytes: operators[0]?.intermediate_size_bytes,
      memoryBytes: profile.system?.peak_buffer_memory,
      statistics: toTree({
        'phase_duration_us/Execution': summarize(executionUs),
        ...readingStatistics(scans),
      }),
      secondaryIds: [],
      processors: toProcessors(operators),
    },
  ];
}

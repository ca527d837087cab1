import { sumKnown } from '../../figures';
import type { ProfileFacts, Span } from '../../model';
import { namedValues, type Cells, type Row } from '../cells';
import { byQuery } from './columns';

/** By query id. */
export type History = Map<string, Partial<ProfileFacts>>;

const STAGES: [column: string, name: string, kind: Span['kind']][] = [
  ['compilation_time', 'Compilation', 'phase'],
  ['queued_provisioning_time', 'Queued: warehouse starting', 'wait'],
  ['queued_repair_time', 'Queued: warehouse repair', 'wait'],
  ['queued_overload_time', 'Queued: warehouse busy', 'wait'],
  ['transaction_blocked_time', 'Blocked by a transaction', 'wait'],
  ['execution_time', 'Execution', 'phase'],
];

const SETTINGS = {
  warehouse_name: 'Warehouse',
  warehouse_size: 'Warehouse size',
  role_name: 'Role',
  database_name: 'Database',
  schema_name: 'Schema',
  query_tag: 'Query tag',
};

/** What a row of QUERY_HISTORY knows: all the absolute times that Snowflake reports. */
function historyFacts(cells: Cells): Partial<ProfileFacts> {
  const spans: Span[] = [];
  let clock = 0;
  for (const [column, name, kind] of STAGES) {
    const durationMs = cells.amount(column);
    if (durationMs === undefined || (kind === 'wait' && durationMs === 0)) continue;
    spans.push({ name, kind, startMs: clock, durationMs });
    clock += durationMs;
  }
  const waitMs = sumKnown(spans.map(({ kind, durationMs }) => (kind === 'wait' ? durationMs : 0))) ?? 0;
  const outcome = cells.text('execution_status')?.toLowerCase() ?? '';
  // ACCOUNT_USAGE says `fail` and `incident`.
  const status =
    outcome === 'success' ? 'completed' : /^(fail|incident)/.test(outcome) ? 'failed' : 'unknown';
  // A running query's elapsed time is counted to the epoch, and so is negative.
  const totalMs = cells.number('total_elapsed_time') ?? -1;
  const startUs = cells.time('start_time');
  return {
    status,
    elapsedMs: totalMs < 0 ? null : Math.max(totalMs - waitMs, 0),
    waitMs: cells.amount('queued_overload_time') === undefined ? undefined : waitMs,
    startedAt: startUs && startUs / 1000,
    text: cells.text('query_text'),
    user: cells.text('user_name'),
    error:
      status === 'failed'
        ? { message: cells.text('error_message') ?? '', code: cells.number('error_code') }
        : undefined,
    resultRows: cells.amount('rows_produced'),
    spans,
    settings: namedValues(Object.entries(SETTINGS).map(([column, name]) => [name, cells.row[column]])),
  };
}

/** From rows with lower-case column names. Of two rows of one query, the later counts. */
export function readHistory(rows: Row[]): History {
  return new Map(Array.from(byQuery(rows), ([id, same]) => [id, historyFacts(same.at(-1)!)]));
}

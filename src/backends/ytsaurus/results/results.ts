import * as v from 'valibot';
import { countOf } from '@/lib/units';
import type { ResultTable } from '@/table/types';
import { BackendError } from '../../errors';
import type { Result, Results } from '../../results';
import { FIRST_ROWS } from '../first-reads';
import type { Site } from '../site';
import type { ResultInfo, WireQuery } from '../tracker';
import { isWireError, toErrorNode } from '../wire-errors';
import type { TableReference } from './full-result';
import { fetchRows, readRows, type SendRead } from './rows';
import { parseSchema } from './schema';

/** Later pages are large, since each call loads the whole result on the server. */
const PAGE_CELLS = 1_000_000;
const DEFAULT_ROW_LIMIT = 10_000;

const Reference = v.object({ cluster: v.optional(v.string(), ''), table_path: v.string() });

/** `full_result` is absent, null, one table or a list of them. */
function fullResultTables(wire: unknown): TableReference[] {
  const { success, output } = v.safeParse(v.array(Reference), [wire].flat());
  return success ? output : [];
}

function keptOnly(rowCount: number): NonNullable<Result['truncation']> {
  return { certain: true, reason: `The Query Tracker kept only the first ${countOf(rowCount, 'row')}.` };
}

async function truncationOf(
  info: ResultInfo,
  rowCount: number,
  queryOf: () => Promise<WireQuery>,
  index: number,
): Promise<Result['truncation']> {
  const isCut = info.is_truncated || rowCount < (info.data_statistics.row_count ?? 0);
  if (!isCut && rowCount !== DEFAULT_ROW_LIMIT) return undefined;
  const query = await queryOf();
  if (query.engine !== 'chyt') return isCut ? keptOnly(rowCount) : undefined;
  const { rowLimitOf, statementOf } = await import('./chyt-statement');
  const statement = statementOf(query, index);
  const canRunAgain = statement !== undefined;
  if (isCut) return { ...keptOnly(rowCount), canRunAgain };
  if (statement && rowLimitOf(statement) <= rowCount) return undefined;
  // Older CHYT engines stop at the limit without saying so.
  const reason = `It has exactly ${countOf(rowCount, 'row')}, where CHYT can stop without saying so.`;
  return { certain: false, reason, canRunAgain };
}

async function readResult(site: Site, id: string, index: number, firstSignal?: AbortSignal): Promise<Result> {
  const { tracker } = site;
  const sendRead =
    (from: number, to: number, signal?: AbortSignal): SendRead =>
    (format) =>
      tracker.readQueryResult(
        {
          query_id: id,
          result_index: index,
          lower_row_index: from,
          upper_row_index: to,
          output_format: format,
        },
        signal,
      );

  const sendFirst = sendRead(0, FIRST_ROWS, firstSignal);
  const firstRows = fetchRows(sendFirst);
  // When both calls fail, the description has the better explanation.
  firstRows.catch(() => undefined);
  const info = await tracker.getQueryResult(id, index, firstSignal);
  if (isWireError(info.error)) throw new BackendError('rejected', toErrorNode(info.error));
  const schema = parseSchema(info.schema);
  const table = await readRows(sendFirst, schema, { prefetched: await firstRows, signal: firstSignal });

  const { row_count: totalRows, data_weight: weight = 0 } = info.data_statistics;
  const fullTables = info.is_truncated ? fullResultTables(info.full_result) : [];
  const full: Pick<Result, 'openFull' | 'checkFull'> =
    fullTables.length > 0
      ? {
          async openFull(signal, toEnd) {
            const { openFullResult } = await import('./full-result');
            return openFullResult(site, fullTables, schema, weight / (totalRows || 1), signal, toEnd);
          },
          checkFull: async (signal) =>
            (await import('./full-result')).checkFullResult(site, fullTables, schema, signal),
        }
      : {};
  const pageRows = Math.max(DEFAULT_ROW_LIMIT, Math.floor(PAGE_CELLS / (schema.length || 1)));

  /** `page` is what came of asking for the rows `from` up to `to`. */
  async function toResult(
    page: ResultTable,
    from: number,
    to: number,
    signal?: AbortSignal,
  ): Promise<Result> {
    const rowCount = from + page.rowCount;
    if (rowCount < to || rowCount === totalRows) {
      const queryOf = (): Promise<WireQuery> => tracker.getQuery(id, signal);
      return { table: page, ...full, truncation: await truncationOf(info, rowCount, queryOf, index) };
    }
    const end = to + pageRows;
    const expectedRows = Math.min(totalRows ?? end, end) - to;
    const load = async (later?: AbortSignal): Promise<Result> =>
      toResult(
        await readRows(sendRead(to, end, later), schema, { expectedRows, signal: later }),
        to,
        end,
        later,
      );
    const more = { totalRows: Math.max(totalRows ?? 0, rowCount), eager: true, load };
    return {
      table: page,
      ...full,
      more,
      truncation: info.is_truncated ? keptOnly(more.totalRows) : undefined,
    };
  }

  return toResult(table, 0, FIRST_ROWS, firstSignal);
}

export function createResults(site: Site): Results {
  return {
    read: (id, index, signal) => readResult(site, id, index, signal),
    check: async (id, index, signal) => void (await site.tracker.getQueryResult(id, index, signal)),
    runAgain: async (id, index, signal) => (await import('./run-again')).runAgain(site, id, index, signal),
  };
}

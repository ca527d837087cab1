/*
 * Secondary queries mostly run one pipeline, and their operators are only shown added up. So the service adds up the
 * processors of all queries that are wired alike, and sends one row for each wiring, with an array for each column.
 */

import type { Json, JsonMap } from '@/lib/json';

export const LABELS = ['name', 'plan_step_name', 'plan_step_description'];
export const FIGURES = ['elapsed_us', 'input_rows', 'output_rows', 'output_bytes'];
const LINKS = ['query_id', 'initial_query_id', 'id', 'parent_ids', 'plan_step', 'name'];

export function canAddUp(columns: Set<string>): boolean {
  return LINKS.every((column) => columns.has(column));
}

/** `from` is the FROM and WHERE that find the rows of `processors_profile_log`. */
export function pipelinesSql(columns: Set<string>, from: string): string {
  const present = (names: string[]): string[] => names.filter((name) => columns.has(name));
  const shared = ['places', 'fan_outs', 'steps', ...present(LABELS).map((name) => `each_${name}`)];
  const sums = present(FIGURES).map((name) => `sumForEach(each_${name}) AS sum_${name}`);
  const ofOneQuery = [
    'query_id',
    'initial_query_id',
    // Addresses differ from query to query. The order in which they first appear does not.
    'arrayEnumerateDense(arrayConcat(groupArray(id), groupArrayArray(parent_ids))) AS places',
    'groupArray(length(parent_ids)) AS fan_outs',
    'arrayEnumerateDense(arrayPushFront(groupArray(ifNull(plan_step, 0)), 0)) AS steps',
    // In a tuple, a NULL keeps its place.
    ...present([...LABELS, ...FIGURES]).map(
      (name) => `arrayMap(cell -> cell.1, groupArray(tuple(${name}))) AS each_${name}`,
    ),
  ];
  return [
    `SELECT ${['groupArray(query_id) AS query_ids', ...shared, ...sums].join(', ')}`,
    `FROM (SELECT ${ofOneQuery.join(', ')}`,
    from,
    'GROUP BY query_id, initial_query_id)',
    `GROUP BY initial_query_id, query_id = initial_query_id, ${shared.join(', ')}`,
    'ORDER BY query_id = initial_query_id DESC, min(query_id)',
  ].join('\n');
}

function processorsOf(pipeline: JsonMap): JsonMap[] {
  const list = (column: string): Json[] => (pipeline[column] ?? []) as Json[];
  const [queryIds, places, fanOuts, steps] = [
    list('query_ids'),
    list('places'),
    list('fan_outs'),
    list('steps'),
  ];
  const columns = [
    ...LABELS.map((name) => [name, list(`each_${name}`)] as const),
    ...FIGURES.map((name) => [name, list(`sum_${name}`)] as const),
  ];
  let nextParent = fanOuts.length;
  return fanOuts.map((fanOut, index) => {
    const row: JsonMap = {
      query_id: queryIds[0]!,
      query_ids: index === 0 ? queryIds : null,
      id: places[index]!,
      parent_ids: places.slice(nextParent, (nextParent += Number(fanOut))),
      plan_step: Number(steps[index + 1]) - 1,
    };
    for (const [name, cells] of columns) row[name] = cells[index] ?? null;
    return row;
  });
}

/** Turns each pipeline into the log's rows for one query. The first of them lists all the queries that they add up. */
export function unfoldPipelines(rows: JsonMap[]): JsonMap[] {
  return rows.flatMap((row) => ('query_ids' in row ? processorsOf(row) : [row]));
}

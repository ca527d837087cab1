import type { DuckOperator, DuckProfile, TableSource } from './types';

/** The sandbox's own frame around a statement: it collects the result and bounds its size. */
const FRAME = /^(RESULT_COLLECTOR|EXECUTE|STREAMING_LIMIT|LIMIT)$/;

export function withoutFrame(operator: DuckOperator): DuckOperator {
  const [input] = operator.children ?? [];
  if (!input || !FRAME.test(operator.type)) return operator;
  if (!operator.type.endsWith('LIMIT')) return withoutFrame(input);
  // DuckDB merges this limit with the statement's own, so one that was reached stays.
  return operator.intermediate_rows < Number(operator.extra_info.Limit) ? input : operator;
}

export function listOperators(operator: DuckOperator): DuckOperator[] {
  return [operator, ...(operator.children ?? []).flatMap(listOperators)];
}

/** DuckDB counts no rows for an operator that only passes on those of some inputs. */
function passedOn({ type, children = [] }: DuckOperator): DuckOperator[] | undefined {
  if (type === 'UNION') return children;
  return type === 'CTE' ? children.slice(-1) : undefined;
}

/** A correlated subquery and WITH FILL read some rows twice, through a CTE that the user did not write. */
function renameOwnCte(cte: DuckOperator): void {
  const { 'CTE Name': name, 'Table Index': index } = cte.extra_info;
  if (!String(name).startsWith('__')) return;
  for (const scan of listOperators(cte).filter(({ extra_info: info }) => info['CTE Index'] === index))
    Object.assign(scan, { type: 'SHARED_ROWS_SCAN', extra_info: {} });
  Object.assign(cte, { type: 'SHARED_ROWS', extra_info: {} });
}

/** DuckDB counts no rows as read by a table function, such as the one behind `numbers()`. */
function countRead(scan: DuckOperator, { query = {} }: DuckProfile): void {
  if (scan.rows_scanned !== 0) return;
  scan.rows_scanned = scan.intermediate_rows;
  query.total_rows_scanned = (query.total_rows_scanned ?? 0) + scan.rows_scanned;
}

/** Makes a plan agree with its query and its result. The frame's limit turns a whole sort into a TOP_N of `frameRows`. */
export function mendPlan(profile: DuckProfile, frameRows: number): void {
  for (const operator of (profile.operator ?? []).flatMap(listOperators).toReversed()) {
    const inputs = passedOn(operator);
    for (const figure of ['intermediate_rows', 'intermediate_size_bytes'] as const)
      if (inputs) operator[figure] = inputs.reduce((sum, input) => sum + input[figure], 0);
    renameOwnCte(operator);
    countRead(operator, profile);
    const { Top: top, ...order } = operator.extra_info;
    if (Number(top) === frameRows && operator.intermediate_rows < frameRows)
      Object.assign(operator, { type: 'ORDER_BY', extra_info: order });
  }
}

/** DuckDB names a scan after the attached database. Where that holds just one of the tables, use the table's name. */
export function nameScans(profile: DuckProfile, tables: Map<string, TableSource>): void {
  for (const { extra_info: info } of (profile.operator ?? []).flatMap(listOperators)) {
    const [alias = ''] = String(info.Table).split('.');
    const [only, another] = [...tables].filter(([, { databases = {} }]) => Object.hasOwn(databases, alias));
    if (only && !another) info.Table = only[0];
  }
}

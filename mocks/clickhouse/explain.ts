import type { Statement } from '@/languages/clickhouse-grammar/tree';
import type { JsonMap } from '@/lib/json';
import type { DuckPlan } from '../engine/types';
import { lacking } from './errors';

/** DuckDB has one kind of plan, so of the options only `json` counts. */
export function asksForJson({ subject, options }: Statement & { kind: 'explain' }): boolean {
  if (subject && subject.text !== 'PLAN' && subject.text !== 'PIPELINE')
    throw lacking(`EXPLAIN ${subject.text}`, 'write EXPLAIN alone', subject);
  return options.some(({ name, value }) => name.text === 'json' && 'text' in value && value.text !== '0');
}

/** DuckDB names a demo table after its own database. */
export function scannedPath(table: string): string {
  return table.replace(/^\w+\.shop\./, '//home/shop/');
}

/** The writer numbers names that repeat, as in `total#2`. A drawn plan needs a `filler` to keep its boxes in line. */
export function withUsersNames(text: string, filler = ''): string {
  return text.replaceAll(/'[^']*'|(?<=[^\s("])(#\d+)/g, (all, number?: string) =>
    number ? filler.repeat(number.length) : all,
  );
}

function toPlanNode({ name, children = [], extra_info: { Table: table, ...info } = {} }: DuckPlan): JsonMap {
  return {
    'Node Type': name.trim(),
    ...(typeof table === 'string' && { Description: scannedPath(table) }),
    ...info,
    ...(children.length > 0 && { Plans: children.map(toPlanNode) }),
  };
}

/** DuckDB's plan in the frame of `EXPLAIN json = 1`. It prunes only while it runs, so there are no `Indexes`. */
export function asClickHousePlan(lines: string[]): string {
  const plans = JSON.parse(lines.map((line) => withUsersNames(line)).join('\n')) as DuckPlan[];
  return JSON.stringify(
    plans.map((plan) => ({ Plan: toPlanNode(plan) })),
    null,
    2,
  );
}

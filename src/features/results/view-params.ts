import { useMemo } from 'react';
import * as v from 'valibot';
import { setUrlParams, useUrlParam } from '@/data/url-state';
import { OPERATOR_LABELS, type Filter, type Operator, type RowView, type SortKey } from '@/table/row-view';

/* A link names columns by position, since names may repeat. What does not fit the result is left out. */

/** Filters and the search live in the address, and servers refuse a long one. */
export const MAX_OPERAND_LENGTH = 500;

const FilterParam = v.array(
  v.tuple([v.number(), v.picklist(Object.keys(OPERATOR_LABELS) as Operator[]), v.string()]),
);

export function parseJsonParam<Output>(
  schema: v.GenericSchema<unknown, Output>,
  param?: string,
): Output | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), param);
  return parsed.success ? parsed.output : undefined;
}

function parseView(columnCount: number, sort = '', filter = '', search = ''): RowView {
  const exists = ({ column }: { column: number }): boolean =>
    Number.isInteger(column) && column >= 0 && column < columnCount;
  return {
    sort: [...sort.matchAll(/(\d+)([ad])/g)]
      .map(([, column, direction]) => ({ column: Number(column), descending: direction === 'd' }))
      .filter(exists),
    filters: (parseJsonParam(FilterParam, filter) ?? [])
      .map(([column, operator, operand]) => ({ column, operator, operand }))
      .filter(exists),
    search: search.slice(0, MAX_OPERAND_LENGTH),
  };
}

export function useRowView(columnCount: number): RowView {
  const sort = useUrlParam('sort');
  const filter = useUrlParam('filter');
  const search = useUrlParam('find');
  return useMemo(() => parseView(columnCount, sort, filter, search), [columnCount, sort, filter, search]);
}

export function setSort(keys: SortKey[]): void {
  setUrlParams({ sort: keys.map(({ column, descending }) => column + (descending ? 'd' : 'a')).join('.') });
}

export function setFilters(filters: Filter[]): void {
  const tuples = filters.map(({ column, operator, operand }) => [column, operator, operand]);
  setUrlParams({ filter: tuples.length > 0 ? JSON.stringify(tuples) : undefined });
}

export function setSearch(text: string): void {
  setUrlParams({ find: text }, { replace: true });
}

export function clearFilters(): void {
  setUrlParams({ filter: undefined, find: undefined });
}

export function useResultIndex(resultCount: number): number {
  const index = Number(useUrlParam('result'));
  return Number.isInteger(index) && index >= 0 && index < resultCount ? index : 0;
}

/** Another result has other columns, so nothing of this one's view carries over. */
export function showResult(index: number): void {
  const view = ['sort', 'filter', 'find', 'cell', 'full', 'chart'].map((name) => [name, undefined]);
  setUrlParams({ ...Object.fromEntries(view), result: index > 0 ? String(index) : undefined });
}

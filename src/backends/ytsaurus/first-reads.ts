import type { EarlyRequest } from '@/lib/head-start';
import type { Json } from '@/lib/json';
import { encodeWire, TYPED_JSON } from './wire-json';

/** Enough to fill a screen. */
export const FIRST_ROWS = 100;
const MAX_COLUMNS = 32_768;
const USUAL_WEIGHT_LIMIT = 16 * 2 ** 20;

/** By default web_json keeps 50 columns and 1 KiB of a value, and hides names that start with `$`. */
export function rowsFormat(columnNames?: string[], weightLimit = USUAL_WEIGHT_LIMIT): Json {
  return {
    $value: 'web_json',
    $attributes: {
      value_format: 'yql',
      max_selected_column_count: MAX_COLUMNS,
      max_all_column_names_count: MAX_COLUMNS,
      field_weight_limit: weightLimit,
      string_weight_limit: weightLimit,
      ...(columnNames && { column_names: columnNames }),
    },
  };
}

/** The requests that open a run and one of its results, byte for byte as the backend sends them. */
export function firstReads(id: string, index: number, stage: string | undefined): EarlyRequest[] {
  const result = { query_id: id, result_index: index };
  const rows = { lower_row_index: 0, upper_row_index: FIRST_ROWS, output_format: rowsFormat() };
  return Object.entries({
    get_query: { query_id: id, stage, output_format: TYPED_JSON },
    get_query_result: { ...result, stage, output_format: TYPED_JSON },
    read_query_result: { ...result, ...rows, stage },
  }).map(([command, parameters]) => ({
    path: `api/v4/${command}`,
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(encodeWire(parameters)),
  }));
}

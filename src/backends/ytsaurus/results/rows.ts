import type { Json } from '@/lib/json';
import { unpack } from '@/table/storage';
import type { ResultTable } from '@/table/types';
import { readBody } from '../../http';
import { decodePage, type Page, type PageRequest } from './page';
import { decodeInWorker, prepareWorker } from './page-workers';
import type { SchemaColumn } from './schema';

/** Sends `read_query_result`, `read_table` or `select_rows` with this `output_format`. */
export type SendRead = (outputFormat: Json) => Promise<Response>;

const MAX_COLUMNS = 32_768;
const USUAL_WEIGHT_LIMIT = 16 * 2 ** 20;
const LARGEST_WEIGHT_LIMIT = 2 ** 31 - 1;
/** A smaller answer is decoded sooner than a worker would start. */
const WORKER_FROM_BYTES = 2 * 2 ** 20;
const USUAL_CELL_BYTES = 30;

/** By default web_json keeps 50 columns and 1 KiB of a value, and hides names that start with `$`. */
export async function fetchRows(
  send: SendRead,
  columnNames?: string[],
  weightLimit = USUAL_WEIGHT_LIMIT,
): Promise<ArrayBuffer> {
  const response = await send({
    $value: 'web_json',
    $attributes: {
      value_format: 'yql',
      max_selected_column_count: MAX_COLUMNS,
      max_all_column_names_count: MAX_COLUMNS,
      field_weight_limit: weightLimit,
      string_weight_limit: weightLimit,
      ...(columnNames && { column_names: columnNames }),
    },
  });
  return readBody(response.arrayBuffer());
}

function suitsWorker(bytes: number): boolean {
  return bytes >= WORKER_FROM_BYTES && typeof Worker !== 'undefined';
}

async function decode(request: PageRequest, signal?: AbortSignal): Promise<Page> {
  return suitsWorker(request.body.byteLength) ? decodeInWorker(request, signal) : decodePage(request);
}

interface ReadOptions {
  /** For a table whose schema is empty or not strict. */
  withUnlisted?: boolean;
  /** An answer that `fetchRows` brought before the schema was known. */
  prefetched?: ArrayBuffer;
  expectedRows?: number;
  signal?: AbortSignal;
}

/** Reads rows with all their columns, and every value whole. `schema` comes from `parseSchema`. */
export async function readRows(
  send: SendRead,
  schema: SchemaColumn[],
  { withUnlisted = false, prefetched, expectedRows = 0, signal }: ReadOptions = {},
): Promise<ResultTable> {
  const names = schema.map(({ name }) => name);
  const named = names.some((name) => name.startsWith('$')) ? names : undefined;
  const body = (!named && prefetched) || fetchRows(send, named);
  if (suitsWorker(expectedRows * schema.length * USUAL_CELL_BYTES)) prepareWorker();
  let page = await decode({ body: await body, schema, withUnlisted }, signal);
  if (page.hasCutValues) {
    const whole = await fetchRows(send, named, LARGEST_WEIGHT_LIMIT);
    page = await decode({ body: whole, schema, withUnlisted }, signal);
  }
  return {
    rowCount: page.rowCount,
    columns: page.columns.map(({ name, type, packed }) => ({ name, type, values: unpack(packed) })),
  };
}

import type { Json } from '@/lib/json';
import { Workers } from '@/lib/worker';
import { unpack } from '@/table/storage';
import type { ResultTable } from '@/table/types';
import { BackendError } from '../../errors';
import { readBody } from '../../http';
import { rowsFormat } from '../first-reads';
import { decodePage, type Page, type PageRequest } from './page';
import type { PageAnswer } from './page.worker';
import type { SchemaColumn } from './schema';

/** Sends `read_query_result`, `read_table` or `select_rows` with this `output_format`. */
export type SendRead = (outputFormat: Json) => Promise<Response>;

const LARGEST_WEIGHT_LIMIT = 2 ** 31 - 1;
/** A smaller answer is decoded sooner than a worker would start. */
const WORKER_FROM_BYTES = 2 * 2 ** 20;
const USUAL_CELL_BYTES = 30;

const workers = new Workers<PageRequest, PageAnswer>(
  () => new Worker(new URL('./page.worker.ts', import.meta.url), { type: 'module' }),
);

export async function fetchRows(
  send: SendRead,
  columnNames?: string[],
  weightLimit?: number,
): Promise<ArrayBuffer> {
  const response = await send(rowsFormat(columnNames, weightLimit));
  return readBody(response.arrayBuffer());
}

function suitsWorker(bytes: number): boolean {
  return bytes >= WORKER_FROM_BYTES && typeof Worker !== 'undefined';
}

async function decode(request: PageRequest, signal?: AbortSignal): Promise<Page> {
  if (!suitsWorker(request.body.byteLength)) return decodePage(request);
  const answer = await workers.ask(request, signal, [request.body]);
  if ('failure' in answer) throw new BackendError(answer.failure, answer.message);
  return answer;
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
  if (suitsWorker(expectedRows * schema.length * USUAL_CELL_BYTES)) workers.prepare();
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

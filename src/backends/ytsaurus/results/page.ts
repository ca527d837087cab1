import * as v from 'valibot';
import { fromByteString, toByteString } from '@/lib/bytes';
import { pack, type PackedValues } from '@/table/storage';
import type { ColumnType, Value } from '@/table/types';
import { isCut } from '@/table/values';
import { BackendError } from '../../errors';
import { parseAnswer } from '../../http';
import { FIRST_ROWS } from '../first-reads';
import { cellReader, nestedReader } from './cells';
import { toColumnType, type SchemaColumn, type YqlType } from './schema';
import { WireRows } from './wire-rows';

export interface PageRequest {
  body: ArrayBuffer;
  schema: SchemaColumn[];
  /** Also keeps the columns that the schema does not name, which a table without a strict one may have. */
  withUnlisted: boolean;
}

export interface Page {
  columns: { name: string; type: ColumnType; packed: PackedValues }[];
  rowCount: number;
  hasCutValues: boolean;
}

/** Cells are checked as they are read: a second pass over them would double the time. */
const WebJson = v.object({
  rows: v.array(v.unknown()),
  all_column_names: v.array(v.string()),
  yql_type_registry: v.optional(v.array(v.array(v.unknown())), []),
});

const MIXED: YqlType = ['DataType', 'Yson'];

function findRows(body: ArrayBuffer): WireRows {
  try {
    return new WireRows(new Uint8Array(body));
  } catch {
    // An error after the first byte goes to HTTP trailers, which a browser cannot read.
    throw new BackendError('unavailable', 'The rows were cut short on their way from the service.');
  }
}

/** Outside a schema each cell has a type of its own. */
function commonType(rows: WireRows, key: string, registry: YqlType[]): ColumnType {
  const indexes = new Set<number>();
  rows.forEachCell(key, (_, index) => indexes.add(index));
  const [only, other] = indexes;
  return toColumnType((only !== undefined && other === undefined && registry[only]) || MIXED);
}

function readColumn(rows: WireRows, key: string, type: ColumnType, registry: YqlType[]): Value[] {
  const readerOf = type.kind === 'nested' ? nestedReader : cellReader;
  const readers: ((wire: unknown) => Value)[] = [];
  const values = Array<Value>(rows.rowCount).fill(null);
  rows.forEachCell(key, (wire, index, row) => {
    values[row] = (readers[index] ??= readerOf(registry[index]!))(wire);
  });
  return values;
}

export function decodePage({ body, schema, withUnlisted }: PageRequest): Page {
  const rows = findRows(body);
  const { all_column_names: allNames, yql_type_registry: types } = parseAnswer(
    'a read of rows',
    WebJson,
    rows.rest,
  );
  const registry = types as YqlType[];
  const listed = new Set(schema.map(({ name }) => name));
  const unlisted = withUnlisted ? allNames.map(fromByteString).filter((name) => !listed.has(name)) : [];
  let hasCutValues = false;
  const columns = [...schema, ...unlisted.map((name) => ({ name, type: undefined }))].map((column) => {
    const { name } = column;
    try {
      const key = toByteString(name.replace(/^\$/, '$$$$'));
      const type = column.type ?? commonType(rows, key, registry);
      const values = readColumn(rows, key, type, registry);
      hasCutValues ||= values.some(isCut);
      // Packing the few first rows would save little memory, and hold up their painting.
      const packed: PackedValues = rows.rowCount > FIRST_ROWS ? pack(values) : { form: 'plain', values };
      return { name, type, packed };
    } catch (error) {
      throw new BackendError('rejected', `A value in the column “${name}” does not fit its type: ${error}`);
    }
  });
  return { columns, rowCount: rows.rowCount, hasCutValues };
}

import { closeSync, openSync, readSync } from 'node:fs';
import type { DuckDBConnection } from '@duckdb/node-api';
import { sqlName, sqlString } from '../engine/quote';
import { typeColumn, type RawColumn, type TypedColumn } from './column-types';
import { findLayout } from './text-layout';

/** Creates the table `data`, and gives what the user should know about it. */
export type Reader = (connection: DuckDBConnection, path: string) => Promise<string[]>;

const HEAD_BYTES = 2 ** 20;
const MAX_COLUMNS = 2000;

/** DuckDB takes a path as a pattern. */
function fileLiteral(path: string): string {
  return sqlString(path.replaceAll(/[[*?]/g, '[$&]'));
}

function readHead(path: string): string {
  const bytes = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes.subarray(0, readSync(file, bytes)), {
      stream: true,
    });
  } catch (error) {
    throw error instanceof TypeError ? new Error('it is not UTF-8 text. Save it as UTF-8') : error;
  } finally {
    closeSync(file);
  }
}

async function createData(connection: DuckDBConnection, columns: RawColumn[]): Promise<string[]> {
  const typed: (TypedColumn & { name: string })[] = [];
  for (const column of columns) {
    const { name, text, kinds } = column;
    typed.push({ name, ...(kinds.length > 0 ? await typeColumn(connection, column) : { sql: text }) });
  }
  const list = typed.map(({ name, sql }) => `${sql} AS ${sqlName(name)}`);
  await connection.run(`CREATE TABLE data AS SELECT ${list.join(', ')} FROM raw`);
  return typed.flatMap(({ note }) => note ?? []);
}

function checkWidth(count: number): void {
  if (count === 0) throw new Error('it is empty');
  if (count > MAX_COLUMNS) throw new Error(`it has more than ${MAX_COLUMNS} columns`);
}

/** Every field is read as text first, so that no guess of DuckDB's can drop a digit or swap a day and a month. */
export const readDelimited: Reader = async (connection, path) => {
  const { delimiter, names, skipped, title } = findLayout(readHead(path));
  checkWidth(names.length);
  const fields = names.map((_, index) => `c${index}`);
  await connection.run(`
    CREATE TEMP TABLE raw AS SELECT * FROM read_csv(${fileLiteral(path)},
      auto_detect = false, header = true, skip = ${skipped}, delim = ${sqlString(delimiter)}, quote = '"', escape = '"',
      allow_quoted_nulls = false, hive_partitioning = false, columns = {${fields.map((field) => `${field}: 'VARCHAR'`).join(', ')}})
    WHERE trim(concat(${fields.join(', ')})) != ''`);
  const used = await connection.runAndReadAll(
    `SELECT ${fields.map((field) => `bool_or(${field} != '')`).join(', ')} FROM raw`,
  );
  const [isUsed = []] = used.getRows();
  const columns = names.flatMap((name, index): RawColumn[] =>
    name || isUsed[index]
      ? [
          {
            name: name || `column${index + 1}`,
            text: `raw.c${index}`,
            kinds: ['number', 'time', 'boolean'],
            mayUseDecimalComma: delimiter === ';',
          },
        ]
      : [],
  );
  const numeric = names.find((name) => /^-?\d[\d.,/-]*$/.test(name));
  return [
    ...(title
      ? [
          `the header is taken from row ${skipped + 1}; the text above it, "${title.slice(0, 60)}", is left out`,
        ]
      : []),
    ...(numeric
      ? [
          `row ${skipped + 1} is taken as the header, though it holds "${numeric}". Add a header if it is data`,
        ]
      : []),
    ...(await createData(connection, columns)),
  ];
};

const KINDS_OF_JSON: Record<string, RawColumn['kinds']> = {
  NUMBER: ['number'],
  BOOLEAN: ['boolean'],
  VARCHAR: ['time'],
};

/** SQL for the kinds that a column of `json_type` answers holds, with commas between them. NULL is no kind. */
const KINDS_FOUND =
  "string_agg(DISTINCT if(kind IN ('BIGINT', 'UBIGINT', 'DOUBLE'), 'NUMBER', nullif(kind, 'NULL')))";

/** Arrays of one plain kind become a list, and other nested values JSON. Plain values of several kinds become text. */
async function jsonColumn(
  connection: DuckDBConnection,
  key: string,
  kind: string,
): Promise<Omit<RawColumn, 'name'>> {
  const pointer = sqlString(`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`);
  if (!/OBJECT|ARRAY/.test(kind))
    return { text: `json_extract_string(raw.json, ${pointer})`, kinds: KINDS_OF_JSON[kind] ?? [] };
  const json = `nullif(json_extract(raw.json, ${pointer}), 'null')`;
  if (kind !== 'ARRAY') return { text: json, kinds: [] };
  const items = await connection.runAndReadAll(
    `SELECT ${KINDS_FOUND} FROM (SELECT unnest(json_type(${json}, '$[*]')) AS kind FROM raw)`,
  );
  const itemKind = String(items.getRows()[0]?.[0] ?? 'VARCHAR');
  const kinds = KINDS_OF_JSON[itemKind];
  if (!kinds) return { text: json, kinds: [] };
  // Texts in a list stay as they were written, even if they look like dates.
  return {
    text: `json_extract_string(${json}, '$[*]')`,
    kinds: itemKind === 'VARCHAR' ? [] : kinds,
    isList: true,
  };
}

export const readJsonLines: Reader = async (connection, path) => {
  await connection.run(
    `CREATE TEMP TABLE raw AS SELECT json FROM read_json_objects(${fileLiteral(path)}, format = 'newline_delimited', hive_partitioning = false)`,
  );
  const checks = await connection.runAndReadAll(`
    SELECT min(left(json, 60)) FILTER (json_type(json) != 'OBJECT'),
      max(regexp_extract(regexp_replace(json, '"([^"\\\\]|\\\\.)*"', '', 'g'), '[1-9](\\.?\\d){17,}\\.\\d+|[1-9]\\d*\\.\\d{17,}|\\.0*[1-9]\\d{17,}|\\d{9,}\\.\\d{9,}'))
    FROM raw`);
  const [stray, longFraction] = checks.getRows()[0] ?? [];
  if (stray) throw new Error(`each line must be a JSON object, and one is ${String(stray)}`);
  const keys = await connection.runAndReadAll(`
    WITH members AS (
      SELECT rowid AS line, unnest(json_keys(json)) AS key, unnest(json_type(json, '$.*')) AS kind, generate_subscripts(json_keys(json), 1) AS place FROM raw
    )
    SELECT key, ${KINDS_FOUND}
    FROM members GROUP BY key ORDER BY min((line, place)) LIMIT ${MAX_COLUMNS + 1}`);
  checkWidth(keys.currentRowCount);
  const columns: RawColumn[] = [];
  for (const [index, [key, kind]] of keys.getRows().entries())
    columns.push({
      name: String(key) || `column${index + 1}`,
      ...(await jsonColumn(connection, String(key), String(kind ?? 'VARCHAR'))),
    });
  const rounding = `fractions such as ${String(longFraction)} are rounded to 17 digits. Quote them to keep every digit`;
  return [...(longFraction ? [rounding] : []), ...(await createData(connection, columns))];
};

export const readParquet: Reader = async (connection, path) => {
  await connection.run(
    `CREATE TABLE data AS SELECT * FROM read_parquet(${fileLiteral(path)}, hive_partitioning = false)`,
  );
  return [];
};

import { isRecord } from '@/lib/json';
import { ImportError, textOf, type Row } from '../importers/cells';
import {
  EXPLAIN_TEXT_LINE,
  isExplainJson,
  operationsOfJson,
  operationsOfRows,
  operationsOfText,
  type Operation,
} from '../importers/snowflake/explain-forms';
import { isSnubaResponse } from '../importers/snuba/response';
import { isPlanColumn, kindOf, type TableKind } from './columns';
import { readDelimited } from './delimited';
import { isProfileFile, readProfileFile, type KeptProfile } from './profile-file';
import { respellCells } from './spreadsheet/respell';
import { isJson, isYson, readJson, readYson, tablesIn } from './structured';
import { readBox, readVertical } from './terminal';

/** What one file holds. Pieces of several files may belong to one profile. */
export type Piece =
  | { kind: Exclude<TableKind, 'snowflake-plan'>; rows: Row[] }
  | { kind: 'snowflake-plan'; operations: Operation[] }
  | { kind: 'clickhouse-plan' | 'statistics' | 'variables' | 'snuba'; document: unknown }
  | { kind: 'kept'; entries: KeptProfile[] };

const EXPECTED =
  'Expected UTF-8 text with Snowflake operator statistics or EXPLAIN; query_log, processors_profile_log or JSON EXPLAIN of CHYT or ClickHouse; CHYT statistics; a Snuba response; or a Querylight file.';

function hasKey(document: unknown, pattern: RegExp): boolean {
  return isRecord(document) && Object.keys(document).some((key) => pattern.test(key));
}

/** Documents that are not tables. The first to recognise one reads it. */
const DOCUMENTS: ((document: unknown) => Piece | false)[] = [
  (document) => isProfileFile(document) && { kind: 'kept', entries: readProfileFile(document) },
  (document) => isExplainJson(document) && { kind: 'snowflake-plan', operations: operationsOfJson(document) },
  (document) =>
    hasKey(Array.isArray(document) ? document[0] : document, /^Plan$/) && {
      kind: 'clickhouse-plan',
      document,
    },
  (document) =>
    isSnubaResponse(document) && hasKey(document, /^(timing|error)$/) && { kind: 'snuba', document },
  (document) =>
    hasKey(document, /^(phase_duration_us|input_fetcher|secondary_query_source|granule_min_max_filter)$/) && {
      kind: 'statistics',
      document,
    },
  (document) =>
    hasKey(document, /^(use_(input_specs|min_max|read_range)_|query_processing_stage$)/) && {
      kind: 'variables',
      document,
    },
];

/** Forms that are known, and hold too little to make a profile of. */
const REFUSED: [RegExp, string][] = [
  [
    /^\s*digraph\b/,
    'This is a DOT graph of a pipeline, which has no figures. Export processors_profile_log instead.',
  ],
  [
    /^[ │├└─]*(ReadFrom\w+|Expression \()/m,
    'This is ClickHouse’s text EXPLAIN. Run EXPLAIN json=1, indexes=1 instead.',
  ],
  [
    /^.{0,200}\boperator_id\b/i,
    'This table has no OPERATOR_TYPE column, so it is derived from a profile. Export all columns of GET_QUERY_OPERATOR_STATS.',
  ],
];

function piecesOfTable(rows: Row[]): Piece[] {
  const [first] = rows;
  if (!first) throw new ImportError('It has no rows.');
  const columns = Object.keys(first);
  const kind = kindOf(columns);
  if (kind) respellCells(rows, kind);
  if (kind === 'snowflake-plan') return [{ kind, operations: operationsOfRows(rows) }];
  if (kind) return [{ kind, rows }];
  if (isPlanColumn(columns))
    return piecesOfPlanText(rows.map((row) => textOf(row[columns.find(Boolean)!])).join('\n'));
  throw new ImportError(
    `Its columns (${columns.slice(0, 5).join(', ').slice(0, 120)}) are not those of a profile. ${EXPECTED}`,
  );
}

function refusal(text: string): ImportError {
  const start = text.slice(0, 10_000);
  if (start.trim() === '') return new ImportError('It is empty.');
  return new ImportError(
    REFUSED.find(([pattern]) => pattern.test(start))?.[1] ?? `It is not a profile. ${EXPECTED}`,
  );
}

function recognise(document: unknown): Piece | undefined {
  for (const read of DOCUMENTS) {
    const piece = read(document);
    if (piece) return piece;
  }
  return undefined;
}

function piecesOfPlanText(text: string): Piece[] {
  if (text.search(EXPLAIN_TEXT_LINE) >= 0)
    return [{ kind: 'snowflake-plan', operations: operationsOfText(text) }];
  const piece = isJson(text) && recognise(readJson(text));
  if (!piece) throw refusal(text);
  return [piece];
}

function piecesOfDocument(document: unknown): Piece[] {
  const piece = recognise(document);
  if (piece) return [piece];
  const tables = tablesIn(document);
  // A script's other statements, such as USE, print tables too.
  const known = tables.filter(
    ([first = {}]) => kindOf(Object.keys(first)) || isPlanColumn(Object.keys(first)),
  );
  return (known.length > 0 ? known : [tables[0] ?? []]).flatMap(piecesOfTable);
}

/** Text that was copied from a chat or a ticket. The line of the opening fence stays, so that line numbers hold. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*(?=\n)/.exec(text.slice(0, 100))?.[0];
  return opening ? text.slice(opening.length).trimEnd().replace(/```$/, '') : text;
}

/** Goes by content alone. Throws an error that names the place and the cause. */
export function readPieces(bytes: Uint8Array): Piece[] {
  const text = withoutFence(new TextDecoder().decode(bytes).replaceAll(/\r\n?/g, '\n'));
  if (isYson(text))
    return piecesOfDocument(readYson(text.includes('\x01') ? bytes : new TextEncoder().encode(text)));
  if (isJson(text)) return piecesOfDocument(readJson(text));
  const rows = readDelimited(text) ?? readBox(text) ?? readVertical(text);
  return rows ? piecesOfTable(rows) : piecesOfPlanText(text);
}

import { SqlError } from './errors';
import { rewriteCalls } from './calls';
import { rewriteFrameOffsets } from './frames';
import { pairParentheses, type Piece } from './pieces';
import { sqlName, sqlString } from './quote';
import { rewriteSubscripts } from './subscripts';
import { is, tokenize, type Token } from './tokens';
import type { Dialect, Rewritten } from './types';

const PLACEHOLDER_TYPES: [RegExp, string][] = [
  [/^String$/, 'VARCHAR'],
  [/^U?Int(8|16|32|64)$/, 'HUGEINT'],
  [/^Float(32|64)$/, 'DOUBLE'],
  [/^Date(32)?$/, 'DATE'],
  [/^DateTime$/, 'TIMESTAMP_S'],
  [/^Bool$/, 'BOOLEAN'],
];
const EXPLAIN_KINDS = ['plan', 'pipeline', 'formatted', 'extended'];

function sqlOf(token: Token, text: string, dialect: Dialect): string {
  if (dialect === 'duckdb' || token.kind === 'word' || token.kind === 'symbol')
    return text.slice(token.start, token.end);
  const isSpoilt = token.value.includes('\ufffd') && !text.slice(token.start, token.end).includes('\ufffd');
  if (isSpoilt || token.value.includes('\0'))
    throw new SqlError(
      'analysis',
      'In the sandbox, quoted text must be UTF-8 without NUL. Use unhex() for bytes.',
      token,
    );
  return token.kind === 'name' ? sqlName(token.value) : sqlString(token.value);
}

/** `{day:Date}` becomes a cast of the parameter's text. */
function rewritePlaceholders(pieces: Piece[], parameters?: Map<string, string>): void {
  for (const [index, piece] of pieces.entries()) {
    if (!is(piece, '{')) continue;
    const group = pieces.slice(index + 1, index + 5);
    const [name, colon, type, closing] = group;
    const duckType =
      type?.kind === 'word' && PLACEHOLDER_TYPES.find(([pattern]) => pattern.test(type.value))?.[1];
    if (!name || !is(colon, ':') || !duckType || !is(closing, '}')) continue;
    const value = parameters?.get(name.value);
    if (value === undefined)
      throw new SqlError('analysis', `Substitution \`${name.value}\` is not set`, name);
    piece.sql = `CAST(${sqlString(value)} AS ${duckType})`;
    for (const replaced of group) replaced.sql = '';
  }
}

/** `concatYtTables('//a', '//b')`, or YQL's CONCAT, becomes their union, in which a column that a table lacks is NULL. */
function rewriteConcats(pieces: Piece[], name: string): void {
  const pairs = pairParentheses(pieces);
  for (const [index, piece] of pieces.entries()) {
    const isTable = ['from', 'join'].some((word) => is(pieces[index - 1], word)) || name !== 'concat';
    const end = is(piece, name) && isTable && pairs.get(index + 1);
    if (!end) continue;
    piece.sql = '';
    for (const argument of pieces.slice(index + 2, end)) {
      if (is(argument, ',')) argument.sql = ' UNION ALL BY NAME';
      else Object.assign(argument, { kind: 'name', sql: ` FROM ${sqlName(argument.value)}` });
    }
  }
}

/** The aggregate `any(x)` becomes `any_value(x)`. After a comparison, ANY is SQL's own. */
function rewriteAnys(pieces: Piece[]): void {
  for (const [index, piece] of pieces.entries()) {
    const isCompared = ['=', '<', '>'].some((sign) => is(pieces[index - 1], sign));
    if (is(piece, 'any') && is(pieces[index + 1], '(') && !isCompared) piece.sql = 'any_value';
  }
}

/** YQL's cluster.`//path` and `path`, and SPYT's yt.`ytTable://path`, become "//path". */
function rewriteTables(pieces: Piece[], dialect: Dialect): void {
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind !== 'name') continue;
    const path =
      dialect === 'spark'
        ? piece.value.replace(/^ytTable:\/+/, '//')
        : piece.value.replace(/^(?=(home|sys|tmp)\/)/, '//');
    if (!path.startsWith('//')) continue;
    Object.assign(piece, { value: path, sql: sqlName(path) });
    if (is(pieces[index - 1], '.')) for (const prefix of pieces.slice(index - 2, index)) prefix.sql = '';
  }
}

/** How many tokens `EXPLAIN PLAN indexes = 1, actions = 1` takes. DuckDB has one kind of plan. */
function explainLength(pieces: Piece[]): number {
  if (!is(pieces[0], 'explain')) return 0;
  let length = EXPLAIN_KINDS.some((kind) => is(pieces[1], kind)) ? 2 : 1;
  while (is(pieces[length + 1], '=')) length += is(pieces[length + 3], ',') ? 4 : 3;
  return length;
}

export function rewriteSql(text: string, dialect: Dialect, parameters?: Map<string, string>): Rewritten {
  const all = tokenize(text, dialect).map((token, index, tokens): Piece => ({
    ...token,
    gap: text.slice(tokens[index - 1]?.end ?? token.start, token.start),
    sql: sqlOf(token, text, dialect),
  }));
  const skipped = explainLength(all);
  const written = all.slice(skipped, is(all.at(-1), ';') ? -1 : undefined);
  if (dialect === 'clickhouse') {
    rewritePlaceholders(written, parameters);
    rewriteConcats(written, 'concatyttables');
    rewriteAnys(written);
    rewriteFrameOffsets(written);
  }
  const isYqlOrSpark = dialect === 'yql' || dialect === 'spark';
  if (isYqlOrSpark) rewriteTables(written, dialect);
  if (dialect === 'yql') rewriteConcats(written, 'concat');
  const pieces = rewriteCalls(isYqlOrSpark ? rewriteSubscripts(written) : written, dialect);

  // QL has no SELECT keyword.
  let sql = dialect === 'ql' && !is(pieces[0], 'select') ? 'SELECT ' : '';
  const ends = pieces.map((piece, index) => {
    sql += (index > 0 ? piece.gap : '') + piece.sql;
    return sql.length;
  });
  return {
    sql,
    isExplain: skipped > 0,
    names: new Set(pieces.filter(({ kind }) => kind === 'word' || kind === 'name').map(({ value }) => value)),
    originOf: (offset) => {
      const { start, end } = pieces[ends.findIndex((pieceEnd) => pieceEnd > offset)] ?? {
        start: text.length,
        end: text.length,
      };
      return { start, end };
    },
  };
}

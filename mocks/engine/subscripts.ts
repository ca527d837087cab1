import type { Piece } from './pieces';
import { is } from './tokens';

/** After these words, a bracket opens a list. */
const BEFORE_A_VALUE = /^(select|distinct|all|array|where|having|on|by|in|not|and|or|case|when|then|else)$/i;

/** DuckDB counts a list's items from 1, and those of JSON from 0. */
export const ITEM_AT = `item_at(x, i) AS x[CASE WHEN i >= 0 THEN i + CAST(typeof(x) LIKE '%[]' AS INTEGER) END]`;

function endsValue(piece: Piece | undefined): boolean {
  if (piece?.kind === 'word') return !BEFORE_A_VALUE.test(piece.value);
  return piece?.kind === 'name' || is(piece, ')') || is(piece, ']');
}

/** In YQL and Spark, `items[0]` is the first item. It becomes `items.item_at(0)`, and `map['key']` stays. */
export function rewriteSubscripts(pieces: Piece[]): Piece[] {
  const open: boolean[] = [];
  return pieces.flatMap((piece, index) => {
    const spelled = (kind: Piece['kind'], sql: string): Piece => ({ ...piece, kind, value: sql, sql });
    if (is(piece, ']')) return open.pop() ? spelled('symbol', ')') : piece;
    if (!is(piece, '[')) return piece;
    const next = pieces[index + 1];
    const isPlace = endsValue(pieces[index - 1]) && next?.kind !== 'string' && !is(next, ']');
    open.push(isPlace);
    return isPlace ? [spelled('symbol', '.'), spelled('word', 'item_at'), spelled('symbol', '(')] : piece;
  });
}

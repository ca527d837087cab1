import { SqlError } from './errors';
import { pairParentheses, splitAt, type Piece } from './pieces';
import { is } from './tokens';

const WHOLE_FRAME = 'ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING';

/** Whether a window's frame holds the row that lies `offset` rows before (lag) or after (lead) each row. */
function reaches(window: Piece[], isLag: boolean, offset: number): boolean {
  const words = window.map(({ value }) => value.toLowerCase()).join(' ');
  const [, unit, start = 'unbounded preceding', end = 'current row'] =
    /\b(rows|range) (?:between )?(\w+ \w+)(?: and (\w+ \w+))?$/.exec(words) ?? [];
  if (!unit && !words.includes('order by')) return true;
  const [near, far, side] = isLag ? [end, start, 'preceding'] : [start, end, 'following'];
  const [distance, direction] = far.split(' ');
  const isFarEnough = distance === 'unbounded' || (unit === 'rows' && Number(distance) >= offset);
  return direction === side && isFarEnough && !near.endsWith(side);
}

/** `lagInFrame` and `leadInFrame` become `lag` and `lead`. Those ignore the frame, so it must hold the row. */
export function rewriteFrameOffsets(pieces: Piece[]): void {
  const pairs = pairParentheses(pieces);
  const inside = (open: number): Piece[] => pieces.slice(open + 1, pairs.get(open) ?? open);
  const named = new Map<string, number>();
  for (const [index, piece] of pieces.entries())
    if (is(pieces[index + 1], 'as') && is(pieces[index + 2], '(')) named.set(piece.value, index + 2);
  for (const [index, piece] of pieces.entries()) {
    const isLag = is(piece, 'laginframe');
    const close = (isLag || is(piece, 'leadinframe')) && pairs.get(index + 1);
    if (!close) continue;
    const window = inside(named.get(pieces[close + 2]?.value ?? '') ?? close + 2);
    const offset =
      splitAt(inside(index + 1), ',')[1]
        ?.map(({ value }) => value)
        .join('') ?? 1;
    piece.sql = isLag ? 'lag' : 'lead';
    if (!reaches(window, isLag, Number(offset)))
      throw new SqlError(
        'analysis',
        `The sandbox runs DuckDB and lacks ${piece.value} for a row outside the frame, where ClickHouse gives only the default; end the window with ${WHOLE_FRAME}.`,
        piece,
      );
  }
}

import { is, type Token } from './tokens';

/** A token with the DuckDB text that stands for it. */
export interface Piece extends Token {
  /** The white space and comments before it. */
  gap: string;
  sql: string;
}

/** For each opening parenthesis, the index of the one that closes it. */
export function pairParentheses(tokens: Token[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (is(token, '(')) open.push(index);
    else if (is(token, ')')) pairs.set(open.pop() ?? -1, index);
  }
  return pairs;
}

/** Splits at each of these symbols or keywords that no bracket encloses. */
export function splitAt<Item extends Token>(tokens: Item[], ...separators: string[]): Item[][] {
  const parts: Item[][] = tokens.length > 0 ? [[]] : [];
  let depth = 0;
  for (const token of tokens) {
    if (token.kind === 'symbol')
      depth += Number('([{'.includes(token.value)) - Number(')]}'.includes(token.value));
    if (depth === 0 && separators.some((separator) => is(token, separator))) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

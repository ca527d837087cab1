import { SqlError } from '../../engine/errors';
import { findLackingSyntax } from '../../engine/lacks/explain';
import { is, tokenize, type Statement, type Token } from '../../engine/tokens';

const MAX_LENGTH = 2 ** 20;

export interface Expanded {
  text: string;
  /** The place in the script that an offset of `text` was copied from. */
  originOf(offset: number): number;
}

function isName(token: Token | undefined): token is Token {
  return token?.kind === 'word' && token.value.startsWith('$');
}

function joined(parts: Expanded[]): Expanded {
  return {
    text: parts.map(({ text }) => text).join(''),
    originOf(offset) {
      let [index, rest] = [0, offset];
      while (index < parts.length - 1 && rest >= parts[index]!.text.length)
        rest -= parts[index++]!.text.length;
      return parts[index]!.originOf(rest);
    },
  };
}

/** YQL's named expressions and subqueries, each written out where it is used. */
export class YqlNames {
  private readonly values = new Map<string, { value: Expanded; path?: Expanded }>();

  /** Takes `$name = …`. False for any other statement. */
  define({ text, offset }: Statement): boolean {
    const [name, equals, first, ...rest] = tokenize(text, 'yql');
    if (!isName(name) || !is(equals, '=') || !first) return false;
    const body = this.expand({ text: text.slice(first.start), offset: offset + first.start });
    const added = (mark: string): Expanded => ({ text: mark, originOf: () => offset + first.start });
    const isPath = first.kind === 'string' && rest.length === 0;
    this.values.set(name.value, {
      value: rest.length === 0 ? body : joined([added('('), body, added(')')]),
      path: isPath ? added(`\`${first.value.replaceAll(/[`\\]/g, '\\$&')}\``) : undefined,
    });
    return true;
  }

  /** The range of an error that this throws counts from the start of the script. */
  expand({ text, offset }: Statement): Expanded {
    const parts: Expanded[] = [];
    const tokens = tokenize(text, 'yql');
    let [copied, length] = [0, text.length];
    const copy = (from: number, to?: number): number =>
      parts.push({ text: text.slice(from, to), originOf: (at) => offset + from + at });
    for (const [index, token] of tokens.entries()) {
      if (!isName(token)) continue;
      const range = { start: offset + token.start, end: offset + token.end };
      const named = this.values.get(token.value);
      if (!named) {
        const lack = findLackingSyntax(text, token.start, 'yql');
        throw new SqlError('analysis', lack?.message ?? `Unknown name: ${token.value}`, range);
      }
      const isTable = is(tokens[index - 1], 'from') || is(tokens[index - 1], 'join');
      const value = (isTable && named.path) || named.value;
      length += value.text.length;
      if (length > MAX_LENGTH)
        throw new SqlError(
          'forbidden',
          'With its names written out, the statement passes 1,048,576 characters.',
          range,
        );
      copy(copied, token.start);
      parts.push(value);
      copied = token.end;
    }
    copy(copied);
    return joined(parts);
  }
}

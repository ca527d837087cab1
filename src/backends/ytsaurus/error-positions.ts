import { lengthOfUtf8Prefix } from '@/lib/bytes';
import type { Json } from '@/lib/json';
import { escapeRegExp } from '@/lib/text';
import { mapOf } from '@/lib/yson/node';
import { positionAt, type ErrorNode, type TextPosition } from '../errors';

type Range = Pick<ErrorNode, 'start' | 'end'>;

function rangeAt(text: string, offset: number, length: number): Range {
  return { start: positionAt(text, offset), end: length > 0 ? positionAt(text, offset + length) : undefined };
}

/** YQL counts characters. Its `file` is `<main>` for the query itself; any other name is an attachment. */
function yqlPosition(text: string, wire: Json | undefined): TextPosition | undefined {
  const { row, column, file } = mapOf(wire);
  if (typeof row !== 'number' || typeof column !== 'number' || row < 1) return undefined;
  if (typeof file === 'string' && file !== '' && file !== '<main>') return undefined;
  const before = Array.from(text.split('\n')[row - 1] ?? '').slice(0, Math.max(column - 1, 0));
  return { line: row, column: before.join('').length + 1 };
}

/**
 * ClickHouse counts UTF-8 bytes, perhaps from the start of the failing statement. The token that it quotes
 * tells which statement that is; where nothing fits, no mark is better than a wrong one.
 */
function clickHouseSyntaxRange(text: string, message: string): Range | undefined {
  const match = /failed at position (\d+)(?: \((.+?)\)(?=[ :.]|$))?/s.exec(message);
  if (!match) return undefined;
  const byteOffset = Math.min(Math.max(Number(match[1]) - 1, 0), text.length * 3);
  const quoted = match[2] ?? '';
  if (quoted === 'end of query') return rangeAt(text, text.replace(/(?<![\s;])[\s;]+$/, '').length, 0);
  const tokens = [quoted, quoted.replace(/^'(.*)'$/s, '$1')].filter(
    (token) => token && !/^line \d+, col/.test(token),
  );
  const separators = [...text.matchAll(/^\s*|;\s*(?=\S)/g)];
  const starts = separators.flatMap(({ 0: gap, index }) => [
    index + (gap.startsWith(';') ? 1 : 0),
    index + gap.length,
  ]);
  for (const start of starts) {
    const offset = start + lengthOfUtf8Prefix(text.slice(start), byteOffset);
    const token = tokens.find((candidate) => text.startsWith(candidate, offset));
    if (token) return rangeAt(text, offset, token.length);
  }
  return separators.length === 1 ? rangeAt(text, lengthOfUtf8Prefix(text, byteOffset), 0) : undefined;
}

/** Errors of analysis have no position, but they quote the name that is unknown. */
function unknownNameRange(text: string, message: string): Range | undefined {
  const name =
    /(?:Unknown [\w ]*?(?:identifier|function)|Identifier|Function with name|Missing columns:) [`'](.+?)[`']/.exec(
      message,
    )?.[1];
  if (!name) return undefined;
  const offset = text.search(new RegExp(`(?<!\\w)${escapeRegExp(name)}(?!\\w)`));
  return offset < 0 ? undefined : rangeAt(text, offset, name.length);
}

function rangeOf({ message, attributes = {} }: ErrorNode, text: string): Range | undefined {
  const start = yqlPosition(text, attributes.start_position);
  if (start) return { start, end: yqlPosition(text, attributes.end_position) };
  const offsets =
    typeof attributes.position === 'string' ? /^(\d{1,7})-(\d{1,7})$/.exec(attributes.position) : null;
  if (offsets) {
    const from = lengthOfUtf8Prefix(text, Number(offsets[1]));
    return rangeAt(text, from, lengthOfUtf8Prefix(text, Number(offsets[2])) - from);
  }
  const spark = /\(line (\d+), pos (\d+)\)|line (\d+) pos (\d+)/.exec(message);
  if (spark)
    return { start: { line: Number(spark[1] ?? spark[3]), column: Number(spark[2] ?? spark[4]) + 1 } };
  return clickHouseSyntaxRange(text, message) ?? unknownNameRange(text, message);
}

/** Gives each error that points into the query's text its place there. */
export function withPositions(node: ErrorNode, text: string): ErrorNode {
  return { ...node, ...rangeOf(node, text), causes: node.causes.map((cause) => withPositions(cause, text)) };
}

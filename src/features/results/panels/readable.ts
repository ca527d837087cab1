import { hexOf, valueText } from '@/table/text';
import type { ColumnType, Value } from '@/table/types';
import { firstMatch } from '../matches';

/** Longer JSON is shown as it is: indenting it would stall the page. */
const MAX_INDENTED_LENGTH = 300_000;
const MAX_INDENT_DEPTH = 32;
const BYTES_PER_LINE = 8;
const LEAD = 100;

/** Works on the text, since parsing would round long numbers, reorder keys and drop repeated ones. */
function indentJson(json: string): string {
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(Math.min(depth, MAX_INDENT_DEPTH))}`;
  return json.replaceAll(/"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') {
      depth--;
      return newLine() + token;
    }
    if (token === '{' || token === '[' || token === ',') return token + newLine();
    return token === ':' ? ': ' : token.trim();
  });
}

function isJsonContainer(text: string): boolean {
  try {
    return /^\s*[{[]/.test(text) && JSON.parse(text) !== null;
  } catch {
    return false;
  }
}

function hexDump(bytes: Uint8Array): string {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_PER_LINE) }, (_, line) => {
    const part = bytes.subarray(line * BYTES_PER_LINE, (line + 1) * BYTES_PER_LINE);
    const hex = hexOf(part).replaceAll(/../g, '$& ');
    return `${hex.padEnd(BYTES_PER_LINE * 3)} ${String.fromCharCode(...part).replaceAll(/[^ -~]/g, '·')}`;
  }).join('\n');
}

/**
 * The first `limit` characters or bytes of a value, laid out for reading: JSON indented, bytes as a dump. If they
 * would miss the first match of `search`, they start shortly before it.
 */
export function readableText(
  value: Value,
  type: ColumnType,
  limit: number,
  search = '',
): { text: string; isWhole: boolean } {
  if (value instanceof Uint8Array)
    return { text: hexDump(value.subarray(0, limit)), isWhole: value.length <= limit };
  const plain = valueText(value, type);
  const text = plain.length <= MAX_INDENTED_LENGTH && isJsonContainer(plain) ? indentJson(plain) : plain;
  const at = firstMatch(text, search);
  if (at > LEAD && at + search.length > limit)
    return { text: `…${text.slice(at - LEAD, at + limit)}`, isWhole: false };
  return { text: text.slice(0, limit), isWhole: text.length <= limit };
}

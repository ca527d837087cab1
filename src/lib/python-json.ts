import { isRecord } from './json';

/* Python writes NaN, Infinity, and integers and decimals of any size bare. JSON.parse refuses the first two and rounds the rest. */

const BARE = '\u0000bare';
const STRING_OR_BARE = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|-?\d[\d.eE+-]{15,}/gs;

/** Such numbers come back as opaque values, which `bareText` reads. */
export function parsePythonJson(text: string): unknown {
  const isPlain = (token: string): boolean =>
    token.startsWith('"') || /[eE]/.test(token) || (token.includes('.') && String(Number(token)) === token);
  return JSON.parse(
    text.replace(STRING_OR_BARE, (token) => (isPlain(token) ? token : JSON.stringify({ [BARE]: token }))),
  );
}

export function bareText(value: unknown): string | undefined {
  const text = isRecord(value) ? value[BARE] : undefined;
  return typeof text === 'string' ? text : undefined;
}

/** Writes bigints, and what `parsePythonJson` returned, with every digit. */
export function stringifyPythonJson(value: unknown): string {
  const marked = JSON.stringify(value, (_key, member: unknown) =>
    typeof member === 'bigint' ? { [BARE]: String(member) } : member,
  );
  return marked.replace(/\{"\\u0000bare":"([\w.-]+)"\}/g, '$1');
}

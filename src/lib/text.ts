/** The start of a query on one line, which says more than a first line of just `SELECT`. */
export function oneLine(text: string): string {
  const start = text.slice(0, 2000);
  // Lines such as `USE cluster;` and pragmas open many queries, and tell none of them apart.
  const telling = start.replace(/^(\s*(use|pragma)\b[^;\n]*;)+/i, '').trim() || start;
  return telling.replaceAll(/\s+/g, ' ').slice(0, 200);
}

/** Names a query where there is little room. Paths share their starts, so each is cut to its last step. */
export function headlineOf(text: string): string {
  return oneLine(text).replaceAll(/(?:[\w-]+\.)?[`"[](?:\w+:)?\/\/(?:[^`"\]/]+\/)*([^`"\]/]+)[`"\]]/g, '$1');
}

/** A pattern that matches this text and nothing else. */
export function escapeRegExp(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

import type { Profile, ProfileSource } from './model';

/* An opening mark that is never closed, as in a text that was cut, runs to the end. */
const SINGLE = /'[^'\\]*(?:(?:\\.|'')[^'\\]*)*'?|‘[^’]*’?/;
const DOUBLE = /"[^"\\]*(?:(?:\\.|"")[^"\\]*)*"?/;
const BACKTICKED = /`[^`\\]*(?:\\.[^`\\]*)*`?/;
const HEREDOC = /\$(?<tag>\w*)\$.*?(?:\$\k<tag>\$|$)|@@.*?(?:@@|$)/;
const NUMBER = /(?<![\w$.])\.?\d[\w.]*(?:(?<=[eE])[+-]\d+)?/;
const COMMENT = /--[^\n]*|\/\*.*?(?:\*\/|$)/;
/** Comments nest once. Plans write a table's path bare, and that is no comment. */
const CLICKHOUSE_COMMENT = /(?:--|#[ !]|\/\/(?![\w.-]+\/))[^\n]*|\/\*(?:\/\*.*?(?:\*\/|$)|.)*?(?:\*\/|$)/;

function anyOf(...marks: RegExp[]): RegExp {
  return new RegExp([SINGLE, HEREDOC, NUMBER, ...marks].map(({ source }) => source).join('|'), 'gs');
}

const USUAL_TOKEN = anyOf(DOUBLE, BACKTICKED, COMMENT);
const CLICKHOUSE_TOKEN = anyOf(DOUBLE, BACKTICKED, CLICKHOUSE_COMMENT);
const TOKENS: Partial<Record<ProfileSource, RegExp>> = {
  chyt: CLICKHOUSE_TOKEN,
  clickhouse: CLICKHOUSE_TOKEN,
  snowflake: anyOf(/"[^"]*"?/, COMMENT, /\/\/[^\n]*/),
};

/** Where double quotes hold a name. Everywhere else they hold a string. */
const QUOTES_NAMES = new Set<ProfileSource | undefined>(['chyt', 'clickhouse', 'snowflake', undefined]);

/** Engines name a column after its expression, and a table's path may end in a range of keys. */
function maskName(quoted: string): string {
  const name = quoted.includes('//') ? quoted.replace(/\[.*/s, `[?]${quoted[0]}`) : quoted;
  return /['(=]/.test(name) ? '?' : name;
}

/** SQL with a question mark for each string and number, and without comments. */
export function maskLiterals(sql: string, source?: ProfileSource): string {
  return sql.replace((source && TOKENS[source]) ?? USUAL_TOKEN, (token) => {
    if (token.startsWith('`') || (token.startsWith('"') && QUOTES_NAMES.has(source))) return maskName(token);
    return /^[-/#]/.test(token) ? ' ' : '?';
  });
}

/** Equal for two texts that differ only in literals, list lengths, comments, spacing and letter case. */
export function fingerprint(sql: string, source?: ProfileSource): string {
  return maskLiterals(sql, source)
    .toLowerCase()
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/ ?([^\w\s]) ?/g, '$1')
    .replaceAll(/\?(?:,\?)+/g, '?')
    .replace(/;$/, '')
    .trim();
}

/** A saved Snuba response has only the SQL that was generated. */
export function queryTextOf({ text, generated }: Profile): string | undefined {
  return text ?? generated[0]?.text;
}

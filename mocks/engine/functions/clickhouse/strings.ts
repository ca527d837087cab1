import { asciiCase, byteSlice, bytesBefore, strictConcat, type Library } from '../library';

/** The first group if the pattern has one, or else the whole match. */
const GROUP = String.raw`CAST(regexp_matches(regexp_replace(pattern, '\\.|\[(\\.|[^\]])*\]', '_', 'g'), '\(([^?]|\?P?<)') AS INTEGER)`;

/** A negative start counts from the end, and a negative length leaves that much off the end. */
function substrings(name: string, size: string, slice: typeof byteSlice): string {
  const start = `if(start < 0, ${size} + start, start - 1)`;
  const skipped = `greatest(${start}, 0)`;
  const end = `if(n < 0, ${size} + n, ${start} + n)`;
  const part = slice('x', skipped, `if(start = 0, 0, greatest(${end} - ${skipped}, 0))`);
  return `${name}(x, start, n := 2147483647) AS if(start IS NULL OR n IS NULL, NULL, ${part})`;
}

const place = (before: string): string => `if(x IS NULL OR needle IS NULL, NULL, coalesce(${before} + 1, 0))`;
const PADDING = 'overriding__left(repeat(pad, n), greatest(n - strlen(x), 0))';

export const STRINGS: Library = {
  macros: [
    'empty(x) AS length(x) = 0',
    'notEmpty(x) AS length(x) > 0',
    'lengthUTF8(x) AS length(x)',
    'lowerUTF8(x) AS lower(x)',
    'upperUTF8(x) AS upper(x)',
    'leftUTF8(x, n) AS left(x, n)',
    'rightUTF8(x, n) AS right(x, n)',
    substrings('substringUTF8', 'length(x)', (text, skipped, n) => `substr(${text}, ${skipped} + 1, ${n})`),
    'substringIndex(x, separator, n) AS array_to_string(if(n < 0, string_split(x, separator)[greatest(n, -len(string_split(x, separator))):], string_split(x, separator)[:n]), separator)',
    'startsWith(x, prefix) AS starts_with(x, prefix)',
    'endsWith(x, suffix) AS ends_with(x, suffix)',
    'positionUTF8(x, needle) AS strpos(x, needle)',
    'positionCaseInsensitive(x, needle) AS overriding__position(overriding__lower(x), overriding__lower(needle))',
    'positionCaseInsensitiveUTF8(x, needle) AS strpos(lower(x), lower(needle))',
    'multiSearchAny(x, needles) AS len(list_filter(needles, lambda _needle: contains(x, _needle))) > 0',
    "countSubstrings(x, needle) AS (strlen(x) - strlen(replace(x, needle, ''))) // greatest(strlen(needle), 1)",
    "trimBoth(x) AS trim(x, ' ')",
    "trimLeft(x) AS ltrim(x, ' ')",
    "trimRight(x) AS rtrim(x, ' ')",
    `leftPad(x, n, pad := ' ') AS ${PADDING} || overriding__left(x, n)`,
    `rightPad(x, n, pad := ' ') AS overriding__left(x, n) || ${PADDING}`,
    'replaceAll(x, a, b) AS replace(x, a, b)',
    String.raw`replaceOne(x, a, b) AS if(a = '', x, regexp_replace(x, regexp_escape(a), replace(b, '\', '\\')))`,
    'splitByChar(separator, x) AS string_split(x, separator)',
    'splitByString(separator, x) AS string_split(x, separator)',
    'splitByRegexp(pattern, x) AS string_split_regex(x, pattern)',
    String.raw`splitByWhitespace(x) AS regexp_extract_all(x, '\S+')`,
    'base64Encode(x) AS to_base64(encode(x))',
    'base64Decode(x) AS decode(from_base64(x))',
    'editDistance(a, b) AS levenshtein(a, b)',
    // In ClickHouse a dot matches a line break too, except in replacing.
    "match(x, pattern) AS regexp_matches(x, pattern, 's')",
    `extractAll(x, pattern) AS regexp_extract_all(x, pattern, ${GROUP}, 's')`,
    "regexpExtract(x, pattern, place := 1) AS regexp_extract(x, pattern, place, 's')",
    "countMatches(x, pattern) AS len(list_filter(regexp_extract_all(x, pattern, 0, 's'), lambda _match: _match != ''))",
    'replaceRegexpOne(x, pattern, b) AS regexp_replace(x, pattern, b)',
    "replaceRegexpAll(x, pattern, b) AS regexp_replace(x, pattern, b, 'g')",
  ],
  overrides: [
    // ClickHouse counts bytes, and changes the case of ASCII letters alone.
    "length(x) AS if(typeof(x) IN ('VARCHAR', 'JSON'), strlen(CAST(x AS VARCHAR)), len(x))",
    ...['lower', 'lcase'].map((name) => `${name}(x) AS ${asciiCase('x', 'lower')}`),
    ...['upper', 'ucase'].map((name) => `${name}(x) AS ${asciiCase('x', 'upper')}`),
    ...['substring', 'substr'].map((name) => substrings(name, 'strlen(x)', byteSlice)),
    'left(x, n) AS overriding__substring(x, 1, n)',
    'right(x, n) AS overriding__substring(x, if(n < 0, 1 - n, -least(CAST(n AS BIGINT), strlen(x))))',
    `position(x, needle) AS ${place(bytesBefore('x', 'needle'))}`,
    'instr(x, needle) AS positionCaseInsensitive(x, needle)',
    "lpad(x, n, pad := ' ') AS leftPad(x, n, pad)",
    "rpad(x, n, pad := ' ') AS rightPad(x, n, pad)",
    `extract(x, pattern) AS if(${GROUP} = 1, regexp_extract(x, pattern, 1, 's'), regexp_extract(x, pattern, 0, 's'))`,
    'regexp_extract(x, pattern, place := 1) AS regexpExtract(x, pattern, place)',
    'regexp_replace(x, pattern, b) AS replaceRegexpAll(x, pattern, b)',
    'MD5(x) AS unhex(md5(x))',
    'SHA1(x) AS unhex(sha1(x))',
    'SHA256(x) AS unhex(sha256(x))',
  ],
  forms: { concat: strictConcat },
};

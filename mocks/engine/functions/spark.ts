import { sqlString } from '../quote';
import { ITEM_AT } from '../subscripts';
import { casting, joining, strictConcat, wholeNumber, type Form, type Library } from './library';

const INTEGERS = Object.entries({ int: 'INTEGER', integer: 'INTEGER', bigint: 'BIGINT', long: 'BIGINT' });

const PATTERN_LETTERS = new Map(
  Object.entries({
    yyyy: '%Y',
    yy: '%y',
    MMMM: '%B',
    MMM: '%b',
    MM: '%m',
    M: '%-m',
    dd: '%d',
    d: '%-d',
    EEEE: '%A',
    EEE: '%a',
    E: '%a',
    HH: '%H',
    H: '%-H',
    hh: '%I',
    mm: '%M',
    ss: '%S',
    SSS: '%g',
    a: '%p',
    '%': '%%',
  }),
);

/** A call whose second argument is a written-out pattern of Java's, which `text` gets in strftime's letters. */
function withPattern(text: (pattern: string) => string): Form {
  return (args) => {
    const [pattern, more] = args[1] ?? [];
    if (pattern?.kind !== 'string' || more) return undefined;
    const parts = (pattern.value.match(/'[^'%]+'|([a-zA-Z])\1*|[^]/g) ?? []).map((part) =>
      /^'.+'$/.test(part) ? part.slice(1, -1) : /[a-zA-Z%']/.test(part) ? PATTERN_LETTERS.get(part) : part,
    );
    return parts.includes(undefined) ? undefined : text(sqlString(parts.join('')));
  };
}

const asDate = (x: string): string => `CAST(${x} AS DATE)`;

export const SPARK: Library = {
  macros: [
    ITEM_AT,
    'percentile(x, level) AS quantile_cont(x, level)',
    'percentile_approx(x, level) AS quantile_disc(x, level)',
    'approx_percentile(x, level) AS quantile_disc(x, level)',
    'collect_list(x) AS coalesce(list(x) FILTER (WHERE x IS NOT NULL), [])',
    'collect_set(x) AS coalesce(list(DISTINCT x) FILTER (WHERE x IS NOT NULL), [])',
    'to_date(x) AS CAST(x AS DATE)',
    `add_months(x, n) AS ${asDate(`${asDate('x')} + to_months(CAST(n AS INTEGER))`)}`,
    'unix_timestamp(x := now()) AS CAST(floor(epoch(CAST(x AS TIMESTAMP))) AS BIGINT)',
    "from_unixtime(n) AS strftime(to_timestamp(n), '%Y-%m-%d %H:%M:%S')",
    'nvl(x, other) AS coalesce(x, other)',
    'nvl2(x, known, unknown) AS if(x IS NULL, unknown, known)',
    'isnotnull(x) AS x IS NOT NULL',
    'startswith(x, prefix) AS starts_with(x, prefix)',
    'endswith(x, suffix) AS ends_with(x, suffix)',
    'locate(needle, x) AS strpos(x, needle)',
    'get_json_object(x, path) AS json_extract_string(TRY_CAST(x AS JSON), path)',
    'size(items) AS len(items)',
    'explode(items) AS unnest(items)',
    'array_join(items, separator) AS array_to_string(items, separator)',
    'array_min(items) AS list_min(items)',
    'array_max(items) AS list_max(items)',
    "sort_array(items, rising := true) AS if(rising, list_sort(items, 'ASC', 'NULLS FIRST'), list_sort(items, 'DESC', 'NULLS LAST'))",
    ...INTEGERS.map(([name, type]) => wholeNumber(`cast_to_${name}`, type)),
  ],
  overrides: [
    'count_if(c) AS count(*) FILTER (WHERE c)',
    'isnull(x) AS x IS NULL',
    'log(x) AS ln(x), (base, x) AS log(base, x)',
    `datediff(last, first) AS date_diff('day', ${asDate('first')}, ${asDate('last')})`,
    `date_add(x, days) AS ${asDate('x')} + CAST(days AS INTEGER)`,
    `date_sub(x, days) AS ${asDate('x')} - CAST(days AS INTEGER)`,
    `dayofweek(x) AS dayofweek(${asDate('x')}) + 1`,
    `weekday(x) AS isodow(${asDate('x')}) - 1`,
    "to_timestamp(x) AS if(typeof(x) LIKE '%INT%', make_timestamp(TRY_CAST(x AS BIGINT) * 1000000), CAST(x AS TIMESTAMP))",
    'split(x, pattern) AS string_split_regex(x, pattern)',
    'regexp_extract(x, pattern, place := 1) AS regexp_extract(x, pattern, place)',
    'regexp_extract_all(x, pattern, place := 1) AS regexp_extract_all(x, pattern, place)',
    String.raw`regexp_replace(x, pattern, b) AS regexp_replace(x, pattern, regexp_replace(b, '\$(\d)', '\\\1', 'g'), 'g')`,
    'substring(x, start, n := 2147483647) AS substring(x, if(start = 0, 1, start), greatest(n, 0))',
    'substr(x, start, n := 2147483647) AS overriding__substring(x, start, n)',
    'element_at(items, place) AS items[place]',
    'array_position(items, x) AS if(items IS NULL OR x IS NULL, NULL, coalesce(list_position(items, x), 0))',
    'array_distinct(items) AS list_filter(items, lambda _item, _place: list_position(items, _item) = _place)',
  ],
  forms: {
    concat: strictConcat,
    array: (args) =>
      /^(select|from|with)$/i.test(args[0]?.[0]?.value ?? '')
        ? undefined
        : joining('list_value(', ', ', ')')(args),
    cast: casting((type) => (INTEGERS.some(([name]) => name === type) ? `cast_to_${type}($1)` : undefined)),
    current_timestamp: () => 'now()',
    date_format: withPattern((pattern) => `strftime(CAST($1 AS TIMESTAMP), ${pattern})`),
    to_date: withPattern((pattern) => asDate(`strptime($1, ${pattern})`)),
    to_timestamp: withPattern((pattern) => `strptime($1, ${pattern})`),
  },
};

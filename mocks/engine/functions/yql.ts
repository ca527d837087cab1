import { ITEM_AT } from '../subscripts';
import {
  asciiCase,
  byCount,
  byteSlice,
  bytesBefore,
  casting,
  joining,
  wholeNumber,
  type Form,
  type Library,
} from './library';

const INTEGERS = Object.entries({ Int32: 'INTEGER', Int64: 'BIGINT', Uint32: 'UINTEGER', Uint64: 'UBIGINT' });
const OTHER_TYPES = new Map(Object.entries({ utf8: 'VARCHAR', datetime: 'TIMESTAMP_S' }));

const DURATION = String.raw`-?P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?`;
const DURATION_SECONDS = [604_800, 86_400, 3600, 60, 1]
  .map(
    (seconds, index) => `CAST('0' || regexp_extract(x, '${DURATION}', ${index + 1}) AS DOUBLE) * ${seconds}`,
  )
  .join(' + ');

/** YQL's CAST gives NULL where it cannot convert. */
const cast = casting((given) => {
  const type = given.replace(/\?$/, '');
  return INTEGERS.some(([name]) => name.toLowerCase() === type)
    ? `castTo${type}($1)`
    : `TRY_CAST($1 AS ${OTHER_TYPES.get(type) ?? '$2'})`;
});

/** DuckDB's `greatest` and `least` skip a NULL. */
const extreme = (pick: string): Form => joining(`${pick}OfAll([`, ', ', '])');

/** YQL functions that DuckDB can express. Those of `DateTime` take and give plain timestamps. */
export const YQL: Library = {
  macros: [
    ITEM_AT,
    'SUM_IF(x, c) AS sum(x) FILTER (WHERE c)',
    'AVG_IF(x, c) AS avg(x) FILTER (WHERE c)',
    'SOME(x) AS any_value(x)',
    'PERCENTILE(x, level) AS quantile_cont(x, level)',
    'CountDistinctEstimate(x) AS count(DISTINCT x)',
    'AGGREGATE_LIST(x) AS list(x) FILTER (WHERE x IS NOT NULL), (x, n) AS (list(x) FILTER (WHERE x IS NOT NULL))[1:n]',
    'AGGREGATE_LIST_DISTINCT(x) AS list(DISTINCT x) FILTER (WHERE x IS NOT NULL)',
    'TOP_BY(x, rank, n) AS max_by(x, rank, n)',
    'Just(x) AS x',
    "Unwrap(x, message := 'Failed to unwrap empty optional') AS CASE WHEN x IS NULL THEN error(message) ELSE x END",
    `FIND(x, needle) AS ${bytesBefore('x', 'needle')}, (x, needle, start) AS start + ${bytesBefore('overriding__SUBSTRING(x, start)', 'needle')}`,
    'StartsWith(x, prefix) AS starts_with(x, prefix)',
    'EndsWith(x, suffix) AS ends_with(x, suffix)',
    'CurrentUtcDate() AS today()',
    'CurrentUtcTimestamp() AS CAST(now() AS TIMESTAMP)',
    'Date(x) AS CAST(x AS DATE)',
    'ListLength(items) AS len(items)',
    'ListHas(items, x) AS list_contains(items, x)',
    'ListSort(items) AS list_sort(items)',
    'ListFromRange(first, last, step := 1) AS range(first, last, step)',
    'Math::Round(x, power := 0) AS round(CAST(x AS DOUBLE), -power)',
    'String::Contains(x, needle) AS contains(x, needle)',
    'String::SplitToList(x, separator) AS string_split(x, separator)',
    'String::ReplaceAll(x, a, b) AS replace(x, a, b)',
    'Unicode::ToLower(x) AS lower(x)',
    'DateTime::GetYear(x) AS year(x)',
    'DateTime::GetMonth(x) AS month(x)',
    'DateTime::GetDayOfWeek(x) AS isodow(x)',
    'DateTime::GetHour(x) AS hour(x)',
    "DateTime::StartOfDay(x) AS date_trunc('day', x)",
    "DateTime::StartOfWeek(x) AS date_trunc('week', x)",
    "DateTime::StartOfMonth(x) AS date_trunc('month', x)",
    'DateTime::MakeDate(x) AS CAST(x AS DATE)',
    'DateTime::GetDayOfMonth(x) AS day(x)',
    'DateTime::GetDayOfYear(x) AS dayofyear(x)',
    'DateTime::GetWeekOfYearIso8601(x) AS week(x)',
    'DateTime::GetMinute(x) AS minute(x)',
    'DateTime::GetSecond(x) AS second(x)',
    "DateTime::StartOfQuarter(x) AS date_trunc('quarter', x)",
    "DateTime::StartOfYear(x) AS date_trunc('year', x)",
    "DateTime::MakeDatetime(x) AS CAST(date_trunc('second', x) AS TIMESTAMP_S)",
    'DateTime::MakeTimestamp(x) AS CAST(x AS TIMESTAMP)',
    'DateTime::FromSeconds(n) AS make_timestamp(CAST(n AS BIGINT) * 1000000)',
    'DateTime::ToSeconds(x) AS CAST(trunc(epoch(x)) AS BIGINT)',
    ...['Days', 'Hours', 'Minutes'].map(
      (unit) => `DateTime::IntervalFrom${unit}(n) AS to_${unit}(CAST(n AS INTEGER))`,
    ),
    "CurrentUtcDatetime() AS CAST(date_trunc('second', CAST(now() AS TIMESTAMP)) AS TIMESTAMP_S)",
    'Datetime(x) AS CAST(x AS TIMESTAMP_S)',
    'Timestamp(x) AS CAST(x AS TIMESTAMP)',
    `isoDuration(x) AS if(regexp_full_match(x, '${DURATION}'),
    to_microseconds(CAST(if(x LIKE '-%', -1e6, 1e6) * (${DURATION_SECONDS}) AS BIGINT)),
    error('Invalid value "' || x || '" for type Interval'))`,
    ...INTEGERS.map(([name, type]) => wholeNumber(`castTo${name}`, type, true)),
    ...['max', 'min'].map(
      (pick) => `${pick}OfAll(items) AS if(list_count(items) = len(items), list_${pick}(items), NULL)`,
    ),
    'NVL(x, other) AS coalesce(x, other)',
    'BOTTOM_BY(x, rank, n) AS min_by(x, rank, n)',
    'AGG_LIST(x) AS AGGREGATE_LIST(x), (x, n) AS AGGREGATE_LIST(x, n)',
    'AGG_LIST_DISTINCT(x) AS AGGREGATE_LIST_DISTINCT(x)',
    'ListSortDesc(items) AS list_reverse_sort(items)',
    'ListReverse(items) AS list_reverse(items)',
    'ListUniq(items) AS list_distinct(items)',
    'ListHead(items) AS items[1]',
    'ListLast(items) AS items[-1]',
    'ListTake(items, n) AS items[:n]',
    'ListSkip(items, n) AS items[n + 1:]',
    'ListIndexOf(items, x) AS list_position(items, x) - 1',
    ...['Sum', 'Min', 'Max', 'Avg'].map((name) => `List${name}(items) AS list_${name}(items)`),
    'DictLookup(dict, key) AS map_extract_value(dict, key)',
    'DictContains(dict, key) AS map_contains(dict, key)',
    'DictKeys(dict) AS map_keys(dict)',
    'DictPayloads(dict) AS map_values(dict)',
    ...['Floor', 'Ceil', 'Trunc', 'Sqrt', 'Exp', 'Log2', 'Log10'].map(
      (name) => `Math::${name}(x) AS ${name}(CAST(x AS DOUBLE))`,
    ),
    'Math::Log(x) AS ln(x)',
    'Math::Pow(x, y) AS pow(x, y)',
    `String::AsciiToLower(x) AS ${asciiCase('x', 'lower')}`,
    `String::AsciiToUpper(x) AS ${asciiCase('x', 'upper')}`,
    String.raw`String::Strip(x) AS regexp_replace(x, '^\s+|\s+$', '', 'g')`,
    'String::JoinFromList(items, separator) AS array_to_string(items, separator)',
    'Unicode::ToUpper(x) AS upper(x)',
    'Unicode::GetLength(x) AS length(x)',
  ],
  overrides: [
    'COUNT_IF(c) AS count(*) FILTER (WHERE c)',
    'LENGTH(x) AS strlen(x)',
    'LEN(x) AS strlen(x)',
    `SUBSTRING(x, start, n := NULL) AS ${byteSlice('x', 'coalesce(start, 0)', 'coalesce(n, 2147483647)')}`,
  ],
  forms: {
    cast,
    IF: byCount({ 2: 'if($1, $2, NULL)' }),
    Interval: byCount({ 1: 'isoDuration($1)' }),
    MAX_OF: extreme('max'),
    MIN_OF: extreme('min'),
    GREATEST: extreme('max'),
    LEAST: extreme('min'),
    ListMap: byCount({ 2: 'list_transform($1, $2)' }),
    ListFilter: byCount({ 2: 'list_filter($1, $2)' }),
    AsList: joining('list_value(', ', ', ')'),
    AsTuple: joining('row(', ', ', ')'),
  },
};

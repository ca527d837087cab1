import { wholeNumber, type Library } from './library';

/** QL's times are seconds since 1970, and its patterns come before the text. */
export const QL: Library = {
  macros: [
    'if_null(x, other) AS coalesce(x, other)',
    'is_null(x) AS x IS NULL',
    wholeNumber('int64', 'BIGINT'),
    wholeNumber('uint64', 'UBIGINT'),
    'double(x) AS CAST(x AS DOUBLE)',
    'numeric_to_string(x) AS CAST(x AS VARCHAR)',
    'is_prefix(prefix, x) AS starts_with(x, prefix)',
    'is_substr(needle, x) AS contains(x, needle)',
    'regex_full_match(pattern, x) AS regexp_full_match(x, pattern)',
    'regex_partial_match(pattern, x) AS regexp_matches(x, pattern)',
    "regex_replace_all(pattern, x, b) AS regexp_replace(x, pattern, b, 'g')",
    'format_timestamp(seconds, pattern) AS strftime(to_timestamp(seconds), pattern)',
    ...['hour', 'day', 'week', 'month', 'year'].map(
      (unit) =>
        `timestamp_floor_${unit}(seconds) AS CAST(epoch(date_trunc('${unit}', to_timestamp(seconds))) AS BIGINT)`,
    ),
  ],
  overrides: ['length(x) AS strlen(x)', 'cardinality(x) AS count(DISTINCT x)'],
};

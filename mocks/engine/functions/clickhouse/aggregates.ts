import type { Library } from '../library';

const KNOWN = 'FILTER (WHERE x IS NOT NULL AND $if)';
const exactQuantile = (level: string): string =>
  `list_sort(list(x) ${KNOWN})[least(CAST(floor(CAST(${level} AS DOUBLE) * count(x) $filter) AS BIGINT) + 1, count(x) $filter)]`;

/**
 * Each gives `name` and `nameIf`. `$filter` and `$if` mark where the condition goes. What ClickHouse writes in a first
 * pair of parentheses, as in `quantile(0.9)(x)`, comes last, after a semicolon.
 */
const AGGREGATE_BODIES: [call: string, body: string][] = [
  ['uniq(x)', 'count(DISTINCT x) $filter'],
  ['uniqExact(x)', 'count(DISTINCT x) $filter'],
  ['uniqCombined(x)', 'count(DISTINCT x) $filter'],
  ['countDistinct(x)', 'count(DISTINCT x) $filter'],
  ['anyLast(x)', `last(x) ${KNOWN}`],
  ['groupArray(x; n := 2147483647)', `coalesce((list(x) ${KNOWN})[:n], [])`],
  ['groupUniqArray(x)', `coalesce(list(DISTINCT x) ${KNOWN}, [])`],
  ['topK(x; n := 10)', 'coalesce(approx_top_k(x, n) $filter, [])'],
  ['avgWeighted(x, weight)', `sum(CAST(x AS DOUBLE) * weight) $filter / sum(weight) ${KNOWN}`],
  ['stddevPop(x)', 'stddev_pop(x) $filter'],
  ['stddevSamp(x)', 'stddev_samp(x) $filter'],
  ['varPop(x)', 'var_pop(x) $filter'],
  ['varSamp(x)', 'var_samp(x) $filter'],
  ['covarPop(x, y)', 'covar_pop(x, y) $filter'],
  ['covarSamp(x, y)', 'covar_samp(x, y) $filter'],
  ['quantiles(x; levels)', 'quantile_cont(x, levels) $filter'],
  ['quantileExactInclusive(x; level := 0.5)', 'quantile_cont(x, level) $filter'],
  ['quantileExact(x; level := 0.5)', exactQuantile('level')],
  ['medianExact(x)', exactQuantile('0.5')],
];

const WITH_CONDITION = AGGREGATE_BODIES.flatMap(([call, body]) => [
  `${call.replace(';', ',')} AS ${body.replaceAll(/ \$filter| AND \$if/g, '')}`,
  `${call.replace('(', 'If(').replace(/;|(?=\))/, (mark) => (mark ? ', c,' : ', c'))} AS ${body.replaceAll('$filter', 'FILTER (WHERE $if)').replaceAll('$if', 'c')}`,
]);

export const AGGREGATES: Library = {
  macros: [
    ...WITH_CONDITION,
    'sumIf(x, c) AS coalesce(sum(x) FILTER (WHERE c), 0)',
    ...['avg', 'min', 'max', 'median'].map((name) => `${name}If(x, c) AS ${name}(x) FILTER (WHERE c)`),
    ...['argMin', 'argMax', 'corr'].map((name) => `${name}If(x, y, c) AS ${name}(x, y) FILTER (WHERE c)`),
    'anyIf(x, c) AS any_value(x) FILTER (WHERE c)',
    'quantileIf(x, c, level := 0.5) AS quantile_cont(x, level) FILTER (WHERE c)',
    'rowOrNull(x, y) AS if(x IS NULL OR y IS NULL, NULL, row(x, y))',
  ],
  overrides: [
    // DuckDB's gives NULL for no rows.
    'countIf(c) AS count(*) FILTER (WHERE c), (x, c) AS count(x) FILTER (WHERE c)',
    'quantile(x, level := 0.5) AS quantile_cont(x, level)',
  ],
  forms: Object.fromEntries(
    ['uniq', 'uniqExact'].map((name) => [
      name,
      (args) =>
        args.length > 1
          ? `count(DISTINCT ${args.map((_, index) => `$${index + 1}`).reduce((row, next) => `rowOrNull(${row}, ${next})`)})`
          : undefined,
    ]),
  ),
};

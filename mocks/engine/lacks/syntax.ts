import type { Dialect } from '../types';

/** The pattern reads a statement's tokens in lower case, with a space between them and `'` for anything quoted. */
type LackingSyntax = [pattern: string, name: string, advice?: string];

const SEMI_JOIN: LackingSyntax = [
  'left (semi|anti) join',
  'LEFT before SEMI JOIN and ANTI JOIN',
  'leave LEFT out',
];

export const LACKING_SYNTAX: Partial<Record<Dialect, LackingSyntax[]>> = {
  clickhouse: [
    ['(left )?array join', 'ARRAY JOIN', 'write arrayJoin(items) AS item in the SELECT list'],
    [
      String.raw`limit \d+( (,|offset) \d+)? by`,
      'LIMIT BY',
      'write QUALIFY row_number() OVER (PARTITION BY key ORDER BY …) <= n',
    ],
    ['prewhere', 'PREWHERE', 'write WHERE'],
    ['with totals', 'WITH TOTALS', 'write GROUP BY ROLLUP (key)'],
    ['with (rollup|cube)', 'WITH ROLLUP and WITH CUBE', 'write GROUP BY ROLLUP (a, b) or CUBE (a, b)'],
    ['with fill', 'WITH FILL', 'join to numbers(n) for the missing rows'],
    ['with ties', 'WITH TIES', 'write QUALIFY rank() OVER (ORDER BY …) <= n'],
    [String.raw`sample \d+`, 'SAMPLE', 'write TABLESAMPLE 10% (bernoulli)'],
    [String.raw`format \w+$`, 'FORMAT', 'leave it out'],
    ['global (not |left |inner |any )*(in|join)', 'GLOBAL', 'leave it out'],
    ['any (left |inner |right )?join', 'ANY JOIN', 'join to a subquery with one row for each key'],
    SEMI_JOIN,
    [String.raw`using \w+`, 'USING without parentheses', 'write USING (key)'],
    [String.raw`\?( \S+){1,50}? :`, 'the operator ? :', 'write if(condition, a, b)'],
    [
      String.raw`with (?!recursive |\S+ as \()(\S+ ){1,100}?as \w+ (,|select)`,
      'WITH for a value',
      'name the value in the SELECT list, or write WITH name AS (SELECT …)',
    ],
  ],
  yql: [
    [
      String.raw`\((\s\$\w+( ,)?)* \) - >`,
      "YQL's lambdas",
      'write the expression in place, or ListMap(items, x -> x + 1)',
    ],
    [
      'flatten (list |dict |optional )?(by|columns)',
      'FLATTEN',
      'write unnest(items) AS item in the SELECT list',
    ],
    [
      String.raw`group by( (?!select |having |order )\S+){1,200} as`,
      'GROUP BY … AS',
      'name the expression in the SELECT list, and group by that name',
    ],
    [String.raw`\* without`, 'WITHOUT', 'write * EXCLUDE (column)'],
    [String.raw`\? \?`, 'the operator ??', 'write COALESCE(a, b)'],
    ['left only join', 'LEFT ONLY JOIN', 'write ANTI JOIN'],
    SEMI_JOIN,
    [
      String.raw`(from|join) (range|like|regexp|filter|folder) \( '`,
      'table ranges',
      'name each table in CONCAT(…)',
    ],
    [String.raw`^declare \$\w+`, 'DECLARE', 'write $name = value'],
    [String.raw`^define (action|subquery)`, 'DEFINE', 'write $name = (SELECT …)'],
    ['^(process|reduce|evaluate)', 'PROCESS, REDUCE and EVALUATE'],
    [String.raw`< \||asstruct \(( \S+){1,100}? as`, "YQL's structures", "write {'name': value}"],
    [
      String.raw`datetime : : (format|parse) \( ' \) \(`,
      'DateTime::Format and DateTime::Parse',
      'write strftime(time, pattern) or strptime(text, pattern)',
    ],
    ["(regexp|rlike) '", 'REGEXP', 'write regexp_matches(text, pattern)'],
  ],
  spark: [
    ['lateral view', 'LATERAL VIEW', 'write explode(items) AS item in the SELECT list'],
    ["(regexp|rlike) '", 'RLIKE', 'write regexp_matches(text, pattern)'],
    ['(distribute|cluster|sort) by', 'DISTRIBUTE BY, CLUSTER BY and SORT BY', 'write ORDER BY'],
    SEMI_JOIN,
  ],
};

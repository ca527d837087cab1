import { casting, wholeNumber, type Form, type Library } from '../library';

const INTEGERS = Object.entries({
  Int8: 'TINYINT',
  Int16: 'SMALLINT',
  Int32: 'INTEGER',
  Int64: 'BIGINT',
  UInt8: 'UTINYINT',
  UInt16: 'USMALLINT',
  UInt32: 'UINTEGER',
  UInt64: 'UBIGINT',
});
const FLOATS = Object.entries({ Float32: 'FLOAT', Float64: 'DOUBLE' });
const CONVERTIBLE = /^(?:nullable\()?(u?int(?:8|16|32|64)|float(?:32|64)|string|date|datetime)\)?$/;
const SQL_INTEGERS = new Map(Object.entries({ int: 'int32', integer: 'int32', bigint: 'int64' }));

/** DuckDB's casts also take spaces, underscores and, for an integer, a fraction. */
function lenient(name: string, type: string, pattern: string): string[] {
  return [
    `to${name}OrNull(x) AS TRY_CAST(if(regexp_full_match(x, '${pattern}'), x, NULL) AS ${type})`,
    `to${name}OrZero(x) AS if(x IS NULL, NULL, coalesce(to${name}OrNull(x), 0))`,
  ];
}

function readable(name: string, base: number, units: string[]): string {
  const scaled = (unit: string, power: number): string =>
    `printf('%.2f${unit}', CAST(x AS DOUBLE) / ${base ** power})`;
  const cases = units.map((unit, power) =>
    power < units.length - 1
      ? `WHEN abs(CAST(x AS DOUBLE)) < ${base ** (power + 1)} THEN ${scaled(unit, power)}`
      : `ELSE ${scaled(unit, power)}`,
  );
  return `${name}(x) AS CASE ${cases.join(' ')} END`;
}

const sizes = (ending: string): string[] => [' B', ...[...'KMGTPE'].map((letter) => ` ${letter}${ending}`)];

const toDigits = (round: string): string =>
  `${round}(x * pow(10, digits)${round === 'round_even' ? ', 0' : ''}) / pow(10, digits)`;

const multiIf: Form = (args) => {
  const words = args.map((_, index) => (index % 2 ? 'THEN' : index === args.length - 1 ? 'ELSE' : 'WHEN'));
  return `(CASE ${words.map((word, index) => `${word} $${index + 1}`).join(' ')} END)`;
};

export const VALUES: Library = {
  macros: [
    String.raw`toString(x) AS if(typeof(x) IN ('DOUBLE', 'FLOAT'), regexp_replace(CAST(x AS VARCHAR), '\.0$', ''), CAST(x AS VARCHAR))`,
    ...INTEGERS.flatMap(([name, type]) => [
      wholeNumber(`to${name}`, type),
      ...lenient(name, type, '[-+]?\\d+'),
    ]),
    ...FLOATS.flatMap(([name, type]) => [
      `to${name}(x) AS CAST(x AS ${type})`,
      ...lenient(name, type, '[^\\s_]+'),
    ]),
    'toBool(x) AS CAST(x AS BOOLEAN)',
    'toNullable(x) AS x',
    'assumeNotNull(x) AS x',
    'isNotNull(x) AS x IS NOT NULL',
    'isInfinite(x) AS isinf(x)',
    'ifNotFinite(x, other) AS if(NOT isfinite(x), other, x)',
    'intDiv(a, b) AS CAST(trunc(a // b) AS BIGINT)',
    'intDivOrZero(a, b) AS if(b = 0, 0, intDiv(a, b))',
    'modulo(a, b) AS a % b',
    'plus(a, b) AS a + b',
    'minus(a, b) AS a - b',
    'negate(x) AS -x',
    'exp2(x) AS pow(2, x)',
    'exp10(x) AS pow(10, x)',
    'log1p(x) AS ln(1 + x)',
    'bitAnd(a, b) AS a & b',
    'bitOr(a, b) AS a | b',
    'bitXor(a, b) AS xor(a, b)',
    'roundDown(x, bounds) AS if(x IS NULL, NULL, coalesce(list_max(list_filter(bounds, lambda _bound: _bound <= x)), list_min(bounds)))',
    'transform(x, keys, results, other) AS if(has(keys, x), results[list_position(keys, x)], other), (x, keys, results) AS if(has(keys, x), results[list_position(keys, x)], x)',
    readable('formatReadableQuantity', 1000, [
      '',
      ' thousand',
      ' million',
      ' billion',
      ' trillion',
      ' quadrillion',
    ]),
  ],
  overrides: [
    'isNull(x) AS x IS NULL',
    'log(x) AS ln(x)',
    'divide(a, b) AS a / b',
    // A float's half goes to the even side.
    `round(x, digits := 0) AS if(typeof(x) = 'DOUBLE', cast_to_type(${toDigits('round_even')}, round(x, digits)), round(x, digits))`,
    'roundBankers(x, digits := 0) AS round_even(x, digits)',
    `floor(x) AS floor(x), (x, digits) AS ${toDigits('floor')}`,
    `ceil(x) AS ceil(x), (x, digits) AS ${toDigits('ceil')}`,
    readable('formatReadableSize', 1024, sizes('iB')),
    readable('formatReadableDecimalSize', 1000, sizes('B')),
  ],
  forms: {
    multiIf,
    cast: casting((given) => {
      const type = SQL_INTEGERS.get(given) ?? CONVERTIBLE.exec(given)?.[1];
      return type && `to${type}($1)`;
    }),
  },
};

import { forEach, sameAs } from '../functions/catalog';
import { numberOf } from '../typed/constants';
import { cast, sql, typed, type Expr, type Sql } from '../typed/expr';
import { arrayOf, dateTime, int, INT64, UINT64 } from '../types/type';
import { tupleOf } from '../values/arrays';
import { asText } from '../values/bytes';
import { orderable, withNullLeast, withSignOfZero } from '../values/compare';
import { sumOf } from '../values/sums';
import { toText } from '../values/to-text';
import type { Group } from './group';
import { distinct, giving, type Fold } from './library';

const COUNTS_OF_DISTINCT = 'uniq|uniqExact|uniqHLL12';

function extreme(name: 'min' | 'max', group: Group, x: Expr, by = x): Expr {
  const rank = name === 'max' ? withNullLeast(by) : orderable(by);
  return rank.id === x.id ? group.fold(x.type, name, x) : group.fold(x.type, `arg_${name}`, x, rank);
}

function countDistinct(group: Group, ...values: Expr[]): Expr {
  const all = values.flatMap(withSignOfZero);
  return group.fold(UINT64, 'count', distinct(all.length > 1 ? tupleOf(all) : all[0]!));
}

function uniqueValues(group: Group, x: Expr): Expr {
  const losesZone = x.type.kind === 'DateTime' && x.type.scale === undefined;
  return group.fold(arrayOf(losesZone ? dateTime() : x.type), 'list', distinct(x));
}

/** Equally frequent values have no set order in ClickHouse. */
function mostFrequent(group: Group, x: Expr, count: Expr): Expr {
  const entries = sql`map_entries(${group.fold(x.type, 'histogram', asText(x))})`;
  const ranked = sql`list_sort(list_transform(${entries}, lambda _entry: row(- CAST(_entry.value AS BIGINT), _entry.key)))`;
  const type = arrayOf(asText(x).type);
  return cast(
    type,
    sql`list_transform(${ranked}[:${numberOf(count)}], lambda _entry: struct_extract(_entry, 2))`,
  );
}

function joinedText(group: Group, x: Expr, separator: Expr): Sql {
  return sql`array_to_string(nullif(${group.list(asText(toText(x)))}, []), ${separator})`;
}

export const BASIC = {
  ...giving('count', {
    'COUNT([Any]) UInt64': (group) => group.fold(INT64, 'count'),
    [`${COUNTS_OF_DISTINCT}(Any, ...Any) UInt64`]: countDistinct,
  }),
  ...giving('default', {
    'SUM(Number)': (group, x) =>
      sumOf(
        x.type,
        group.fold(int(128, true), 'sum', x.type.kind === 'Float' ? sql`CAST(${x} AS DOUBLE)` : x),
      ),
    'sumForEach(Array)': sameAs(
      "arrayMap(place -> arrayReduce('sum', arrayMap(items -> items[place], $1)), range(1, arrayMax(arrayMap(items -> length(items), $1)) + 1))",
    ),
    'sumKahan(Float64) Float64': (group, x) => group.fold(x.type, 'kahan_sum', x),
    'uniqCombined|uniqCombined64(Any, ...Any) UInt64': (group, ...values) =>
      sql`nullif(${countDistinct(group, ...values)}, 0)`,
    'MIN(Any)': (group, x) => extreme('min', group, x),
    'MAX(Float)': (group, x) =>
      typed(
        x.type,
        sql`coalesce(${group.fold(x.type, 'max', sql`nullif(${x}, 'nan')`)}, ${group.fold(x.type, 'max', x)})`,
      ),
    'MAX(Any)': (group, x) => extreme('max', group, x),
    'argMin|MIN_BY(Any, Any)': (group, x, by) => extreme('min', group, x, by),
    'argMax|MAX_BY(Any, Any)': (group, x, by) => extreme('max', group, x, by),
    'any|ANY_VALUE|FIRST_VALUE(Any)': (group, x) => group.end('first', x),
    'anyLast|LAST_VALUE(Any)': (group, x) => group.end('last', x),
    ...forEach<string, Fold>(
      { 'groupBitOr|BIT_OR': 'bit_or', 'groupBitXor|BIT_XOR': 'bit_xor' },
      (names, own) => ({
        [`${names}(Integer)`]: (group, x) => group.fold(x.type, own, x),
      }),
    ),
    'groupArray|ARRAY_AGG(Any)': (group, x) => group.list(x),
    'groupArray(const Integer)(Any)': sameAs('arraySlice($1, 1, $2)'),
    'groupArrayLast(const Integer)(Any)': sameAs('arraySlice($1, -$2)'),
    'groupArraySorted(const Integer)(Any)': sameAs('arraySlice(arraySort($1), 1, $2)'),
    'groupUniqArray(Any)': uniqueValues,
    'groupUniqArray(const Integer)(Any)': (group, x, count) =>
      typed(arrayOf(x.type), sql`${uniqueValues(group, x)}[:${count}]`),
    'topK(const Integer = 10)(Any)': mostFrequent,
    "groupConcat|GROUP_CONCAT|STRING_AGG(const String = '')(Any) String": joinedText,
    'groupConcat|GROUP_CONCAT|STRING_AGG(Any, const String) String': joinedText,
  }),
};

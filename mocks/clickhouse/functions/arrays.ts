import { lacking } from '../errors';
import { checked } from '../typed/checks';
import { defaultOf, orDefault } from '../typed/constants';
import { cast, joined, lambda, sql, typed, type Expr, type Sql } from '../typed/expr';
import { commonType } from '../types/common-type';
import {
  arrayOf,
  FLOAT64,
  int,
  isContainer,
  itemOf,
  NOTHING,
  orNull,
  INT64,
  typeName,
  type Type,
} from '../types/type';
import { listOf, mapped, zipped } from '../values/arrays';
import { comparable } from '../values/compare';
import { asNumber, castToCommon, convertKeepingNull, unified } from '../values/convert';
import { window } from '../values/slices';
import { sumOf, sumType } from '../values/sums';
import { forEach, sameAs, type Library } from './catalog';

/** ClickHouse's search takes a UInt32 or a UInt64 from its upper half for a negative number. */
function unmistakable(value: Expr, { type: other }: Expr): Expr {
  const { type } = value;
  if (type.kind !== 'Int' || other.kind !== 'Int' || type.signed || !other.signed) return value;
  if (type.bits < Math.max(other.bits, 32)) return value;
  const passes = sql`${value} < ${2n ** BigInt(type.bits - 1)}`;
  const message = 'The sandbox lacks a search for %s among signed integers; give both sides one type';
  return typed(type, checked(value, { passes, subject: value, fault: 'NOT_IMPLEMENTED', message }));
}

/** Its place from 1, or NULL. Here NULL equals NULL. */
export function placeIn(array: Expr, x: Expr): Sql {
  let needle = x;
  const items = mapped([array], (item) => {
    const [own, other] = comparable(unmistakable(item, x), unmistakable(x, item));
    needle = other;
    return own;
  });
  const place = sql`list_position(${items}, ${needle})`;
  const { kind } = itemOf(array.type);
  if (kind !== 'String' || !x.type.nullable || array.isConstant || x.isConstant) return place;
  // Among computed strings, ClickHouse looks for the text that a NULL hides.
  const passes = sql`(${x} IS NOT NULL OR NOT list_contains(${items}, ''))`;
  const message = 'The sandbox lacks a search for NULL among empty strings; use ifNull';
  return checked(place, { passes, subject: passes, fault: 'NOT_IMPLEMENTED', message });
}

function element(array: Expr, place: Expr): Expr {
  return orDefault(itemOf(array.type), sql`list_extract(${array}, ${place})`);
}

function concat(...arrays: Expr[]): Expr {
  const alike = unified(arrays);
  return cast(alike[0]!.type, sql`list_concat(${joined(alike)})`);
}

function range(...bounds: Expr[]): Expr {
  const type = arrayOf(orNull(commonType(bounds.map((bound) => bound.type)), false));
  return cast(type, sql`range(${joined(bounds.map((bound) => convertKeepingNull(bound, INT64)))})`);
}

function slice(array: Expr, start: Expr, count?: Expr): Sql {
  const [first, last] = window(sql`len(${array})`, start, count);
  return sql`list_slice(${array}, ${first}, ${last})`;
}

function flatten(array: Expr): Expr {
  const item = itemOf(array.type);
  return item.kind === 'Array' ? flatten(cast(item, sql`flatten(${array})`)) : array;
}

/** Keeps the items for which a test of the item and its place holds. */
function keeping(test: (array: Expr, item: Expr, place: Expr) => Sql): (array: Expr) => Sql {
  return (array) =>
    sql`list_filter(${array}, ${lambda([itemOf(array.type), INT64], (item, place) => test(array, item, place))})`;
}

function distinct(array: Expr): Expr {
  const firsts = keeping(
    (all, item, place) => sql`${item} IS NOT NULL AND list_position(${all}, ${item}) = ${place}`,
  );
  return cast(arrayOf(orNull(itemOf(array.type), false)), firsts(array));
}

/** The items get the narrowest of the two types. */
function intersect(array: Expr, other: Expr): Expr {
  const types = [itemOf(array.type), itemOf(other.type)];
  const integers = types
    .filter((type) => type.kind === 'Int')
    .toSorted((a, b) => Number(a.signed) - Number(b.signed) || a.bits - b.bits);
  if (integers.length < 2 && typeName(orNull(types[0]!, false)) !== typeName(orNull(types[1]!, false)))
    throw lacking('arrayIntersect of arrays of different types', 'write arrayFilter(x -> has(b, x), a)');
  const shared = keeping(
    (all, item, place) =>
      sql`list_position(${all}, ${item}) = ${place} AND ${placeIn(other, item)} IS NOT NULL`,
  );
  return cast(
    arrayOf(
      orNull(
        integers[0] ?? types[0]!,
        types.every(({ nullable }) => nullable),
      ),
    ),
    shared(array),
  );
}

/** Gives a value for each item and its place. */
function placed(array: Expr, type: Type, value: (item: Expr, place: Expr) => Sql | Expr): Expr {
  return cast(arrayOf(type), sql`list_transform(${array}, ${lambda([itemOf(array.type), INT64], value)})`);
}

function numberDistinct(array: Expr): Expr {
  const { kind, nullable } = itemOf(array.type);
  if (nullable || !['Int', 'String'].includes(kind))
    throw lacking('arrayEnumerateDense of these items', 'it takes integers and strings, without NULL');
  return placed(array, int(32, false), (item) => sql`list_position(${distinct(array)}, ${item})`);
}

function total(array: Expr, items: Sql | Expr = array): Expr {
  return sumOf(itemOf(array.type), sql`coalesce(list_sum(${items}), 0)`);
}

function difference(array: Expr): Expr {
  const item = itemOf(array.type);
  const type =
    item.kind === 'Int' ? int(Math.min(2 * item.bits, 64), true) : item.kind === 'Float' ? FLOAT64 : item;
  return placed(array, type, (x, place) => sql`${cast(type, x)} - ${array}[greatest(${place} - 1, 1)]`);
}

function resize(array: Expr, size: Expr, filler = defaultOf(itemOf(array.type))): Expr {
  const [items, fillers] = unified([array, listOf(filler.type, [filler])]) as [Expr, Expr];
  const resized = sql`list_resize(${items}, ${size}, ${fillers}[1])`;
  return cast(
    items.type,
    checked(resized, {
      passes: sql`${size} >= 0`,
      fault: 'BAD_ARGUMENTS',
      message: 'The sandbox lacks arrayResize to %s',
      subject: size,
    }),
  );
}

export const ARRAYS: Library = {
  'array(...Any?)': (...items) =>
    items.length === 0
      ? listOf(NOTHING, [])
      : ((alike) => listOf(alike[0]!.type, alike))(unified(items, castToCommon)),
  'arrayJoin|UNNEST(Array)': (array) => typed(itemOf(array.type), sql`unnest(${array})`, 'row'),
  'arrayElement(Array, Int64?)': (array, place) =>
    place.type.nullable && !isContainer(itemOf(array.type))
      ? typed(
          orNull(itemOf(array.type)),
          sql`CASE WHEN ${place} IS NOT NULL THEN ${element(array, place)} END`,
        )
      : element(array, place),
  'LENGTH|CARDINALITY(Array) UInt64': 'len($1)',
  'empty(Array) Truth': 'len($1) = 0',
  'notEmpty(Array) Truth': 'len($1) > 0',
  'range(Integer, [Integer], [Integer])': range,
  'arrayWithConstant(Integer, Any?)': sameAs('arrayMap(place -> $2, range($1))'),
  ...forEach(
    { String: "''", UInt8: '0', UInt32: '0', UInt64: '0', Int32: '0', Int64: '0', Float64: '0', Date: '0' },
    (type) => ({
      [`emptyArray${type}() Array(${type})`]: '[]',
    }),
  ),
  'has(Array, Any?) Truth': (array, x) => sql`${placeIn(array, x)} IS NOT NULL`,
  'indexOf(Array, Any?) UInt64': (array, x) => sql`coalesce(${placeIn(array, x)}, 0)`,
  'countEqual(Array, Any?)': sameAs('toUInt64(arrayCount(item -> item <=> $2, $1))'),
  'hasAny(Array, Array)': sameAs('arrayExists(item -> has($1, item), $2)'),
  'hasAll(Array, Array)': sameAs('arrayAll(item -> has($1, item), $2)'),
  'arrayConcat|CONCAT(Array, ...Array)': concat,
  'arrayPushBack(Array, Any?)': sameAs('arrayConcat($1, [$2])'),
  'arrayPushFront(Array, Any?)': sameAs('arrayConcat([$2], $1)'),
  'arrayPopBack(Array) $1': '$1[:-2]',
  'arrayPopFront(Array) $1': '$1[2:]',
  'arraySlice(Array, Int64, [Int64]) $1': slice,
  'arrayResize(Array, Int64, [Any?])': resize,
  'arrayReverse|REVERSE(Array) $1': 'list_reverse($1)',
  'arrayFlatten|FLATTEN(Array)': flatten,
  'arrayZip(Array, ...Array)': (...arrays) => zipped(arrays),
  'arrayDistinct(Array)': distinct,
  'arrayCompact(Array) $1': keeping(
    (array, item, place) => sql`${place} = 1 OR ${item} IS DISTINCT FROM ${array}[${place} - 1]`,
  ),
  'arrayUniq(Array) UInt32': 'list_unique($1) + CAST(list_count($1) < len($1) AS INTEGER)',
  'arrayIntersect(Array, Array)': intersect,
  'arrayEnumerate(Array) Array(UInt32)': 'range(1, len($1) + 1)',
  'arrayEnumerateDense(Array)': numberDistinct,
  'arrayEnumerateUniq(Array)': (array) =>
    placed(
      array,
      int(32, false),
      (item, place) =>
        sql`len(list_filter(${array}[:${place}], lambda _other: _other IS NOT DISTINCT FROM ${item}))`,
    ),
  'arraySum(Numbers)': (array) => total(array),
  'arrayCumSum(Numbers)': (array) =>
    placed(array, sumType(itemOf(array.type)), (_, place) => total(array, sql`${array}[:${place}]`)),
  'arrayDifference(Numbers)': difference,
  'arrayDifference(Times)': (array) => difference(mapped([array], asNumber)),
  'arrayAvg(Numbers) Float64': 'coalesce(list_avg($1), 0)',
  'arrayProduct(Numbers) Float64': 'coalesce(list_product(CAST($1 AS DOUBLE[])), 0)',
  'arrayMin(Array)': sameAs('arraySort($1)[1]'),
  'arrayMax(Array)': sameAs('arrayReverseSort($1)[1]'),
};

import { byCount, joining, type Library } from '../library';

export const ARRAYS: Library = {
  macros: [
    'arrayJoin(items) AS unnest(items)',
    'has(items, x) AS list_position(items, x) IS NOT NULL',
    'hasAny(items, others) AS len(list_filter(others, lambda _other: has(items, _other))) > 0',
    'hasAll(items, others) AS len(list_filter(others, lambda _other: NOT has(items, _other))) = 0',
    'indexOf(items, x) AS coalesce(list_position(items, x), 0)',
    'countEqual(items, x) AS len(list_filter(items, lambda _item: _item IS NOT DISTINCT FROM x))',
    'arrayElement(items, place) AS items[place]',
    'arraySort(items) AS list_sort(items)',
    "arrayReverseSort(items) AS list_sort(items, 'DESC', 'NULLS LAST')",
    'arrayReverse(items) AS list_reverse(items)',
    // DuckDB's list_distinct loses the order.
    'arrayDistinct(items) AS list_filter(items, lambda _item, _place: _item IS NOT NULL AND list_position(items, _item) = _place)',
    'arrayUniq(items) AS list_unique(items) + CAST(list_count(items) < len(items) AS INTEGER)',
    'arrayEnumerate(items) AS range(1, len(items) + 1)',
    'arrayFlatten(items) AS flatten(items)',
    'arrayPushBack(items, x) AS list_append(items, x)',
    'arrayPushFront(items, x) AS list_prepend(x, items)',
    `arraySlice(items, start, n := 2147483647) AS list_filter(items, lambda _item, _place: start != 0
      AND _place >= if(start < 0, len(items) + start + 1, start)
      AND _place <= if(n < 0, len(items) + n, if(start < 0, len(items) + start, start - 1) + n))`,
    "arrayStringConcat(items, separator := '') AS if(items IS NULL, NULL, coalesce(array_to_string(items, separator), ''))",
    'arraySum(items) AS coalesce(list_sum(items), 0)',
    'arrayAvg(items) AS coalesce(list_avg(items), 0)',
    'arrayMin(items) AS list_min(items)',
    'arrayMax(items) AS list_max(items)',
    'arrayCumSum(items) AS list_transform(items, lambda _item, _place: list_sum(items[:_place]))',
    'mapKeys(x) AS map_keys(x)',
    'mapValues(x) AS map_values(x)',
    'mapContains(x, key) AS map_contains(x, key)',
    'numbers(n) AS TABLE (SELECT CAST(range AS UBIGINT) AS number FROM range(CAST(n AS BIGINT))), ' +
      '(first, n) AS TABLE (SELECT CAST(range AS UBIGINT) AS number FROM range(CAST(first AS BIGINT), CAST(first + n AS BIGINT)))',
  ],
  forms: {
    tuple: joining('row(', ', ', ')'),
    arrayConcat: joining('list_concat(', ', ', ')'),
    arrayMap: byCount({ 2: 'list_transform($2, $1)' }),
    arrayFilter: byCount({ 2: 'list_filter($2, $1)' }),
    arrayCount: byCount({ 2: 'len(list_filter($2, $1))' }),
    arrayExists: byCount({ 2: '(len(list_filter($2, $1)) > 0)' }),
    arrayAll: byCount({
      2: '(NOT has(list_transform(list_transform($2, $1), lambda _met: CAST(_met AS BOOLEAN) IS TRUE), false))',
    }),
    arrayFirst: byCount({ 2: 'list_filter($2, $1)[1]' }),
    arraySum: byCount({ 2: 'arraySum(list_transform($2, $1))' }),
  },
};

import { inRuns, type Work } from '@/lib/slices';
import { comparatorOf } from './compare';
import type { SortKey } from './row-view';
import { numberOrdering, PAST_WORDS, RUN, splitAtPivot, textOrdering, type Ordering } from './sort-words';
import { valueText } from './text';
import type { Column, ColumnType, ResultTable, Value } from './types';
import { approximate, isNumeric, valueAt } from './values';

/** So few values are sooner compared than split. */
const FEW = 8;
/** The built-in sort is quick from its first call, but cannot pause. This many take it a few milliseconds. */
const AT_ONCE = 2 ** 15;
const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** Two numbers for each place: an item, then its word. Read as one 64-bit number, they order by word, then by item. */
type Pairs = Uint32Array;

/** The items of one word must come in order. Long lists get a radix sort, whose time grows in step with them. */
function* sortPairs(pairs: Pairs): Work<void> {
  const count = pairs.length / 2;
  if (count <= AT_ONCE) return void new BigUint64Array(pairs.buffer, pairs.byteOffset, count).sort();
  let [source, target]: [Pairs, Pairs] = [pairs, new Uint32Array(pairs.length)];
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Uint32Array(DIGIT_MASK + 2);
    yield* inRuns(count, AT_ONCE, (from, to) => {
      for (let at = from; at < to; at++) starts[((source[2 * at + 1]! >>> shift) & DIGIT_MASK) + 1]!++;
    });
    if (starts.includes(count)) continue;
    for (let digit = 0; digit <= DIGIT_MASK; digit++) starts[digit + 1]! += starts[digit]!;
    yield* inRuns(count, AT_ONCE, (from, to) => {
      for (let at = from; at < to; at++) {
        const word = source[2 * at + 1]!;
        const place = starts[(word >>> shift) & DIGIT_MASK]!++;
        target[2 * place] = source[2 * at]!;
        target[2 * place + 1] = word;
      }
    });
    [source, target] = [target, source];
  }
  if (source !== pairs) pairs.set(source);
}

/** Sorts by the first word, then each group that shares one by the next, and so on. */
function* sortItems(all: Pairs, ordering: Ordering, descending: boolean): Work<void> {
  const { compare } = ordering;
  const [flip, sign] = descending ? [~0, -1] : [0, 1];

  function sortFew(pairs: Pairs, from: number, to: number, depth: number): void {
    for (let next = from + 1; next < to; next++) {
      const item = pairs[2 * next]!;
      let at = next;
      for (; at > from && compare(pairs[2 * at - 2]!, item, depth) * sign > 0; at--)
        pairs[2 * at] = pairs[2 * at - 2]!;
      pairs[2 * at] = item;
    }
  }

  const open = all.length > 0 ? [{ pairs: all, depth: 0 }] : [];
  while (open.length > 0) {
    const { pairs, depth } = open.pop()!;
    const size = pairs.length / 2;
    const group = { size, depth, itemAt: (index: number) => pairs[2 * index]! };
    const split = depth === PAST_WORDS ? splitAtPivot(group, compare) : yield* ordering.split(group);
    if (!split) continue;
    yield* inRuns(size, RUN, (from, to) => {
      for (let at = from; at < to; at++) pairs[2 * at + 1] = split.wordOf(pairs[2 * at]!) ^ flip;
    });
    yield* sortPairs(pairs);
    let start = 0;
    yield* inRuns(size, RUN, (from, to) => {
      for (let end = from + 1; end <= to; end++) {
        if (end < size && pairs[2 * end + 1] === pairs[2 * end - 1]) continue;
        const deeper = end - start > 1 ? split.depthAfter(pairs[2 * end - 1]! ^ flip) : undefined;
        if (deeper !== undefined && end - start <= FEW) sortFew(pairs, start, end, Math.max(deeper, 0));
        else if (deeper !== undefined)
          open.push({ pairs: pairs.subarray(2 * start, 2 * end), depth: deeper });
        start = end;
      }
    });
  }
}

function nearestNumber(value: Value, type: ColumnType): number {
  if (typeof value !== 'string' || isNumeric(type)) return approximate(value);
  // A timestamp in a zone of its own is text, and goes by its instant.
  return type.kind === 'timestamp' ? Date.parse(value) : NaN;
}

function* sortByColumn(column: Column, rows: Uint32Array, descending: boolean): Work<Uint32Array> {
  const { type } = column;
  const pairs = new Uint32Array(2 * rows.length);
  const nearest = new Float64Array(rows.length);
  const nullRows = new Uint32Array(rows.length);
  // Each read of a stored text makes a string. A short list keeps them, and a long one saves the memory.
  const texts = rows.length <= AT_ONCE ? Array<string | undefined>(rows.length) : undefined;
  let [count, nulls, isExact, isText] = [0, 0, true, !isNumeric(type)];
  yield* inRuns(rows.length, RUN, (from, to) => {
    for (let item = from; item < to; item++) {
      const value = valueAt(column, rows[item]!);
      if (value === null) {
        nullRows[nulls++] = rows[item]!;
        continue;
      }
      pairs[2 * count++] = item;
      if (texts && typeof value === 'string') texts[item] = value;
      // Adding zero turns -0 into 0.
      nearest[item] = (typeof value === 'number' ? value : nearestNumber(value, type)) + 0;
      isExact &&= typeof value === 'number' || typeof value === 'boolean';
      isText &&= typeof value !== 'number' && Number.isNaN(nearest[item]);
    }
  });
  const valueOf = (item: number): Value => texts?.[item] ?? valueAt(column, rows[item]!);
  const compareValues = comparatorOf(type);
  const ordering = isText
    ? textOrdering((item) => valueText(valueOf(item), type))
    : numberOrdering(
        nearest,
        isExact ? undefined : (left, right) => compareValues(valueOf(left), valueOf(right)),
      );
  yield* sortItems(pairs.subarray(0, 2 * count), ordering, descending);
  const sorted = nullRows.copyWithin(count, 0, nulls);
  yield* inRuns(count, AT_ONCE, (from, to) => {
    for (let at = from; at < to; at++) sorted[at] = rows[pairs[2 * at]!]!;
  });
  return sorted;
}

/** Stable. NaN counts as the largest number, and NULL comes last in both directions. */
export function* sortRows(table: ResultTable, rows: Uint32Array, keys: SortKey[]): Work<Uint32Array> {
  let sorted = rows;
  for (const { column, descending } of keys.toReversed())
    sorted = yield* sortByColumn(table.columns[column]!, sorted, descending);
  return sorted;
}

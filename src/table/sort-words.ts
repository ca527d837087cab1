import { inRuns, type Work } from '@/lib/slices';

/* A sort reads each value as a series of 32-bit words, and only as far as it differs from the others. */

/** How many values are read between two pauses. */
export const RUN = 4096;
/** The depth of values that no word tells apart, so that they must be compared. */
export const PAST_WORDS = -1;

/** Items are indexes into the list of rows to sort. The two values are known to agree up to `depth`. */
export type CompareItems = (left: number, right: number, depth: number) => number;

/** Splits a group of items whose values agree so far. */
export interface Split {
  wordOf(item: number): number;
  /** How far the values that share this word agree. Nothing if they are equal. */
  depthAfter(word: number): number | undefined;
}

export interface Group {
  size: number;
  depth: number;
  itemAt(index: number): number;
}

export interface Ordering {
  compare: CompareItems;
  /** Gives nothing for a group of equal values. */
  split(group: Group): Work<Split | undefined>;
}

/** A step of a quicksort. */
export function splitAtPivot({ size, itemAt }: Group, compare: CompareItems): Split {
  const pivot = itemAt(Math.floor(Math.random() * size));
  return {
    wordOf: (item) => Math.sign(compare(item, pivot, 0)) + 1,
    depthAfter: (word) => (word === 1 ? undefined : PAST_WORDS),
  };
}

const SIGN_BIT = 1 << 31;

/** By the two halves of each value's nearest double, with NaN last. `compareExactly` settles what those leave open. */
export function numberOrdering(nearest: Float64Array, compareExactly: CompareItems | undefined): Ordering {
  const halves = new Int32Array(nearest.buffer);
  const splits = [0, 1].map((depth): Split => ({
    wordOf(item) {
      const half = halves[2 * item + 1 - depth]!;
      if (nearest[item]! >= 0) return depth === 0 ? half ^ SIGN_BIT : half;
      return nearest[item]! < 0 ? ~half : ~0;
    },
    depthAfter: () => (depth === 0 ? 1 : compareExactly && PAST_WORDS),
  }));
  return {
    compare: (left, right) =>
      nearest[left]! - nearest[right]! ||
      Number(Number.isNaN(nearest[left])) - Number(Number.isNaN(nearest[right])) ||
      (compareExactly?.(left, right, 0) ?? 0),
    *split({ depth }) {
      yield;
      return splits[depth];
    },
  };
}

function agreeUntil(left: string, right: string, from: number, limit: number): number {
  const end = Math.min(left.length, right.length, limit);
  let at = from;
  while (at < end && left.charCodeAt(at) === right.charCodeAt(at)) at++;
  return at;
}

/** Where the texts of a group first differ, or Infinity if they are equal. */
function* firstDifference({ size, depth, itemAt }: Group, textOf: (item: number) => string): Work<number> {
  const first = textOf(itemAt(0));
  let [found, shared] = [Infinity, first];
  yield* inRuns(size, RUN, (from, to) => {
    for (let index = from; index < to && found > depth; index++) {
      const text = textOf(itemAt(index));
      if (found < Infinity ? text.startsWith(shared, depth) : text === first) continue;
      found = agreeUntil(first, text, depth, found);
      shared = first.slice(depth, found);
    }
  });
  return found;
}

/** Four characters of a byte each. A wider one ends the word, and takes most of it if it comes first. */
function textWord(text: string, start: number): number {
  let word = 0;
  for (let at = start, shift = 24; shift >= 0 && at < text.length; at++, shift -= 8) {
    const code = text.charCodeAt(at);
    if (code < 0xff) word |= code << shift;
    else if (at > start) return word | (0xff << shift);
    else return (0xff << 24) | (code << 8);
  }
  return word;
}

/** How many characters the texts with this word agree in. */
function charactersIn(word: number): number {
  if (word >>> 24 === 0xff) return 1;
  let count = 1;
  while (count < 4 && ((word >>> (24 - 8 * count)) & 0xff) !== 0xff) count++;
  return count;
}

/** By character code. */
export function textOrdering(textOf: (item: number) => string): Ordering {
  return {
    // Quicker than `<`, which is slow on slices of a longer text and would start from the beginning.
    compare(leftItem, rightItem, depth) {
      const [left, right] = [textOf(leftItem), textOf(rightItem)];
      const at = agreeUntil(left, right, depth, Infinity);
      return left.charCodeAt(at) - right.charCodeAt(at) || left.length - right.length;
    },
    *split(group) {
      const start = yield* firstDifference(group, textOf);
      if (start === Infinity) return undefined;
      return {
        wordOf: (item) => textWord(textOf(item), start),
        // The end of a text looks like the character zero.
        depthAfter: (word) => (word === 0 ? PAST_WORDS : start + charactersIn(word)),
      };
    },
  };
}

import { isRecord } from '@/lib/json';
import { unwrap } from '@/lib/yson/node';
import { MAX_DEPTH } from '@/lib/yson/value';
import { ImportError, numberOf, textOf, type Row } from './cells';

/** What YTsaurus keeps of a series of samples. */
export interface Summary {
  sum: number;
  count?: number;
  min?: number;
  max?: number;
}

/** Leaves by their path. A path exists only if it got a sample. */
export type Statistics = Map<string, Summary>;

/** A counter's path. Thousands of rows have the same ones, so each is built once and shared. */
export class Path {
  readonly text: string;
  private readonly children = new Map<string, Path>();

  constructor(text: string) {
    this.text = text;
  }

  child(name: string): Path {
    let child = this.children.get(name);
    // A slash inside a name must not start a level.
    if (!child) this.children.set(name, (child = new Path(`${this.text}/${name.replaceAll('/', '∕')}`)));
    return child;
  }
}

function summaryOf(node: Row): Summary | undefined {
  const count = numberOf(node.count);
  const max = numberOf(node.max);
  // YQL may leave out any of the figures.
  const sum = numberOf(node.sum) ?? max ?? numberOf(node.avg) ?? count;
  return sum === undefined ? undefined : { sum, count, min: numberOf(node.min), max };
}

/** Flattens a tree of statistics. Leaves that are not figures go to `onText`. */
export function flattenStatistics(
  tree: Row,
  root: Path,
  onText?: (path: string, text: string) => void,
): Statistics {
  const leaves: Statistics = new Map();
  const visit = (parent: Row, prefix: Path, depth: number): void => {
    if (depth > MAX_DEPTH) throw new ImportError(`The statistics nest deeper than ${MAX_DEPTH} levels.`);
    for (const key of Object.keys(parent)) {
      const path = prefix.child(key);
      const node = unwrap(parent[key]);
      const summary = isRecord(node) ? summaryOf(node) : typeof node === 'number' ? { sum: node } : undefined;
      if (summary) leaves.set(path.text, summary);
      else if (isRecord(node)) visit(node, path, depth + 1);
      else onText?.(path.text, textOf(node) ?? '');
    }
  };
  visit(tree, root, 0);
  return leaves;
}

function combine(
  left: number | undefined,
  right: number | undefined,
  both: (left: number, right: number) => number,
): number | undefined {
  return left === undefined || right === undefined ? (left ?? right) : both(left, right);
}

const add = (left: number, right: number): number => left + right;

export function mergeStatistics(all: Statistics[]): Statistics {
  const merged: Statistics = new Map();
  for (const statistics of all)
    statistics.forEach((summary, path) => {
      const total = merged.get(path);
      if (!total) return void merged.set(path, { ...summary });
      total.sum += summary.sum;
      total.count = combine(total.count, summary.count, add);
      total.min = combine(total.min, summary.min, Math.min);
      total.max = combine(total.max, summary.max, Math.max);
    });
  return merged;
}

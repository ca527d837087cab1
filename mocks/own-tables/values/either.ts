import { group } from 'd3-array';

/** One step of a shape's pattern: an escape, a group, a class or a character. */
const STEP = /\\.|\(.*?\)|\[.*?\]|./gs;

function branchesFrom(patterns: string[][], depth: number): string {
  if (patterns.length === 1) return patterns[0]!.slice(depth).join('');
  const branches = Array.from(
    group(patterns, (steps) => steps[depth]),
    ([step, same]) => (step === undefined ? '' : step + branchesFrom(same, depth + 1)),
  );
  return branches.length === 1 ? branches[0]! : `(?:${branches.toSorted().toReversed().join('|')})`;
}

/** A pattern for what any of these shapes matches. Doubles come in hundreds of shapes, so common starts are written once. */
export function eitherOf(shapes: string[]): string {
  return branchesFrom(
    shapes.map((shape) => shape.match(STEP) ?? []),
    0,
  );
}

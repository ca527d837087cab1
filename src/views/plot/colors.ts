import { range, sort } from 'd3-array';
import { labelOf } from './labels';
import { MAX_SERIES, type Measure, type Plot } from './plot';

type Named = Pick<Measure, 'name' | 'isRest'>;

const SLOTS = range(1, MAX_SERIES + 1);

/** For each family of names, such as a column's values, the colour that each last had in this page. */
const families = new Map<string, Map<string, number>>();
const painted = new WeakMap<Plot, string[]>();

/** A name keeps its colour. New ones take theirs in the order of `turns`, and leave those of absent names for last. */
function paint(family: string, all: Named[], turns: Named[]): string[] {
  const known = families.get(family) ?? new Map<string, number>();
  families.set(family, known);
  const slots = new Map<Named, number>();
  const isFree = (slot: number): boolean => ![...slots.values()].includes(slot);
  const named = turns.filter(({ isRest }) => !isRest);
  for (const each of named) {
    const slot = known.get(each.name);
    if (slot && isFree(slot)) slots.set(each, slot);
  }
  // Names that are all new have only the column's name in common with the earlier ones.
  const spokenFor = new Set(slots.size > 0 ? known.values() : []);
  for (const each of named.filter((one) => !slots.has(one))) {
    const free = SLOTS.filter(isFree);
    const slot = free.find((one) => !spokenFor.has(one)) ?? free[0] ?? MAX_SERIES;
    slots.set(each, slot);
    known.set(each.name, slot);
  }
  return all.map((each) => `var(--series-${slots.get(each) ?? 'neutral'})`);
}

function colorsOf(plot: Plot): string[] {
  const { type, x, series, split, points } = plot;
  if (type !== 'pie' && !split) return paint(`values by ${x.name}`, series, series);
  const all: Named[] =
    type === 'pie' ? points.map((point) => ({ ...point, name: labelOf(point, plot) })) : series;
  // By name, since the order of the rows changes from run to run.
  return paint(
    type === 'pie' ? x.name : split!.by,
    all,
    sort(all, ({ name }) => name),
  );
}

/** The colour of a series, or of a pie's slice. */
export function colorOf(plot: Plot, index: number): string {
  if (!painted.has(plot)) painted.set(plot, colorsOf(plot));
  return painted.get(plot)![index]!;
}

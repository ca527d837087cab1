import * as v from 'valibot';
import { getPreference, setPreference } from '@/data/preferences';
import type { Arrangement } from '@/views/grid/columns';

const MAX_KEPT = 50;
/** The preferences are read before the first paint. */
const MAX_CHARACTERS = 100_000;

const Ids = v.array(v.string());
const ArrangementSchema = v.object({
  columnOrder: Ids,
  columnPinning: v.object({ start: Ids, end: Ids }),
  columnSizing: v.record(v.string(), v.number()),
  columnVisibility: v.record(v.string(), v.boolean()),
});

export function keptArrangement(key: string): Arrangement | undefined {
  const kept = getPreference('columnLayouts').find(([other]) => other === key)?.[1];
  return v.is(ArrangementSchema, kept) ? kept : undefined;
}

/** The oldest ones make room. */
export function keepArrangement(key: string, arrangement: Arrangement): void {
  const others = getPreference('columnLayouts').filter(([other]) => other !== key);
  let characters = 0;
  const fitting = others.filter((entry) => (characters += JSON.stringify(entry).length) <= MAX_CHARACTERS);
  setPreference('columnLayouts', [[key, arrangement], ...fitting.slice(0, MAX_KEPT - 1)]);
}

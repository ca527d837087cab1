import { briefText } from '@/table/text';
import { labelTick } from './axis';
import type { Look, Measure, Plot, Point } from './plot';
import { numberText } from './wording';

const AGGREGATE_WORDS: Partial<Record<NonNullable<Measure['aggregate']>, string>> = {
  average: 'average ',
  min: 'least ',
  max: 'greatest ',
};

/** About the width of a letter on an axis. */
export const LETTER = 7.2;

/** Its name, and what was made of it if that is no sum. */
export function measureName({ name, aggregate = 'sum' }: Pick<Measure, 'name' | 'aggregate'>): string {
  return (AGGREGATE_WORDS[aggregate] ?? '') + name;
}

export function labelOf({ label, to }: Point, { x }: Plot, { format }: Look = {}): string {
  if (to === undefined) return briefText(label, x.type);
  const from = numberText(label, format);
  if (x.type.kind !== 'integer') return `${from} to under ${numberText(to, format)}`;
  return to - 1 === label ? from : `${from} to ${numberText(to - 1, format)}`;
}

/** For an axis of labels. Times lose the zeros that all of them end in. */
export function tickLabels(plot: Plot): string[] {
  const labels = plot.points.map((point) => labelOf(point, plot));
  if (plot.x.type.kind !== 'timestamp') return labels.map(labelTick);
  const tails = [/T00:00:00(\.0+)?Z?$/, /:00(\.0+)?Z?$/, /\.0+Z?$/];
  const tail = tails.find((zeros) => labels.every((label) => label === 'NULL' || zeros.test(label)));
  return labels.map((label) => labelTick(label.replace(tail ?? '', '').replace('T', ' ')));
}

export function valueOf(point: Point, { type, series }: Plot, index: number, look: Look): string {
  const format = type === 'histogram' ? undefined : series[index]!.isRight ? look.rightFormat : look.format;
  return numberText(point.exact[index] ?? null, format);
}

import * as v from 'valibot';
import type { Json, JsonMap } from '@/lib/json';
import { mapOf } from '@/lib/yson/node';
import type { ChartSpec, RunChange } from '../runs';
import { bare, decodeWire, encodeWire } from './wire-json';

/** All of the console's own bookkeeping lives under this annotation. */
const OWN_KEY = 'querylight';
const OWN_VERSION = 1;
export const STARS_KEY = 'starred_by';
/** `chartConfig` has no place for the column that splits a chart into series. */
const SPLITS_KEY = 'chart_splits';

/** Written by a console or by the server, so not carried into a new run. */
const MANAGED_KEYS = new Set([OWN_KEY, 'title', 'chartConfig', 'assigned_engine', 'is_tutorial']);

const SavedChart = v.object({
  type: v.picklist(['line', 'area', 'bar-x', 'bar-y', 'scatter', 'pie']),
  xField: v.string(),
  yField: v.array(v.string()),
});

export function titleOf(annotations: JsonMap): string | undefined {
  const title = bare(annotations.title);
  return typeof title === 'string' && title.trim() !== '' ? title : undefined;
}

export function starsOf(annotations: JsonMap): string[] {
  const stars = mapOf(annotations[OWN_KEY])[STARS_KEY];
  return Array.isArray(stars) ? stars.filter((user) => typeof user === 'string') : [];
}

export function nonceOf(annotations: JsonMap): Json | undefined {
  return mapOf(annotations[OWN_KEY]).nonce;
}

export function userAnnotations(annotations: JsonMap): JsonMap {
  return Object.fromEntries(Object.entries(annotations).filter(([key]) => !MANAGED_KEYS.has(key)));
}

export function chartsOf(annotations: JsonMap): Record<number, ChartSpec> {
  const splits = mapOf(mapOf(annotations[OWN_KEY])[SPLITS_KEY]);
  const splitOf = (index: string): Pick<ChartSpec, 'split'> =>
    typeof splits[index] === 'string' ? { split: splits[index] } : {};
  return Object.fromEntries(
    Object.entries(mapOf(annotations.chartConfig)).flatMap(([index, chart]) =>
      v.is(SavedChart, chart)
        ? [[index, { type: chart.type, x: chart.xField, y: chart.yField, ...splitOf(index) }]]
        : [],
    ),
  );
}

export function annotationsForStart(
  own: JsonMap | undefined,
  title: string | undefined,
  nonce: string,
): JsonMap {
  return { ...own, ...(title && { title }), [OWN_KEY]: { version: OWN_VERSION, nonce } };
}

/** The official UI discards every chart if one lacks any of these four keys. Its titles and legend are kept. */
function savedChart({ type, x, y, categories }: ChartSpec, previous: Json | undefined): Json {
  const config = mapOf(mapOf(decodeWire(previous ?? null)).config);
  const xAxis = {
    title: mapOf(config.xAxis).title ?? { text: '' },
    ...(categories ? { type: 'category', categories } : { type: 'linear' }),
  };
  const defaults = {
    title: { text: '' },
    legend: { enabled: y.length > 1 },
    yAxis: [{ title: { text: '' } }],
  };
  return encodeWire({ type, xField: x, yField: y, config: { ...defaults, ...config, xAxis } });
}

/** Takes and gives wire form: what the change does not name is passed through untouched. */
export function applyChange(wire: JsonMap, { title, star, chart }: RunChange): JsonMap {
  const changed = { ...wire };
  if (title === '') delete changed.title;
  else if (title !== undefined) changed.title = encodeWire(title);
  if (star) {
    const own: JsonMap = { version: OWN_VERSION, ...mapOf(wire[OWN_KEY]) };
    const others = starsOf(mapOf(decodeWire(wire))).filter((user) => user !== star.user);
    const stars = star.starred ? [...others, star.user] : others;
    // The starred filter searches for the key, so it goes when the last star does.
    if (stars.length > 0) own[STARS_KEY] = encodeWire(stars);
    else delete own[STARS_KEY];
    changed[OWN_KEY] = own;
  }
  if (chart) {
    const charts = mapOf(wire.chartConfig);
    changed.chartConfig = {
      ...charts,
      [chart.resultIndex]: savedChart(chart.spec, charts[chart.resultIndex]),
    };
    const own = mapOf(changed[OWN_KEY]);
    if (chart.spec.split !== undefined || own[SPLITS_KEY]) {
      const splits = { ...mapOf(own[SPLITS_KEY]), [chart.resultIndex]: encodeWire(chart.spec.split ?? null) };
      changed[OWN_KEY] = { version: OWN_VERSION, ...own, [SPLITS_KEY]: splits };
    }
  }
  return changed;
}

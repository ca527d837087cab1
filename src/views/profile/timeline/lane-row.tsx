import { ChevronsUpDown } from 'lucide-react';
import { formatCount, formatDuration } from '@/lib/units';
import { Badge, type Tone } from '@/ui/feedback';
import type { ChartRow } from '../charts/row-chart';
import type { Series } from '../charts/series';
import type { TipContent } from '../charts/tip';
import { fact, hostFacts } from '../facts';
import type { SeriesOf } from '../phase-series';
import type { Lane } from './lanes';
import styles from './timeline.module.css';

function laneTip(lane: Lane, seriesOf: SeriesOf): TipContent {
  const sums = new Map<Series, number>();
  for (const span of lane.spans) sums.set(seriesOf(span), (sums.get(seriesOf(span)) ?? 0) + span.durationMs);
  const facts = [...fact('Rows read', lane.rowsRead, formatCount), ...hostFacts(lane.host)];
  return {
    title: lane.label,
    note: lane.folded ? 'Summed work, not elapsed time. Select to unfold.' : undefined,
    lines: [
      ...[...sums].map(([series, ms]) => ({ name: series.label, value: formatDuration(ms), series })),
      ...facts,
    ],
  };
}

function toneOf({ flag, blamed, kind }: Lane): Tone {
  if (flag === 'failed first' || (flag === 'failed' && kind === 'operator')) return 'danger';
  return blamed ? 'warning' : 'neutral';
}

function timeOf({ ms, longestMs }: Lane): string {
  if (ms !== undefined) return formatDuration(ms);
  return longestMs === undefined ? '' : `up to ${formatDuration(longestMs)}`;
}

export function laneRow(lane: Lane, seriesOf: SeriesOf, onSelect?: () => void): ChartRow {
  // Naming the same phase on every instance's bar would only be noise.
  const named = !lane.folded && (lane.kind !== 'secondary' || lane.flag === 'slowest' || lane.blamed);

  return {
    key: lane.key,
    label: lane.label,
    note: lane.note,
    indented: lane.nested,
    mark: lane.flag ? (
      <Badge tone={toneOf(lane)} className={styles.flag}>
        {lane.flag}
      </Badge>
    ) : (
      lane.folded && <ChevronsUpDown aria-hidden className="muted" />
    ),
    value: timeOf(lane),
    segments: lane.spans.map((span) => ({
      from: span.startMs,
      to: span.startMs + span.durationMs,
      series: seriesOf(span),
      labels:
        named && span.name !== lane.label
          ? [`${span.name} ${formatDuration(span.durationMs)}`, span.name]
          : undefined,
    })),
    tip: () => laneTip(lane, seriesOf),
    onSelect,
  };
}

import { memo, useId, type ReactElement } from 'react';
import { Bar, BarChart, CartesianGrid, XAxis, YAxis, useXAxisScale, type BarShapeProps } from 'recharts';
import styles from './row-chart.module.css';
import type { Series } from './series';
import type { Axis, Range } from './time-window';

export const ROW_HEIGHT = 24;
const AXIS_HEIGHT = 20;
const BAR_HEIGHT = 16;
const LETTER_WIDTH = 6.2;
const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };

/** With `horizontal={false}`, Recharts still measures the text of every row's key. */
const noLines = (): number[] => [];

export interface Segment {
  from: number;
  to: number;
  series: Series;
  /** Written on the bar: the first of these that fits. */
  labels?: string[];
}

interface StripProps {
  segments: Segment[];
  top: number;
  range: Range;
  hatchId: string;
}

/** One path per series, so that a row of thousands of segments costs no more elements than a row of three. */
function Strip({ segments, top, range: [start, end], hatchId }: StripProps): ReactElement {
  const scale = useXAxisScale();
  const outlines = new Map<Series, string>();
  const texts: ReactElement[] = [];
  for (const { from, to, series, labels } of segments) {
    if (to <= from || to <= start || from >= end) continue;
    const left = scale?.(Math.max(from, start)) ?? 0;
    const width = Math.max((scale?.(Math.min(to, end)) ?? 0) - left - 1, 1);
    outlines.set(series, `${outlines.get(series) ?? ''}M${left} ${top}h${width}v${BAR_HEIGHT}h${-width}z`);
    const label = labels?.find((text) => text.length * LETTER_WIDTH + 10 <= width);
    if (label) {
      texts.push(
        <text key={texts.length} x={left + 5} y={top + 12} className={series.hatched ? styles.haloed : ''}>
          {label}
        </text>,
      );
    }
  }
  return (
    <g className={styles.strip}>
      {[...outlines]
        .toSorted(([a], [b]) => Number(!a.hatched) - Number(!b.hatched))
        .map(([series, outline], index) => (
          <path key={index} d={outline} fill={series.hatched ? `url(#${hatchId})` : series.color} />
        ))}
      {texts}
    </g>
  );
}

interface RowBarsProps {
  rows: { key: string; segments: Segment[] }[];
  range: Range;
  axis?: Axis;
}

/** The drawn layer of a RowChart. Labels, focus and pointer belong to the rows beneath it. */
export const RowBars = memo(function RowBars({ rows, range, axis }: RowBarsProps): ReactElement {
  const hatchId = useId();
  const strip = ({ index }: BarShapeProps): ReactElement => (
    <Strip
      segments={rows[index]?.segments ?? []}
      top={index * ROW_HEIGHT + (ROW_HEIGHT - BAR_HEIGHT) / 2}
      range={range}
      hatchId={hatchId}
    />
  );
  return (
    <BarChart
      responsive
      width="100%"
      height={rows.length * ROW_HEIGHT + (axis ? AXIS_HEIGHT : 0)}
      layout="vertical"
      // Recharts freezes all that it is given, down to each segment.
      data={rows.map(({ key }) => ({ key }))}
      margin={NO_MARGIN}
      accessibilityLayer={false}
    >
      <defs>
        <pattern
          id={hatchId}
          width={5}
          height={5}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={1.25} height={5} fill="var(--series-neutral)" />
        </pattern>
      </defs>
      {axis && (
        <CartesianGrid
          horizontalCoordinatesGenerator={noLines}
          stroke="var(--border)"
          verticalValues={axis.ticks}
        />
      )}
      <XAxis
        type="number"
        hide={!axis}
        domain={[...range]}
        allowDataOverflow
        height={AXIS_HEIGHT}
        ticks={axis?.ticks}
        tickFormatter={axis?.format}
        interval="preserveStartEnd"
        minTickGap={12}
        axisLine={false}
        tickLine={false}
        tickSize={3}
      />
      <YAxis type="category" dataKey="key" hide />
      <Bar dataKey={() => range} shape={strip} isAnimationActive={false} />
    </BarChart>
  );
});

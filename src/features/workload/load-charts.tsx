import { ticks } from 'd3-array';
import type { ReactElement, ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { Load, WorkloadReport } from '@/backends/workload';
import { formatClock } from '@/lib/time';
import { formatBytes, formatCompact, formatCount, formatDuration } from '@/lib/units';
import { ChartFrame } from '@/views/profile/charts/chart-frame';
import { DataTable, type Column } from '@/views/profile/charts/data-table';
import { Legend } from '@/views/profile/charts/legend';
import { paletteFill, type Series } from '@/views/profile/charts/series';
import { timeAxis, type Axis } from '@/views/profile/charts/time-window';
import { Tip } from '@/views/profile/charts/tip';
import { bucketStarts, formatLocal, type TimeRange } from './range';
import styles from './workload.module.css';

interface Bucket extends Load {
  startsAt: number;
}

interface Measure extends Series {
  value(bucket: Bucket): number | undefined;
}

const COUNTS: Measure[] = [
  { label: 'Succeeded', color: paletteFill(0), value: ({ queries, failures }) => queries - failures },
  { label: 'Failed', color: 'var(--danger)', value: ({ failures }) => failures },
];

const DURATIONS: Measure[] = [
  { label: 'p95', color: 'var(--series-3)', value: ({ p95Ms }) => p95Ms },
  { label: 'p50', color: 'var(--series-2)', value: ({ p50Ms }) => p50Ms },
];

const DATA_READ: Measure = {
  label: 'Bytes read',
  color: paletteFill(0),
  value: ({ bytesRead, queries }) => bytesRead && bytesRead / queries,
};

const DAY_MS = 86_400_000;
const MOST_TICKS = 8;
/** In buckets. These keep to round times for each width of bucket. */
const TICK_STEPS = [1, 2, 6, 12];

/** Round times near the left edge of their bucket: midnights in a range of days. */
function clockAxis(range: TimeRange): Axis {
  const starts = bucketStarts(range);
  const isDays = range.to - range.from > 2 * DAY_MS;
  const format = (ms: number): string => {
    const date = new Date(ms);
    if (isDays) return date.toLocaleDateString('en-US', { month: 'short', day: 'numeric' });
    return range.bucketMs < 60_000 ? date.toLocaleTimeString('en-GB') : formatClock(ms);
  };
  const firsts = starts.filter((start) => format(start) !== format(start - range.bucketMs));
  const least = Math.ceil(firsts.length / MOST_TICKS);
  const every = TICK_STEPS.find((step) => step >= least) ?? least;
  return { ticks: firsts.filter((_, index) => index % every === 0), format };
}

/** Round in the unit that it is written in. */
function bytesAxis(most: number): Axis {
  const unit = 1024 ** Math.floor(Math.log2(most) / 10);
  return { ticks: ticks(0, most / unit, 4).map((tick) => tick * unit), format: formatBytes };
}

interface LoadChartProps {
  title: string;
  summary: string;
  range: TimeRange;
  buckets: Bucket[];
  measures: Measure[];
  format(value: number): string;
  valueAxis: Axis;
  /** The bucket in which a slowdown began. */
  marked?: number;
  onZoom(startsAt: number): void;
  children: ReactNode;
}

function LoadChart(props: LoadChartProps): ReactElement {
  const { title, summary, range, buckets, measures, format, valueAxis, marked, onZoom, children } = props;
  const axis = clockAxis(range);
  const columns: Column<Bucket>[] = [
    { title: 'From', value: ({ startsAt }) => formatLocal(startsAt, range.bucketMs) },
    ...measures.map(({ label, value }) => ({ title: label, value, format })),
  ];
  const tip = ({ label }: { label?: string | number }): ReactNode => {
    const bucket = buckets.find(({ startsAt }) => startsAt === label);
    if (!bucket) return null;
    const lines = measures.flatMap((series) => {
      const value = series.value(bucket);
      return value === undefined ? [] : [{ name: series.label, value: format(value), series }];
    });
    return (
      <div role="status">
        <Tip
          title={formatLocal(bucket.startsAt, range.bucketMs)}
          note={bucket.queries > 0 ? 'Click to zoom in' : 'No queries'}
          lines={lines}
        />
      </div>
    );
  };
  return (
    <ChartFrame
      title={title}
      summary={summary}
      controls={
        <div className={styles.legend}>
          <Legend series={measures} />
        </div>
      }
      table={() => (
        <DataTable
          label={title}
          rows={buckets.filter(({ queries }) => queries > 0)}
          columns={columns}
          onSelect={({ startsAt }) => onZoom(startsAt)}
        />
      )}
    >
      <ComposedChart
        // A tooltip must not outlive the bucket that it was about.
        key={`${range.from}/${range.to}`}
        responsive
        width="100%"
        height={172}
        data={buckets}
        aria-label={title}
        barCategoryGap="12%"
        margin={{ top: 8, right: 12, bottom: 0, left: 0 }}
        onClick={({ activeLabel }) => {
          if (buckets.some(({ startsAt, queries }) => startsAt === activeLabel && queries > 0))
            onZoom(Number(activeLabel));
        }}
      >
        <CartesianGrid syncWithTicks vertical={false} stroke="var(--border)" />
        <XAxis
          dataKey="startsAt"
          height={22}
          ticks={axis.ticks}
          tickFormatter={axis.format}
          tickSize={4}
          stroke="var(--border-strong)"
        />
        <YAxis
          width="auto"
          allowDecimals={false}
          ticks={valueAxis.ticks}
          tickFormatter={valueAxis.format}
          axisLine={false}
          tickLine={false}
        />
        <Tooltip content={tip} cursor={{ stroke: 'var(--border-strong)' }} isAnimationActive={false} />
        {children}
        {marked !== undefined && <ReferenceLine x={marked} stroke="var(--warning)" strokeDasharray="4 3" />}
      </ComposedChart>
    </ChartFrame>
  );
}

interface LoadChartsProps {
  report: WorkloadReport;
  range: TimeRange;
  /** One shape's page shows the data that a run reads, in place of the number of runs. */
  isOneShape: boolean;
  /** When a slowdown began. */
  markedAt?: number;
  onZoom(from: number, to: number): void;
}

export function LoadCharts({
  report,
  range,
  isOneShape,
  markedAt = -1,
  onZoom,
}: LoadChartsProps): ReactElement {
  const known = new Map(report.buckets.map((bucket) => [bucket.startsAt, bucket]));
  const shared = {
    range,
    buckets: bucketStarts(range).map(
      (startsAt) => known.get(startsAt) ?? { startsAt, queries: 0, failures: 0, totalMs: 0 },
    ),
    marked: bucketStarts(range).findLast((startsAt) => startsAt <= markedAt),
    onZoom: (startsAt: number) => onZoom(startsAt, Math.min(startsAt + range.bucketMs, range.to)),
  };
  const longestMs = Math.max(1, ...report.buckets.map(({ p95Ms = 0 }) => p95Ms));
  const mostQueries = Math.max(1, ...report.buckets.map(({ queries }) => queries));
  const mostBytes = Math.max(1, ...report.buckets.map((bucket) => DATA_READ.value(bucket) ?? 0));
  const width = formatDuration(range.bucketMs).replace(/ 0 \w+$/, '');
  return (
    <div className={styles.pair}>
      {isOneShape && report.total.bytesRead !== undefined ? (
        <LoadChart
          title="Data read"
          summary="by a run, on average"
          measures={[DATA_READ]}
          format={formatBytes}
          valueAxis={bytesAxis(mostBytes)}
          {...shared}
        >
          <Bar dataKey={DATA_READ.value} fill={DATA_READ.color} isAnimationActive={false} />
        </LoadChart>
      ) : (
        <LoadChart
          title="Queries over time"
          summary={`per ${width}`}
          measures={COUNTS}
          format={formatCount}
          valueAxis={{ ticks: ticks(0, mostQueries, 4).filter(Number.isInteger), format: formatCompact }}
          {...shared}
        >
          {COUNTS.map(({ label, color, value }) => (
            <Bar key={label} dataKey={value} stackId="queries" fill={color} isAnimationActive={false} />
          ))}
        </LoadChart>
      )}
      <LoadChart
        title="Duration"
        summary="of those that succeeded"
        measures={DURATIONS}
        format={formatDuration}
        valueAxis={timeAxis([0, longestMs], 4)}
        {...shared}
      >
        {DURATIONS.map(({ label, color, value }) => (
          <Line
            key={label}
            dataKey={value}
            connectNulls={isOneShape}
            stroke={color}
            strokeWidth={1.5}
            dot={{ r: 1.5, fill: color }}
            isAnimationActive={false}
          />
        ))}
      </LoadChart>
    </div>
  );
}

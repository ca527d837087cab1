import type { ReactElement, ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Rectangle, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { capitalised } from '@/lib/text';
import { formatBytes, formatCount, formatDuration } from '@/lib/units';
import { addressOf } from '@/profile/derive/servers';
import type { Instance, Spread } from '@/profile/model';
import { Swatch } from '@/ui/swatch';
import { ChartFrame } from './charts/chart-frame';
import { DataTable, type Column } from './charts/data-table';
import { NEUTRAL_FILL } from './charts/series';
import type { Axis } from './charts/time-window';
import { Tip } from './charts/tip';
import styles from './profile-view.module.css';

const MOST_COLUMNS = 48;
const SLOWEST_FILL = 'var(--series-1)';

const INSTANCE_COLUMNS: Column<Instance>[] = [
  { title: 'Busy', value: ({ busyMs }) => busyMs, format: formatDuration },
  { title: 'Rows read', value: ({ rowsRead }) => rowsRead, format: formatCount },
  { title: 'Bytes read', value: ({ bytesRead }) => bytesRead, format: formatBytes },
  { title: 'Memory', value: ({ memoryBytes }) => memoryBytes, format: formatBytes },
  { title: 'Secondaries', value: ({ secondaries }) => secondaries.length, format: formatCount },
  { title: 'Host', value: ({ host }) => addressOf(host) },
];

function shortLabel(instance: Instance | undefined): string {
  const { cookie, shard } = instance?.host ?? {};
  return String(cookie ?? (shard === undefined ? instance?.label : `Shard ${shard}`));
}

interface SpreadChartProps {
  title: string;
  /** What the source calls an instance. */
  noun: string;
  instances: Instance[];
  measure: 'busyMs' | 'rowsRead';
  spread: Spread;
  axis: Axis;
  format(value: number): string;
  slowestKey?: string;
}

/** A column for each instance. Where they are too many, neighbours share one that shows the largest. */
export function SpreadChart(props: SpreadChartProps): ReactElement {
  const { title, noun, instances, measure, spread, axis, format, slowestKey } = props;
  const perColumn = Math.ceil(instances.length / MOST_COLUMNS);
  const columns = Array.from({ length: Math.ceil(instances.length / perColumn) }, (_, index) => {
    const group = instances.slice(index * perColumn, (index + 1) * perColumn);
    const top = group.reduce((a, b) => ((b[measure] ?? -1) > (a[measure] ?? -1) ? b : a));
    return { index, top, value: top[measure], slowest: group.some(({ key }) => key === slowestKey) };
  });

  const nameColumn: Column<Instance> = { title: capitalised(noun), value: ({ label }) => label };

  const tip = ({ label }: { label?: string | number }): ReactNode => {
    const column = columns[Number(label)];
    if (!column) return null;
    return (
      <div role="status">
        <Tip
          title={column.top.label + (column.top.key === slowestKey ? ' (slowest)' : '')}
          note={perColumn > 1 ? `The largest of ${perColumn} neighbours` : column.top.host.name}
          lines={[
            { name: title, value: column.value === undefined ? 'not reported' : format(column.value) },
            { name: 'Median', value: format(spread.median) },
          ]}
        />
      </div>
    );
  };

  const [least, most] = [format(spread.min), format(spread.max)];
  return (
    <ChartFrame
      title={title}
      summary={least === most ? `${least} each` : `${least} to ${most}`}
      controls={
        slowestKey !== undefined && (
          <span className={styles.key}>
            <Swatch color={SLOWEST_FILL} />
            slowest
          </span>
        )
      }
      table={() => <DataTable label={title} rows={instances} columns={[nameColumn, ...INSTANCE_COLUMNS]} />}
    >
      <BarChart
        responsive
        width="100%"
        height={132}
        data={columns}
        aria-label={title}
        barCategoryGap="14%"
        margin={{ top: 8, right: 48, bottom: 0, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--border)" syncWithTicks />
        <XAxis
          dataKey="index"
          height={20}
          tickFormatter={(index: number) => shortLabel(columns[index]?.top)}
          tickLine={false}
          tickSize={3}
          stroke="var(--border-strong)"
        />
        <YAxis
          width={52}
          domain={[0, spread.max]}
          ticks={axis.ticks}
          tickFormatter={axis.format}
          axisLine={false}
          tickLine={false}
        />
        <Tooltip content={tip} cursor={{ fill: 'var(--surface-hover)' }} isAnimationActive={false} />
        <Bar
          dataKey="value"
          maxBarSize={36}
          isAnimationActive={false}
          shape={({ x, y, width, height, payload }) => (
            <Rectangle {...{ x, y, width, height }} fill={payload.slowest ? SLOWEST_FILL : NEUTRAL_FILL} />
          )}
        />
        <ReferenceLine
          y={spread.median}
          stroke="var(--text-muted)"
          strokeDasharray="3 3"
          label={{ value: 'median', position: 'right' }}
        />
      </BarChart>
    </ChartFrame>
  );
}

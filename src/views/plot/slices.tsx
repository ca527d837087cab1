import { max, sum } from 'd3-array';
import type { ReactElement } from 'react';
import { Pie, PieChart, Tooltip } from 'recharts';
import { formatShare } from '@/lib/units';
import { Swatch } from '@/ui/swatch';
import { colorOf } from './colors';
import { labelOf } from './labels';
import styles from './plot.module.css';
import { addsUp } from './plot';
import { PointTip, type Drawn } from './point-tip';
import { shortNumberText } from './wording';

export function Slices({ plot, look }: Drawn): ReactElement {
  // Sizes are relative, so that their total cannot overflow.
  const largest = max(plot.points, ({ y }) => y[0])!;
  const slices = plot.points.map((point, index) => ({
    ...point,
    size: point.y[0]! / largest,
    fill: colorOf(plot, index),
  }));
  const total = sum(slices, ({ size }) => size);
  return (
    <div className={styles.pie}>
      <PieChart responsive className={styles.disc} aria-label="Slices">
        <Pie
          data={slices}
          dataKey="size"
          startAngle={90}
          endAngle={-270}
          outerRadius="92%"
          stroke="var(--surface)"
          isAnimationActive={false}
        />
        <Tooltip isAnimationActive={false} content={<PointTip plot={plot} look={look} />} />
      </PieChart>
      <ol>
        {slices.map((slice, index) => (
          <li key={index}>
            <Swatch color={slice.fill} />
            <span className="ellipsis">{labelOf(slice, plot)}</span>{' '}
            <code>
              {addsUp(plot.series[0]!)
                ? formatShare(slice.size / total)
                : shortNumberText(slice.exact[0]!, look.format)}
            </code>
          </li>
        ))}
      </ol>
    </div>
  );
}

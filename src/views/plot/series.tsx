import type { ReactElement, ReactNode } from 'react';
import {
  Area,
  Bar,
  Dot,
  Line,
  Scatter,
  useXAxisScale,
  type BarShapeProps,
  type DotItemDotProps,
} from 'recharts';
import type { NumberAxis } from './axis';
import { colorOf } from './colors';
import type { Plot, Point } from './plot';
import { heightsOf } from './stack';

/** Up to this many points are each marked on a line. */
const MARKED_POINTS = 60;

/** As wide as the values that it holds. */
function Bin({ payload, y, height, fill }: Partial<BarShapeProps>): ReactNode {
  const scale = useXAxisScale();
  const { x, to } = payload as Point;
  const [left = 0, right = 0] = [scale?.(x), scale?.(to)];
  // A single outlier must not vanish beside a tall bin.
  const shown = height! > 0 ? Math.max(height!, 1) : 0;
  return (
    <rect
      x={left + 0.5}
      y={y! + height! - shown}
      width={Math.max(right - left - 1, 1)}
      height={shown}
      fill={fill}
    />
  );
}

export function Series({ plot, index, axis }: { plot: Plot; index: number; axis: NumberAxis }): ReactElement {
  const { points, isInterleaved } = plot;
  const measure = plot.series[index]!;
  const color = colorOf(plot, index);
  // Bars on two scales would invite comparing their lengths.
  const type = measure.isRight && plot.type !== 'scatter' ? 'line' : plot.type;
  const stackId = plot.stack && 'stack';
  // A function, because Recharts reads a name such as `a.b` or `a[0]` as a path.
  const dataKey = (point: Point): number | null => axis.placeOf(heightsOf(point, plot)[index] ?? null);
  const shared = {
    dataKey,
    name: measure.name,
    isAnimationActive: false,
    yAxisId: measure.isRight ? 'right' : 0,
  };
  const has = (at: number): boolean => points[at] !== undefined && dataKey(points[at]) !== null;
  const marksAll = points.length <= MARKED_POINTS && !(stackId && type === 'area');
  // A point between two gaps has no line to show it.
  const isMarked = (at: number): boolean =>
    has(at) && points[at]!.y[index] !== null && (marksAll || !(isInterleaved || has(at - 1) || has(at + 1)));
  const dot = ({ index: at, cx, cy }: DotItemDotProps): ReactNode =>
    isMarked(at) && <Dot className={`recharts-${type}-dot`} cx={cx} cy={cy} r={2.5} fill={color} />;
  const stroke = { stroke: color, strokeWidth: 1.5, dot, connectNulls: isInterleaved };
  if (type === 'line') return <Line {...shared} {...stroke} />;
  if (type === 'area') {
    const layer = stackId ? { stackId, fillOpacity: 0.85, strokeWidth: 0 } : { fillOpacity: 0.2 };
    return <Area {...shared} {...stroke} {...layer} fill={color} />;
  }
  if (type === 'scatter') return <Scatter {...shared} fill={color} fillOpacity={0.6} />;
  if (type === 'histogram') return <Bar {...shared} fill={color} barSize={1} shape={<Bin />} />;
  return <Bar {...shared} stackId={stackId} fill={color} maxBarSize={56} />;
}

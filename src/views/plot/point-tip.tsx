import type { ReactNode } from 'react';
import { formatShare } from '@/lib/units';
import { briefText } from '@/table/text';
import { valueAt } from '@/table/values';
import { Swatch } from '@/ui/swatch';
import { colorOf } from './colors';
import { labelOf, valueOf } from './labels';
import styles from './plot.module.css';
import type { Look, Plot, Point } from './plot';
import { heightsOf } from './stack';

export interface Drawn {
  plot: Plot;
  look: Look;
}

/** Recharts gives it `payload`. */
export function PointTip({ plot, look, payload }: Drawn & { payload?: { payload?: Point }[] }): ReactNode {
  const point = payload?.[0]?.payload;
  if (!point) return null;
  const label = labelOf(point, plot, look);
  const shares = plot.stack === 'percent' ? heightsOf(point, plot) : [];
  return (
    <div role="status" className={styles.tip}>
      {plot.names ? (
        <>
          <strong>{briefText(valueAt(plot.names, point.rows[0]!), plot.names.type)}</strong>
          <div>
            <span className="muted ellipsis">{plot.x.name}</span>
            <code>{label}</code>
          </div>
        </>
      ) : (
        <strong>{label}</strong>
      )}
      {plot.series.map((measure, index) =>
        plot.split && point.y[index] === null ? null : (
          <div key={index}>
            {plot.type !== 'pie' && <Swatch color={colorOf(plot, index)} />}
            <span className="muted ellipsis">{measure.name}</span>
            <code>
              {valueOf(point, plot, index, look)}
              {typeof shares[index] === 'number' && !measure.isRight && ` · ${formatShare(shares[index])}`}
            </code>
          </div>
        ),
      )}
    </div>
  );
}

import type { ReactElement } from 'react';
import { Swatch } from '@/ui/swatch';
import styles from './chart-frame.module.css';
import type { Series } from './series';

export function Legend({ series }: { series: Series[] }): ReactElement {
  return (
    <ul aria-label="Legend" className={styles.legend}>
      {series.map((one) => (
        <li key={one.label}>
          <Swatch color={one.color} hatched={one.hatched} />
          {one.label}
        </li>
      ))}
    </ul>
  );
}

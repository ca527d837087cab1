import type { ReactElement } from 'react';
import { Swatch } from '@/ui/swatch';
import styles from './chart-frame.module.css';
import type { Series } from './series';

export interface TipLine {
  name: string;
  value: string;
  series?: Series;
}

export interface TipContent {
  title: string;
  note?: string;
  lines: TipLine[];
}

export function Tip({ title, note, lines }: TipContent): ReactElement {
  return (
    <div className={styles.tip}>
      <strong>{title}</strong>
      {note && <p className="muted">{note}</p>}
      {lines.map(({ name, value, series }, index) => (
        <div key={index} className={styles.tipLine}>
          {series && <Swatch color={series.color} hatched={series.hatched} />}
          <span className={styles.tipName}>{name}</span>
          <span>{value}</span>
        </div>
      ))}
    </div>
  );
}

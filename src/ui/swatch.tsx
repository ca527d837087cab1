import clsx from 'clsx';
import type { ReactElement } from 'react';
import styles from './swatch.module.css';

/** The colour of a chart's series, before its name. */
export function Swatch({ color, hatched }: { color: string; hatched?: boolean }): ReactElement {
  return <span aria-hidden className={clsx(styles.swatch, hatched && styles.hatched)} style={{ color }} />;
}

import { useCallback, type ReactElement } from 'react';
import { countOf } from '@/lib/units';
import { totalsOf } from '@/table/totals';
import type { Region } from '@/table/types';
import { groupDigits } from './group-digits';
import styles from './results.module.css';
import { useComputed } from './use-computed';

export function SelectionTotals({ region }: { region: Region }): ReactElement {
  const { value: totals, busy } = useComputed(useCallback(() => totalsOf(region), [region]));
  return (
    <output aria-label="Selection" className={styles.selection}>
      {totals && totals.count > 1 && !busy && (
        <>
          <span>
            Sum <b>{groupDigits(totals.sum)}</b>
          </span>{' '}
          <span>
            Average <b>{groupDigits(totals.average)}</b>
          </span>{' '}
        </>
      )}
      <span>{countOf(region.columns.length * (region.to - region.from), 'cell')}</span>
    </output>
  );
}

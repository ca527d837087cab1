import { useMemo, type ReactElement } from 'react';
import { diffTexts, replacedWhole, type Part } from '@/lib/text-diff';
import { withoutCrumbs } from './crumbs';
import styles from './sql-diff.module.css';

/** With less than this share of the shorter text in common, changes word by word are harder to read than both texts. */
const LEAST_KEPT = 0.4;

function partsOf(before: string, after: string): Part[] {
  const words = diffTexts(before, after, 'words');
  const kept = words.reduce(
    (sum, { value, added, removed }) => sum + (added || removed ? 0 : value.length),
    0,
  );
  if (kept > Math.min(before.length, after.length) * LEAST_KEPT) return withoutCrumbs(words);
  return replacedWhole(`${before}\n`, after);
}

interface SqlDiffProps {
  before: string;
  after: string;
  /** For a change that rebuilds an expression, whose new form must be read whole. */
  byLines?: boolean;
}

/** One text, with the words that were taken out and those that were put in. */
export function SqlDiff({ before, after, byLines }: SqlDiffProps): ReactElement {
  const parts = useMemo(
    () =>
      byLines ? diffTexts(`${before.trimEnd()}\n`, `${after.trimEnd()}\n`, 'lines') : partsOf(before, after),
    [before, after, byLines],
  );
  return (
    <pre className={styles.diff} data-lines={byLines}>
      {parts.map(({ value, added, removed }, index) =>
        added ? <ins key={index}>{value}</ins> : removed ? <del key={index}>{value}</del> : value,
      )}
    </pre>
  );
}

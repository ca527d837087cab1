import { useCallback, useState, type ReactElement } from 'react';
import { countOf, formatCount, formatShare } from '@/lib/units';
import { isFiltered } from '@/table/row-view';
import { statisticsOf, type Bin, type Statistics } from '@/table/statistics';
import { briefText } from '@/table/text';
import type { ColumnType, Value } from '@/table/types';
import { isNumeric } from '@/table/values';
import { Loading } from '@/ui/feedback';
import { groupDigits } from '../group-digits';
import { filterOn } from '../overlays/cell-filter';
import { useComputed } from '../use-computed';
import { setFilters } from '../view-params';
import type { Workspace } from '../workspace';
import { ColumnTitle } from './inspector';
import styles from './panels.module.css';

function factText(value: Value, type: ColumnType): string {
  return isNumeric(type) ? groupDigits(briefText(value, type)) : briefText(value, type);
}

function Histogram({
  histogram: bins,
  isLogarithmic,
  type,
}: Statistics & { type: ColumnType }): ReactElement {
  const [pointed, setPointed] = useState<Bin>();
  const tallest = Math.max(...bins.map(({ count }) => count));
  const describe = ({ range = [], count }: { range?: Value[]; count: number }): string =>
    [[...new Set(range.map((value) => factText(value, type)))].join(' to '), countOf(count, 'row')]
      .filter(Boolean)
      .join(': ');
  return (
    <figure aria-label="Histogram" onPointerLeave={() => setPointed(undefined)}>
      <div className={styles.histogram}>
        {bins.map((bin, index) => (
          <div key={index} role="img" aria-label={describe(bin)} onPointerEnter={() => setPointed(bin)}>
            {bin.count > 0 && <div style={{ height: `${(bin.count / tallest) * 100}%` }} />}
          </div>
        ))}
      </div>
      <figcaption className={styles.caption}>
        {pointed
          ? describe(pointed)
          : `${bins.length} ${isLogarithmic ? 'logarithmic' : 'equal'} steps from least to greatest`}
      </figcaption>
    </figure>
  );
}

function factsOf(statistics: Statistics, type: ColumnType): [string, string | false | undefined][] {
  const { rows, nulls, notFinite, distinct, spread, totals, histogram } = statistics;
  return [
    ['Rows', formatCount(rows)],
    ['NULL', nulls > 0 ? `${formatCount(nulls)} (${formatShare(nulls / rows)})` : '0'],
    ['NaN or infinite', notFinite > 0 && `${formatCount(notFinite)}, left out below`],
    ['Distinct', formatCount(distinct)],
    ['Least', spread && factText(spread.min, type)],
    ['Median', spread && histogram.length > 0 && factText(spread.median, type)],
    ['90th percentile', spread && histogram.length > 0 && factText(spread.p90, type)],
    ['99th percentile', spread && histogram.length > 0 && factText(spread.p99, type)],
    ['Greatest', spread && factText(spread.max, type)],
    ['Sum', totals && groupDigits(totals.sum)],
    ['Average', totals && groupDigits(totals.average)],
  ];
}

export function ColumnStatistics({ result, column: index, rows: { order }, view }: Workspace): ReactElement {
  const column = result.table.columns[index]!;
  const { type } = column;
  const { value: statistics, busy } = useComputed(
    useCallback(() => statisticsOf(column, order), [column, order]),
  );
  if (!statistics || busy) return <Loading label="Counting" />;
  const repeats = (statistics.commonest[0]?.count ?? 0) > 1;
  const scope = [isFiltered(view) && 'that match', result.more && 'loaded so far'].filter(Boolean).join(', ');
  return (
    <>
      <ColumnTitle column={column} />
      {scope && <span className={styles.caption}>Only the rows {scope}.</span>}
      {statistics.histogram.length > 0 && <Histogram {...statistics} type={type} />}
      <dl className={styles.facts}>
        {factsOf(statistics, type).map(
          ([name, text]) =>
            text && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{text}</dd>
              </div>
            ),
        )}
      </dl>
      {repeats && (
        <div role="group" aria-label="Most common" className={styles.commonest}>
          <span className={styles.caption}>Most common. Choose one to filter by it.</span>
          {statistics.commonest.map(({ value, count }, rank) => {
            const filter = filterOn(index, value, type, true);
            return (
              <button
                type="button"
                key={rank}
                disabled={!filter}
                onClick={() => filter && setFilters([...view.filters, filter])}
              >
                <code className="ellipsis">{briefText(value, type)}</code>
                <span className={styles.share}>
                  <span style={{ width: `${(count / statistics.commonest[0]!.count) * 100}%` }} />
                </span>
                <span>{formatCount(count)}</span>
              </button>
            );
          })}
        </div>
      )}
    </>
  );
}

import clsx from 'clsx';
import { Star } from 'lucide-react';
import { memo, type MouseEvent, type ReactElement } from 'react';
import type { RunSummary } from '@/backends/runs';
import { useConnection, useUser } from '@/data/connection';
import { runHref } from '@/data/routes';
import { headlineOf, oneLine } from '@/lib/text';
import { formatClock, formatMoment } from '@/lib/time';
import { Spacer } from '@/ui/layout';
import { valuesLine } from '@/views/parameters/values-line';
import { Elapsed } from '@/views/run-state/elapsed';
import { StateMark } from '@/views/run-state/state-mark';
import styles from './history.module.css';

interface HistoryRowProps {
  run: RunSummary;
  top: number;
  isOpen: boolean;
  onOpen(run: RunSummary): void;
  onApproach(run: RunSummary): void;
  onPress(run: RunSummary): void;
}

export function rowId(runId: string): string {
  return `history-${runId}`;
}

function Row({ run, top, isOpen, onOpen, onApproach, onPress }: HistoryRowProps): ReactElement {
  const { connection, backend } = useConnection();
  const viewer = useUser();
  const headline = run.title ?? headlineOf(run.text);
  const engine = backend.engines.find(({ id }) => id === run.engine);
  const values = valuesLine(run, engine);

  function handleClick(event: MouseEvent): void {
    // The browser opens the link in another tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(run);
  }

  return (
    <a
      role="option"
      id={rowId(run.id)}
      href={runHref(connection.name, run.id)}
      tabIndex={-1}
      aria-selected={isOpen}
      className={styles.row}
      style={{ top }}
      title={`${run.title ?? oneLine(run.text)}\n${formatMoment(run.startedAt)}`}
      onClick={handleClick}
      onPointerDown={({ pointerType }) => pointerType === 'mouse' && onPress(run)}
      onPointerEnter={() => onApproach(run)}
    >
      <span className={styles.headline}>
        <span className={clsx('ellipsis', !run.title && styles.sql)}>{headline || 'Empty query'}</span>
        {viewer && run.starredBy.includes(viewer) && (
          <Star role="img" aria-hidden={false} aria-label="Starred" />
        )}
      </span>
      <span className={styles.facts}>
        <StateMark state={run.state} terse />
        {backend.engines.length > 1 && <span>{engine?.label ?? run.engine}</span>}
        {run.onlyValidated && <span>Validation</span>}
        {run.onlyPlanned && <span>Plan</span>}
        <Elapsed run={run} />
        {viewer && run.user !== viewer && <span className="ellipsis">{run.user}</span>}
        {values && (
          <span className={clsx('ellipsis', styles.values)} title={values}>
            {values}
          </span>
        )}
        <Spacer />
        <span>{formatClock(run.startedAt)}</span>
      </span>
    </a>
  );
}

export const HistoryRow = memo(Row);

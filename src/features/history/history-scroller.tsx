import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactElement } from 'react';
import type { RunSummary } from '@/backends/runs';
import { availableCommands, GO_TO_RUN } from '@/data/commands';
import { useConnection } from '@/data/connection';
import { runParams } from '@/data/page-params';
import { prefetchRun } from '@/data/prefetch';
import { openRun, useOpenRunId } from '@/data/routes';
import { useToday } from '@/data/today';
import { readParams } from '@/data/url-state';
import { pause } from '@/lib/async';
import { describeDay } from '@/lib/time';
import { Spinner } from '@/ui/feedback';
import { KEY_STEPS } from '@/ui/list-keys';
import { stepToRun, type HistoryEntry } from './history-entries';
import { HistoryRow, rowId } from './history-row';
import styles from './history.module.css';

export const HISTORY_LIST_ID = 'history-list';

const DAY_HEIGHT = 28;
const RUN_HEIGHT = 48;
const LOAD_AHEAD = 30;
/** A pointer that only crosses a row should not download its result. */
const HOVER_MS = 40;
/** Too short to notice. Answers that come within it save drawing a spinner first. */
const CLICK_WAIT_MS = 50;

interface HistoryScrollerProps {
  entries: HistoryEntry[];
  hasMore: boolean;
  /** It opens its first run too, unless one of its runs is open. */
  takesFocus: boolean;
  onNearEnd?(): void;
}

export function HistoryScroller({
  entries,
  hasMore,
  takesFocus,
  onNearEnd,
}: HistoryScrollerProps): ReactElement {
  const { connection, backend } = useConnection();
  const openId = useOpenRunId();
  const today = useToday();
  const scroller = useRef<HTMLDivElement>(null);
  const hoverTimer = useRef(0);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => entries[index]!.run?.id ?? entries[index]!.day, [entries]),
    estimateSize: (index) => (entries[index]?.run ? RUN_HEIGHT : DAY_HEIGHT),
    scrollPaddingStart: DAY_HEIGHT,
    overscan: 4,
  });
  const items = list.getVirtualItems();
  const isNearEnd = (items.at(-1)?.index ?? 0) + LOAD_AHEAD >= entries.length;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd, entries]);

  const prefetch = useCallback(
    (run: RunSummary) => prefetchRun(backend, run.id, run.state === 'completed' ? 0 : undefined),
    [backend],
  );
  // The tab stays, so that one can walk through the logs of several runs.
  const open = useCallback(
    (run: RunSummary, replace = false) => {
      const { tab, editor } = readParams(runParams);
      openRun(connection.name, run.id, { tab, editor }, { replace });
    },
    [connection],
  );
  const openClicked = useCallback(
    (run: RunSummary) => void Promise.race([prefetch(run), pause(CLICK_WAIT_MS)]).then(() => open(run)),
    [prefetch, open],
  );
  const approach = useCallback(
    (run: RunSummary | undefined) => {
      clearTimeout(hoverTimer.current);
      if (run) hoverTimer.current = window.setTimeout(() => prefetch(run), HOVER_MS);
    },
    [prefetch],
  );

  function walk(event: KeyboardEvent): void {
    if (event.key === 'Enter') {
      event.preventDefault();
      return availableCommands()
        .find(({ label }) => label === GO_TO_RUN)
        ?.run();
    }
    const steps = KEY_STEPS[event.key];
    if (steps === undefined || event.altKey) return;
    event.preventDefault();
    move(steps);
  }

  function move(steps: number): void {
    // The row that was clicked leaves the page when it scrolls away, and would take the focus with it.
    scroller.current?.focus();
    const current = entries.findIndex(({ run }) => run && run.id === openId);
    const next = current < 0 ? stepToRun(entries, 0, 1) : stepToRun(entries, current, steps);
    if (next !== current) {
      // The requests are on their way while the screen is drawn.
      void prefetch(entries[next]!.run!);
      open(entries[next]!.run!, current >= 0);
    }
    list.scrollToIndex(next);
    approach(entries[stepToRun(entries, next, Math.sign(steps))]?.run);
  }

  const enter = useEffectEvent(() => move(0));
  useEffect(() => void (takesFocus && enter()), [takesFocus]);

  const topDay = entries[list.range?.startIndex ?? 0]?.day;
  const isOpenDrawn = items.some(({ key }) => key === openId);
  return (
    <div className={styles.frame}>
      <div
        ref={scroller}
        id={HISTORY_LIST_ID}
        role="listbox"
        aria-label="History"
        aria-activedescendant={openId && isOpenDrawn ? rowId(openId) : undefined}
        tabIndex={0}
        className={styles.scroller}
        onKeyDown={walk}
        onPointerLeave={() => approach(undefined)}
      >
        <div role="presentation" className={styles.content} style={{ height: list.getTotalSize() }}>
          {items.map(({ index, key, start }) => {
            const { day, run } = entries[index]!;
            return run ? (
              <HistoryRow
                key={key}
                run={run}
                top={start}
                isOpen={key === openId}
                onOpen={openClicked}
                onApproach={approach}
                onPress={prefetch}
              />
            ) : (
              <div key={key} aria-hidden className={styles.day} style={{ top: start }}>
                {describeDay(day, today)}
              </div>
            );
          })}
        </div>
        {hasMore && (
          <div aria-hidden className={styles.more}>
            <Spinner />
          </div>
        )}
      </div>
      {topDay && Boolean(list.scrollOffset) && (
        <div aria-hidden className={styles.day} data-pinned>
          {describeDay(topDay, today)}
        </div>
      )}
    </div>
  );
}

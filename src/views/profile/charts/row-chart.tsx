import clsx from 'clsx';
import { Tooltip } from 'radix-ui';
import {
  useId,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { stepThrough } from '@/ui/list-keys';
import { ROW_HEIGHT, RowBars, type Segment } from './row-bars';
import styles from './row-chart.module.css';
import type { Axis, Range } from './time-window';
import { Tip, type TipContent } from './tip';
import { useBrush } from './use-brush';

export interface ChartRow {
  key: string;
  label: string;
  /** Muted, after the label. */
  note?: string;
  /** A badge or an icon at the end of the label. */
  mark?: ReactNode;
  indented?: boolean;
  /** The figure beside the bar, and a muted second one. */
  value: string;
  share?: string;
  segments: Segment[];
  tip(): TipContent;
  onSelect?(): void;
}

interface RowChartProps {
  label: string;
  rows: ChartRow[];
  range: Range;
  axis?: Axis;
  selectedKey?: string;
  /** In pixels, for labels whose marks need room too. */
  labelWidth?: number;
  /** Gives short labels and values the room that lines its bars up with those of the charts around it. */
  aligned?: boolean;
  /** Called with the part of the range that was dragged over. */
  onZoom?(range: Range): void;
  onKeyDown?(event: KeyboardEvent): void;
}

/** Capitals, in which some engines write every name, are about a third wider. */
function textWidth(text: string): number {
  return text.length * 6.6 + text.replace(/[^A-Z]/g, '').length * 2;
}

function fitLabels(rows: ChartRow[]): number {
  const widest = rows.reduce(
    (most, { label, note = '' }) => Math.max(most, textWidth(label + note.slice(0, 60))),
    0,
  );
  return Math.min(Math.max(widest + 20, 64), 380);
}

function fitValues(rows: ChartRow[]): number {
  const letters = rows.reduce((most, { value }) => Math.max(most, value.length), 0);
  return letters * 6.6 + (rows.some(({ share }) => share !== undefined) ? 74 : 22);
}

/** Hangs under the row at `top`, or above it where the window ends. */
function Floating({ id, top, children }: { id: string; top: number; children: ReactNode }): ReactElement {
  return (
    <Tooltip.Provider disableHoverableContent>
      <Tooltip.Root open>
        <Tooltip.Trigger asChild>
          <span className={styles.anchor} style={{ top, height: ROW_HEIGHT }} />
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            id={id}
            side="bottom"
            align="end"
            collisionPadding={8}
            hideWhenDetached
            className={styles.floating}
          >
            {children}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}

/** Labelled rows of bars on one scale: a timeline, a waterfall or a ranking. Up and Down walk the rows. */
export function RowChart({
  label,
  rows,
  range,
  axis,
  selectedKey,
  labelWidth = fitLabels(rows),
  aligned,
  onZoom,
  onKeyDown,
}: RowChartProps): ReactElement {
  const tipId = useId();
  const plot = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<string>();
  const [focused, setFocused] = useState(selectedKey);
  const [from, to] = range;
  const { stretch, handlers } = useBrush(
    plot,
    onZoom && (([a, b]) => onZoom([from + a * (to - from), from + b * (to - from)])),
  );
  const tipIndex = stretch ? -1 : rows.findIndex(({ key }) => key === pointed);
  const tipRow = rows[tipIndex];
  const tabStop = rows.find(({ key }) => key === focused) ?? rows[0];
  const sizes = {
    '--label-width': `${labelWidth}px`,
    '--value-width': `${fitValues(rows)}px`,
  } as CSSProperties;

  const handleKey = (event: KeyboardEvent, row: ChartRow): void => {
    if (event.key === 'Escape') setPointed(undefined);
    else if (event.key === 'Enter' || event.key === ' ') {
      event.preventDefault();
      row.onSelect?.();
    } else if (!stepThrough(event)) onKeyDown?.(event);
  };

  return (
    <div className={clsx(styles.chart, aligned && styles.aligned)} style={sizes} {...handlers}>
      <div role="listbox" aria-label={label} className={styles.rows}>
        {rows.map((row) => (
          <div
            key={row.key}
            role="option"
            aria-selected={row.key === selectedKey}
            aria-describedby={row === tipRow ? tipId : undefined}
            tabIndex={row === tabStop ? 0 : -1}
            className={clsx(styles.row, row.onSelect && styles.selectable)}
            style={{ height: ROW_HEIGHT }}
            // Not on entering, which also happens when the page scrolls under a resting pointer.
            onPointerMove={() => setPointed(row.key)}
            onPointerLeave={({ pointerType }) => pointerType !== 'touch' && setPointed(undefined)}
            onFocus={() => {
              setFocused(row.key);
              setPointed(row.key);
            }}
            onBlur={() => setPointed(undefined)}
            onClick={() => {
              if (row.onSelect) setPointed(undefined);
              row.onSelect?.();
            }}
            onKeyDown={(event) => handleKey(event, row)}
          >
            <span className={clsx(styles.label, row.indented && styles.indented)}>
              <span className="ellipsis">
                {row.label} {row.note && <span className="muted">{row.note}</span>}
              </span>{' '}
              {row.mark}
            </span>{' '}
            <span className={styles.value}>
              {row.value} {row.share !== undefined && <span className={styles.share}>{row.share}</span>}
            </span>
          </div>
        ))}
      </div>
      <div ref={plot} aria-hidden className={styles.plot}>
        <RowBars rows={rows} range={range} axis={axis} />
        {stretch && (
          <div
            className={styles.brush}
            style={{ left: `${stretch[0] * 100}%`, right: `${(1 - stretch[1]) * 100}%` }}
          />
        )}
      </div>
      {tipRow && (
        <Floating key={tipRow.key} id={tipId} top={tipIndex * ROW_HEIGHT}>
          <Tip {...tipRow.tip()} />
        </Floating>
      )}
    </div>
  );
}

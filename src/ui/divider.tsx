import clsx from 'clsx';
import type { KeyboardEvent, PointerEvent, ReactElement, RefObject } from 'react';
import { followPointer } from './drag';
import styles from './divider.module.css';

const STEP = 48;

/** The keys that shrink and grow a pane, and which way the pointer grows it. */
const EDGES = {
  left: { shrinks: 'ArrowRight', grows: 'ArrowLeft', sign: -1 },
  right: { shrinks: 'ArrowLeft', grows: 'ArrowRight', sign: 1 },
  bottom: { shrinks: 'ArrowUp', grows: 'ArrowDown', sign: 1 },
};

export interface DividerProps {
  label: string;
  pane: RefObject<HTMLElement | null>;
  /** Which of the pane's edges it is. */
  edge: keyof typeof EDGES;
  size: number;
  /** What a double click or Enter goes back to. */
  usualSize: number;
  minSize: number;
  /** What is left for the pane's neighbour. */
  minRest: number;
  /** Under half its least size, the pane shuts: its size is then 0. */
  canShut?: boolean;
  className?: string;
  onDrag(size: number): void;
  /** After a drag or a key. */
  onResize(size: number): void;
}

/** A pane's edge, which the pointer and the arrow keys move. */
export function Divider(props: DividerProps): ReactElement {
  const { label, pane, edge, size, usualSize, minSize, minRest, canShut, className, onDrag, onResize } =
    props;
  const { shrinks, grows, sign } = EDGES[edge];
  const [length, axis] =
    edge === 'bottom' ? (['offsetHeight', 'clientY'] as const) : (['offsetWidth', 'clientX'] as const);

  /** Measures first, since a small window may have left less than `size`. */
  function resizer(): (by: number) => number {
    const [from, most] = [pane.current![length], pane.current!.parentElement![length] - minRest];
    return (by) =>
      canShut && from + by < minSize / 2 ? 0 : Math.round(Math.max(Math.min(from + by, most), minSize));
  }
  function drag(start: PointerEvent<HTMLElement>): void {
    if (start.button !== 0) return;
    start.preventDefault();
    start.currentTarget.setPointerCapture(start.pointerId);
    const resized = resizer();
    let last: number | undefined;
    followPointer(
      (move) => onDrag((last = resized(sign * (move[axis] - start[axis])))),
      () => last !== undefined && onResize(last),
    );
  }
  function step(event: KeyboardEvent): void {
    if (event.key === 'Enter') return onResize(usualSize);
    const steps = { [shrinks]: -STEP, [grows]: size ? STEP : minSize, Home: -Infinity, End: Infinity };
    const by = (steps as Record<string, number>)[event.key];
    if (by === undefined) return;
    event.preventDefault();
    onResize(resizer()(by));
  }
  return (
    <div
      role="separator"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a separator that moves is a control
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === 'bottom' ? 'horizontal' : 'vertical'}
      aria-valuenow={size}
      aria-valuemin={canShut ? 0 : minSize}
      aria-valuemax={Math.max(screen.width, screen.height, size)}
      className={clsx(styles.divider, className)}
      onPointerDown={drag}
      onDoubleClick={() => onResize(usualSize)}
      onKeyDown={step}
    />
  );
}

import type { KeyboardEvent, PointerEvent, ReactElement } from 'react';
import { followPointer } from '@/views/grid/drag';
import { clamp } from '@/views/grid/geometry';
import styles from './panels.module.css';

const MIN_WIDTH = 280;
/** What is left for the grid. */
const MIN_REST = 160;
const KEY_STEPS: Record<string, number> = { ArrowLeft: 48, ArrowRight: -48, Home: Infinity, End: -Infinity };

interface WidthHandleProps {
  width: number;
  onResize(width: number): void;
}

/** The left edge of the inspector, which the mouse and the arrow keys move. */
export function WidthHandle({ width, onResize }: WidthHandleProps): ReactElement {
  /** Measures first, since a small window may have left less than `width`. */
  function resizer(handle: HTMLElement): (by: number) => void {
    const panel = handle.closest('aside');
    const [from, room] = [panel!.offsetWidth, panel!.parentElement!.clientWidth];
    return (by) => onResize(Math.round(clamp(from + by, MIN_WIDTH, room - MIN_REST)));
  }
  function drag(start: PointerEvent<HTMLElement>): void {
    start.preventDefault();
    const resize = resizer(start.currentTarget);
    followPointer(({ clientX }) => resize(start.clientX - clientX));
  }
  function step(event: KeyboardEvent<HTMLElement>): void {
    const by = KEY_STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    resizer(event.currentTarget)(by);
  }
  return (
    <div
      role="separator"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a separator that moves is a control
      tabIndex={0}
      aria-label="Inspector width"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={MIN_WIDTH}
      aria-valuemax={Math.max(innerWidth, width)}
      className={styles.handle}
      onPointerDown={drag}
      onKeyDown={step}
    />
  );
}

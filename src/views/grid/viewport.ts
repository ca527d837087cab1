import { useLayoutEffect, useMemo, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import type { ColumnLayout, PlacedColumn } from './columns';
import { clamp, HEADER_HEIGHT, revealing, ROW_HEIGHT, rowScale, rowsToDraw, type RowRange } from './geometry';
import type { Cell } from './selection';

const SPARE_WIDTH = 120;

export interface Extent {
  rowCount: number;
  placed: PlacedColumn[];
  /** The height of what is fixed below the rows. */
  footer: number;
  gutter: number;
}

/** The rows and columns to draw, each from the first up to, but without, the end. */
interface Drawn extends RowRange {
  firstPlace: number;
  endPlace: number;
  bodyHeight: number;
  /** How far the rows are from where they would be in a body of their full height. */
  shift: number;
}

const NOTHING: Drawn = { firstRow: 0, endRow: 0, firstPlace: 0, endPlace: 0, bodyHeight: 0, shift: 0 };

export function viewHeight(scroller: HTMLElement, { footer }: Extent): number {
  return Math.max(scroller.clientHeight - HEADER_HEIGHT - footer, ROW_HEIGHT);
}

function rowsOffset(scroller: HTMLElement, extent: Extent): number {
  const height = viewHeight(scroller, extent);
  const offset = Math.round(scroller.scrollTop * rowScale(extent.rowCount, height).ratio);
  return clamp(offset, 0, extent.rowCount * ROW_HEIGHT - height);
}

function pinnedWidth({ placed, gutter }: Extent): number {
  const last = placed.findLast(({ pinned }) => pinned);
  return last ? last.left + last.width : gutter;
}

function placeAt({ placed }: Extent, x: number): number {
  return Math.max(
    placed.findLastIndex(({ left }) => left <= x),
    0,
  );
}

function measure(scroller: HTMLElement, extent: Extent, before: RowRange, travel: number): Drawn {
  const { scrollTop, scrollLeft, clientWidth } = scroller;
  const height = viewHeight(scroller, extent);
  const { bodyHeight, ratio } = rowScale(extent.rowCount, height);
  const offset = rowsOffset(scroller, extent);
  return {
    ...rowsToDraw(offset, height, extent.rowCount, before, travel),
    firstPlace: placeAt(extent, scrollLeft - SPARE_WIDTH),
    endPlace: placeAt(extent, scrollLeft + clientWidth + SPARE_WIDTH) + 1,
    bodyHeight,
    shift: ratio === 1 ? 0 : scrollTop - offset,
  };
}

/** What is in view. It changes only when a row or column comes or goes, not with each pixel. */
function useDrawn(scrollerRef: RefObject<HTMLElement | null>, extent: Extent): Drawn {
  const [drawn, setDrawn] = useState(NOTHING);
  useLayoutEffect(() => {
    const scroller = scrollerRef.current!;
    let shown = NOTHING;
    let offset = rowsOffset(scroller, extent);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const update = (travel = 0): void => {
      const next = measure(scroller, extent, shown, travel);
      if (Object.values(next).join() !== Object.values(shown).join()) setDrawn((shown = next));
    };
    const onScroll = (): void => {
      const travel = rowsOffset(scroller, extent) - offset;
      offset += travel;
      // Drawn within the event, so that no frame shows a gap.
      flushSync(update);
      // The rows to come are drawn between frames, where they hold up none.
      clearTimeout(timer);
      timer = setTimeout(() => flushSync(() => update(travel)));
    };
    const observer = new ResizeObserver(() => update());
    update();
    observer.observe(scroller);
    scroller.addEventListener('scroll', onScroll, { passive: true });
    return () => {
      clearTimeout(timer);
      observer.disconnect();
      scroller.removeEventListener('scroll', onScroll);
    };
  }, [scrollerRef, extent]);
  return drawn;
}

/** Cells follow one another, so the first one that scrolls leaves room for the columns out of view. */
function columnsIn(extent: Extent, firstPlace: number, endPlace: number): PlacedColumn[] {
  const [first, ...others] = extent.placed.slice(firstPlace, endPlace).filter(({ pinned }) => !pinned);
  const pins = extent.placed.filter(({ pinned }) => pinned);
  if (!first) return pins;
  const style = { ...first.style, marginLeft: first.left - pinnedWidth(extent) };
  return [...pins, { ...first, style }, ...others];
}

export function useViewport(
  scrollerRef: RefObject<HTMLElement | null>,
  { placed, gutter }: ColumnLayout,
  rowCount: number,
  footer: number,
): Drawn & { extent: Extent; drawn: PlacedColumn[] } {
  const extent = useMemo(() => ({ rowCount, placed, gutter, footer }), [rowCount, placed, gutter, footer]);
  const inView = useDrawn(scrollerRef, extent);
  const { firstPlace, endPlace } = inView;
  const drawn = useMemo(() => columnsIn(extent, firstPlace, endPlace), [extent, firstPlace, endPlace]);
  return { ...inView, extent, drawn };
}

export function reveal(scroller: HTMLElement, extent: Extent, { row, place }: Cell): void {
  const height = viewHeight(scroller, extent);
  const offset = rowsOffset(scroller, extent);
  const wanted = row < 0 ? offset : revealing(offset, height, row * ROW_HEIGHT, (row + 1) * ROW_HEIGHT);
  if (wanted !== offset) {
    const round = wanted > offset ? Math.ceil : Math.floor;
    scroller.scrollTop = round(wanted / rowScale(extent.rowCount, height).ratio);
  }
  const column = extent.placed[place];
  if (!column || column.pinned) return;
  const fixed = pinnedWidth(extent);
  const start = column.left - fixed;
  scroller.scrollLeft = revealing(
    scroller.scrollLeft,
    scroller.clientWidth - fixed,
    start,
    start + column.width,
  );
}

/** The cell under a point of the window, or the nearest one. */
export function cellAt(scroller: HTMLElement, extent: Extent, clientX: number, clientY: number): Cell {
  const box = scroller.getBoundingClientRect();
  const x = clientX - box.left;
  const y = clientY - box.top - HEADER_HEIGHT + rowsOffset(scroller, extent);
  const overPinned = x >= extent.gutter && x < pinnedWidth(extent);
  return {
    row: clamp(Math.floor(y / ROW_HEIGHT), 0, extent.rowCount - 1),
    place: placeAt(extent, overPinned ? x : x + scroller.scrollLeft),
  };
}

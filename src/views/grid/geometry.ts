/* Rows have one height and columns known widths, so what is in view is arithmetic: nothing is measured. */

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 30;
/** The advance of the grid's monospaced font. */
export const CHARACTER_WIDTH = 7.2;
export const CELL_PADDING = 18;
/** Browsers cap an element's height. Beyond this, a pixel of scrolling moves the rows by more than one. */
const MAX_BODY_HEIGHT = 8_000_000;

/** Drawn on both sides of the view, since the browser scrolls a little before it tells the page. */
const SPARE_ROWS = 4;
/** A frame that changes any row repaints them all, so a scroll gets its new rows in batches. */
const ROWS_AHEAD = 5;
/** A longer step is a jump, as with the scroll bar, and says little of where the next will land. */
const MAX_TRAVEL = 8 * ROW_HEIGHT;

/** From the first row up to, but without, the end. */
export interface RowRange {
  firstRow: number;
  endRow: number;
}

export interface RowScale {
  bodyHeight: number;
  /** Pixels of rows for each pixel scrolled. */
  ratio: number;
}

/** `viewHeight` is the room for rows, without the header. */
export function rowScale(rowCount: number, viewHeight: number): RowScale {
  const fullHeight = rowCount * ROW_HEIGHT;
  if (fullHeight <= MAX_BODY_HEIGHT) return { bodyHeight: fullHeight, ratio: 1 };
  return { bodyHeight: MAX_BODY_HEIGHT, ratio: (fullHeight - viewHeight) / (MAX_BODY_HEIGHT - viewHeight) };
}

/**
 * The rows for a view that starts `offset` pixels down, and is about to move by `travel` more.
 * Those drawn `before` stay for as long as they cover both.
 */
export function rowsToDraw(
  offset: number,
  viewHeight: number,
  rowCount: number,
  before: RowRange,
  travel: number,
): RowRange {
  const reaching = (lead: number): RowRange => ({
    firstRow: Math.max(Math.floor((offset + Math.min(lead, 0)) / ROW_HEIGHT) - SPARE_ROWS, 0),
    endRow: Math.min(
      Math.ceil((offset + viewHeight + Math.max(lead, 0)) / ROW_HEIGHT) + SPARE_ROWS,
      rowCount,
    ),
  });
  const lead = Math.abs(travel) > MAX_TRAVEL ? 0 : travel;
  const needed = reaching(lead);
  if (needed.firstRow < before.firstRow || needed.endRow > before.endRow)
    return reaching(lead + Math.sign(lead) * ROWS_AHEAD * ROW_HEIGHT);
  return { firstRow: before.firstRow, endRow: before.endRow };
}

/** The smallest scroll from `offset` that brings `start`..`end` into a view of `size`. The start wins. */
export function revealing(offset: number, size: number, start: number, end: number): number {
  return Math.min(start, Math.max(offset, end - size));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

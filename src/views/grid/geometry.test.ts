import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clamp, ROW_HEIGHT, rowsToDraw } from './geometry';

const VIEW = 20 * ROW_HEIGHT;
const NONE = { firstRow: 0, endRow: 0 };

/** As the grid does: once within each scroll event, and once after its frame. */
function scroll(rowCount, start, steps) {
  let offset = start;
  let drawn = rowsToDraw(offset, VIEW, rowCount, NONE, 0);
  return steps.map((step) => {
    const travel = clamp(offset + step, 0, rowCount * ROW_HEIGHT - VIEW) - offset;
    offset += travel;
    const before = drawn;
    const inFrame = rowsToDraw(offset, VIEW, rowCount, before, 0);
    drawn = rowsToDraw(offset, VIEW, rowCount, inFrame, travel);
    return { offset, before, inFrame, after: drawn };
  });
}

test('however one scrolls, the rows in view are drawn, with few others', () => {
  const step = fc.oneof(fc.integer({ min: -200, max: 200 }), fc.integer({ min: -5000, max: 5000 }));
  fc.assert(
    fc.property(fc.nat(500), fc.array(step), (rowCount, steps) => {
      for (const { offset, inFrame, after } of scroll(rowCount, 0, steps)) {
        for (const { firstRow, endRow } of [inFrame, after]) {
          expect(clamp(firstRow, 0, Math.floor(offset / ROW_HEIGHT))).toBe(firstRow);
          expect(clamp(endRow, Math.min((offset + VIEW) / ROW_HEIGHT, rowCount), rowCount)).toBe(endRow);
          expect(endRow - firstRow).toBeLessThan(45);
        }
      }
    }),
  );
});

test.each([30, -30, 120, -120])(
  'a steady scroll by %i px gets its rows in batches, between frames',
  (step) => {
    const frames = scroll(10_000, 100_000, Array(61).fill(step)).slice(1);
    for (const { before, inFrame } of frames) expect(inFrame).toEqual(before);
    expect(frames.filter(({ before, after }) => after.endRow !== before.endRow).length).toBeLessThanOrEqual(
      30,
    );
  },
);

test('a jump draws nothing ahead', () => {
  const [{ inFrame, after }] = scroll(10_000, 0, [50_000]);
  expect(after).toEqual(inFrame);
});

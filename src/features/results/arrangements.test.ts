import { expect, test, vi } from 'vitest';

vi.stubGlobal('addEventListener', () => {});
const { keepArrangement, keptArrangement } = await import('./arrangements');

const arrangement = {
  columnOrder: ['1', '0'],
  columnPinning: { start: ['1'], end: [] },
  columnSizing: { 0: 120 },
  columnVisibility: { 2: false },
};

test('the latest arrangements are kept, within a count and a size', () => {
  for (let count = 0; count <= 50; count++) keepArrangement(`key ${count}`, arrangement);
  expect(['key 0', 'key 1'].map(keptArrangement)).toEqual([undefined, arrangement]);
  const wide = ['a', 'b', 'c'].map((letter) => letter.repeat(60_000));
  for (const key of wide) keepArrangement(key, arrangement);
  expect(wide.map(keptArrangement)).toEqual([undefined, arrangement, arrangement]);
});

test('a damaged arrangement is ignored', () => {
  keepArrangement('key', { ...arrangement, columnPinning: null });
  expect(keptArrangement('key')).toBeUndefined();
});

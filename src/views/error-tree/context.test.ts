import { expect, test } from 'vitest';
import { contextOf } from './context';

test('a long line is cut between words, with an ellipsis', () => {
  const side = 'countIf '.repeat(20);
  const [before, after] = contextOf(`${side}oops ${side}`, side.length, side.length + 4);
  expect(before).toMatch(/^… ?(countIf )+$/);
  expect(after).toMatch(/^( countIf)+ ?…$/);
  expect(contextOf('  a oops b', 4, 8)).toEqual(['a ', ' b']);
});

import { expect, test } from 'vitest';
import { initialFolds, planDepth, unfoldTo, visibleShape } from './folding';
import { layOut } from './layout';
import { neighbour } from './neighbours';

const operator = (id: string, inputs: string[] = [], ownShare = 0) => ({
  id,
  planId: 'p',
  name: id,
  inputs,
  ownShare,
});

const diamond = [
  operator('result', ['left', 'right']),
  operator('left', ['shared', 'own']),
  operator('right', ['shared']),
  operator('shared'),
  operator('own'),
];

test('folding hides only what feeds nothing else', () => {
  const { ids, edges } = visibleShape(diamond, new Set(['left']));
  expect(ids).toEqual(['result', 'left', 'right', 'shared']);
  expect(edges).not.toContainEqual(['shared', 'left']);
});

test('a plan is as deep as its rows of operators, however wide', () => {
  expect(planDepth(diamond)).toBe(3);
  expect(planDepth([])).toBe(0);
});

test('unfolding to an operator opens the way to it and nothing else', () => {
  expect([...unfoldTo(diamond, new Set(['result', 'left', 'right']), ['own'])]).toEqual(['right']);
});

test('a plan of 1,000 operators starts small, with its costliest in view', () => {
  const tree = Array.from({ length: 1000 }, (_, index) =>
    operator(
      `${index}`,
      [2 * index + 1, 2 * index + 2].filter((input) => input < 1000).map(String),
      index === 987 ? 0.9 : 0,
    ),
  );
  const { ids } = visibleShape(tree, initialFolds(tree));
  expect(ids).toContain('987');
  expect(ids.length).toBeLessThan(60);
});

test('inputs lie below their consumers, and the arrow keys follow the edges', () => {
  const layout = layOut(visibleShape(diamond, new Set()));
  const at = (id: string) => layout.nodes.find((node) => node.id === id)!;
  for (const { input, consumer } of layout.edges) expect(at(input).y).toBeGreaterThan(at(consumer).y);
  expect(neighbour(layout, at('own'), 'ArrowUp')?.id).toBe('left');
  expect(neighbour(layout, at('right'), 'ArrowDown')?.id).toBe('shared');
  expect(neighbour(layout, at('result'), 'ArrowLeft')).toBeUndefined();
});

test('an operator may be called __proto__', () => {
  const layout = layOut(
    visibleShape([operator('constructor', ['__proto__']), operator('__proto__')], new Set()),
  );
  expect(layout.nodes[1]!.y).toBeGreaterThan(layout.nodes[0]!.y);
});

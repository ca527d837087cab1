import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, finish } from '@/table/testing/tables';
import { colorOf } from '@/views/plot/colors';
import { tickLabels } from '@/views/plot/labels';
import { heightsOf } from '@/views/plot/stack';
import { additivityIn } from './additivity';
import { withKind } from './changes';
import { draw } from './draw';
import { fitSpec, specText } from './spec';
import { suggestSpec } from './suggest';

const drawn = (spec, columns, text = '') =>
  finish(draw(fitSpec(spec, columns), columns, undefined, additivityIn(text)));
const exact = ({ points }) => points.map((point) => point.exact);
const [city, app] = [column('text', [...'aabb'], 'city'), column('text', [...'xyxy'], 'app')];
const n = (values, kind = 'integer') => column(kind, values, 'n');
const bars = { type: 'bar-x', x: 'city', y: ['n'] };

test.each([
  ['sum', [[4], [7]]],
  ['average', [['2'], [7]]],
  ['min', [[1], [7]]],
  ['max', [[3], [7]]],
  ['count', [[2], [2]]],
])('the %s passes over what is missing', (aggregate, expected) => {
  expect(exact(drawn({ ...bars, aggregate }, [city, n([1, 3, null, 7])]))).toEqual(expected);
});

test('sums keep every digit, and one that overflows is named', () => {
  const huge = [city, n([2n ** 64n - 1n, 2, 1, 1])];
  expect(exact(drawn(bars, huge))[0]).toEqual([2n ** 64n + 1n]);
  expect(exact(drawn({ ...bars, type: 'number' }, huge))).toEqual([[2n ** 64n + 3n]]);
  expect(drawn(bars, [city, n([1.7e308, 1.7e308, 1, 1], 'float')]).notes).toContain(
    'Left out: 1 total too large to draw.',
  );
});

test('the largest are picked from all the labels, and one without a value is last', () => {
  const values = [null, ...Array(150).keys()];
  const columns = [column('text', values.map(String), 'city'), n(values)];
  expect(exact(drawn({ ...bars, order: 'largest' }, columns))[0]).toEqual([149]);
  expect(exact(drawn({ ...bars, order: 'smallest' }, columns))[0]).toEqual([0]);
});

test('bars over dates are put in time order, though a stored chart keeps the order of its rows', () => {
  const columns = [column('date', [3, 1, 2], 'day'), n([30, 10, 20])];
  const chosen = withKind(suggestSpec(columns, additivityIn('')), { type: 'bar-x' }, columns);
  expect(exact(drawn(chosen, columns)).flat()).toEqual([10, 20, 30]);
  expect(exact(drawn({ ...bars, x: 'day' }, columns)).flat()).toEqual([30, 10, 20]);
});

test('shares are of the whole, with the series that are not drawn', () => {
  const plot = drawn({ ...bars, split: 'app', stack: 'percent', limit: 1 }, [city, app, n([3, 1, 0, 0])]);
  expect(plot.series.map(({ name }) => name)).toEqual(['x', '1 other']);
  expect(plot.points.map((point) => heightsOf(point, plot))).toEqual([
    [0.75, 0.25],
    [null, null],
  ]);
  expect(plot.notes.at(-1)).toContain('1 total of zero');
});

test.each([
  ['bar-x', 'percent', [1, -1, 1, 1], '', 'negative values'],
  ['area', 'total', [1, -1, 1, 1], '', 'both sides of zero'],
  ['bar-x', 'total', [1, 1, 1, 1], 'SELECT avg(x) AS n', 'n cannot be added up'],
  ['bar-x', 'total', [1e308, 1e308, 1, 1], '', 'too large'],
])('a %s is not stacked to a %s of %j', (type, stack, values, text, reason) => {
  const plot = drawn({ ...bars, type, stack, split: 'app' }, [city, app, n(values, 'float')], text);
  expect(plot.stack).toBeUndefined();
  expect(plot.notes.at(-1)).toContain(reason);
});

test.each(['number', 'heatmap'])('a %s of averages asks for an aggregate', (type) => {
  const as = (aggregate) =>
    drawn({ ...bars, type, aggregate }, [city, n([1, 2, 3, 4])], 'SELECT avg(x) AS n');
  expect(as(undefined).obstacle).toContain('n cannot be added up');
  expect(exact(as('max')).at(-1)).toEqual([4]);
});

test('a histogram puts each finite value in the bin that holds it, or says why it cannot', () => {
  const values = fc.oneof(
    fc.array(fc.double()),
    fc.array(fc.integer({ min: -50, max: 50 })),
    fc.array(fc.double({ min: 0, max: 1 })),
  );
  fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 100 }), (numbers, limit) => {
      const kind = numbers.every(Number.isSafeInteger) ? 'integer' : 'float';
      const { points, obstacle } = drawn({ ...bars, type: 'histogram', limit }, [n(numbers, kind)]);
      if (obstacle) return kind === 'float';
      for (const { x, to, y } of points)
        expect(y[0]).toBe(numbers.filter((value) => value >= x && value < to).length);
      expect(points.reduce((total, { y }) => total + y[0], 0)).toBe(numbers.filter(Number.isFinite).length);
    }),
  );
});

test.each([
  ['text', 'project', 'timestamp', 'hour', 3],
  ['text', 'project', 'integer', 'h', 9],
  ['text', 'project', 'integer', 'toHour(at)', 30],
  ['integer', 'project_id', 'timestamp', 'time', 4],
  ['integer', 'project', 'integer', 'hour', 4],
])('a count by %s %s and %s %s is split by project', (projectKind, split, hourKind, x, projects) => {
  const rows = [...Array(projects * 5).keys()];
  const columns = [
    column(
      projectKind,
      rows.map((row) => (projectKind === 'text' ? String : Number)(row % projects)),
      split,
    ),
    column(
      hourKind,
      rows.map((row) => Math.floor(row / projects)),
      x,
    ),
    n(rows.map((row) => (row * 7) % 5)),
  ];
  expect(suggestSpec(columns, additivityIn('SELECT count() AS n'))).toMatchObject({
    type: 'line',
    x,
    y: ['n'],
    split,
  });
});

test('one row is a big number, and one column a histogram', () => {
  expect(suggestSpec([n([5])], additivityIn('')).type).toBe('number');
  expect(suggestSpec([n([5, 6])], additivityIn('')).type).toBe('histogram');
});

test('a link from before the options is spelled as it was, and a bad choice is dropped alone', () => {
  const old = '{"type":"bar-x","x":"city","y":["n"],"split":"app"}';
  const spoiled = { ...JSON.parse(old), limit: -1, title: 7, stack: 'up', reference: 'x' };
  expect(specText(fitSpec(spoiled, [city, app, n([])]))).toBe(old);
});

test('a day without rows is a gap between bars, and uneven times are said to be', () => {
  const over = (days) =>
    drawn({ ...bars, x: 'day', order: 'label' }, [column('date', days, 'day'), n([1, 2, 3])]);
  expect(exact(over([1, 2, 5])).flat()).toEqual([1, 2, null, null, 3]);
  expect(over([0, 31, 59]).notes).toEqual([]);
  expect(over([0, 31, 90]).notes).toEqual(['The values of day are in order, but not evenly apart.']);
});

test('wide integers that look alike are said to differ', () => {
  const notesOf = (last) => drawn(bars, [column('text', [...'ab'], 'city'), n([2n ** 63n, last])]).notes;
  expect(notesOf(2n ** 63n + 1n)[0]).toContain('differ by too little');
  expect(notesOf(2n ** 63n)).toEqual([]);
});

test('an id that each row has to itself is no split', () => {
  const columns = [
    column('integer', [1, 2, 3, 4], 'order_id'),
    column('date', [1, 1, 2, 2], 'day'),
    n([5, 6, 7, 8]),
  ];
  expect(suggestSpec(columns, additivityIn('SELECT sum(x) AS n'))).toEqual({
    type: 'line',
    x: 'day',
    y: ['n'],
  });
});

test('a series or a slice keeps its colour whatever the order and the sizes of the rows', () => {
  const colors = (names, sizes) => {
    const columns = [column('text', [...'aaa'], 'city'), column('text', names, 'app'), n(sizes)];
    const [split, pie] = [{ split: 'app' }, { type: 'pie', x: 'app' }].map((spec) =>
      drawn({ ...bars, ...spec }, columns),
    );
    return [
      Object.fromEntries(split.series.map(({ name }, index) => [name, colorOf(split, index)])),
      Object.fromEntries(pie.points.map(({ label }, index) => [label, colorOf(pie, index)])),
    ];
  };
  const [first] = colors(['web', 'app', 'shop'], [3, 2, 1]);
  expect(new Set(Object.values(first)).size).toBe(3);
  expect(colors(['shop', 'web', 'app'], [5, 1, 9])).toEqual([first, first]);
});

test('long labels that differ only at their ends can be told apart', () => {
  const labels = ['//home/shop/exports/orders/2025-01', '//home/shop/exports/orders/2025-02'];
  const ticks = tickLabels(drawn(bars, [column('text', labels, 'city'), n([1, 2])]));
  expect(ticks).toEqual(['//home/shop/ex…s/2025-01', '//home/shop/ex…s/2025-02']);
});

test('a series, a slice or a value keeps its colour when others come and go', () => {
  const colors = (names) => {
    const sizes = names.map(() => 1);
    const rows = [
      column(
        'text',
        names.map(() => 'a'),
        'city',
      ),
      column('text', names, 'os'),
      n(sizes),
    ];
    const [split, pie, values] = [
      drawn({ ...bars, split: 'os' }, rows),
      drawn({ ...bars, type: 'pie', x: 'os' }, rows),
      drawn({ ...bars, y: names }, [
        column('text', ['a'], 'city'),
        ...names.map((name) => ({ ...n([1]), name })),
      ]),
    ];
    return Object.fromEntries(
      names.map((name, at) => [name, [colorOf(split, at), colorOf(pie, at), colorOf(values, at)]]),
    );
  };
  const { ios, web } = colors(['bsd', 'ios', 'web']);
  expect(colors(['web'])).toEqual({ web });
  const more = colors(['android', 'ios', 'linux', 'web']);
  expect(more).toMatchObject({ ios, web });
  expect(new Set(Object.values(more).map(([color]) => color)).size).toBe(4);
});

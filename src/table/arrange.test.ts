import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runSliced } from '@/lib/slices';
import { arrangeRows } from './arrange';
import { comparatorOf } from './compare';
import { cycleSort } from './row-view';
import { appendRows, pack, unpack } from './storage';
import { column, finish, tableOf, TYPES } from './testing/tables';
import { valueText } from './text';

const PLAIN = { sort: [], filters: [], search: '' };

function shown(kind, values, view) {
  return [...finish(arrangeRows(tableOf(column(kind, values)), { ...PLAIN, ...view }))].map(
    (row) => values[row],
  );
}

const sorted = (kind, values, descending = false) =>
  shown(kind, values, { sort: [{ column: 0, descending }] });
const kept = (kind, values, operator, operand = '') =>
  shown(kind, values, { filters: [{ column: 0, operator, operand }] });

describe('sorting', () => {
  test('is numeric, and exact beyond 2^53', () => {
    expect(sorted('float', [10.5, 9, -0.01, -5.25])).toEqual([-5.25, -0.01, 9, 10.5]);
    expect(sorted('decimal', ['10.5', '9', '-0.01', '-5.25'])).toEqual(['-5.25', '-0.01', '9', '10.5']);
    expect(sorted('integer', [2n ** 53n + 1n, 2n ** 53n, 10])).toEqual([10, 2n ** 53n, 2n ** 53n + 1n]);
    const close = ['0.30000000000000000000000000000000000002', '0.30000000000000000000000000000000000001'];
    expect(sorted('decimal', close)).toEqual(close.toReversed());
  });

  test('puts NaN above infinity, and NULL last either way', () => {
    const values = [null, NaN, Infinity, 1, -Infinity];
    expect(sorted('float', values)).toEqual([-Infinity, 1, Infinity, NaN, null]);
    expect(sorted('float', values, true)).toEqual([NaN, Infinity, 1, -Infinity, null]);
    expect(sorted('decimal', [null, NaN, Infinity, '1'], true)).toEqual([NaN, Infinity, '1', null]);
  });

  test('on several columns agrees with a plain stable sort', () => {
    const row = fc.tuple(
      fc.option(fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ noNaN: true }))),
      fc.option(fc.string({ maxLength: 1 })),
      fc.option(fc.bigInt({ min: 2n ** 60n, max: 2n ** 60n + 3n })),
    );
    const key = fc.record({ column: fc.nat(2), descending: fc.boolean() });
    fc.assert(
      fc.property(
        fc.array(row, { maxLength: 80, size: 'max' }),
        fc.array(key, { maxLength: 3 }),
        (rows, sort) => {
          const columns = ['float', 'text', 'integer'].map((kind, index) =>
            column(
              kind,
              rows.map((values) => values[index]),
            ),
          );
          const compare = (left, right) =>
            sort.reduce((order, { column: index, descending }) => {
              const [a, b] = [rows[left][index], rows[right][index]];
              if (order || a === b) return order;
              return a === null ? 1 : b === null || a < b !== descending ? -1 : 1;
            }, 0);
          expect([...finish(arrangeRows(tableOf(...columns), { ...PLAIN, sort }))]).toEqual(
            [...rows.keys()].toSorted(compare),
          );
        },
      ),
    );
  });

  test('orders any texts by character code, after a shared start too', () => {
    const text = fc.string({
      unit: fc.constantFrom(...'\0ab\x7f\x80\xfe\xff\u0100\uffffяё🙂'),
      maxLength: 10,
    });
    fc.assert(
      fc.property(
        text,
        fc.array(fc.tuple(fc.nat(25), text), { maxLength: 300, size: 'max' }),
        (start, ends) => {
          const values = ends.map(([length, end]) => start + 'a'.repeat(length) + end);
          expect(sorted('text', values)).toEqual(values.toSorted());
          expect(sorted('text', values, true)).toEqual(values.toSorted().toReversed());
        },
      ),
    );
  });

  const near = (base) => fc.bigInt({ min: base - 20n, max: base + 20n });
  const bytes = fc.uint8Array({ maxLength: 2, max: 2 });
  test.each([
    [
      'float',
      fc.oneof(fc.double(), fc.constantFrom(NaN, 0, -0, Infinity), fc.double({ min: -1.000001, max: -1 })),
    ],
    ['integer', fc.oneof(fc.integer(), near(2n ** 63n), near(-(10n ** 30n)))],
    [
      'decimal',
      fc.oneof(
        near(10n ** 25n).map((digits) => `0.${digits}`),
        fc.constantFrom('1.5', '1.50', '-0.0', '0', NaN),
      ),
    ],
    ['timestamp', fc.oneof(fc.integer(), near(2n ** 60n))],
    ['boolean', fc.boolean()],
    ['text', fc.oneof(bytes, fc.constantFrom('', '\0', '\0\0', '0x', '0x01', { beginning: '0' }))],
  ])('of any %s values is stable, and agrees with comparing them', (kind, value) => {
    const compare = comparatorOf(TYPES[kind]);
    const list = fc.array(fc.option(value), { maxLength: 200, size: 'max' });
    fc.assert(
      fc.property(list, fc.boolean(), (values, descending) => {
        const expected = [...values.keys()].toSorted((left, right) => {
          const [a, b] = [values[left], values[right]];
          if (a === null || b === null) return Number(a === null) - Number(b === null);
          return descending ? compare(b, a) : compare(a, b);
        });
        const view = { ...PLAIN, sort: [{ column: 0, descending }] };
        expect([...finish(arrangeRows(tableOf(column(kind, values)), view))]).toEqual(expected);
      }),
      { numRuns: 40 },
    );
  });

  test('orders timestamps in zones of their own by their instants', () => {
    const times = ['2024-01-01T03:00:00+05:00', '2024-01-01T00:00:00+00:00', '2023-12-31T23:00:00-02:00'];
    expect(sorted('timestamp', times.toReversed())).toEqual(times);
  });

  test('handles more values than are sorted at once', () => {
    const numbers = Array.from({ length: 70_000 }, (_, row) => ((row * 7919) % 50_021) / 7 - 999);
    expect(sorted('float', numbers, true).join()).toBe(numbers.toSorted((a, b) => b - a).join());
    const values = Array.from({ length: 150_000 }, (_, row) => `v${(row * 7919) % 70_001}`);
    expect(sorted('text', values).join()).toBe(values.toSorted().join());
  });

  test('can be cancelled', async () => {
    const table = tableOf(
      column(
        'text',
        Array.from({ length: 300_000 }, (_, row) => `v${row}`),
      ),
    );
    const controller = new AbortController();
    const work = runSliced(
      arrangeRows(table, { ...PLAIN, sort: [{ column: 0, descending: true }] }),
      controller.signal,
    );
    controller.abort();
    await expect(work).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('a header goes ascending, descending, unsorted', () => {
    const other = { column: 5, descending: true };
    const once = cycleSort([other], 1, true);
    expect(once).toEqual([other, { column: 1, descending: false }]);
    expect(cycleSort(once, 1, false)).toEqual([{ column: 1, descending: true }]);
    expect(cycleSort(cycleSort(once, 1, true), 1, true)).toEqual([other]);
  });
});

describe('filtering', () => {
  test('tells NULL from its lookalikes', () => {
    const values = [null, '', 'NULL', ' '];
    expect(kept('text', values, 'null')).toEqual([null]);
    expect(kept('text', values, 'eq', '')).toEqual(['']);
    expect(kept('text', values, 'ne', 'NULL')).toEqual([null, '', ' ']);
    expect(shown('text', values, { search: 'null' })).toEqual(['NULL']);
  });

  test('compares numbers exactly', () => {
    expect(kept('integer', [2n ** 53n, 2n ** 53n + 1n], 'eq', '9007199254740993')).toEqual([2n ** 53n + 1n]);
    expect(kept('decimal', ['1.50', '1.51'], 'le', '1.5')).toEqual(['1.50']);
    expect(kept('float', [NaN, 0.1, -Infinity], 'eq', 'NaN')).toEqual([NaN]);
    expect(kept('float', [NaN, 0.1, Infinity], 'gt', '0')).toEqual([0.1, Infinity]);
    expect(kept('interval', [59_000_000, 61_000_000], 'gt', '0:01')).toEqual([61_000_000]);
  });

  test('compares times as finely as they are written', () => {
    const times = ['2023-06-30T23:59:59Z', '2023-07-24T10:00:00Z'].map((iso) => Date.parse(iso) * 1000);
    expect(kept('timestamp', times, 'eq', '2023-07')).toEqual([times[1]]);
    expect(kept('timestamp', times, 'lt', '2023-07-24 10:00')).toEqual([times[0]]);
    expect(kept('timestamp', times, 'eq', '2023-07-24T10:00:00.000000Z')).toEqual([times[1]]);
    expect(kept('date', [19_562, 4_000_000, -800_000], 'ge', '2023-07-24 00:00')).toEqual([
      19_562, 4_000_000,
    ]);
  });

  test('searches values as they are shown, in any case', () => {
    expect(shown('text', ['Привет', 'a.b', 'axb'], { search: 'пРИ' })).toEqual(['Привет']);
    expect(shown('date', [19_562, 0], { search: '07-24' })).toEqual([19_562]);
    expect(shown('float', [Infinity, 1], { search: 'infinity' })).toEqual([Infinity]);
  });

  test('a search of stored pages finds the rows that reading each value would', () => {
    const word = fc.string({ unit: fc.constantFrom(...'aAnΣσςİi1-.e'), maxLength: 5, size: 'max' });
    const row = fc.tuple(fc.option(word), fc.option(fc.double()), fc.option(fc.nat()), fc.boolean());
    const page = fc.oneof(fc.array(row), fc.array(row, { minLength: 600, maxLength: 1100 }));
    const kinds = ['text', 'float', 'timestamp', 'boolean'];
    const stored = (rows) =>
      tableOf(...kinds.map((kind, at) => column(kind, unpack(pack(rows.map((own) => own[at]))))));
    fc.assert(
      fc.property(fc.array(page, { minLength: 1, maxLength: 2 }), fc.array(word), (pages, words) => {
        const table = pages.map(stored).reduce(appendRows);
        const texts = pages
          .flat()
          .map((own) =>
            own.map((value, at) => (value === null ? '' : valueText(value, TYPES[kinds[at]]).toLowerCase())),
          );
        for (const search of [...words, 'NaN', '-inf', '01T0', 'TRUE', 'E+', '+2', '1e-3', '70-01']) {
          expect([...finish(arrangeRows(table, { ...PLAIN, search }))]).toEqual(
            [...texts.keys()].filter((at) => texts[at].some((text) => text.includes(search.toLowerCase()))),
          );
        }
      }),
      { numRuns: 10 },
    );
  });

  test.each([
    ['integer', '1,000', /number/],
    ['date', 'July', /2023-07-24/],
    ['boolean', 'yes', /true or false/],
  ])('refuses an operand that is no %s', (kind, operand, advice) => {
    expect(() => kept(kind, [], 'eq', operand)).toThrow(advice);
  });
});

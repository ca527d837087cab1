import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimalText, parseDecimal } from './decimal';
import { statisticsOf } from './statistics';
import { column, finish, regionOf } from './testing/tables';
import { totalsOf } from './totals';

const totals = (...columns) => finish(totalsOf(regionOf(...columns)));

test('a decimal reads back from its text', () => {
  fc.assert(
    fc.property(fc.record({ units: fc.bigInt(), scale: fc.nat(40) }), (decimal) => {
      expect(parseDecimal(decimalText(decimal))).toEqual(decimal);
    }),
  );
});

test('sums of integers and decimals keep every digit', () => {
  expect(totals(column('integer', [2n ** 64n - 1n, 1, null]), column('text', ['1', '2', '3']))).toEqual({
    count: 2,
    sum: '18446744073709551616',
    average: '9223372036854775808',
  });
  expect(totals(column('decimal', ['-0.10', '-0.10', '0.00']))).toMatchObject({
    sum: '-0.20',
    average: '-0.06666667',
  });
  expect(totals(column('integer', [100, -100])).average).toBe('0');
  expect(totals(column('text', ['1']))).toBeUndefined();
});

test('sums of floats lose neither small terms nor infinity', () => {
  expect(totals(column('float', [0.1, 0.2])).sum).toBe('0.3');
  expect(totals(column('float', [1e100, 1, -1e100])).sum).toBe('1');
  expect(totals(column('float', [Infinity, 1])).sum).toBe('Infinity');
});

test('statistics count NULL, NaN and the infinities apart', () => {
  const values = [Infinity, -Infinity, NaN, null, 1, 1, 4];
  expect(finish(statisticsOf(column('float', values), undefined))).toMatchObject({
    rows: 7,
    nulls: 1,
    notFinite: 3,
    distinct: 5,
    spread: { min: 1, median: 1, max: 4 },
    totals: { sum: '6', average: '2' },
  });
});

test('statistics cover only the rows shown', () => {
  expect(
    finish(statisticsOf(column('text', ['a', 'b', 'b', 'c']), Uint32Array.of(2, 0, 1))).commonest,
  ).toEqual([
    { value: 'b', count: 2 },
    { value: 'a', count: 1 },
  ]);
});

test('a histogram holds each finite value once', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.double())), (values) => {
      const finite = values.filter(Number.isFinite);
      const { histogram } = finish(statisticsOf(column('float', values), undefined));
      expect(histogram.reduce((sum, bin) => sum + bin.count, 0)).toBe(
        new Set(finite).size > 1 ? finite.length : 0,
      );
    }),
  );
});

test('a long tail gets logarithmic bins, with one for zero, and an even spread does not', () => {
  const statistics = (values) => finish(statisticsOf(column('integer', values), undefined));
  const tail = statistics([0, 1, 2, 3, 4, 5, 6, 7, 8, 1024]);
  expect(tail).toMatchObject({ isLogarithmic: true, spread: { median: 4, p90: 8, p99: 1024 } });
  expect(tail.histogram.map(({ count }) => count)).toEqual([1, 1, 2, 4, 1, 0, 0, 0, 0, 0, 0, 1]);
  expect(statistics([...Array(1000).keys()]).isLogarithmic).toBe(false);
});

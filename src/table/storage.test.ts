import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendRows, pack, unpack } from './storage';
import { column, tableOf, valuesOf } from './testing/tables';
import { parseInteger } from './values';

const integer = (min, max) => fc.bigInt({ min, max }).map((value) => parseInteger(String(value)));

test.each([
  ['small integers', fc.integer({ min: -32_769, max: 32_768 })],
  ['32-bit integers', fc.integer()],
  ['signed 64-bit integers', integer(-(2n ** 63n), 2n ** 63n - 1n)],
  ['unsigned 64-bit integers', integer(0n, 2n ** 64n - 1n)],
  ['integers of both signs that need 65 bits', integer(-(2n ** 62n), 2n ** 64n - 1n)],
  ['wider integers', integer(-(10n ** 38n), 10n ** 38n)],
  ['doubles', fc.double()],
  ['booleans', fc.boolean()],
  ['text', fc.string({ unit: 'binary' })],
  ['text among bytes', fc.oneof(fc.string(), fc.uint8Array())],
])('%s come back unchanged from another thread', (_, value) => {
  const values = fc.array(fc.option(value), { maxLength: 700, size: 'max' });
  fc.assert(
    fc.property(values, (stored) => {
      expect(valuesOf({ values: unpack(structuredClone(pack(stored))) })).toEqual(stored);
    }),
    { numRuns: 15 },
  );
});

test('appended pages read as one column, in any order', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.integer()), { minLength: 1 }), (pages) => {
      const table = pages.map((page) => tableOf(column('integer', page))).reduce(appendRows);
      const all = pages.flat();
      expect(table.rowCount).toBe(all.length);
      expect(valuesOf(table.columns[0])).toEqual(all);
      expect(table.columns[0].values.at(0)).toBe(all[0]);
    }),
  );
});

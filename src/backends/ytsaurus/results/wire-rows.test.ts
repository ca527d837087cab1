import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WireRows } from './wire-rows';

const text = fc.string({ unit: fc.constantFrom(...'a1"\\[]{},: \nя🙂\ufeff'), maxLength: 6 });
const key = fc.oneof(fc.constantFrom('a', 'ab', 'rows', '__proto__', ''), text);
const value = fc.oneof(text, fc.array(text, { maxLength: 2 }), fc.jsonValue({ maxDepth: 2 }));
const row = fc.dictionary(key, fc.tuple(value, fc.nat(500).map(String)), { maxKeys: 4 });
const body = fc
  .tuple(fc.array(row), value, value, fc.constantFrom('', ' ', '\t\r\n'))
  .map(([rows, before, after, indent]) => JSON.stringify({ before, rows, after }, null, indent));
const scan = (json) => new WireRows(Buffer.from(json));

test('the cells and the rest of an answer are what JSON.parse finds', () => {
  fc.assert(
    fc.property(body, (json) => {
      const [whole, found] = [JSON.parse(json), scan(json)];
      expect([found.rowCount, found.rest]).toEqual([whole.rows.length, { ...whole, rows: [] }]);
      for (const name of ['absent', ...whole.rows.flatMap(Object.keys)]) {
        const cells = [];
        found.forEachCell(name, (...cell) => cells.push(cell));
        expect(cells).toEqual(
          whole.rows.flatMap((own, at) =>
            Object.hasOwn(own, name) && own[name][0] !== null
              ? [[own[name][0], Number(own[name][1]), at]]
              : [],
          ),
        );
      }
    }),
  );
});

test('an answer that is cut anywhere is refused, also with an error after it', () => {
  fc.assert(
    fc.property(body, fc.nat(), fc.constantFrom('', '\n====\n{"code":1}\n====\n'), (json, at, error) => {
      expect(() => scan(json.slice(0, at % json.length) + error)).toThrow(SyntaxError);
    }),
  );
});

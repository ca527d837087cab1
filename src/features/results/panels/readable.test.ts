import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TYPES } from '@/table/testing/tables';
import { readableText } from './readable';

test('JSON is indented as JSON.stringify would, without rounding a number', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue()), (value) => {
      expect(readableText(JSON.stringify(value), TYPES.nested, Infinity).text).toBe(
        JSON.stringify(value, null, 2),
      );
    }),
  );
  expect(readableText('[18446744073709551615]', TYPES.text, 100).text).toBe('[\n  18446744073709551615\n]');
});

test('other text is left alone, and bytes are dumped', () => {
  expect(readableText('[a, b]', TYPES.text, 4)).toEqual({ text: '[a, ', isWhole: false });
  expect(readableText(Uint8Array.of(255, 65), TYPES.text, 100).text).toMatch(/^ff 41 +·A$/);
});

test('a match beyond the limit is reached, with what leads up to it', () => {
  const { text, isWhole } = readableText(`${'x'.repeat(5000)}Needle`, TYPES.text, 400, 'needle');
  expect([text, isWhole]).toEqual([`…${'x'.repeat(100)}Needle`, false]);
});

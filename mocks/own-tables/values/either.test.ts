import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eitherOf } from './either';
import { shapeOf } from './shape';

const value = fc.oneof(
  fc.double().map(String),
  fc.bigInt(-(2n ** 65n), 2n ** 65n).map(String),
  fc.stringMatching(/^\d\d?[./]\d\d?[./]\d\d(\d\d)?$/),
  fc.stringMatching(/^[\d$()[\].,|\\ ]{0,6}$/),
);

test('shapes that are joined match what one of them does, and nothing else', () => {
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 30 }), fc.array(value), (met, others) => {
      const shapes = met.map(shapeOf);
      const [joined, listed] = [eitherOf(shapes), shapes.join('|')].map(
        (pattern) => new RegExp(`^(?:${pattern})$`),
      );
      for (const text of [...met, ...others, ...met.map((one) => one.slice(0, -1))])
        expect(joined.test(text)).toBe(listed.test(text));
    }),
  );
});

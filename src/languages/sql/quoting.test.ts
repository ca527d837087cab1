import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteName, quoteSparkName, quoteString } from './quoting';

const awkward = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'\\\'`"\n\0;-/@x'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
});

/** Reads one quoted token as the engines do, and fails unless it spans the whole text. */
function readQuoted(sql, quote) {
  const [, inside] = new RegExp(`^${quote}((?:[^\\\\${quote}]|\\\\.)*)${quote}$`, 's').exec(sql);
  return inside.replaceAll(
    /\\x(..)|\\(.)/gs,
    (_, hex, plain) => plain ?? String.fromCharCode(parseInt(hex, 16)),
  );
}

test('any text is one string literal or one name, and reads back as itself', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      expect(readQuoted(quoteString(text), "'")).toBe(text);
      expect(readQuoted(quoteName(text), '`')).toBe(text);
      expect(/^`((?:[^`]|``)*)`$/.exec(quoteSparkName(text))[1].replaceAll('``', '`')).toBe(text);
    }),
  );
});

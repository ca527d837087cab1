import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bytesOf } from '../bytes';
import { parseYson } from './parse';
import { MAX_DEPTH, YsonError } from './value';
import { writeYson } from './write';

const byteString = fc.uint8Array({ maxLength: 8 }).map((bytes) => String.fromCharCode(...bytes));
const key = fc
  .oneof(byteString, fc.constantFrom('__proto__', '$value'))
  .map((name) => name.replace(/^\$/, '$$$$'));
const typedAs = ($type) => (value) => ({ $type, $value: String(value) });
const scalar = fc.oneof(
  byteString.map(typedAs('string')),
  fc.boolean().map(typedAs('boolean')),
  fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(typedAs('int64')),
  fc.integer().map(typedAs('int64')),
  fc.bigInt(0n, 2n ** 64n - 1n).map(typedAs('uint64')),
  fc
    .oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom('nan', 'inf', '-inf', '-0'))
    .map(typedAs('double')),
);
const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.constant(null),
    fc.array(tie('node'), { maxLength: 3 }),
    fc.dictionary(key, tie('node'), { maxKeys: 3 }),
    fc.record({
      $attributes: fc.dictionary(key, scalar, { minKeys: 1, maxKeys: 2 }),
      $value: fc.array(scalar, { maxLength: 2 }),
    }),
  ),
}));

describe('YSON', () => {
  it.each(['text', 'pretty', 'binary'])('reads back whatever it writes as %s', (format) => {
    fc.assert(
      fc.property(node, (value) => {
        expect(parseYson(bytesOf(writeYson(value, { format, typed: true })), { typed: true })).toEqual(value);
      }),
    );
  });

  it('answers damaged input with a value or a YsonError', () => {
    fc.assert(
      fc.property(
        node,
        fc.constantFrom('text', 'binary'),
        fc.nat(),
        fc.nat(255),
        (value, format, at, byte) => {
          const bytes = bytesOf(writeYson(value, { format, typed: true }));
          bytes[at % bytes.length] = byte;
          try {
            parseYson(bytes);
          } catch (error) {
            expect(error).toBeInstanceOf(YsonError);
          }
        },
      ),
    );
  });

  it('keeps every digit and decodes UTF-8', () => {
    expect(
      parseYson('[18446744073709551615u; -9007199254740993; 0755; 25e-1; "\\xC3\\xA9\\u044F\\101"; "я"]'),
    ).toEqual([18446744073709551615n, -9007199254740993n, 755, 2.5, 'éяA', 'я']);
  });

  it('reads keys that are like those before them, but not the same', () => {
    const names = ['ab', 'abc', 'abd', 'a', 'ab', 'я', 'x'.repeat(70_000), 'ab'];
    const maps = names.flatMap((name) => [`{"${name}"=1}`, `{"${name}"=1}`, `{"${name}" =1}`]);
    expect(parseYson(`[${maps.join(';')}]`).flatMap(Object.keys)).toEqual(
      names.flatMap((name) => [name, name, name]),
    );
    expect(Object.keys(parseYson('{"я"=1}'))).toEqual(['я']);
    expect(Object.keys(parseYson('{"я"=1}', { typed: true }))).toEqual(['\xd1\x8f']);
    expect(() => parseYson('{"я"')).toThrow('expected “=”');
  });

  it('undoes the escapes that JSON shares, alone and beside others', () => {
    const texts = String.raw`["\"\\\b\f\n\r\t"; "\n\a\v"; "\nя"; "\t${'\n'}"]`;
    expect(parseYson(texts)).toEqual(['"\\\b\f\n\r\t', '\n\x07\v', '\nя', '\t\n']);
  });

  it('writes the binary form that the format defines', () => {
    expect([...bytesOf(writeYson({ n: 300 }, { format: 'binary' }))]).toEqual([
      0x7b, 1, 2, 0x6e, 0x3d, 2, 0xd8, 4, 0x3b, 0x7d,
    ]);
  });

  it.each([
    ['[1, 2]', 'byte 2: expected “;” or “]”, found “,”'],
    ['9223372036854775808', 'not a 64-bit number'],
    ['-1u', 'not a 64-bit number'],
    ['-', 'not a 64-bit number'],
    ['"abc', 'no closing quote'],
    ['"\\x4"', 'invalid escape'],
    ['\x01\x01', 'negative length'],
    ['\x01\x08ab', 'runs past the end'],
    [`\x06${'\xff'.repeat(10)}\x01`, 'does not fit in 64 bits'],
    ['<a=1><b=2>3', 'expected a value'],
    ['', 'expected a value, found the end'],
    ['['.repeat(1e6), `deeper than ${MAX_DEPTH} levels`],
  ])('refuses bad input %#', (input, message) => {
    expect(() => parseYson(bytesOf(input))).toThrow(message);
  });

  it('accepts nesting up to the limit', () => {
    expect(parseYson('['.repeat(MAX_DEPTH) + ']'.repeat(MAX_DEPTH)).flat(Infinity)).toEqual([]);
  });
});

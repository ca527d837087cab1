import fc from 'fast-check';
import { expect, test } from 'vitest';
import { childPath } from './names';

test('any name is one step of a Cypress path', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'\\/@&*[{x\nя') }), (name) => {
      const [, step] = /^\/\/home\/((?:[^\\/@&*[{]|\\.)*)$/s.exec(childPath('//home', name));
      expect(step.replaceAll(/\\(.)/gs, '$1')).toBe(name);
    }),
  );
});

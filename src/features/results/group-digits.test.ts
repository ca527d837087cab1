import { expect, test } from 'vitest';
import { groupDigits } from './group-digits';

test.each([
  ['18446744073709551615', '18,446,744,073,709,551,615'],
  ['-12345.678901', '-12,345.678901'],
  ['2018', '2018'],
  ['1.234567e+300', '1.234567e+300'],
])('%s reads %s', (text, grouped) => expect(groupDigits(text)).toBe(grouped));

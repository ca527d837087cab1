import { range } from 'd3-array';

/** Where doubles stop being exact, and where the integer types end, by their number of digits. */
const BOUNDS = new Map([2n ** 53n, 2n ** 63n, 2n ** 64n].map(String).map((bound) => [bound.length, bound]));
const SPECIAL = '$()*+.?[\\]^{|}';
const YEAR_LAST = /^(\d\d?)([./-])(\d\d?)\2(\d\d(?!\d)|(?=\d))/;

/** Gives a function that writes each of these ASCII signs in another way. It is far quicker than `replaceAll`. */
function respelling(signs: string, spell: (sign: string) => string): (text: string) => string {
  const spellings = range(128).map((code) =>
    signs.includes(String.fromCharCode(code)) ? spell(String.fromCharCode(code)) : undefined,
  );
  return (text) => {
    let result = '';
    for (let at = 0; at < text.length; at++) result += spellings[text.charCodeAt(at)] ?? text[at]!;
    return result;
  };
}

export const escapePattern = respelling(SPECIAL, (sign) => `\\${sign}`);
const anyDigits = respelling(`${SPECIAL}0123456789`, (sign) => `\\${SPECIAL.includes(sign) ? sign : 'd'}`);

/** Tells apart what may be a month, what may be a day, and what may be neither. */
function datePart(digits: string): string {
  const value = Number(digits);
  if (value === 0 || value > 31) return digits;
  if (value > 12) return '(?:1[3-9]|2\\d|3[01])';
  return value > 9 ? '1[0-2]' : `${digits.slice(0, -1)}[1-9]`;
}

/**
 * A pattern for the values that are read as this one is: `12.50` gives `[1-9]\d\.\d\d`. A column of a million values
 * has a few dozen shapes, and one example of each decides its type. The patterns suit DuckDB too.
 */
export function shapeOf(value: string): string {
  const [date, first = '', gap = '', second = '', year = ''] = YEAR_LAST.exec(value) ?? [];
  if (date) {
    const parts = Number(first) === Number(second) ? [first, second] : [first, second].map(datePart);
    const shortYear = year && (Number(year) > 31 ? '\\d\\d' : '(?:[0-2]\\d|3[01])');
    return [...parts, shortYear].join(escapePattern(gap)) + anyDigits(value.slice(date.length));
  }
  const leading = /[1-9]\d*/.exec(value);
  // An exponent of three digits may be out of range, so it stays as it is.
  const exponent = /e[-+]?\d{3}$/i.exec(value)?.index ?? value.length;
  if (!leading || exponent < leading.index) return escapePattern(value);
  const { 0: digits, index } = leading;
  const bound = BOUNDS.get(digits.length);
  const telling = bound
    ? digits.split('').findIndex((digit, place) => digit !== bound[place]) + 1 || digits.length
    : 1;
  return (
    escapePattern(value.slice(0, index)) +
    (bound ? digits.slice(0, telling) : '[1-9]') +
    anyDigits(value.slice(index + telling, exponent)) +
    escapePattern(value.slice(exponent))
  );
}

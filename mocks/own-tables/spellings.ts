import { sqlString } from '../engine/quote';

/** One way to write a kind of value. A column is read by a spelling only if every value fits it. */
export interface Spelling {
  kind: 'number' | 'time' | 'boolean';
  pattern: string;
  /** SQL that gives the value in its plain spelling, or NULL if it is impossible, such as 31 February. */
  normalize(text: string): string;
}

/** No leading zeros and no plus sign: those are codes and phone numbers. */
function numbers(group: string, point: string): Spelling {
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}([${group}]\\d{3})+`;
  return {
    kind: 'number',
    pattern: `[-−]?((${whole})([${point}]\\d+)?|[${point}]\\d+)([eE][-+]?\\d{1,2})?|(?i:nan|-?inf(inity)?)`,
    normalize: (text) =>
      `replace(replace(regexp_replace(${text}, ${sqlString(`[${group}]`)}, '', 'g'), '${point}', '.'), '−', '-')`,
  };
}

const CLOCK = '\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?';
const CLOCK_FORMATS = ['', ' %H:%M', ' %H:%M:%S', ' %H:%M:%S.%f', ' %I:%M %p', ' %I:%M:%S %p'];

function times(pattern: string, ...dayFormats: string[]): Spelling {
  const formats = dayFormats.flatMap((day) => CLOCK_FORMATS.map((clock) => sqlString(day + clock)));
  return {
    kind: 'time',
    pattern: `${pattern}( ${CLOCK}( [AP]M)?)?`,
    normalize: (text) => `try_strptime(${text}, [${formats.join(', ')}])`,
  };
}

const SPACES = " '’\u00a0\u202f";
const YEAR_LAST = '\\d\\d?[./-]\\d\\d?[./-]\\d{4}';

export const SPELLINGS: Spelling[] = [
  numbers(`,${SPACES}`, '.'),
  numbers(`.${SPACES}`, ','),
  { kind: 'boolean', pattern: '(?i)true|false', normalize: (text) => `lower(${text})` },
  {
    kind: 'time',
    pattern: `\\d{4}-\\d\\d?-\\d\\d?([T ]${CLOCK}(Z| UTC|[+-]\\d\\d(:?\\d\\d)?)?)?`,
    normalize: (text) => `CAST(TRY_CAST(${text} AS TIMESTAMPTZ) AS TIMESTAMP)`,
  },
  times('\\d{4}[./]\\d\\d?[./]\\d\\d?', '%Y/%m/%d', '%Y.%m.%d'),
  times(YEAR_LAST, '%d.%m.%Y', '%d/%m/%Y', '%d-%m-%Y'),
  // Nobody puts the month first with dots.
  times(YEAR_LAST, '%m/%d/%Y', '%m-%d-%Y'),
  times('\\d\\d?[ -][A-Za-z]{3,9}[ -]\\d{4}', '%d %b %Y', '%d-%b-%Y', '%d %B %Y'),
  times('[A-Za-z]{3,9} \\d\\d?, \\d{4}', '%b %d, %Y', '%B %d, %Y'),
];

/** Digits that are plainly a code, so that keeping them as text needs no word. */
export const LOOKS_CODED = '0\\d+|\\+\\d{7,}';

import { sqlString } from '../../quote';
import type { Form, Library } from '../library';

const DAY_FORMATS =
  '%Y%m%d|%Y/%m/%d|%Y.%m.%d|%d/%m/%Y|%d.%m.%Y|%d-%m-%Y|%d %b %Y|%d %B %Y|%d-%b-%Y|%b %d, %Y|%B %d, %Y|%b %d %Y|%a, %d %b %Y';
const CLOCK_FORMATS = [
  '',
  ' %H:%M',
  ' %H:%M:%S',
  ' %H:%M:%S %z',
  ' %H:%M:%S GMT',
  ' %H:%M:%S UTC',
  ' %I:%M %p',
];
const TIME_FORMATS = DAY_FORMATS.split('|').flatMap((day) =>
  CLOCK_FORMATS.map((clock) => sqlString(day + clock)),
);

/** ClickHouse's letters that strftime lacks or reads differently. Each is replaced before any that gives it. */
const PATTERN_LETTERS = Object.entries({
  '%%': '\u0001',
  '%M': '%B',
  '%i': '%M',
  '%s': '%S',
  '%W': '%A',
  '%c': '%m',
  '%h': '%I',
  '%F': '%Y-%m-%d',
  '%D': '%m/%d/%y',
  '%T': '%H:%M:%S',
  '%R': '%H:%M',
  '%z': '+0000',
  '\u0001': '%%',
}).reduce((sql, [from, to]) => `replace(${sql}, '${from}', '${to}')`, 'pattern');

const toSeconds = (time: string): string =>
  `CAST(date_trunc('second', CAST(${time} AS TIMESTAMP)) AS TIMESTAMP_S)`;

const SHIFTS = ['Second', 'Minute', 'Hour', 'Day', 'Week', 'Month', 'Quarter', 'Year'].flatMap(
  (unit, index) => {
    const step = `to_${unit}s(CAST(n AS INTEGER))`;
    const shift = (name: string, sign: string): string => {
      const shifted = `CAST(x AS TIMESTAMP) ${sign} ${step}`;
      // A date stays a date when it moves by whole days.
      return `${name}${unit}s(x, n) AS ${index < 3 ? shifted : `cast_to_type(${shifted}, x)`}`;
    };
    return [shift('add', '+'), shift('subtract', '-'), `toInterval${unit}(n) AS ${step}`];
  },
);

const steps = (origin: string, type: string): string =>
  `CAST(time_bucket($2, CAST($1 AS TIMESTAMP), TIMESTAMP '${origin}') AS ${type})`;

/** Each unit counts its steps from an origin of its own. */
const INTERVAL_STARTS = new Map([
  ['second', steps('1970-01-01', 'TIMESTAMP_S')],
  ['minute', steps('1970-01-01', 'TIMESTAMP_S')],
  ['hour', 'startOfHours($1, $2)'],
  ['day', steps('1970-01-01', 'TIMESTAMP_S')],
  ['week', steps('1970-01-05', 'DATE')],
  ['month', steps('1900-01-01', 'DATE')],
  ['quarter', steps('1900-01-01', 'DATE')],
  ['year', steps('0000-01-01', 'DATE')],
]);

const toStartOfInterval: Form = ([, interval, zone]) =>
  zone ? undefined : INTERVAL_STARTS.get(interval?.at(-1)?.value.toLowerCase().replace(/s$/, '') ?? '');

export const DATES: Library = {
  macros: [
    // A number is seconds since 1970, or for toDate days if it is small.
    "toDate(x) AS CASE WHEN typeof(x) LIKE '%INT%' THEN CAST(make_timestamp(TRY_CAST(x AS BIGINT) * if(TRY_CAST(x AS BIGINT) < 65536, 86400, 1) * 1000000) AS DATE) ELSE CAST(x AS DATE) END",
    `toDateTime(x, zone := 'UTC') AS ${toSeconds(`CASE
      WHEN zone != 'UTC' THEN error('The sandbox runs DuckDB and lacks time zones; its times are in UTC.')
      WHEN typeof(x) LIKE '%INT%' THEN make_timestamp(TRY_CAST(x AS BIGINT) * 1000000)
      ELSE CAST(x AS TIMESTAMP)
    END`)}`,
    'toDateOrNull(x) AS TRY_CAST(x AS DATE)',
    `toDateTimeOrNull(x) AS ${toSeconds('TRY_CAST(x AS TIMESTAMP)')}`,
    `parseDateTimeBestEffortOrNull(x) AS ${toSeconds(String.raw`CASE
      WHEN regexp_full_match(x, '\d{9,10}') THEN to_timestamp(TRY_CAST(x AS BIGINT))
      WHEN regexp_full_match(x, '\d{14}') THEN try_strptime(x, '%Y%m%d%H%M%S')
      WHEN regexp_matches(x, '^\s*\d{4}-') THEN TRY_CAST(regexp_replace(x, ' ([+-]\d\d:?\d\d)$', '\1') AS TIMESTAMPTZ)
      WHEN regexp_matches(x, '\d{4}') THEN try_strptime(x, [${TIME_FORMATS.join(', ')}])
    END`)}`,
    "parseDateTimeBestEffort(x) AS coalesce(parseDateTimeBestEffortOrNull(x), if(x IS NULL, NULL, error('The sandbox cannot read a time from: ' || x)))",
    'makeDate(y, m, d) AS make_date(y, m, d)',
    "toStartOfMinute(x) AS CAST(date_trunc('minute', x) AS TIMESTAMP_S)",
    'toStartOfFiveMinutes(x) AS CAST(time_bucket(INTERVAL 5 MINUTE, x) AS TIMESTAMP_S)',
    'toStartOfTenMinutes(x) AS CAST(time_bucket(INTERVAL 10 MINUTE, x) AS TIMESTAMP_S)',
    'toStartOfFifteenMinutes(x) AS CAST(time_bucket(INTERVAL 15 MINUTE, x) AS TIMESTAMP_S)',
    "toStartOfHour(x) AS CAST(date_trunc('hour', x) AS TIMESTAMP_S)",
    "startOfHours(x, step) AS CAST(time_bucket(step, CAST(x AS TIMESTAMP), date_trunc('day', CAST(x AS TIMESTAMP))) AS TIMESTAMP_S)",
    "toStartOfDay(x) AS CAST(date_trunc('day', x) AS TIMESTAMP_S)",
    // Weeks start on Monday in the odd modes.
    'toStartOfWeek(x, mode := 0) AS CAST(x AS DATE) - CAST((dayofweek(x) + 7 - mode % 2) % 7 AS INTEGER)',
    "toMonday(x) AS CAST(date_trunc('week', x) AS DATE)",
    "toStartOfMonth(x) AS CAST(date_trunc('month', x) AS DATE)",
    "toStartOfQuarter(x) AS CAST(date_trunc('quarter', x) AS DATE)",
    "toStartOfYear(x) AS CAST(date_trunc('year', x) AS DATE)",
    'toLastDayOfMonth(x) AS last_day(x)',
    `dateName(part, x) AS CASE lower(part)
      WHEN 'weekday' THEN strftime(x, '%A')
      WHEN 'month' THEN strftime(x, '%B')
      ELSE CAST(date_part(part, x) AS VARCHAR)
    END`,
    'toYear(x) AS year(x)',
    'toISOYear(x) AS isoyear(x)',
    'toQuarter(x) AS quarter(x)',
    'toMonth(x) AS month(x)',
    'toISOWeek(x) AS week(x)',
    "toWeek(x) AS CAST(strftime(x, '%U') AS BIGINT)",
    'toDayOfYear(x) AS dayofyear(x)',
    'toDayOfMonth(x) AS day(x)',
    'toDayOfWeek(x) AS isodow(x)',
    'toHour(x) AS hour(x)',
    'toMinute(x) AS minute(x)',
    'toSecond(x) AS second(x)',
    'toYYYYMM(x) AS year(x) * 100 + month(x)',
    'toYYYYMMDD(x) AS year(x) * 10000 + month(x) * 100 + day(x)',
    'toUnixTimestamp(x) AS CAST(floor(epoch(CAST(x AS TIMESTAMP))) AS BIGINT)',
    'toUnixTimestamp64Milli(x) AS epoch_ms(x)',
    'toUnixTimestamp64Micro(x) AS epoch_us(x)',
    'fromUnixTimestamp(x) AS CAST(make_timestamp(CAST(x AS BIGINT) * 1000000) AS TIMESTAMP_S)',
    'fromUnixTimestamp64Milli(x) AS make_timestamp(CAST(x AS BIGINT) * 1000)',
    'fromUnixTimestamp64Micro(x) AS make_timestamp(CAST(x AS BIGINT))',
    'yesterday() AS today() - 1',
    `formatDateTime(x, pattern) AS strftime(x, ${PATTERN_LETTERS})`,
    ...SHIFTS,
  ],
  overrides: [
    `now() AS ${toSeconds('now()')}`,
    'dayOfWeek(x) AS isodow(x)',
    'week(x) AS toWeek(x)',
    'age(unit, first, last) AS date_sub(unit, first, last)',
    ...['dateDiff', 'date_diff'].map(
      (name) =>
        `${name}(unit, first, last) AS if(lower(unit) IN ('week', 'weeks'), date_diff('day', toMonday(first), toMonday(last)) // 7, date_diff(unit, first, last))`,
    ),
  ],
  forms: { toStartOfInterval },
};

import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { distributed } from '../../testing/log-rows';
import { importFiles } from '../import-files';

async function read(rows, delimiter = ',') {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const bytes = Buffer.from(Papa.unparse(rows, { columns, delimiter }));
  const { entries, problems } = await importFiles([
    { name: 'f', size: bytes.length, read: async () => bytes },
  ]);
  return problems[0] ?? entries.map(({ profile }) => profile);
}

const history = (column, cells, others = {}) =>
  read(
    cells.map((cell, index) => ({
      query_id: `q${index}`,
      execution_status: 'SUCCESS',
      [column]: cell,
      ...others,
    })),
  );

async function startsOf(cells, others) {
  const profiles = await history('start_time', cells, others);
  return profiles.map?.(({ startedAt }) => new Date(startedAt).toJSON().replace(/(\.000)?Z/, '')) ?? profiles;
}

async function countsOf(cells, others) {
  const profiles = await history('rows_produced', cells, others);
  return profiles.map?.(({ resultRows }) => resultRows) ?? profiles;
}

test.each([
  ['02.03.2026 14:05:09', '2026-03-02T14:05:09'],
  ['2 Mar 2026 14:05:09,25', '2026-03-02T14:05:09.250'],
  ['02-Mar-26 14:05', '2026-03-02T14:05:00'],
  ['Monday, March 2, 2026 at 2:05:09\u202fPM', '2026-03-02T14:05:09'],
  ['Sept. 2, 2026 12:05 AM', '2026-09-02T00:05:00'],
  ['2026/3/2 4:05:09', '2026-03-02T04:05:09'],
  ['2026-03-02 02:05:09 PM', '2026-03-02T14:05:09'],
  ['3/13/26 14:05:09.5 -0800', '2026-03-13T22:05:09.500'],
  ['03/03/2026 14:05', '2026-03-03T14:05:00'],
  ['46083.58691', '2026-03-02T14:05:09'],
  ['46083,5869126157', '2026-03-02T14:05:09.250'],
  ['1,772,460,309', '2026-03-02T14:05:09'],
])('the time %s needs no other cell', async (cell, start) => {
  expect(await startsOf([cell])).toEqual([start]);
});

test.each([
  [['02/03/2026 14:05', '13/03/2026 14:05'], {}, '2026-03-02'],
  [['02/03/2026 14:05', '02/13/2026 14:05'], {}, '2026-02-03'],
  [['12/03/2026 23:59'], { end_time: '13/03/2026 00:01' }, '2026-03-12'],
  [['02/03/2026 14:05'], { end_time: '2026-02-03 14:06:00.000 -0800' }, '2026-02-03'],
  [['02/03/2026 14:05'], { end_time: '02/03/2026 14:06', event_date: '2 Mar 2026' }, '2026-03-02'],
])('the order of %j is settled, beside %j', async (cells, others, day) => {
  expect((await startsOf(cells, others))[0]).toContain(day);
});

test.each([
  [
    ['03/03/2026 14:05', '02/03/2026 14:05'],
    /Row 2, column start_time: “02\/03\/2026 14:05” may be 2026-03-02 or 2026-02-03/,
  ],
  [['13/03/2026 14:05', '03/14/2026 14:05'], /Row 1.* has the day first, and row 2 the month/],
  [['05:09.3'], /lost its date and hour in a spreadsheet/],
  [['1.77246E+15'], /was rounded by a spreadsheet/],
  [['31/02/2026 14:05'], /expected a time.*found “31\/02\/2026 14:05”/],
  [['13/03/2026 14:05 PST'], /expected a time.*found “13\/03\/2026 14:05 PST”/],
])('the times %j are refused with the cause', async (cells, cause) => {
  expect(await startsOf(cells)).toMatch(cause);
});

test.each([
  [['1,234'], {}, [1234]],
  [['1.234'], {}, [1234]],
  [['1.000', '12'], {}, [1000, 12]],
  [['1.000', '0.000'], {}, [1, 0]],
  [['1,000', '1.234,000'], {}, [1, 1234]],
  [['1.000'], { execution_time: '2.345.678' }, [1000]],
  [['1,000'], { execution_time: '842' }, [1000]],
  [['1,5E+09'], {}, [1.5e9]],
  [['7'], { credits: '1.000', end_time: '02/03/2026 14:05' }, [7]],
])('the counts %j are settled, beside %j', async (cells, others, counts) => {
  expect(await countsOf(cells, others)).toEqual(counts);
});

test.each([
  [['1.000', '2.000'], /Row 1, column rows_produced: “1.000” may be 1 or 1000/],
  [['1,234.00', '1.234,00'], /both the point and the comma/],
  [['1,23,4'], /expected a number, found “1,23,4”/],
])('the counts %j are refused with the cause', async (cells, cause) => {
  expect(await countsOf(cells)).toMatch(cause);
});

const LOCALES = ['en-US', 'en-GB', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'ru-RU', 'nl-NL', 'pt-BR', 'ja-JP'];

test('a count or a time of any locale is read right, or refused as unclear', async () => {
  const counts = fc.array(
    fc.oneof(
      fc.maxSafeNat(),
      fc.nat(2000),
      fc.nat(20).map((count) => count * 1000),
    ),
    { minLength: 1, maxLength: 3 },
  );
  const seconds = fc.array(fc.integer({ min: 1.6e9, max: 2e9 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...LOCALES),
      fc.nat(3),
      counts,
      seconds,
      async (locale, decimals, numbers, times) => {
        const read = await countsOf(
          numbers.map((number) => number.toLocaleString(locale, { minimumFractionDigits: decimals })),
        );
        expect(read).toEqual(
          typeof read === 'string' ? expect.stringContaining('no other cell tells') : numbers,
        );
        const dates = times.map((time) => new Date(time * 1000));
        const starts = await startsOf(dates.map((date) => date.toLocaleString(locale, { timeZone: 'UTC' })));
        expect(starts).toEqual(
          typeof starts === 'string'
            ? expect.stringContaining('no other date tells')
            : dates.map((date) => date.toJSON().slice(0, 19)),
        );
      },
    ),
  );
});

test('a log with every number grouped gives the same profile', async () => {
  const figures = {
    ms: 12_345,
    read_rows: 5000,
    read_bytes: 7_654_321,
    memory_usage: 4096,
    result_rows: 1000,
  };
  const rows = distributed('a', figures, [figures, { ...figures, at: 1500 }]);
  const grouped = rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, cell]) => [
        name,
        /^\d+$/.test(cell) ? Number(cell).toLocaleString('de-DE') : cell,
      ]),
    ),
  );
  expect(await read(grouped, ';')).toMatchObject([{ elapsedMs: 12_345, bytesRead: 7_654_321 }]);
  expect(await read(grouped, ';')).toEqual(await read(rows));
});

test.each(['13/03/2026 14:05', '2026-03-13 14:05:09'])(
  '%s for microseconds makes the timeline approximate',
  async (start) => {
    const row = {
      initial_query_id: 'a',
      query_duration_ms: 900,
      query_start_time_microseconds: start,
    };
    const [{ caveats }] = await read(['a', 'b'].map((id) => ({ ...row, query_id: id })));
    expect(caveats).toEqual([expect.stringContaining('approximate')]);
  },
);

test('processors keep their links through grouped ids, and are not merged by rounded ones', async () => {
  const processors = (source, sink) =>
    read([
      { id: source, parent_ids: '[140123456789100]', name: 'Numbers', elapsed_us: 5 },
      { id: sink, parent_ids: '[]', name: 'Sink', elapsed_us: 5 },
    ]);
  expect(await processors('140,123,456,789,000', '140,123,456,789,100')).toEqual(
    await processors('140123456789000', '140123456789100'),
  );
  expect(await processors('1.40123E+14', '1.40123E+14')).toMatch(/column id: “1.40123E\+14” was rounded/);
});

test('a log as Excel saves it gets its seconds from one column and its date from another', async () => {
  const row = (query_id, query_start_time_microseconds) => ({
    query_id,
    initial_query_id: 'a',
    query_duration_ms: query_id === 'a' ? 9000 : 1000,
    query_start_time: '3/13/2026 14:05',
    query_start_time_microseconds,
    event_time_microseconds: '05:18.3',
  });
  expect(await read([row('a', '05:09.3'), row('b', '05:11.8')])).toMatchObject([
    {
      startedAt: Date.parse('2026-03-13T14:05:09.3Z'),
      secondaries: [{ startMs: 2500, elapsedMs: 1000 }],
      caveats: [expect.stringContaining('approximate')],
    },
  ]);
});

test('a start that Excel rounded up moves into the next minute, and the next day', async () => {
  const row = { query_id: 'a', query_duration_ms: 1, query_start_time_microseconds: '00:00.0' };
  expect(await read([{ ...row, query_start_time: '3/13/2026 23:59' }])).toMatchObject([
    { startedAt: Date.parse('2026-03-14T00:00Z') },
  ]);
  expect(await read([{ ...row, query_start_time: '' }])).toMatch(/lost its date and hour/);
});

test('the times of processors are not read, so no doubt about them stops an import', async () => {
  for (const time of ['05:09.3', '02/03/2026 14:05'])
    expect(await read([{ name: 'Sort', elapsed_us: 5, event_time_microseconds: time }])).toMatchObject([
      { operators: [{ name: 'Sort' }] },
    ]);
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { readJsonLines } from './json-lines';
import { readParquet } from './parquet';
import { readDelimited } from './text/delimited';
import { exampleOf } from './values/column';
import { shapeOf } from './values/shape';

const dir = mkdtempSync(join(tmpdir(), 'querylight-reading-'));
const file = join(dir, 'file');
const connection = await (await DuckDBInstance.create()).connect();
await connection.run("SET TimeZone = 'UTC'");
afterAll(() => rmSync(dir, { recursive: true }));

async function read(content, reader = readDelimited) {
  if (content !== undefined) writeFileSync(file, content);
  await connection.run('DROP TABLE IF EXISTS data');
  const notes = await reader(connection, file, dir);
  const result = await connection.runAndReadAll('FROM data');
  return {
    notes: notes.join('\n'),
    names: result.columnNames(),
    types: result.columnTypes().map((type) => String(type.alias ?? type)),
    rows: result.getRows().map((row) => row.map((value) => (value === null ? null : String(value)))),
  };
}

const quoted = (value) => `"${value.replaceAll('"', '""')}"`;

/** Values are separated by " | ". */
async function column(values) {
  const lines = values.split(' | ').map((value, index) => `r${index},${quoted(value)}\n`);
  const { types, rows, notes } = await read(`key,v\n${lines.join('')}`);
  return { type: types[1], values: rows.map((row) => String(row[1])).join(' | '), notes };
}

describe('values', () => {
  test.each([
    ['$1,200.00 | $95.00 | -$5.50 | $-1', 'DECIMAL(18,2)', '1200.00 | 95.00 | -5.50 | -1.00', 'amounts in $'],
    [' $1,200  |  $(300) |  $-   | 7', 'BIGINT', '1200 | -300 | 0 | 7', 'amounts in $'],
    ['1.200,00 € | 95,00\u00a0€ | -3 €', 'DECIMAL(18,2)', '1200.00 | 95.00 | -3.00', 'amounts in €'],
    ['EUR 1 200,5 | EUR 3', 'DECIMAL(18,1)', '1200.5 | 3.0', 'amounts in EUR'],
    ['12,50 kr. | 1.000,00 kr.', 'DECIMAL(18,2)', '12.50 | 1000.00', 'amounts in kr.'],
    ['₹1,23,456.50 | ₹12', 'DECIMAL(18,2)', '123456.50 | 12.00', 'amounts in ₹'],
    ['10% | 7.5% | -0.25 % | +120%', 'DECIMAL(18,4)', '0.1000 | 0.0750 | -0.0025 | 1.2000', '10% is 0.1'],
    ['(1,200.50) | 3', 'DECIMAL(18,2)', '-1200.50 | 3.00', ''],
    ['1.200,50- | 3', 'DECIMAL(18,2)', '-1200.50 | 3.00', ''],
    ['+5 | −3', 'BIGINT', '5 | -3', ''],
    ['1e-300 | 1.5 | 1e21 | NaN', 'DOUBLE', '1e-300 | 1.5 | 1e+21 | NaN', ''],
    ['1.23457E+11 | 1001', 'DOUBLE', '123457000000 | 1001', 'may have rounded'],
    ['9223372036854775807 | -9223372036854775808', 'BIGINT', undefined, ''],
    ['9223372036854775807 | 9223372036854775808', 'UBIGINT', undefined, ''],
    ['18446744073709551615 | 18446744073709551616', 'DECIMAL(38,0)', undefined, ''],
    ['1/15/24 | 2/3/55', 'DATE', '2024-01-15 | 1955-02-03', 'from 1950 to 2049'],
    ['15.01.24 | 03.02.24', 'DATE', '2024-01-15 | 2024-02-03', 'from 1950 to 2049'],
    ['15-JAN-24 | 3-Feb-99', 'DATE', '2024-01-15 | 1999-02-03', 'from 1950 to 2049'],
    ['1/1/2020 | 1/1/2021', 'DATE', '2020-01-01 | 2021-01-01', ''],
    ['Monday, January 15, 2024 | Friday, May 3, 2024', 'DATE', '2024-01-15 | 2024-05-03', ''],
    ['1/15/2024 3:04 PM | 1/2/2024', 'TIMESTAMP', '2024-01-15 15:04:00 | 2024-01-02 00:00:00', ''],
    [
      '2024-01-15 10:00:00+03 | 2024-01-15T10:00:00Z',
      'TIMESTAMP',
      '2024-01-15 07:00:00 | 2024-01-15 10:00:00',
      '',
    ],
    [
      '2024-01-15T10:00+05:30 | 2024-01-15 10:00:00 UTC',
      'TIMESTAMP',
      '2024-01-15 04:30:00 | 2024-01-15 10:00:00',
      '',
    ],
    ['2024-01-15 10:00:00.1234567 -0800', 'TIMESTAMP', '2024-01-15 18:00:00.123456', 'to the microsecond'],
    ['0000-00-00 | 2024-01-15', 'DATE', 'null | 2024-01-15', ''],
    ['TRUE | false', 'BOOLEAN', 'true | false', ''],
    ['="00501" | ="10115"', 'VARCHAR', '00501 | 10115', ''],
    ['12E3 | 45E1 | 1001', 'VARCHAR', undefined, ''],
    ['+49 | +1', 'VARCHAR', undefined, ''],
    ['(1) | (2)', 'VARCHAR', undefined, ''],
    ['$5 | €6', 'VARCHAR', undefined, '"$5" and "€6" have different units'],
    ['10% | 0.5', 'VARCHAR', undefined, 'different units'],
    ['1.5 | 2,5', 'VARCHAR', undefined, 'mark their decimals differently'],
    ['1.200 €', 'VARCHAR', undefined, 'can be read in two ways'],
    ['1/2/24', 'VARCHAR', undefined, 'can be read in two ways'],
    ['24-01-15', 'VARCHAR', undefined, 'can be read in two ways'],
    ['1.2.24 | 1.10.11', 'VARCHAR', undefined, 'can be read in two ways'],
    ['13/1/2024 | 1/13/2024', 'VARCHAR', undefined, '"13/1/2024" has the day first'],
    ['2024-02-28 | 2024-02-31', 'VARCHAR', undefined, 'of the value "2024-02-31"'],
    ['1e999 | 1.5 | 2.5', 'VARCHAR', undefined, 'of the value "1e999"'],
  ])('%s is %s', async (written, type, values = written, note) => {
    expect(await column(written)).toEqual({ type, values, notes: note && expect.stringContaining(note) });
  });

  test('a column that leaves a doubt goes by the others, and says so', async () => {
    const { rows, notes } = await read('a;b;c;d\n1,5;1.234;25/03/2024;01/02/2024\n');
    expect(rows).toEqual([['1.5', '1234', '2024-03-25', '2024-02-01']]);
    expect(notes).toMatch(/"1.234" as 1234, going by.*\n.*with the day first, going by/);
  });

  test('values of one shape are read alike', () => {
    const unit = fc.constantFrom(...'0 0 1 2 9 12 13 31 2024 . , / - e $ % :'.split(' '), ' ');
    const summary = (text) => {
      const { number, time } = exampleOf(text) ?? {};
      const lengths = Object.entries(number?.digits ?? {}).map(([mark, { whole, fraction }]) => [
        mark,
        whole.length,
        fraction.length,
      ]);
      return [lengths, number?.frame, time?.formats];
    };
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 6 }), fc.nat(), fc.nat(9), (text, place, digit) => {
        const shape = new RegExp(`^(?:${shapeOf(text)})$`);
        expect(text).toMatch(shape);
        const at = place % (text.length || 1);
        const other = text.slice(0, at) + digit + text.slice(at + 1);
        // An impossible month or day has the shape of a possible one, and fails when it is converted.
        if (shape.test(other) && exampleOf(text) && exampleOf(other))
          expect(summary(other)).toEqual(summary(text));
      }),
      { numRuns: 3000 },
    );
  });
});

describe('rows', () => {
  const ROWS = 'a,1,2.50\nb,2,4.00\nc,4,1.25\n';
  const CLEAN = `name,qty,price\n${ROWS}`;

  test.each([
    ['mixed line ends', 'name,qty,price\r\na,1,2.50\nb,2,4.00\rc,4,1.25', ''],
    ['a line of spaces', CLEAN.replace('b', '   \nb'), ''],
    ['spaces around the separators', CLEAN.replaceAll(',', ' , ').replace('b ', ' "b" '), ''],
    ['separators after the header', CLEAN.replace('price', 'price,,,,'), ''],
    ['separators after the rows', `name,qty,price\n${ROWS.replaceAll('\n', ',,\n')}`, ''],
    ["Excel's line that names the separator", `sep=;\n${CLEAN.replaceAll(',', ';')}`, ''],
    ['a title of two cells', `Report:,Sales,\n${CLEAN}`, '"Report: Sales", is left out'],
    ['a title without a colon', `Report,Sales,\n${CLEAN}`, 'from row 2'],
    ['a title as wide as the table', `Sales,by product,2024\n\n${CLEAN}`, 'from row 3'],
    ['comments', `# Export\n# 1 Jan, 2024\n\n${CLEAN}`, 'from row 4'],
    ['a repeated header', CLEAN.replace('b,', 'name,qty,price\nb,'), 'the header is repeated in row 3'],
    ['a totals row', `${CLEAN}Total,7,7.75\n`, 'row 5, "Total", adds up other rows'],
    ['a totals row above', CLEAN.replace('a,', 'Grand Total,7,2.58\na,'), 'row 2, "Grand Total", adds up'],
    ['totals without a label', `${CLEAN},7,7.75\n`, 'row 5 adds up'],
    [
      'subtotals',
      `${CLEAN.replace('c,4', 'East Total,3,6.5\nc,4')}West Total,4,1.25\nИтого,7,\n`,
      'So are 2 more',
    ],
    [
      'a footer',
      `${CLEAN}Total,7,\n\nGenerated on 1 May,,\nConfidential,,\n`,
      '"Generated on 1 May" in row 7 and 1 more',
    ],
    [
      "psql's frame",
      ` name | qty | price\n------+-----+------\n${ROWS.replaceAll(',', ' | ')}(3 rows)\n`,
      '"(3 rows)"',
    ],
    ["sqlcmd's frame", `${CLEAN.replace('\n', '\n----,---,-----\n')}\n(3 rows affected)\n`, 'rows affected'],
    ['a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`, ''],
    ['a fence amid words', `Here it is\n~~~\n${CLEAN}~~~\nAsk for more.\n`, '"Ask for more." in row 8'],
    ['a row of units', CLEAN.replace('\n', '\n,-,$\n'), 'row 2, "- $", holds units'],
    ['one unit', CLEAN.replace('\n', '\n,kg,\n'), 'row 2, "kg", holds units'],
    ['units in brackets', CLEAN.replace('\n', '\n[text],[1000 pcs],(EUR/m²)\n'), 'holds units'],
    ["mysql's frame", `+--+\n${CLEAN.replaceAll(/.+/g, '| $& |').replaceAll(',', ' | ')}+--+\n`, ''],
  ])('a file with %s gives the same table', async (_, content, note) => {
    expect(await read(content)).toEqual({
      ...(await read(CLEAN)),
      notes: note && expect.stringContaining(note),
    });
  });

  test.each([
    ['id,name,,,,\n1,a,x,y,z,w\n2,b,x,y,z,w\n', 'id name column3 column4 column5 column6', 2, ''],
    ['id,name,,,,\nk,a,x,y,z,w\nl,b,x,y,z,w\n', 'id name column3 column4 column5 column6', 2, ''],
    ['Report:,Sales\nname,city\nAnn,Bonn\n', 'name city', 1, 'left out'],
    ['Sales,,\nname,2023,2024\na,1,2\n', 'name 2023 2024', 1, 'from row 2'],
    [',value\n0,1.5\n1,2.5\n', 'column1 value', 2, ''],
    ['name\nAnn\nSmith, John\nBob\n', 'name', 3, ''],
    ['company,sales\nShell,5\nTotal,7\n', 'company sales', 2, '"Total", is kept as data'],
    ['company,sales\nShell,5\nTotal SA,7\nTotal,12\n', 'company sales', 2, 'row 4, "Total", adds up'],
    ['id,mean\n1,5\n2,7\nTotal,6\n', 'id mean', 2, 'adds up'],
    ['name,n\na,1\nb,2\nc,3\n,4\n', 'name n', 4, ''],
    ['name,n\na,1\nNew York,\n', 'name n', 2, ''],
    ['unit,n\nkg,\nm,1\ns,2\n', 'unit n', 3, ''],
    ['name,n\nAnn,kg\nBob,1\nCyd,2\n', 'name n', 3, 'the value "kg"'],
    ['name,n\n,none\nBob,1\nCyd,2\n', 'name n', 3, 'the value "none"'],
    ['name,n\n(blank),(300)\nBob,1\nCyd,2\n', 'name n', 3, ''],
    ['line\nx\n```\ny\n', 'line', 3, ''],
  ])('%j has the columns %s and %i rows', async (content, names, count, note) => {
    const table = await read(content);
    expect([table.names.join(' '), table.rows.length]).toEqual([names, count]);
    expect(table.notes).toEqual(note && expect.stringContaining(note));
  });

  test('one column with decimal commas keeps its header and its values', async () => {
    const table = { names: ['price'], rows: [['1.5'], ['2.5']], notes: '' };
    expect(await read('price\n1,5\n2,5\n')).toMatchObject(table);
    expect((await read('a,b\n1,5\n2,5\n')).names).toEqual(['a', 'b']);
  });

  test('a short row ends in NULLs, and quotes keep spaces and empty text', async () => {
    expect(await read('a,b,c\nx\n" y ","",\\N\n')).toMatchObject({
      rows: [
        ['x', null, null],
        [' y ', '', null],
      ],
      notes: expect.stringContaining('missing at the end of row 2'),
    });
  });

  test.each([
    ['a,b\n1,"x\n2,y\n', 'row 2 has a quote that is not closed'],
    ['a,b\n1,"say \\"x\\""\n', 'write a quote as ""'],
    [Buffer.from('a,b\n1,2\n', 'utf16le'), 'not UTF-8'],
    [Buffer.concat([Buffer.from(`a\n${'x\n'.repeat(600_000)}`), Buffer.from([0xe9, 10])]), 'not UTF-8'],
  ])('a broken file is refused with the cause (%#)', (content, cause) =>
    expect(read(content)).rejects.toThrow(cause),
  );

  test('any texts come back as they were written', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'x я , ; " \n \r\n \t 😀'.split(' '), ' ') });
    const ending = fc.constantFrom('\n', '\r\n', '\r');
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(cell, ending), { minLength: 1 }), async (rows) => {
        const lines = rows.map(([text, end], index) => `${index},${quoted(text)}${end}`);
        const table = await read(`id,text\n${lines.join('')}`);
        expect(table.rows).toEqual(rows.map(([text], index) => [String(index), text]));
      }),
      { numRuns: 60 },
    );
  });

  // Far down a file, rows are passed over by their shapes. Each odd row must count there as it does at the top.
  test.each([
    '7,x,1.255,1/2/2024',
    '007,x,1.25,1/2/2024',
    '9223372036854775808,x,$1.25,1/2/2024',
    '7,x,NA,1/22/2024',
    '7, x ,"1,000.25",22/1/2024',
    '7,"a\r\nb",10%,2/31/2024',
    '7,x',
    ',,,',
    'id,name,price,day',
    'Total,,,9',
  ])('the row %j is read alike near the top and far down', async (odd) => {
    const rows = Array.from(
      { length: 3000 },
      (_, index) => `${index},x,${index}.25,1/${(index % 9) + 1}/2024`,
    );
    const readWith = async (at) => {
      const table = await read(['id,name,price,day', ...rows.toSpliced(at, 0, odd)].join('\r\n'));
      return {
        ...table,
        rows: table.rows.map(String).toSorted(),
        notes: table.notes.replaceAll(/row \d+|"1\/.*?"/g, ''),
      };
    };
    expect(await readWith(2000)).toEqual(await readWith(20));
  });

  test.each([0, 1, 2, 3, 4, 5, 6])('a chunk may end inside a value or a character (%i)', async (shift) => {
    const { rows } = await read(
      `a,b\n${'x'.repeat(shift + 1)}," y "\n${`x,${'😀 '.repeat(200)}z\n`.repeat(1100)}`,
    );
    expect(new Set(rows.map(([, text]) => text))).toEqual(new Set([' y ', `${'😀 '.repeat(200)}z`]));
  });

  test('a column may have hundreds of shapes', async () => {
    const values = Array.from({ length: 20_000 }, (_, n) => Math.sin(n) * 10 ** ((n % 24) - 12));
    const { types, rows } = await read(`x\n${values.join('\n')}\n`);
    expect([types, rows.map(Number)]).toEqual([['DOUBLE'], values]);
  });

  test('a value may be longer than a chunk', async () => {
    const long = 'я,\n'.repeat(900_000);
    const { rows } = await read(`a,b\n1,x\n2,"${long}"\n3,y\n`);
    expect(rows.map(([, text]) => text.length)).toEqual([1, long.length, 1]);
  });
});

test('one odd value among many lines of JSON decides the type', async () => {
  const lines = Array.from({ length: 3000 }, (_, n) => ({ n, day: '2024-01-02', list: [1, n] }));
  lines[2500] = { n: 0.125, day: 'soon', list: [1, 2, 0.5] };
  const { types, notes } = await read(lines.map((line) => JSON.stringify(line)).join('\n'), readJsonLines);
  expect(types).toEqual(['DECIMAL(18,3)', 'VARCHAR', 'DECIMAL(18,1)[]']);
  expect(notes).toContain('of the value "soon"');
});

test('a Parquet column of nanoseconds is a time, with a note if digits are lost', async () => {
  const time = (fraction) => `'2024-01-02 03:04:05.${fraction}'::TIMESTAMP_NS`;
  await connection.run(
    `COPY (SELECT ${time('123456')} AS whole, ${time('123456100')} AS fine, [${time('5')}] AS list) TO '${file}' (FORMAT parquet)`,
  );
  expect(await read(undefined, readParquet)).toMatchObject({
    types: ['TIMESTAMP', 'TIMESTAMP', 'TIMESTAMP[]'],
    rows: [['2024-01-02 03:04:05.123456', '2024-01-02 03:04:05.123456', expect.stringContaining('05.5')]],
    notes: 'column "fine" keeps its times to the microsecond',
  });
});

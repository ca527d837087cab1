import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ensureDatabase } from '../engine/database-file';
import { Engine } from '../engine/engine';
import { OwnTables } from './own-tables';

const root = mkdtempSync(join(tmpdir(), 'querylight-own-'));
const engine = new Engine(join(root, 'empty.duckdb'), root);

beforeAll(() =>
  ensureDatabase(join(root, 'empty.duckdb'), root, (connection) =>
    connection.run(`COPY (SELECT 18446744073709551615::UBIGINT AS id) TO '${root}/[a].parquet'`),
  ),
);
afterAll(async () => {
  await Promise.all([own.close(), engine.close()]);
  rmSync(root, { recursive: true });
});

const folder = join(root, 'tables');
const dataDir = join(folder, 'data');
const heard = [];
const start = () =>
  new OwnTables({ tablesDir: folder, dataDir, scratchDir: root, warn: (text) => heard.push(text) });
mkdirSync(folder);
const own = start();

async function load(files, dir = mkdtempSync(join(folder, 'files-'))) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  heard.length = 0;
  const entries = own.list(dir);
  const tables = await Promise.all(entries.map((entry) => own.load(entry).catch(() => undefined)));
  const outcome =
    tables[0] &&
    (await engine.run('FROM t', { findTable: (name) => (name === 't' ? tables[0].source : undefined) }));
  return {
    dir,
    profile: JSON.stringify(outcome?.profile),
    paths: entries.filter((_, index) => tables[index]).map(({ name }) => name),
    warnings: heard.join('\n'),
    columns: outcome?.columns.map(({ name, type }) => `${name} ${type.alias ?? type}`),
    rows: outcome?.rows.map((row) => row.map(String)),
  };
}

const CLEAN = 'zip,day,amount\n00501,2024-03-25,1234.50\n10115,2024-01-02,-7.25\n';

test.each([
  ['nothing odd', CLEAN],
  ['a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['empty rows', `\n${CLEAN.replace('\n1', '\n\n,,\n1')}\n`],
  ['a padded title', `Sales,,\n,,\n${CLEAN}`],
  ['German spellings', 'zip;day;amount\n00501;25.03.2024;1.234,50\n10115;02.01.2024;-7,25\n'],
  ['American spellings', 'zip,day,amount\n00501,3/25/2024,"1,234.50"\n10115,1/2/2024,-7.25\n'],
])('a file with %s gives the same table', async (_, content) => {
  expect(await load({ 't.csv': content })).toMatchObject({
    columns: ['zip VARCHAR', 'day DATE', 'amount DECIMAL(18,2)'],
    rows: [
      ['00501', '2024-03-25', '1234.50'],
      ['10115', '2024-01-02', '-7.25'],
    ],
  });
});

test('every digit survives', async () => {
  const values = [
    '9007199254740993',
    '18446744073709551615',
    '1'.repeat(30),
    `${'1'.repeat(28)}.0123456789`,
    '+4915112345678',
  ];
  expect((await load({ 't.csv': `a,b,c,d,e\n${values}` })).rows).toEqual([values]);
  const json = await load({ 't.jsonl': `{"a":${values[2]},"b":"007","c":{"k":${values[1]}}}\n{"d":1.5}` });
  expect(json.columns).toEqual(['a DECIMAL(38,0)', 'b VARCHAR', 'c JSON', 'd DECIMAL(18,1)']);
  expect(json.rows?.[0]).toEqual([values[2], '007', `{"k":${values[1]}}`, 'null']);
});

test('a number among texts leaves a JSON key text, and a list among them makes it JSON', async () => {
  expect(await load({ 't.jsonl': '{"title":"Up","tags":"a"}\n{"title":1776,"tags":["b"]}' })).toMatchObject({
    columns: ['title VARCHAR', 'tags JSON'],
    rows: [
      ['Up', '"a"'],
      ['1776', '["b"]'],
    ],
  });
});

test('arrays of one plain kind become a list with exact values, and other arrays stay JSON', async () => {
  const lines = [
    '{"tags":["a"," я ","2024-01-02"],"ids":[9007199254740993,null],"sums":[1.25,2],"flags":[true],"none":[],"mixed":[1,"a"],"deep":[[1]]}',
    '{"tags":[],"ids":null,"mixed":[2]}',
  ];
  const { columns, rows } = await load({ 't.jsonl': lines.join('\n') });
  expect(columns?.join()).toBe(
    'tags VARCHAR[],ids BIGINT[],sums DECIMAL(18,2)[],flags BOOLEAN[],none VARCHAR[],mixed JSON,deep JSON',
  );
  expect(rows).toEqual([
    [
      "['a', ' я ', '2024-01-02']",
      '[9007199254740993, NULL]',
      '[1.25, 2.00]',
      '[true]',
      '[]',
      '[1,"a"]',
      '[[1]]',
    ],
    ['[]', 'null', 'null', 'null', 'null', '[2]', 'null'],
  ]);
});

test.each([
  ['0.188-2.1 1.2.3 2.36-9 1.5', false],
  ['1.1 1.2 1.3 1.4 1.5 1.5.1 1.5.2 2.0rc1 2.0rc2', false],
  ['1 2 3 few few', true],
])('a column of %s is worth a warning: %s', async (values, warns) => {
  const { columns, warnings } = await load({ 't.csv': `v\n${values.replaceAll(' ', '\n')}` });
  expect([columns, warnings !== '']).toEqual([['v VARCHAR'], warns]);
});

test('marks of a missing value are NULL among numbers and dates, and text among texts', async () => {
  const { columns, rows, warnings } = await load({
    't.csv': 'n,day,country,code\nNA,#N/A,NA,NA\n\\N,null,FR,NA\n3,2024-01-02,DE,NA\n',
  });
  expect(columns).toEqual(['n BIGINT', 'day DATE', 'country VARCHAR', 'code VARCHAR']);
  expect(rows.slice(0, 2)).toEqual([
    ['null', 'null', 'NA', 'NA'],
    ['null', 'null', 'FR', 'NA'],
  ]);
  expect(warnings).toBe('');
});

test('a value far down the file counts as much as the first', async () => {
  const { columns, warnings } = await load({ 't.csv': `n\n${'1\n'.repeat(50_000)}few\n` });
  expect(columns).toEqual(['n VARCHAR']);
  expect(warnings).toContain('column "n" stays text, because of the value "few"');
});

test.each([
  ['t.csv', 'day\n01/02/2024\n', '"01/02/2024" can be read in two ways'],
  ['t.csv', 'a;b\n1.234;x\n', '"1.234" can be read in two ways'],
  ['t.csv', `Report\n${CLEAN}`, 'the text above it, "Report", is left out'],
  ['t.csv', '1,2\n3,4\n', 'row 1 is taken as the header'],
  ['t.csv', `${CLEAN}1,2,3,4\n`, 't.csv was not loaded: row 4 has 4 fields, and the header in row 1 has 3'],
  ['t.csv', Buffer.from('name\ncafé\n', 'latin1'), 'not UTF-8'],
  ['t.csv', '', 'it is empty'],
  ['t.jsonl', '{"a":1}\n{"a":2}\n{"a":\n{"a":3}\n', 'line 3 is not one whole JSON object'],
  ['t.csv', 'order_date\n45376\n', "If they are a spreadsheet's dates"],
  ['t.jsonl', '{"a":"95"}\n{"a":"1200"}', 'quotes around some of its numbers'],
  ['t.jsonl', '[1]', 'must be a JSON object'],
  ['t.jsonl', '{"a":0.12345678901234567890123}', 'rounded to 17 digits'],
  ['t.parquet', 'not really', 't.parquet was not loaded'],
  ['t.xlsx', 'PK', 't.xlsx was not loaded'],
])('%s holding %j is explained: %s', async (name, content, cause) => {
  expect((await load({ [name]: content })).warnings).toContain(cause);
});

test('good files load beside a bad one', async () => {
  const { paths } = await load({
    'a.csv': CLEAN,
    'a.jsonl': '{"a":1}',
    'bad.csv': '',
    'год.tsv': 'x\ty\n1\t2',
  });
  expect(paths).toEqual(['a.csv', 'a.jsonl', 'год']);
});

test('tiny files are read together, and each keeps its own table, notes and fault', async () => {
  const dir = mkdtempSync(join(folder, 'files-'));
  for (let n = 10; n < 50; n++)
    writeFileSync(join(dir, `${n}.csv`), n === 13 ? 'a,b\n1,2,3\n4,5\n' : `Report ${n},\na,b\n${n},x\n`);
  const listing = own.list(dir);
  const copies = () => readdirSync(join(dataDir, 'own-tables')).filter((name) => name.endsWith('.duckdb'));
  const before = copies().length;
  await expect(own.load(listing[3], listing)).rejects.toThrow('13.csv was not loaded: row 2 has 3 fields');
  expect(copies()).toHaveLength(before + 31);
  for (const entry of [listing[4], listing[39]]) {
    const { source, notes } = await own.load(entry, listing);
    const { rows } = await engine.run('FROM t', { findTable: (name) => (name === 't' ? source : undefined) });
    expect([String(rows), notes]).toEqual([
      `${entry.name},x`,
      [expect.stringContaining(`Report ${entry.name}`)],
    ]);
  }
});

test('a profile names the table, and not its cached copy', async () => {
  expect((await load({ 't.csv': CLEAN })).profile).toContain('"Table":"t"');
});

test('Parquet loads, whatever its name holds', async () => {
  const table = await load({ '[a].parquet': readFileSync(join(root, '[a].parquet')) });
  expect(table).toMatchObject({ paths: ['[a]'], rows: [['18446744073709551615']] });
});

test('a file is read again when it has changed, even to the same size', async () => {
  const { dir } = await load({ 't.csv': 'a\n1\n' });
  expect((await load({ 't.csv': 'a\n2\n' }, dir)).rows).toEqual([['2']]);
});

test('a start repeats the notes, drops the copies that no file needs, and leaves out the data folder', async () => {
  for (const name of readdirSync(folder))
    if (name !== 'data') rmSync(join(folder, name), { recursive: true });
  const { warnings } = await load({ 't.csv': `Report\n${CLEAN}` });
  writeFileSync(join(dataDir, 'history.jsonl'), '{"query":"private"}');
  heard.length = 0;
  const next = start();
  await next.loadAll();
  await next.close();
  expect(heard).toEqual([warnings]);
  expect(readdirSync(join(dataDir, 'own-tables'))).toHaveLength(2);
});

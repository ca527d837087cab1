import { expect, test } from 'vitest';
import { useEmptyEngine } from '../testing/empty-engine';

const engine = useEmptyEngine();
const failureOf = (text, dialect) =>
  engine.run(text, { dialect }).then(
    () => 'no failure',
    ({ message }) => message,
  );

test.each([
  ['clickhouse', 'SELECT a FROM t LEFT ARRAY JOIN items AS a', 'ARRAY JOIN; write arrayJoin'],
  ['clickhouse', 'SELECT a FROM t ORDER BY a LIMIT 2 BY b LIMIT 9', 'LIMIT BY; write QUALIFY'],
  ['clickhouse', 'SELECT a FROM t PREWHERE a > 1', 'PREWHERE'],
  ['clickhouse', 'SELECT a FROM t GROUP BY a WITH TOTALS', 'WITH TOTALS'],
  ['clickhouse', 'SELECT a FROM t ORDER BY a WITH FILL', 'WITH FILL'],
  ['clickhouse', 'SELECT a FROM t SAMPLE 0.1', 'SAMPLE'],
  ['clickhouse', 'SELECT a FROM t ANY LEFT JOIN u USING (a)', 'ANY JOIN'],
  ['clickhouse', 'SELECT a FROM t JOIN u USING a', 'USING without'],
  ['clickhouse', "SELECT a > 1 ? 'x' : 'y' FROM t", 'the operator ? :'],
  ['clickhouse', 'WITH sqrt(2) AS root SELECT root', 'WITH for a value'],
  ['clickhouse', 'SELECT toTypeName(1)', 'the function toTypeName; write typeof'],
  ['clickhouse', 'SELECT geohashEncode(1, 2)', 'the function geohashEncode.'],
  ['clickhouse', 'SELECT quantileTiming(0.5)(1)', 'the function quantileTiming; write quantile'],
  ['clickhouse', "SELECT toStartOfDay(now(), 'Asia/Tokyo')", 'toStartOfDay with these arguments'],
  ['clickhouse', 'SELECT arrayMap((x, y) -> x + y, [1], [2])', 'arrayMap with these arguments'],
  ['clickhouse', "SELECT JSONExtract('{}', 'Tuple(a Int8)')", 'JSONExtract with these arguments; ask for'],
  ['clickhouse', "SELECT * FROM concatYtTablesRange('//a')", 'the function concatYtTablesRange; name each'],
  ['clickhouse', 'SELECT leadInFrame(1) OVER (ORDER BY 1)', 'leadInFrame for a row outside the frame'],
  [
    'clickhouse',
    'SELECT lagInFrame(1, 2) OVER w WINDOW w AS (ROWS 1 PRECEDING)',
    'lagInFrame for a row outside',
  ],
  ['yql', 'SELECT a FROM t FLATTEN LIST BY items AS a', 'FLATTEN'],
  ['yql', 'SELECT d FROM t GROUP BY CAST(a AS Date) AS d', 'GROUP BY … AS'],
  ['yql', 'SELECT a ?? 1 FROM t', 'the operator ??'],
  ['yql', 'SELECT * WITHOUT a FROM t', 'WITHOUT'],
  ['yql', 'SELECT * FROM RANGE(`//home/logs`)', 'table ranges'],
  ['yql', 'SELECT AsStruct(1 AS a)', "YQL's structures"],
  ['yql', 'SELECT DateTime::Format("%Y")(a) FROM t', 'DateTime::Format'],
  ['yql', 'SELECT Yson::LookupString(1, "a")', 'the function Yson::LookupString'],
  ['spark', 'SELECT a FROM t LATERAL VIEW explode(items) x AS a', 'LATERAL VIEW'],
  ['spark', "SELECT a FROM t WHERE a RLIKE 'x'", 'RLIKE'],
  ['ql', 'farm_hash(1)', 'the function farm_hash'],
])('%s: %s', async (dialect, text, lack) => {
  expect(await failureOf(text, dialect)).toContain(`The sandbox runs DuckDB and lacks ${lack}`);
});

test.each([
  ['SELECT cuont(1)', 'Did you mean "count"'],
  ['SELECT a b c, d, e FROM t ARRAY JOIN items', 'syntax error at or near "c"'],
  ["SELECT 'array join' a b", 'syntax error at or near "b"'],
  ['WITH t AS (SELECT 1 AS a, 2 b c) SELECT 1', 'syntax error at or near "c"'],
])("a slip of the user's own keeps its message: %s", async (text, message) => {
  expect(await failureOf(text, 'clickhouse')).toContain(message);
});

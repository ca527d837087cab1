import { expect, test } from 'vitest';
import { operationsOfText } from './explain-forms';
import { withSnowflakeExplain } from './explain';
import { readHistory } from './history';
import { importSnowflake } from './operator-stats';

const row = (id, parent, type, statistics = {}, attributes = {}) => ({
  query_id: 'q',
  step_id: 1,
  operator_id: id,
  parent_operators: parent === null ? null : [parent],
  operator_type: type,
  operator_statistics: statistics,
  operator_attributes: attributes,
});
const kinds = (rows, history) =>
  importSnowflake(rows, readHistory(history ?? []))[0].findings.map(
    ({ kind, severity }) => `${kind} ${severity}`,
  );

function cartesian(left, right, attributes) {
  return [
    row(0, null, 'CartesianJoin', { input_rows: left + right, output_rows: left * right }, attributes),
    row(1, 0, 'TableScan', { output_rows: left }),
    row(2, 0, 'TableScan', { output_rows: right }),
  ];
}

test('a join without a condition is found, unless a side has one row', () => {
  expect(kinds(cartesian(1, 500_000))).toEqual([]);
  expect(kinds(cartesian(2, 10))).toEqual(['unconditioned-join warning']);
  expect(kinds(cartesian(100, 1000))).toEqual(['unconditioned-join critical']);
  expect(kinds(cartesian(100, 1000, { additional_join_condition: 'A < B' }))).toEqual([
    'exploding-join critical',
  ]);
});

test('an aggregate over a union is a UNION only when it has no functions', () => {
  const union = (attributes) => [row(0, null, 'Aggregate', {}, attributes), row(1, 0, 'UnionAll')];
  expect(kinds(union({ grouping_keys: ['A'] }))).toEqual(['union-without-all info']);
  expect(kinds(union({ functions: ['COUNT(*)'] }))).toEqual([]);
});

test('a local spill warns, and a remote one is critical', () => {
  const spilled = (spilling) => kinds([row(0, null, 'Sort', { spilling })]);
  expect(spilled({ bytes_spilled_local_storage: 0 })).toEqual([]);
  expect(spilled({ bytes_spilled_local_storage: 1 })).toEqual(['spill warning']);
  expect(spilled({ bytes_spilled_remote_storage: 1 })).toEqual(['spill critical']);
});

test('poor pruning needs a filter that drops rows, seen through a join filter', () => {
  const scan = (scanned, passed) => [
    row(0, null, 'Filter', { input_rows: 1000, output_rows: passed }),
    row(1, 0, 'JoinFilter'),
    row(2, 1, 'TableScan', {
      output_rows: 1000,
      pruning: { partitions_scanned: scanned, partitions_total: 100 },
    }),
  ];
  expect([kinds(scan(90, 500)), kinds(scan(89, 500)), kinds(scan(90, 501))]).toEqual([
    ['little-pruning warning'],
    [],
    [],
  ]);
});

test('queueing is a wait between compilation and execution, and is not counted as elapsed', () => {
  const history = (queued) => [
    {
      query_id: 'q',
      execution_status: 'SUCCESS',
      compilation_time: '200',
      queued_overload_time: queued,
      execution_time: '800',
      total_elapsed_time: 1000 + queued,
    },
  ];
  const [{ spans, elapsedMs }] = importSnowflake([], readHistory(history(3000)));
  expect([spans.map(({ kind, startMs }) => [kind, startMs]), elapsedMs]).toEqual([
    [
      ['phase', 0],
      ['wait', 200],
      ['phase', 3200],
    ],
    1000,
  ]);
  expect([kinds([], history(2999)), kinds([], history(3000))]).toEqual([[], ['long-wait warning']]);
});

test('scans that only their order tells apart are marked uncertain', () => {
  const scan = (id) =>
    row(
      id,
      0,
      'TableScan',
      { pruning: { partitions_scanned: 1, partitions_total: 9 } },
      { table_name: 'T', columns: ['A'] },
    );
  const line = (id) =>
    `1:${id}       ->TableScan  T  A  {partitionsTotal=9, partitionsAssigned=${id + 1}, bytesAssigned=1}`;
  const [profile] = importSnowflake([row(0, null, 'UnionAll'), scan(1), scan(2)]);
  const { scans } = withSnowflakeExplain(
    profile,
    operationsOfText(['1:0  ->UnionAll', line(3), line(4)].join('\n')),
  );
  expect(scans.map(({ caveat, pruning }) => [caveat.split(':')[0], pruning[0].stages[1].dropped])).toEqual([
    ['Uncertain', 3],
    ['Uncertain', 4],
  ]);
});

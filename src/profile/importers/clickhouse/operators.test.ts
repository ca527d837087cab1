import { describe, expect, it } from 'vitest';
import { distributed, logged } from '../../testing/log-rows';
import { importExplain, withExplain } from './explain';
import { withProcessors } from './processors';
import { importQueryLog } from './query-log';

/** Two readers feed a sort, which is a chain of two processors. Addresses differ between queries. */
function pipeline(query_id, base) {
  const row = (id, parent, step, name, elapsed_us, input_rows, output_rows) => ({
    query_id,
    id: base + id,
    parent_ids: parent ? `[${base + parent}]` : '[]',
    plan_step: step && base + step,
    plan_step_name: ['', 'ReadFromYT', 'Sorting'][step],
    name,
    elapsed_us,
    input_rows,
    output_rows,
    input_wait_elapsed_us: 1e9,
  });
  return [
    row(1, 3, 1, 'Source', 1000, 0, 50),
    row(2, 3, 1, 'Source', 2000, 0, 50),
    row(3, 4, 2, 'PartialSortingTransform', 4000, 100, 100),
    row(4, 5, 2, 'MergeSortingTransform', 3000, 100, 10),
    row(5, 0, 0, 'LazyOutputFormat', 0, 10, 0),
  ];
}

describe('processors', () => {
  it('folds streams and secondaries into steps, counting rows once along a chain', () => {
    const processors = [
      ...pipeline('q0', 100),
      ...pipeline('q1', 900).toReversed(),
      ...pipeline('other', 100),
    ];
    const [{ plans, operators }] = withProcessors(importQueryLog(distributed('q', {}, [{}, {}])), processors);
    const [output, sorting, read] = operators;
    expect(plans).toMatchObject([
      { label: '2 secondary queries', workMs: 20, costliestPath: [read.id, sorting.id, output.id] },
    ]);
    expect(sorting).toMatchObject({
      role: 'sort',
      ownMs: 14,
      ownShare: 0.7,
      totalMs: 20,
      inputRows: 200,
      outputRows: 20,
      inputs: [read.id],
    });
    expect(read).toMatchObject({ role: 'scan', copies: 4, outputRows: 200 });
  });
});

describe('EXPLAIN', () => {
  const read = {
    'Node Type': 'ReadFromYT',
    Description: 'Tables: [//tmp/t, ]',
    Indexes: [
      {
        Type: 'KeyCondition',
        'Row count': 10,
        'Data weight': 100,
        'Filtered row count': 30,
        'Filtered data weight': 500,
      },
      { Type: 'VirtualColumnIndex', 'Discarded tables': 2, 'Input tables': 5 },
    ],
  };
  const explain = [{ Plan: { 'Node Type': 'Expression', Plans: [read] } }];

  it('reads CHYT’s pruning, and claims no timings', () => {
    const profile = importExplain('plan', explain);
    expect(profile).toMatchObject({
      source: 'chyt',
      plans: [{ timed: false, costliestPath: [] }],
      scans: [{ name: '//tmp/t' }],
    });
    expect(profile.scans[0].pruning.map(({ unit, kept, total }) => [unit, kept, total])).toEqual([
      ['rows', 10, 40],
      ['bytes', 100, 600],
      ['tables', 3, 5],
    ]);
  });

  it('adds to a run’s profile without changing what was measured', () => {
    const [profile] = importQueryLog(
      logged('q', 'q', { stats: { 'input_fetcher/data_slices/row_count': 7 } }),
    );
    const planned = withExplain(profile, explain);
    expect(planned).toMatchObject({ spans: profile.spans, scans: [profile.scans[0], { name: '//tmp/t' }] });
    expect(withExplain(planned, explain)).toEqual(planned);
  });

  it('reads a plan too deep for recursion', () => {
    let Plan = read;
    for (let depth = 0; depth < 20_000; depth++) Plan = { 'Node Type': 'Expression', Plans: [Plan] };
    expect(importExplain('plan', [{ Plan }]).operators).toHaveLength(20_001);
  });

  it('refuses what is not a plan', () => {
    expect(() => importExplain('plan', { rows: 1 })).toThrow('EXPLAIN json=1');
  });
});

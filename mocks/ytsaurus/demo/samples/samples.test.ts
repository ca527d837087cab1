import { describe, expect, it } from 'vitest';
import { sandboxBackend } from '../../../testing/backend';
import { useSandbox } from '../../../testing/sandbox';
import { CHYT_SAMPLES } from './chyt-samples';
import { OTHER_SAMPLES } from './other-samples';
import { sampleId } from './seed';

const sandbox = useSandbox();

async function open(title: string, user?: string) {
  const backend = sandboxBackend(user);
  const run = await backend.get(sampleId(title));
  return { run, ...(await (await backend.profiling()).load(run)) };
}

/** The kinds of each sample's findings, then of its notices. */
const SHOWN = {
  'one instance gets most of the rows': ['uneven-data'],
  'one slow instance holds up the rest': ['straggler'],
  'a healthy query': [],
  'a join multiplies its rows': ['exploding-join'],
  'the filter prunes nothing': ['little-pruning'],
  'the coordinator does the join alone': ['coordinator-work'],
  'grouping spills to disk': ['spill'],
  'grouping holds much memory': ['memory'],
  'a cold cache': ['cold-cache'],
  'readers wait for data': ['data-wait'],
  'time lost converting columns': ['conversion'],
  'a long wait in the tracker': ['long-wait'],
  'a slow Start phase': ['slow-start'],
  'a slow Preparation phase': ['slow-preparation'],
  'one secondary fails and stops the rest': ['first-failure'],
  'a failed query with half its log rows': ['first-failure', 'incomplete'],
  'after a change, a slower join and a new sort': [],
  'before a change, a quick join': [],
  'a script with a profile for each statement': [],
  'the primary from the CHYT manual': ['slow-start'],
  'the secondary from the CHYT manual': ['conversion'],
  'a clique that logs no operators': [],
  'a clique that has stopped since': ['fallback'],
  'a clique that exports no log': ['export-off'],
  'a log that only root may read': ['denied'],
  'log rows without statistics': ['null-statistics'],
  'a run that is only in an older log table': [],
  'a YQL plan with its stages': [],
  'what SPYT reports': ['not-reported'],
  'what QL reports': ['not-reported'],
};

describe('each sample shows what its title says, and nothing else', () => {
  it.each([...CHYT_SAMPLES, ...OTHER_SAMPLES].map(({ title }) => title))('%s', async (title) => {
    const { run, profiles, notices } = await open(title);
    const findings = profiles.flatMap((profile) => profile.findings);
    expect([...findings, ...notices].map(({ kind }) => kind)).toEqual(SHOWN[title]);
    expect(run.state).toBe(SHOWN[title].includes('first-failure') ? 'failed' : 'completed');
  });
});

it('points a newcomer to a sample whose figures agree', async () => {
  const title = 'one instance gets most of the rows';
  const [{ secondaries, rowsRead, elapsedMs, reading, operators }] = (await open(title)).profiles;
  const scan = operators.find(({ description }) => description === '//home/shop/events');
  expect(sandbox.current.services[0].connection.tour.runId).toBe(sampleId(title));
  expect(secondaries).toHaveLength(12);
  expect(secondaries.reduce((sum, one) => sum + one.rowsRead, 0)).toBe(rowsRead);
  expect(Math.max(...secondaries.map((one) => one.elapsedMs))).toBeLessThan(elapsedMs);
  expect(reading.rows).toBe(rowsRead);
  expect(scan.outputRows / rowsRead).toBeCloseTo(1, 6);
  expect(scan.ownMs).toBeCloseTo(reading.time.totalMs, 0);
});

it('has a pair in which a join goes from 1 s to 9 s and a sort is added', async () => {
  const titles = ['before a change, a quick join', 'after a change, a slower join and a new sort'];
  const [before, after] = await Promise.all(titles.map(async (title) => (await open(title)).profiles[0]));
  const ownMs = ({ operators }, role) =>
    operators.filter((one) => one.role === role).map((one) => Math.round(one.ownMs));
  expect(after.text).toBe(before.text);
  expect([ownMs(before, 'join'), ownMs(after, 'join')]).toEqual([[1000], [9000]]);
  expect(ownMs(after, 'sort')).toHaveLength(ownMs(before, 'sort').length + 1);
});

it('carries the figures of the CHYT manual', async () => {
  const [primary] = (await open('the primary from the CHYT manual')).profiles;
  const [{ scans, reading }] = (await open('the secondary from the CHYT manual')).profiles;
  expect(primary.phases[0].primary.share).toBeCloseTo(0.716497625, 8);
  expect(scans.flatMap(({ pruning }) => pruning)).toMatchObject([{ unit: 'granules', total: 92, kept: 50 }]);
  expect(reading.time.conversionMs / reading.time.totalMs).toBeCloseTo(0.701842263, 8);
});

it('keeps a profile for each statement of the script', async () => {
  expect((await open('a script with a profile for each statement')).profiles).toHaveLength(3);
});

it('has the old run in table 0 alone, without the newer columns', async () => {
  const { sourceQuery, profiles } = await open('a run that is only in an older log table');
  expect(sourceQuery.text).toContain('query_log/0');
  expect(sourceQuery.text).not.toContain('query_log/latest');
  expect(profiles[0].variables).toEqual([]);
});

it('lets root read the private log', async () => {
  expect((await open('a log that only root may read', 'root')).profiles[0].secondaries).toHaveLength(4);
});

it('operators that the clique adds up are those of its rows', async () => {
  const { run, profiles } = await open('one instance gets most of the rows');
  // A query that is known only by its id may be a script, so its rows are read one by one.
  const { profiles: unfolded } = await (await sandboxBackend().profiling()).lookUp(run);
  expect(profiles[0].plans.at(-1).label).toMatch(/^\d+ secondary queries$/);
  expect([profiles[0].plans, profiles[0].operators]).toEqual([unfolded[0].plans, unfolded[0].operators]);
});

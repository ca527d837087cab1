import { InvalidArgumentError, Option, program } from 'commander';
import { median } from 'd3-array';
import { loadavg } from 'node:os';
import { CHORES } from './chores';
import { grid, hugeGrid } from './grids';
import { withLab } from './lab';
import { editor, link, opening, running, unit } from './loading';
import { play } from './play';
import { logs, yson } from './profiles';
import { report } from './report';
import { REUSE } from './reuse';
import type { Sample } from './scenario';
import { TUNING } from './tuning';

const SCENARIOS = [
  unit,
  link,
  editor,
  opening,
  running,
  play,
  grid,
  logs,
  yson,
  hugeGrid,
  ...CHORES,
  ...REUSE,
  ...TUNING,
];

function positive(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('Expected a number from 1 to 999999.');
  return Number(text);
}

const { only, seed, runs } = program
  .name('npm run bench --')
  .addOption(new Option('--only <names...>', 'scenarios to run').choices(SCENARIOS.map(({ name }) => name)))
  .option('--seed <number>', 'changes the generated inputs', positive, 1)
  .option('--runs <number>', 'samples for each median', positive, 5)
  .parse()
  .opts<{ only?: string[]; seed: number; runs: number }>();

await withLab(seed, async (lab) => {
  const chosen = SCENARIOS.filter((scenario) => scenario === unit || (only?.includes(scenario.name) ?? true));
  const samples: Sample[] = [];
  // In rounds, so that a busy minute weighs on a figure and on its reference alike.
  for (let round = 1; round <= runs; round++) {
    for (const scenario of chosen.filter(({ maxRuns = runs }) => only || round <= maxRuns)) {
      const start = performance.now();
      samples.push(await scenario.measure(lab));
      console.error(`${round}/${runs} ${scenario.name}: ${Math.round((performance.now() - start) / 1000)} s`);
    }
  }
  const names = Object.keys(Object.assign({}, ...samples));
  console.log(`\nSeed ${seed}, load average ${loadavg()[1]!.toFixed(1)}\n`);
  console.log(
    report(Object.fromEntries(names.map((name) => [name, median(samples, (sample) => sample[name])!]))),
  );
});

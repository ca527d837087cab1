import { setTimeout } from 'node:timers/promises';
import { startConsole } from '../e2e/support/server';
import { control, EDITOR_READY, FIRST_CELL, paste } from './console';
import type { Sample, Scenario } from './scenario';

const ROWS = 10_000;
const QUIET_MS = 2000;

/** `$` stands for a random 64-bit number. */
const COLUMNS = [
  '$ % 100000000 / 100',
  `'https://shop.example/' || hex($)`,
  `['Brazil', 'Germany', 'India'][$ % 3 + 1]`,
  'toDateTime(1700000000 + $ % 30000000)',
  '$',
];

function selectSql(seed: number): string {
  const columns = Array.from({ length: 19 }, (_, index) => {
    const value = COLUMNS[index % COLUMNS.length]!.replace(
      '$',
      `intHash64(number + ${(seed * 20 + index) * ROWS})`,
    );
    return `${value} AS column_${index + 1}`;
  });
  return `SELECT number AS id, ${columns.join(', ')} FROM numbers(${ROWS})`;
}

/** Each page sends queries of its own as it opens, and a run that starts among them is timed on a busy server. */
async function untilQuiet(server: string): Promise<void> {
  const busy = `${server}/?query=SELECT count() > 1 FROM system.processes`;
  for (let quietSince = performance.now(); performance.now() - quietSince < QUIET_MS; await setTimeout(200))
    if (Number(await (await fetch(busy)).text())) quietSince = performance.now();
}

/** Needs a server that asks for no password, such as the one that `npm run cluster` starts. */
export const play: Scenario = {
  name: 'play',
  async measure(lab): Promise<Sample> {
    const [server] = process.env.CLICKHOUSE_URLS?.split(',') ?? [];
    if (!server) return {};
    const sql = selectSql(lab.seed);
    const served = await startConsole(['--clickhouse', server]);
    try {
      return {
        clickhouse: await lab.inTab(async (tab) => {
          await tab.loadUntil(`${served.url}clickhouse/queries`, { selector: EDITOR_READY });
          await paste(tab, sql);
          await untilQuiet(server);
          return tab.time(control(tab, 'Run'), { selector: FIRST_CELL });
        }),
        '/play': await lab.inTab(async (tab) => {
          await tab.page.goto(`${server}/play`);
          await tab.page.locator('#query').fill(sql);
          await untilQuiet(server);
          return tab.time(tab.page.locator('#run'), { host: 'query-result', selector: '#data-table td' });
        }),
      };
    } finally {
      await served.stop();
    }
  },
};

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseYson } from '@/lib/yson/parse';
import type { Yson } from '@/lib/yson/value';
import { writeYson } from '@/lib/yson/write';
import { control, loggedRun, openConsole } from './console';
import { queryLog, type LogShape } from './inputs';
import type { Lab } from './lab';
import type { Sample, Scenario } from './scenario';

const YSON_BYTES = 10_000_000;

const TIMELINE = { selector: '[data-section=timeline] svg.recharts-surface' };
const GRAPH = { selector: '[data-section=operators] [data-node]' };

/** From the click on the tab. A plan is drawn only once its graph is. */
async function timeLogs(lab: Lab, name: string, shape: LogShape): Promise<Sample> {
  const id = await loggedRun(lab, shape);
  const task = await lab.inTab(async (tab) => {
    await openConsole(lab, tab, `/${id}`);
    return tab.longestTask(() => tab.time(control(tab, 'Query Logs'), TIMELINE));
  });
  return lab.inTab(async (tab) => {
    await openConsole(lab, tab, `/${id}`);
    let time = await tab.time(control(tab, 'Query Logs'), TIMELINE);
    if (shape.operators) {
      time = await tab.page.evaluate(async (graph) => {
        document.querySelector('[data-section=operators]')!.scrollIntoView();
        return (await probe.painted(graph)) - probe.inputAt;
      }, GRAPH);
    }
    const bytes = await tab.page.evaluate(() =>
      (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
        .filter((read) => read.name.includes('/chyt?'))
        .reduce((sum, read) => sum + read.decodedBodySize, 0),
    );
    return { [name]: time, [`${name} task`]: task, [`${name} MB`]: bytes / 1e6 };
  });
}

export const logs: Scenario = {
  name: 'logs',
  measure: async (lab) => ({
    ...(await timeLogs(lab, 'secondaries', { secondaries: 2000 })),
    ...(await timeLogs(lab, 'operators', { secondaries: 4, operators: 1000 })),
  }),
};

export const yson: Scenario = {
  name: 'yson',
  async measure(lab) {
    await lab.input('yson', async () => {
      const rows = queryLog(lab.seed, YSON_BYTES).map(({ chyt_query_statistics: statistics, ...row }) => ({
        ...row,
        statistics: parseYson(String(statistics ?? '#')),
      }));
      const json = JSON.stringify(rows);
      writeFileSync(join(lab.dir, 'rows.json'), json);
      writeFileSync(join(lab.dir, 'rows.yson'), writeYson(JSON.parse(json) as Yson));
    });
    return lab.inTab(async ({ page }) => {
      await page.goto(`${lab.referenceUrl}yson.html`);
      return page.evaluate(() => timeParsers());
    });
  },
};

import { range } from 'd3-array';
import { control, EDITOR_READY, paste } from './console';
import { chore, type Scenario } from './scenario';

/* These start queries, so they are timed on the sandbox itself. */

const BY_STATUS = 'SELECT status, count() AS orders FROM `//home/shop/orders`';

export const TUNING: Scenario[] = [
  chore('explain', (lab, scale) =>
    lab.inTab(async (tab) => {
      const selects = range(3 * scale).map((least) => `${BY_STATUS} WHERE total > ${least} GROUP BY status`);
      await tab.loadUntil(`${lab.sandboxUrl}sandbox/queries`, { selector: EDITOR_READY });
      await paste(tab, selects.join('\nUNION ALL '));
      await tab.page.locator('button[aria-label="More ways to start"]').click();
      const explain = tab.page.locator('[role=menuitem]', { hasText: 'Explain' });
      return { 'Explain a union of 3 SELECTs': await tab.time(explain, { selector: '[data-node]' }) };
    }),
  ),
  chore('measure', async (lab, scale) => {
    const rows = `FROM numbers(${100_000 * scale})`;
    const [before, after] = [
      await lab.tracker.run(`SELECT sum(number * 2) ${rows}`),
      await lab.tracker.run(`SELECT sum(number) * 2 ${rows}`),
    ];
    return lab.inTab(async (tab) => {
      await tab.page.goto(
        `${lab.sandboxUrl}compare?before=run:sandbox:${before}&after=run:sandbox:${after}&measure=1`,
      );
      const start = control(tab, 'Start 12 runs', '[role=dialog]');
      await start.click({ trial: true });
      const time = await tab.time(start, {
        selector: 'body:has(button .lucide-timer) table[aria-label=Timings]',
      });
      return { 'Measure 12 runs over 100,000 rows': time };
    });
  }),
];

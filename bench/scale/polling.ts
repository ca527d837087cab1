import type { Browser } from '@playwright/test';
import { pause } from '@/lib/async';
import { editorReady } from '../../e2e/support/editor';
import { clientOf, report } from './support';

const MINUTE_MS = 60_000;
/** Lets the requests of a page's start pass, and the last poll at the former pace. */
const SETTLE_MS = 15_000;
const SLOW_TOKEN = 'colleague+scale';

type Attention = 'visible' | 'idle' | 'hidden';

/** A headless tab is never hidden, so the page is only told that it is. */
function hide(): void {
  Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
  document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
}

/** Gives a function that counts the tab's requests so far. */
async function openTab(
  browser: Browser,
  url: string,
  attention: Attention,
  runId?: string,
): Promise<() => number> {
  const page = await browser.newPage();
  let requests = 0;
  page.on('request', (request) => (requests += Number(request.url().includes('/proxy/'))));
  if (runId) await page.request.post(`${url}session/sandbox`, { data: { token: SLOW_TOKEN } });
  if (attention === 'idle') await page.clock.install();
  await page.goto(`${url}sandbox/queries${runId ? `/${runId}` : ''}`);
  await page.getByRole('listbox', { name: 'History' }).getByRole('option').first().waitFor();
  // The editor takes the focus when it arrives, which counts as input.
  await editorReady(page);
  if (attention === 'idle') await page.clock.fastForward(3 * MINUTE_MS);
  if (attention === 'hidden') await page.evaluate(hide);
  return () => requests;
}

/** Counts the requests of six tabs over the same minute. Three of them show a query that does not end. */
export async function measurePolling(browser: Browser, url: string): Promise<void> {
  await fetch(`${url}proxy/sandbox/sandbox/faults`, {
    method: 'POST',
    headers: { Authorization: `OAuth ${SLOW_TOKEN}` },
    body: JSON.stringify([{ kind: 'slow-tracker', ms: 10 * MINUTE_MS }]),
  });
  const slowId = await clientOf(url, SLOW_TOKEN).start(
    { engine: 'chyt', text: 'SELECT 1', settings: {} },
    'run',
  );
  const tabs: { name: string; count(): number }[] = [];
  for (const runId of [undefined, slowId])
    for (const attention of ['hidden', 'idle', 'visible'] as const)
      tabs.push({
        name: `Tab that is ${attention}, ${runId ? 'on an unfinished run' : 'with nothing running'}`,
        count: await openTab(browser, url, attention, runId),
      });
  await pause(SETTLE_MS);
  const before = tabs.map(({ count }) => count());
  await pause(MINUTE_MS);
  for (const [index, { name, count }] of tabs.entries())
    report(name, count() - before[index]!, 'requests a minute');
}

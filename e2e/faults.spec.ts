import type { Page } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { editorLines, openEditor, writeQuery } from './support/editor';
import { faultSwitch } from './support/faults';
import { startConsole } from './support/server';
import { expect, test } from './support/test';

async function runAndSee(page: Page, word: string) {
  await writeQuery(page, `SELECT '${word}'`);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('gridcell')).toHaveText([word], { timeout: 20_000 });
}

test('a run survives a lost answer, refusals and a cut result, and starts once', async ({
  page,
  context,
  tracker,
}) => {
  const setFaults = await faultSwitch(context);
  await openEditor(page);
  await setFaults(
    { kind: 'lost-answer', times: 1 },
    { kind: 'rate-limit', command: 'get_query', times: 1 },
    { kind: 'html-page', command: 'get_query_result', times: 1 },
    { kind: 'unavailable', command: 'list_queries', times: 1 },
    { kind: 'cut-body', times: 1 },
  );
  const word = randomUUID();
  await runAndSee(page, word);
  expect(
    (await tracker.call('list_queries', { filter: word, use_full_text_search: false })).queries,
  ).toHaveLength(1);
});

test('an older tracker runs queries, also after the CSRF token has expired', async ({ page, context }) => {
  const setFaults = await faultSwitch(context, 'password');
  await setFaults({ kind: 'old-tracker' });
  await openEditor(page);
  await runAndSee(page, 'before');
  await setFaults({ kind: 'old-tracker' }, { kind: 'expired-csrf' });
  await runAndSee(page, 'after');
});

test('offline, the state is marked as stale, and the result comes with the network', async ({
  page,
  context,
}) => {
  const setFaults = await faultSwitch(context);
  await setFaults({ kind: 'slow-tracker', ms: 700 });
  await openEditor(page);
  await writeQuery(page, "SELECT 'back'");
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('status', { name: 'Run state' })).toBeVisible();
  await context.setOffline(true);
  await expect(page.getByText('Offline')).toBeVisible();
  await expect(page.getByText('This is the last known state')).toBeVisible();
  await page.keyboard.type(' AS typed_offline');

  await context.setOffline(false);
  await expect(page.getByRole('gridcell')).toHaveText(['back']);
  await page.reload();
  await expect(editorLines(page)).toContainText('typed_offline');
});

test('a result that keeps arriving cut, or as a web page, shows an error and no rows', async ({
  page,
  context,
  tracker,
}) => {
  const id = await tracker.run('SELECT number FROM numbers(500)');
  const setFaults = await faultSwitch(context);
  await setFaults({ kind: 'cut-body' });
  await page.goto(`/sandbox/queries/${id}`);
  const pane = page.getByRole('tabpanel', { name: 'Result' });
  await expect(pane.getByRole('alert')).toContainText('cut short');
  await expect(page.getByRole('grid')).toHaveCount(0);

  await setFaults({ kind: 'html-page', command: 'read_query_result' });
  await pane.getByRole('button', { name: 'Try again' }).click();
  await expect(pane.getByRole('alert')).toContainText('HTTP 502');
  await setFaults();
  await pane.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', '501');
});

test('a run that cannot be opened keeps saying why while it is asked for again', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run("SELECT 'back'");
  await page.route('**/get_query', (route) => route.fulfill({ status: 503 }));
  await page.goto(`/sandbox/queries/${id}`);
  const failure = page.getByText('The query could not be opened');
  await expect(failure).toBeVisible();
  await page.waitForResponse('**/get_query');
  await page.waitForResponse('**/get_query');
  expect(await failure.isVisible()).toBe(true);
  await page.unrouteAll();
  await expect(page.getByRole('gridcell', { name: 'back' })).toBeVisible();
});

test('a late answer for one run does not replace the run that is open', async ({ page, tracker }) => {
  const word = randomUUID().slice(0, 8);
  const slow = await tracker.run(`SELECT 'slow' AS w${word}`);
  await tracker.run(`SELECT 'quick' AS w${word}`);
  const held = [];
  await page.route('**/{get_query,read_query_result}', (route) =>
    route.request().postData().includes(slow) ? held.push(route) : route.continue(),
  );
  await page.goto(`/sandbox/queries?q=w${word}`);
  await page.getByRole('option', { name: /slow/ }).click();
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await page.getByRole('option', { name: /quick/ }).click();
  await expect(page.getByRole('gridcell')).toHaveText(['quick']);

  await Promise.all(held.map(async (route) => route.fulfill({ response: await route.fetch() })));
  await page.unroute('**/{get_query,read_query_result}');
  await expect(editorLines(page)).toContainText('quick');
  await expect(page.getByRole('gridcell')).toHaveText(['quick']);
  await page.getByRole('option', { name: /slow/ }).click();
  await expect(page.getByRole('gridcell')).toHaveText(['slow']);
});

test('a query that a server restart cuts off is shown as failed, and is not started again', async ({
  page,
}) => {
  const dataDir = await mkdtemp(join(tmpdir(), 'querylight-restart-'));
  let server = await startConsole(['--data', dataDir]);
  try {
    await openEditor(page, server.url);
    await writeQuery(page, 'SELECT count() AS endless FROM numbers(1000000000000) WHERE number % 7 = 9');
    await page.keyboard.press('ControlOrMeta+Enter');
    const state = page.getByRole('status', { name: 'Run state' });
    await expect(state).toHaveText('Running');
    await server.stop('SIGKILL');
    server = await startConsole(['--data', dataDir, '--port', new URL(server.url).port]);
    await expect(state).toHaveText('Failed');
    await expect(page.getByRole('option', { name: /endless/ })).toHaveText([/Failed/]);
    await runAndSee(page, 'again');
  } finally {
    await page.close();
    await server.stop();
    await rm(dataDir, { recursive: true });
  }
});

test('a part that is gone after an upgrade, or that crashes, leaves the other panes working', async ({
  page,
  pageErrors,
}) => {
  await page.route('**/assets/chart-tab-*.js', (route) => route.fulfill({ status: 404 }));
  await page.route('**/assets/details-tab-*.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: 'export function DetailsTab() { throw new Error("Broken pane"); }',
    }),
  );
  await openEditor(page);
  await runAndSee(page, 'still here');
  await page.getByRole('tab', { name: 'Details' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'This pane stopped working' })).toContainText(
    'Broken pane',
  );
  await page.getByRole('tab', { name: 'Result', exact: true }).click();
  await runAndSee(page, 'and here');

  await page.getByRole('tab', { name: 'Chart' }).click();
  await expect(page.getByText('A part of the console did not load')).toBeVisible();
  await writeQuery(page, 'SELECT unsent');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(editorLines(page)).toContainText('unsent');
  await expect(page.getByText('A part of the console did not load')).toBeHidden();
  expect(pageErrors).toEqual([]);
});

test('with storage full, keeping a profile fails with its cause and keeps the typed note', async ({
  page,
  context,
}) => {
  await page.goto('/sandbox/queries?q=healthy&tab=logs');
  await page.getByRole('option', { name: /a healthy query/ }).click();
  const browser = await context.newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 1 });
  await page.getByRole('button', { name: 'Keep in the archive' }).click();
  await page.getByLabel('Note').fill('Worth keeping');
  await page.getByRole('button', { name: 'Keep', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('storage is full');
  await expect(page.getByLabel('Note')).toHaveValue('Worth keeping');
});

import type { Page } from '@playwright/test';
import { PASSWORD, startGuardedCluster } from './support/guarded-cluster';
import { startConsole } from './support/server';
import { test as base, expect } from './support/test';

/** A console under a path prefix, in front of a cluster that demands a sign-in. */
const test = base.extend<{ site: Awaited<ReturnType<typeof startGuardedCluster>> & { queries: string } }>({
  site: async ({ baseURL }, provide) => {
    const cluster = await startGuardedCluster(baseURL);
    const server = await startConsole(['--ytsaurus', cluster.url, '--prefix', '/tools/sql']);
    await provide({ ...cluster, queries: `${server.url}ytsaurus/queries` });
    cluster.close();
    await server.stop();
  },
});

const prompt = (page: Page) => page.getByRole('dialog', { name: 'Sign in to YTsaurus' });
const cell = (page: Page, name: string) => page.getByRole('gridcell', { name, exact: true });
const userMenu = (page: Page, user: string) => page.getByRole('button', { name: `User: ${user}` });

async function enterToken(page: Page, token: string) {
  await prompt(page).getByRole('textbox', { name: 'Token', exact: true }).fill(token);
  await page.keyboard.press('Enter');
}

test('a link opens after signing in by token, and at once in a new tab', async ({
  page,
  context,
  site,
  tracker,
}) => {
  const link = `${site.queries}/${await tracker.run("SELECT 'link' || 'ed'")}?tab=result`;
  const token = site.issueToken('analyst');
  const outside: string[] = [];
  context.on('request', (sent) => {
    if (!/^(blob:|data:|http:\/\/[^/]+\/tools\/sql\/)/.test(sent.url()) || sent.url().includes(token))
      outside.push(sent.url());
  });
  await page.goto(link);
  await expect(page.getByText('Sign in to see this query')).toBeVisible();
  await enterToken(page, 'mistyped');
  await expect(prompt(page).getByRole('alert')).toHaveText('YTsaurus did not accept this token.');
  await enterToken(page, token);
  await expect(cell(page, 'linked')).toBeVisible();
  expect(
    await page.evaluate(() => JSON.stringify([document.cookie, localStorage, sessionStorage])),
  ).not.toContain(token);

  const tab = await context.newPage();
  await tab.goto(link);
  await expect(cell(tab, 'linked')).toBeVisible();

  await userMenu(tab, 'analyst').click();
  await tab.getByRole('menuitem', { name: 'Sign out' }).click();
  for (const each of [tab, page]) {
    await expect(prompt(each)).toBeVisible();
    await expect(each.locator('[role=gridcell]')).toHaveCount(0);
  }
  expect(await context.cookies()).toEqual([]);
  expect(outside).toEqual([]);
});

test('a password signs in, and neither an expired CSRF token nor an expired sign-in loses work', async ({
  page,
  site,
}) => {
  const signIn = async (password: string) => {
    await prompt(page).getByRole('radio', { name: 'Password' }).click();
    await prompt(page).getByLabel('User name').fill('analyst');
    await prompt(page).getByRole('textbox', { name: 'Password' }).fill(password);
    await page.keyboard.press('Enter');
  };
  const type = async (text: string) => {
    await page.locator('.monaco-editor').first().click();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText(text);
  };
  const run = page.getByRole('button', { name: 'Run', exact: true });
  await page.goto(site.queries);
  await signIn('wrong');
  await expect(prompt(page).getByRole('alert')).toContainText('did not accept');
  await signIn(PASSWORD);
  await expect(userMenu(page, 'analyst')).toBeVisible();

  await type('SELECT 700 + 1');
  site.expireCsrfToken();
  await run.click();
  await expect(cell(page, '701')).toBeVisible();

  await type('SELECT 700 + 2');
  site.expireSignIns();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(prompt(page)).toContainText('Your sign-in as analyst has ended');
  await page.keyboard.press('Escape');
  await page.getByRole('banner').getByRole('button', { name: 'Sign in' }).click();
  await signIn(PASSWORD);
  await expect(prompt(page)).toBeHidden();
  await run.click();
  await expect(cell(page, '702')).toBeVisible();
});

test('the connection check says what works, and what to fix once the cluster is gone', async ({
  page,
  site,
}) => {
  await page.goto(site.queries);
  await enterToken(page, site.issueToken('analyst'));
  await userMenu(page, 'analyst').click();
  await page.getByRole('menuitem', { name: 'Check connection' }).click();
  const row = (name: string) => page.getByRole('row').filter({ has: page.getByRole('rowheader', { name }) });
  await expect(row('Sign-in')).toContainText('WorksYou are analyst.');
  await expect(row('Query Tracker')).toContainText('Works');
  await expect(row('Cliques')).toContainText('ch_public');
  await expect(row('Log export')).toBeVisible();

  site.close();
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(row('Reachability')).toContainText(/Fails.*cannot reach YTsaurus.*HTTP proxy/);
});

test('switching the sandbox’s user drops what the last one could see', async ({ page, tracker }) => {
  await page.goto(`/sandbox/queries/${await tracker.run("SELECT 'priv' || 'ate'")}`);
  await expect(cell(page, 'private')).toBeVisible();
  await userMenu(page, 'analyst').click();
  await page.getByRole('menuitemradio', { name: 'colleague' }).click();
  await expect(page.getByText('You do not have access to this query')).toBeVisible();
  await expect(page.getByRole('gridcell')).toHaveCount(0);
  await page.reload();
  await expect(userMenu(page, 'colleague')).toBeVisible();
});

import { readFile } from 'node:fs/promises';
import { editorLines, editorReady } from '../e2e/support/editor';
import { resultGrid } from '../e2e/support/grid';
import { startConsole } from '../e2e/support/server';
import { expect, test } from '../e2e/support/test';
import { startCluster } from '../scripts/cluster/launch';
import { loadShop } from '../scripts/cluster/shop';
import { ask, shardUrls } from './support/cluster';
import { startLockedDoor } from './support/locked-door';
import { HOME, run, runState } from './support/page';

test('the README’s query names the slow shard', async ({ page }) => {
  const [, sql] = /```sql\n([^`]+)```/.exec(await readFile('README.md', 'utf8'));
  await run(page, sql);
  await page.getByRole('tab', { name: 'Query Logs' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Query Logs' })).toContainText(/Shard 2 \(\S+\).* asleep/);
});

test('another client’s query is in the history, opens from its link, and runs again', async ({ page }) => {
  const [id, name] = [`report ${Date.now()}/a`, `orders_${Date.now()}`];
  await ask(shardUrls()[2], `SELECT count() AS ${name} FROM orders`, { query_id: id, database: 'shop' });
  await page.goto(HOME);
  await page.getByRole('searchbox', { name: 'Search history' }).fill(name);
  await page.getByRole('option', { name }).click();
  await expect(runState(page)).toHaveText('Completed');
  await page.reload();
  await expect(editorLines(page)).toContainText(name);
  await page.getByRole('tab', { name: 'Query Logs' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Query Logs' })).toContainText(/shard 3/i);
  await page.goBack();
  await page.getByRole('button', { name: 'Run again' }).dblclick();
  await expect(resultGrid(page).cell(1, 1)).toHaveText('300000');
  await expect(page.getByRole('option', { name })).toHaveCount(2);
});

test('Explain, Workload, Compare and the archive work on the server’s log', async ({ page }) => {
  const name = `total_${Date.now()}`;
  const sql = (day) => `SELECT sum(amount) AS ${name} FROM shop.orders_local WHERE day < '${day}'`;
  for (const day of ['2026-01-03', '2026-06-01']) {
    await run(page, sql(day));
    await expect(runState(page)).toHaveText('Completed');
  }
  await page.getByRole('button', { name: 'More ways to start' }).click();
  await page.getByRole('menuitem', { name: 'Explain' }).click();
  await expect(page.getByRole('button', { name: /^ReadFromMergeTree .* reads \d/ })).toBeVisible();

  for (const url of shardUrls()) await ask(url, 'SYSTEM FLUSH LOGS');
  await page.getByRole('link', { name: 'Workload' }).click();
  await expect(page.getByRole('table', { name: 'Users' })).toContainText('default');
  await expect(page.getByRole('main')).not.toContainText('system.settings');
  await page.getByRole('table', { name: 'Slowest queries' }).getByRole('link').first().click();
  await expect(page.getByRole('tab', { name: 'Query Logs', selected: true })).toBeVisible();

  await page
    .getByRole('option', { name: new RegExp(`^(?!.*EXPLAIN).*${name}`) })
    .first()
    .click();
  await page.getByRole('tab', { name: 'Query Logs' }).click();
  await page.getByRole('button', { name: 'Keep in the archive' }).click();
  await page.getByRole('button', { name: 'Keep', exact: true }).click();
  await page.getByRole('button', { name: 'Compare with previous run' }).click();
  await expect(page.getByRole('main')).toContainText(/2026-01-03[^]*Rows read|Rows read[^]*2026-01-03/);
  await page.getByRole('link', { name: 'Profiles' }).click();
  await expect(page.getByRole('main')).toContainText(name);
});

test('on a cluster with passwords: signing in, the next user, and a shard that is lost', async ({ page }) => {
  const cluster = await startCluster({ shards: 2 });
  const door = await startLockedDoor(cluster.urls[0]);
  const server = await startConsole(['--clickhouse', door.url]);
  try {
    await loadShop(cluster.urls);
    const dialog = page.getByRole('dialog', { name: 'Sign in to ClickHouse' });
    const signIn = async (user, password) => {
      await dialog.getByRole('textbox', { name: 'User name' }).fill(user);
      await dialog.getByRole('textbox', { name: 'Password' }).fill(password);
      await page.keyboard.press('Enter');
    };
    const signOut = async (user) => {
      await page.getByRole('button', { name: `User: ${user}` }).click();
      await page.getByRole('menuitem', { name: 'Sign out' }).click();
    };
    await page.goto(new URL(HOME, server.url).href);
    await signIn('analyst', 'wrong');
    await expect(dialog.getByRole('alert')).toContainText('did not accept this user name and password');
    await signIn('analyst', 'pä:ss');
    // The editor opens anew once the server has said whose it is.
    await expect(page.getByRole('button', { name: 'User: analyst' })).toBeVisible();

    await run(page, "SELECT 'for the analyst’s' || ' eyes'");
    await expect(resultGrid(page).cell(1, 1)).toHaveText('for the analyst’s eyes');
    await signOut('analyst');
    await expect(resultGrid(page).grid).toBeHidden();
    await signIn('reader', '');
    await expect(page.getByRole('button', { name: 'Run again' })).toBeVisible();

    // The emulated server often aborts when a distributed query fails. So the shard goes while none runs,
    // and not under a read-only user, who cannot skip it.
    await signOut('reader');
    await signIn('analyst', 'pä:ss');
    await expect(resultGrid(page).grid).toBeVisible();
    await editorReady(page);
    await page.getByRole('tab', { name: 'Saved' }).click();
    await run(page, 'SELECT count() FROM shop.orders WHERE amount >= 0');
    await expect(resultGrid(page).cell(1, 1)).toHaveText(/^\d+$/);
    await expect.poll(() => ask(cluster.urls[0], 'SELECT count() FROM system.processes')).toBe('1\n');
    await cluster.kill(2);
    await page.getByRole('tab', { name: 'Query Logs' }).click();
    await expect(page.getByRole('tabpanel', { name: 'Query Logs' })).toContainText(
      /Could not read the log of \S+ \(shard 2\)/,
    );
  } finally {
    await server.stop();
    door.close();
    await cluster.stop();
  }
});

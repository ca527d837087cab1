import { writeQuery } from './support/editor';
import { startGuardedAccount } from './support/guarded-account';
import { startConsole } from './support/server';
import { expect, test } from './support/test';

test('a query runs, loads its later partitions on demand, and has measured operators', async ({ page }) => {
  await page.goto('/snowflake-sandbox/queries');
  await writeQuery(page, 'SELECT order_id, prise FROM orders');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.locator('.squiggly-error')).toBeVisible();

  await writeQuery(page, 'SELECT order_id, total FROM orders ORDER BY order_id LIMIT 5000');
  await page.keyboard.press('ControlOrMeta+Enter');
  const grid = page.getByRole('grid');
  await expect(grid).toHaveAttribute('aria-rowcount', '5001');
  await expect(
    page.getByRole('listbox', { name: 'History' }).getByRole('option', { selected: true }),
  ).toContainText(/order_id, total.*Completed/);
  await expect(async () => {
    await grid.evaluate((element) => element.scrollTo(0, 1e7));
    await expect(grid.getByRole('gridcell', { name: '5000', exact: true })).toBeVisible({ timeout: 500 });
  }).toPass();

  await page.getByRole('tab', { name: 'Query Logs' }).click();
  await page.reload();
  await expect(page.getByRole('figure', { name: 'Timeline' })).toContainText(/Compilation.*Execution/);
  await expect(page.getByRole('figure', { name: 'Costliest operators' })).toContainText(
    'TableScan SHOP.PUBLIC.ORDERS',
  );
});

test('a colleague who opens a link is told that the result is not theirs to read', async ({ page }) => {
  await page.goto('/snowflake-sandbox/queries');
  await writeQuery(page, "SELECT 'mine'");
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('gridcell', { name: 'mine' })).toBeVisible();
  await page.request.post('/session/snowflake-sandbox', { data: { token: 'colleague' } });
  await page.reload();
  await expect(page.getByText('only to the user who ran the query')).toBeVisible();
});

test('the sample scan shows static and dynamic pruning, and a query tag is archived at once', async ({
  page,
}) => {
  await page.goto('/snowflake-sandbox/queries?tab=logs&q=sample');
  await page.getByRole('option', { name: /prunes three quarters/ }).click();
  await expect(
    page.getByRole('figure', { name: /Pruning of .*CATALOG_SALES/ }).getByRole('option'),
  ).toHaveText([/Static pruning\s+0/, /Dynamic pruning\s+41,651/, /Read\s+13,271/]);

  await page.getByRole('link', { name: 'Profiles' }).click();
  await page.getByRole('button', { name: 'Archive by query tag' }).click();
  await page.getByRole('textbox', { name: 'Query tag' }).fill('nightly-revenue');
  await page.keyboard.press('Enter');
  await expect(page.getByText('5 runs archived.')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('figure', { name: 'Runs over time' })).toContainText('5 completed runs');
  await page.getByRole('table').getByRole('link').nth(1).click();
  await page.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('more data');
});

test('the table browser and completion know the account’s tables', async ({ page }) => {
  await page.goto('/snowflake-sandbox/queries?side=tables');
  await writeQuery(page, 'SELECT * FROM products AS p WHERE ');
  await page.keyboard.type('p.rat');
  await expect(page.getByRole('option', { name: /RATING/ })).toBeVisible();
  await page.keyboard.press('Escape');
  for (const name of ['SHOP', 'PUBLIC', 'CUSTOMERS']) await page.getByRole('treeitem', { name }).click();
  await expect(page.getByText('SIGNUP_DATE')).toBeVisible();
});

test('an account is reached with a token, asks for a warehouse, and asks again when the token expires', async ({
  page,
  baseURL,
}) => {
  const account = await startGuardedAccount(baseURL);
  const server = await startConsole(['--snowflake', account.url]);
  const prompt = page.getByRole('dialog', { name: 'Sign in to Snowflake' });
  const enter = async (token) => {
    await prompt.locator('input[type=password]').fill(token);
    await page.keyboard.press('Enter');
  };
  try {
    await page.goto(`${server.url}snowflake/queries`);
    await enter('mistyped');
    await expect(prompt.getByRole('alert')).toHaveText('Snowflake did not accept this token.');
    await enter(account.renewToken());
    await expect(page.getByText('Snowflake needs a warehouse')).toBeVisible();

    await page.getByRole('combobox', { name: 'Warehouse' }).selectOption('SANDBOX_WH');
    await writeQuery(page, 'SELECT order_id FROM orders ORDER BY 1 LIMIT 2500');
    await page.keyboard.press('ControlOrMeta+Enter');
    const grid = page.getByRole('grid');
    await expect(async () => {
      await grid.evaluate((element) => element.scrollTo(0, 1e7));
      await expect(grid.getByRole('gridcell', { name: '2500', exact: true })).toBeVisible({ timeout: 500 });
    }).toPass();
    await expect(page.getByRole('option', { name: /LIMIT 2500/ }).first()).toBeVisible();

    const renewed = account.renewToken();
    await page.getByRole('tab', { name: 'Query Logs' }).click();
    await enter(renewed);
    await expect(page.getByRole('figure', { name: 'Costliest operators' })).toBeVisible();
  } finally {
    account.close();
    await server.stop();
  }
});

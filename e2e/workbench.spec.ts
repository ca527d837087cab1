import type { Page } from '@playwright/test';
import { editorField, editorLines, holdChunk, openEditor, startedBy, writeQuery } from './support/editor';
import { expect, test } from './support/test';

const ENDLESS = 'SELECT sum(sqrt(number)) FROM numbers(1000000000000)';

const tabsOf = (page: Page) => page.getByRole('tablist', { name: 'Queries' }).getByRole('tab');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('Enter, Format, a selection and a title do what was meant', async ({ page }) => {
  await openEditor(page);
  await page.keyboard.press('Alt+T');
  const suggested = page.locator('.suggest-widget.visible .monaco-list-row.focused');
  await page.keyboard.type('SELECT 1 total');
  await expect(suggested).toBeVisible();
  await page.keyboard.type('\nLIMI');
  await expect(suggested).toContainText('LIMIT');
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type(' 1');
  expect((await startedBy(page, () => button(page, 'Run').click())).query).toBe('SELECT 1 total\nLIMIT 1');
  await button(page, 'Rename').click();
  await page.getByRole('dialog').getByLabel('Title').fill('Renamed');
  await button(page, 'Save').click();
  await expect(tabsOf(page).last()).toHaveText('Renamed');
  await expect(page.getByRole('dialog')).toBeHidden();

  await writeQuery(page, 'SELECT 1 AS `a');
  await page.keyboard.type('`;');
  await expect(editorLines(page)).toHaveText('SELECT 1 AS `a`;');

  await writeQuery(page, 'SELECT 1 AS x; -- x\n \nSELECT 2;\nSELECT x');
  for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'Shift+ArrowDown']) await page.keyboard.press(key);
  await expect(page.getByText('Selection', { exact: true })).toBeHidden();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Alt+Shift+F');
  await expect(page.locator('.view-line')).toHaveCount(8);
  const sent = await startedBy(page, () => page.keyboard.press('ControlOrMeta+Shift+Enter'));
  expect([sent.query, sent.annotations.title]).toEqual(['SELECT\n  2', undefined]);

  await page.keyboard.press('ControlOrMeta+Shift+End');
  await startedBy(page, () => button(page, 'Run').click());
  await expect(page.getByRole('tabpanel', { name: 'Result' })).toContainText(/Line 8.*statement 2 of 2/);
});

test('a slow start shows, happens once, leaves other tabs free, and outlives a reload', async ({ page }) => {
  await openEditor(page);
  await page.keyboard.press('Alt+T');
  await writeQuery(page, 'SELECT 1');
  let starts = 0;
  page.on('request', (request) => request.url().endsWith('start_query') && starts++);
  await startedBy(page, () => button(page, 'Run').dblclick({ delay: 100 }));
  await expect(page.getByRole('gridcell').first()).toBeVisible();

  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/start_query', (route) => released.then(() => route.continue()), { times: 1 });
  await writeQuery(page, ENDLESS);
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Starting the query')).toBeVisible();
  await expect(page.getByRole('grid')).toBeHidden();
  await page.keyboard.press('Alt+T');
  await writeQuery(page, "SELECT 'other'");
  await button(page, 'Run').click();
  await expect(page.getByRole('gridcell', { name: 'other' })).toBeVisible();
  release();
  await expect(page.getByRole('option', { name: /sqrt.*Running/ }).first()).toBeVisible();
  expect(starts).toBe(3);

  await page.reload();
  await expect(tabsOf(page)).toHaveCount(3);
  await expect(tabsOf(page).nth(1).locator('.lucide-loader-circle')).toBeVisible();
  await tabsOf(page).nth(1).click();
  await button(page, 'Run').click();
  await expect(page.getByText('This query is already running')).toBeVisible();
  await button(page, 'Stop').press('Enter');
  await expect(page.getByText('The query was stopped')).toBeVisible();
  await expect(editorField(page)).toBeFocused();
});

test('a server that is down leaves the editor, and the history says that it is stale', async ({ page }) => {
  await page.route(/settings-dialog/, (route) => route.abort());
  await openEditor(page);
  await page.getByRole('tab', { name: 'Tables' }).click();
  await page.keyboard.press('Alt+S');
  await expect(page.getByLabel('Search history')).toBeFocused();
  await expect(page.getByRole('listbox', { name: 'History' })).toBeVisible();
  await page.route('**/list_queries', (route) => route.abort());
  await button(page, 'Filter history').click();
  await expect(page.locator('datalist option', { hasText: 'analyst' }).first()).toBeAttached();
  await page.keyboard.press('Escape');

  await button(page, 'Settings').click();
  await expect(page.getByText('A part of the console did not load')).toBeInViewport({ ratio: 1 });
  await expect(page.getByText('The history may be out of date')).toBeVisible();
  await button(page, 'Dismiss').click();
  await expect(editorLines(page)).toBeVisible();
  await page.unroute('**/list_queries');
  await button(page, 'Try again').click();
  await expect(page.getByText('The history may be out of date')).toBeHidden();
});

test('on a phone, a quick Enter opens the table that was typed, its SELECT is shown, and a run can be stopped', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openEditor(page);
  await writeQuery(page, 'SELECT 1');
  await page.keyboard.press('Alt+S');
  await expect(page.getByLabel('Search history')).toBeFocused();
  await page.getByText('Query', { exact: true }).click();
  await page.keyboard.press('Alt+B');
  const search = page.getByRole('searchbox', { name: 'Search the tables' });
  await expect(search).toBeFocused();
  await search.fill('order_it');
  await expect(page.getByRole('treeitem')).toHaveText([/^order_items/]);
  await search.fill('products');
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Table products' }).getByText('Insert SELECT').click();
  await expect(editorLines(page)).toBeVisible();
  await expect(editorLines(page)).toContainText(/^SELECT\s1;SELECT/);

  await writeQuery(page, ENDLESS);
  await startedBy(page, () => button(page, 'Run').click());
  await button(page, 'Stop').click();
  await expect(page.getByText('The query was stopped')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('a side panel takes typing before its code arrives, and a double click resets its width', async ({
  page,
}) => {
  const release = await holdChunk(page, 'saved-panel');
  await openEditor(page);
  await page.keyboard.press('Alt+V');
  await page.keyboard.type('wee');
  release();
  await expect(page.getByRole('navigation', { name: 'Saved queries' })).toBeVisible();
  await page.keyboard.type('kly');
  await expect(page.getByLabel('Search the saved queries')).toHaveValue('weekly');

  const divider = page.getByRole('separator', { name: 'Side panel width' });
  await divider.press('ArrowRight');
  await expect(divider).toHaveAttribute('aria-valuenow', '348');
  await divider.dblclick();
  await expect(divider).toHaveAttribute('aria-valuenow', '300');
});

test('Back and a comparison’s link lead to their own connection', async ({ page }) => {
  await page.goto('/snuba-sandbox/queries');
  const connection = page.getByRole('button', { name: /^Connection:/ });
  await page.getByRole('link', { name: 'Profiles' }).click();
  await connection.click();
  await page.getByRole('menuitemradio', { name: /YTsaurus/ }).click();
  await expect(page).toHaveURL(/\/sandbox\/queries/);
  await page.goBack();
  await expect(page.getByRole('link', { name: 'Profiles' })).toHaveAttribute('aria-current', 'page');
  await page.goBack();
  await expect(connection).toContainText('Snuba');
  await expect(editorField(page)).toBeVisible();

  await page.goto('/compare?after=run:snowflake-sandbox:none');
  await expect(connection).toContainText('Snowflake');
});

test('an open menu stays with its button when the window is resized', async ({ page }) => {
  await page.goto('/profiles');
  await page.getByRole('button', { name: 'Theme' }).click();
  await expect(page.getByRole('menu')).toBeVisible();
  await page.setViewportSize({ width: 800, height: 600 });
  await expect(page.getByRole('menu')).toBeInViewport({ ratio: 1 });
});

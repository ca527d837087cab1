import { editorLines, openEditor, startedBy } from './support/editor';
import { expect, test } from './support/test';

test('browses to a table, reads its schema and rows, and queries it', async ({ page }) => {
  await openEditor(page);
  await page.getByRole('tab', { name: 'Tables' }).click();
  await page.getByRole('treeitem', { name: 'products' }).click();
  const card = page.getByRole('region', { name: 'Table products' });
  await expect(card).toContainText(/[\d,]+ rows · \d+ columns/);
  await expect(card.getByRole('listitem').filter({ hasText: 'product_id' })).toContainText(/int/i);

  await card.getByRole('button', { name: 'Preview' }).click();
  await expect(page.getByRole('dialog').getByRole('grid')).toHaveAttribute('aria-rowcount', '101');
  await expect(page.getByRole('dialog').getByRole('grid')).toBeFocused();
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

  await page.keyboard.press('Alt+T');
  await card.getByRole('button', { name: 'Insert SELECT' }).click();
  const { query } = await startedBy(page, () => page.keyboard.press('ControlOrMeta+Enter'));
  expect(query).toMatch(/^SELECT `product_id`,[^]*\nFROM `\/\/home\/shop\/products`\nLIMIT 100$/);
  await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', '101');
});

test('finds a table by keyboard, and inserts it in the engine’s quoting', async ({ page }) => {
  await openEditor(page);
  await page.keyboard.press('Alt+T');
  await page.getByRole('combobox', { name: 'Engine', exact: true }).selectOption('SPYT');
  await page.keyboard.press('Alt+B');
  const search = page.getByRole('searchbox', { name: 'Search the tables' });
  await expect(search).toBeFocused();
  await search.fill('//nowhere/');
  await expect(page.getByRole('alert').filter({ hasText: 'could not be listed' })).toContainText('nowhere');

  await search.fill('//sys/strawberry/chyt/ch_public/artifacts/system_log_tables/query_log/lat');
  await page.getByRole('treeitem', { name: 'latest' }).click();
  await expect(page.getByRole('region', { name: 'Table latest' })).toContainText('query_id');

  await search.fill('order_it');
  await expect(page.getByRole('treeitem')).toHaveText([/^order_items/]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(editorLines(page)).toHaveText('yt.`ytTable://home/shop/order_items`');
});

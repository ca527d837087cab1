import { expect, test } from './support/test';
import { uniqueWord } from './support/tracker';

const rowsOf = (page) => page.getByRole('listbox', { name: 'History' }).getByRole('option');

test('filters narrow the history, and survive a reload', async ({ page, tracker }) => {
  const word = uniqueWord();
  await tracker.run(`SELECT 1 AS ${word}`);
  await tracker.run(`SELECT ${word}`, { title: 'The broken one' });
  await tracker.run(`SELECT 3 AS ${word}`, {
    engine: 'yql',
    user: 'colleague',
    access_control_objects: ['everyone'],
  });
  await page.goto('/sandbox/queries');
  const rows = rowsOf(page);
  await page.getByLabel('Search history').fill(word);
  await expect(rows).toHaveText([/SELECT 3 .*YQL.*colleague/, /The broken one.*Failed/, /SELECT 1 /]);
  await expect(page.getByText('Today', { exact: true })).toBeVisible();

  await page.getByRole('button', { name: 'Show oldest first' }).click();
  await expect(rows).toHaveText([/SELECT 1 /, /The broken one/, /SELECT 3 /]);
  await page.getByRole('button', { name: 'Filter history' }).click();
  const form = page.getByRole('dialog', { name: 'History filters' });
  await form.getByLabel('Only mine').check();
  await expect(rows).toHaveCount(2);
  await form.getByLabel('State').selectOption('Failed');
  await page.reload();
  await expect(rows).toHaveText([/The broken one/]);

  await page.getByRole('button', { name: 'Filter history' }).click();
  await form.getByLabel('Engine').selectOption('YQL');
  await expect(page.getByText('No query fits')).toBeVisible();
  await page.goto(`/sandbox/queries?q=${word}&to=2020-01-01`);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows.first()).toBeVisible();
});

test('a new run appears on top after more pages were loaded, and each run is listed once', async ({
  page,
  tracker,
}) => {
  const word = uniqueWord();
  for (let count = 0; count < 120; count++)
    await tracker.start(`SELECT ${count} AS ${word}`, { draft: true });
  await page.goto(`/sandbox/queries?q=${word}`);
  const list = page.getByRole('listbox', { name: 'History' });
  const scrollTo = (top) => list.evaluate((element, to) => element.scrollTo(0, to), top);
  await expect(async () => {
    await scrollTo(1e6);
    await expect(rowsOf(page).last()).toContainText('SELECT 0 ', { timeout: 500 });
  }).toPass();
  expect(await rowsOf(page).count()).toBeLessThan(40);

  const heightBefore = await list.evaluate((element) => element.scrollHeight);
  await tracker.run(`SELECT 'new' AS ${word}`);
  await scrollTo(0);
  await expect(rowsOf(page).first()).toContainText("SELECT 'new'");
  const { height } = await rowsOf(page).first().boundingBox();
  expect(await list.evaluate((element) => element.scrollHeight)).toBe(heightBefore + height);
});

test('arrow keys walk the history, and an id or a link of the official UI opens a run', async ({
  page,
  tracker,
}) => {
  const word = uniqueWord();
  const older = await tracker.run(`SELECT 'older' AS ${word}`);
  await tracker.run(`SELECT 'newer' AS ${word}`);
  await tracker.run('SELECT 1');
  await page.goto('/sandbox/queries');
  const search = page.getByLabel('Search history');
  await search.fill(word);
  await search.press('ArrowDown');
  await expect(page.getByRole('gridcell', { name: 'newer' })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('gridcell', { name: 'older' })).toBeVisible();
  await page.keyboard.press('ArrowUp');
  await expect(page.getByRole('gridcell', { name: 'newer' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('grid')).toBeFocused();

  await search.fill(older);
  await search.press('Enter');
  await expect(page.getByRole('gridcell', { name: 'older' })).toBeVisible();
  await page.evaluate(
    (link) => navigator.clipboard.writeText(link),
    `https://yt.example.com/main/queries/${older}?activeTabId=meta`,
  );
  await search.press('ControlOrMeta+V');
  await expect(page.getByRole('tab', { name: 'Details' })).toHaveAttribute('aria-selected', 'true');
  await page.goBack();
  await expect(page.getByRole('gridcell', { name: 'older' })).toBeVisible();
});

test('a rename and a star keep the annotations that someone else added meanwhile', async ({
  page,
  tracker,
}) => {
  const word = uniqueWord();
  const id = await tracker.run(`SELECT 1 AS ${word}`);
  await page.goto(`/sandbox/queries/${id}?tab=details&starred=1&q=${word}`);
  await expect(page.getByText('No query fits')).toBeVisible();
  await tracker.call('alter_query', { query_id: id, annotations: { ticket: 'SHOP-7' } });

  await page.getByRole('button', { name: 'Star', exact: true }).click();
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByRole('dialog').getByLabel('Title').fill('Выручка <b>');
  await page.keyboard.press('Enter');
  await expect(rowsOf(page)).toHaveText([/Выручка <b>/]);
  await expect(page.getByRole('tabpanel', { name: 'Details' })).toContainText('SHOP-7');
  expect((await tracker.call('get_query', { query_id: id })).annotations).toMatchObject({
    ticket: 'SHOP-7',
    title: 'Выручка <b>',
  });
});

test('an error message with a byte that is not UTF-8 opens as a readable tree', async ({ page, tracker }) => {
  const id = await tracker.run('SELECT missing');
  await page.route('**/get_query', async (route) => {
    const response = await route.fetch();
    const error = {
      code: 1,
      message: 'Outer failure',
      inner_errors: [{ code: 62, message: 'Bad \u00ff byte' }],
    };
    await route.fulfill({ response, json: { ...(await response.json()), error } });
  });
  await page.goto(`/sandbox/queries/${id}`);
  await expect(page.getByRole('alert').filter({ hasText: /Bad . byte/ })).toBeVisible();
  await expect(page.getByRole('list', { name: 'Error tree' })).toContainText(
    /Outer failure.*Bad . byte.*code 62/,
  );
  await expect(rowsOf(page).first()).toBeVisible();
});

test('a run that is briefly not found while it finishes still shows its result', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run("SELECT 'arrived'");
  let asked = 0;
  await page.route('**/get_query', async (route) => {
    asked += 1;
    if (asked > 3) return route.continue();
    if (asked > 1) return route.fulfill({ status: 400, json: { code: 3901, message: 'Query is not found' } });
    const response = await route.fetch();
    return route.fulfill({ response, json: { ...(await response.json()), state: 'running' } });
  });
  await page.goto(`/sandbox/queries/${id}`);
  await expect(page.getByRole('gridcell', { name: 'arrived' })).toBeVisible();
  expect(asked).toBe(4);
});

test('a divider follows the pointer and the keys, shuts its pane, and keeps its place', async ({ page }) => {
  await page.goto('/sandbox/queries');
  const divider = page.getByRole('separator', { name: 'Side panel width' });
  const place = async () => (await divider.boundingBox()).x;
  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(400.5, 300, { steps: 3 });
  await page.mouse.up();
  await divider.press('ArrowRight');
  await page.reload();
  await expect.poll(place).toBe(448);
  await divider.press('Home');
  await expect.poll(place).toBe(0);
  await divider.press('ArrowRight');
  await expect.poll(place).toBe(220);
});

test('the editor can be hidden while walking the history, and comes back at its size', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run('SELECT 1');
  await page.goto(`/sandbox/queries/${id}`);
  const runTop = async () => Math.round((await page.getByRole('tablist', { name: 'Run' }).boundingBox()).y);
  const usualTop = await runTop();
  await page.getByRole('button', { name: 'Hide the editor' }).click();
  await rowsOf(page).nth(3).click();
  await expect(rowsOf(page).nth(3)).toHaveAttribute('aria-selected', 'true');
  await page.reload();
  await expect.poll(runTop).toBeLessThan(50);
  await page.getByRole('button', { name: 'Show the editor' }).click();
  await expect.poll(runTop).toBe(usualTop);
});

import { readFile } from 'node:fs/promises';
import { openEditor, startedBy, writeQuery } from './support/editor';
import { expect, test } from './support/test';

const VISITS = `SELECT DATE '2026-01-01' + n AS day, ['<b>hi</b>', '&amp;'][n % 2 + 1] AS page, n + 1 AS "a.hits",
  CASE WHEN n = 2 THEN nan ELSE n / 2 END AS share FROM (SELECT number AS n FROM numbers(4))`;

test('a chart is suggested, changed, drawn in each form and saved for the official UI', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run(VISITS, { title: 'Visits' });
  await page.goto(`/sandbox/queries/${id}?tab=chart`);
  const type = page.getByLabel('Chart type');
  await expect(page.getByRole('figure', { name: 'a.hits by day' })).toContainText('2026-01-03');
  await expect(page.locator('.recharts-line-dot')).toHaveCount(4);

  await page.keyboard.press('Alt+g');
  await expect(type).toBeFocused();
  await page.getByRole('button', { name: 'Values' }).press('Enter');
  const share = page.getByRole('menuitemcheckbox', { name: 'share' });
  await expect(page.getByRole('menuitemcheckbox', { name: 'a.hits' })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await expect(share).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(share).toBeChecked();
  await page.keyboard.press('Escape');
  await expect(page.getByText('NaN or infinite values in 1 row')).toBeVisible();
  await type.selectOption('area');
  await expect(page.locator('.recharts-area-area')).toHaveCount(2);
  await type.selectOption('scatter');
  await expect(page.locator('.recharts-scatter-symbol path')).toHaveCount(7);

  await page.getByLabel('X axis').selectOption('page');
  await type.selectOption('pie');
  await expect(page.getByRole('figure').getByRole('listitem')).toHaveText(['&amp; 60 %', '<b>hi</b> 40 %']);
  await page.goBack();
  await type.selectOption('bar-x');
  await page.locator('.recharts-bar-rectangle path').first().hover();
  await expect(page.getByRole('figure').getByRole('status')).toContainText('<b>hi</b>a.hits4');

  await page.getByRole('button', { name: 'Save chart' }).click();
  await expect(page.getByRole('button', { name: 'Saved' })).toBeFocused();
  expect((await tracker.call('get_query', { query_id: id })).annotations).toMatchObject({
    title: 'Visits',
    chartConfig: {
      0: {
        type: 'bar-x',
        xField: 'page',
        yField: ['a.hits', 'share'],
        config: { xAxis: { type: 'category', categories: ['<b>hi</b>', '&amp;'] } },
      },
    },
  });
  await page.goto(`/sandbox/queries/${id}?tab=chart`);
  await expect(page.getByRole('figure', { name: 'a.hits, share by page' })).toBeVisible();
});

test('a split is stacked, titled, saved, and sent as an image', async ({ page, tracker }) => {
  const link = `/sandbox/queries/${await tracker.run(VISITS)}?tab=chart`;
  await page.goto(link);
  await page.getByLabel('Split into series').selectOption('page');
  await expect(page.locator('.recharts-line-curve')).toHaveCount(2);
  await page.getByLabel('Chart type').selectOption('Heatmap');
  await page.getByRole('application', { name: 'Cells' }).press('ArrowDown');
  await expect(page.getByRole('figure').getByRole('status')).toHaveText('2026-01-01&amp;No value');
  await page.getByLabel('Chart type').selectOption('Stacked bars');
  await page.getByRole('button', { name: 'Options' }).press('Enter');
  await page.getByLabel('Title', { exact: true }).pressSequentially('A <b>');
  await page.getByLabel('Reference line at').pressSequentially('-1.5');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Save chart' }).click();
  await expect(page.getByRole('button', { name: 'Saved' })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole('figure', { name: 'A <b>' })).toContainText('-1.5');
  await expect(page.getByLabel('Chart type')).toHaveValue('bar-x-total');

  const images = page.getByRole('button', { name: 'Copy or download the chart' });
  await images.click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'SVG' }).click(),
  ]);
  const svg = await readFile(await file.path(), 'utf8');
  expect([file.suggestedFilename(), svg.includes('&amp;amp;</text>'), svg.includes('var(')]).toEqual([
    'A-b.svg',
    true,
    false,
  ]);
  await images.click();
  await page.getByRole('menuitem', { name: 'Copy chart' }).click();
  await expect(page.getByText('Copied the chart')).toBeVisible();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);
});

test('a result without numbers says why it has no chart', async ({ page, tracker }) => {
  await page.goto(`/sandbox/queries/${await tracker.run(`SELECT 'a' AS word`)}?tab=chart`);
  await expect(page.getByText('A chart needs a column of numbers')).toBeVisible();
  await page.getByRole('button', { name: 'Count the rows' }).click();
  await expect(page.getByRole('figure', { name: 'Rows by word' })).toBeVisible();
});

test('each of many bars keeps its label', async ({ page, tracker }) => {
  const id = await tracker.run("SELECT 'item' || number AS item, number AS n FROM numbers(50)");
  await page.goto(`/sandbox/queries/${id}?tab=chart`);
  await expect(page.getByRole('figure').getByText(/^item\d+$/)).toHaveCount(50);
  await page.getByRole('tabpanel', { name: 'Chart' }).getByRole('combobox').first().selectOption('bar-y');
  await expect(page.getByRole('figure').getByText(/^item\d+$/)).toHaveCount(50);
  await page.getByRole('figure').hover();
  await page.mouse.wheel(0, 2000);
  await expect(page.getByRole('figure').getByText('item49').first()).toBeInViewport();
});

test('a scatter names the point under the pointer', async ({ page, tracker }) => {
  const id = await tracker.run(
    "SELECT * FROM (VALUES ('Flop', 5, 1), ('Hit', 5, 9)) AS t(film, cost, gross)",
  );
  const chart = JSON.stringify({ type: 'scatter', x: 'cost', y: ['gross'] });
  await page.goto(`/sandbox/queries/${id}?tab=chart&chart=${encodeURIComponent(chart)}`);
  await page.locator('.recharts-scatter-symbol').last().hover();
  await expect(page.getByRole('figure').getByRole('status')).toHaveText('Hitcost5gross9');
});

test('a chart has the rows of the grid, breaks where one is missing, and spaces months evenly', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run(`SELECT * FROM (VALUES (202411, 'a', 1), (202412, 'a', 2), (202501, 'a', 3),
    (202411, 'b', 4), (202501, 'b', 5), (202412, 'c', 6)) t(m, kind, n)`);
  await page.goto(`/sandbox/queries/${id}?tab=chart&filter=[[1,"ne","c"]]`);
  await expect(page.getByRole('figure', { name: 'a, b by m' })).toBeVisible();
  const lines = page.locator('.recharts-line-curve');
  const places = (await lines.first().getAttribute('d')).match(/(?<=[ML])[\d.]+/g).map(Number);
  expect(places[1] - places[0]).toBeCloseTo(places[2] - places[1], 1);
  await expect(lines.last()).not.toHaveAttribute('d', /L/);
  await page.getByRole('button', { name: 'Remove the filter kind ≠ c' }).click();
  await expect(page.getByRole('figure', { name: 'a, b, c by m' })).toBeVisible();
});

test('a link shows the chart that it was copied from, whatever is saved later', async ({ page, tracker }) => {
  await page.goto(`/sandbox/queries/${await tracker.run(VISITS)}?tab=chart`);
  await expect(page.getByRole('figure', { name: 'a.hits by day' })).toBeVisible();
  const link = page.url();
  await page.getByLabel('X axis').selectOption('page');
  await page.getByRole('button', { name: 'Save chart' }).click();
  await expect(page.getByRole('button', { name: 'Saved' })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole('figure', { name: 'a.hits by day' })).toBeVisible();
});

test('a Snuba link brings its chart to the run that it starts', async ({ page, pageOf }) => {
  await openEditor(page, '/snuba-sandbox/queries');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('tab', { name: 'Chart' }).click();
  await page.getByLabel('Chart type').selectOption('bar-y');
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const other = await pageOf('analyst');
  await openEditor(other, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(other.getByText('Opened from a link')).toBeVisible();
  await other.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(other.getByLabel('Chart type')).toHaveValue('bar-y');
});

test('a rerun keeps a chosen chart with its statement, and no long label is lost', async ({
  page,
  tracker,
}) => {
  const first = "SELECT 'x' AS name, 1 AS n";
  const second =
    "SELECT concat('WHOLESALE ACCOUNTS, NORTH ', toString(number)) AS name, number AS n FROM numbers(12)";
  const chart = JSON.stringify({ type: 'bar-x', x: 'name', y: ['n'], title: 'Accounts' });
  const id = await tracker.run(`${first}; ${second}`);
  await openEditor(
    page,
    `/sandbox/queries/${id}?${new URLSearchParams({ tab: 'chart', result: '1', chart })}`,
  );
  await writeQuery(page, `SELECT 2; ${first}; ${second}`);
  await startedBy(page, () => page.keyboard.press('ControlOrMeta+Enter'));
  await expect(page.getByRole('tab', { name: 'Result 3', selected: true })).toBeVisible();
  const figure = page.getByRole('figure', { name: 'Accounts' });
  const labels = figure.locator('text', { hasText: 'WHOLESALE' });
  await expect(labels).toHaveCount(12);
  const { x } = await figure.boundingBox();
  // The axis is drawn again once its labels are measured.
  await expect.poll(async () => (await labels.first().boundingBox())?.x ?? -1).toBeGreaterThanOrEqual(x);
});

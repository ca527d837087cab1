import { readFile } from 'node:fs/promises';
import { openEditor, startedBy, writeQuery } from './support/editor';
import { expect, test } from './support/test';

const WEEKLY = `-- # Weekly figures
SELECT {week:Date} + number AS day, number * 10 AS orders FROM numbers(7);
-- ## Revenue
SELECT {week:Date} - 7 * number AS monday, 100 + number AS revenue FROM numbers(4);
-- ## Channels
SELECT if(number = 0, 'web', 'app') AS channel, number + 5 AS buyers FROM numbers(2);
-- ## Cohorts
SELECT {week:Date} + 7 * intDiv(number, 3) AS cohort, number % 3 AS later FROM numbers(9)`;

const button = (within, name) => within.getByRole('button', { name, exact: true });

test('a weekly report is saved and shared, and a colleague runs it for another week', async ({
  page,
  pageOf,
  tracker,
}) => {
  await openEditor(page);
  await writeQuery(page, WEEKLY);
  await page.getByLabel('week', { exact: true }).fill('2026-03-02');
  await startedBy(page, () => page.keyboard.press('Enter'));
  const runUrl = page.url();
  for (const result of [0, 1, 2]) {
    await page.goto(`${runUrl}?tab=chart&result=${result}`);
    await button(page, 'Save chart').click();
    await expect(button(page, 'Saved')).toBeVisible();
  }
  await openEditor(page, `${runUrl}?result=3`);
  await button(page, 'Pivot').click();
  await page.getByLabel('Columns', { exact: true }).selectOption('later');
  await button(page, 'Save pivot').click();
  await expect(button(page, 'Saved')).toBeVisible();

  await page.getByRole('tab', { name: 'Report' }).click();
  await expect(page.getByRole('heading', { name: 'Cohorts' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+S');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('3 charts and 1 pivot');
  await dialog.getByLabel('Tags').fill('finance, weekly');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Saved version 1')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Report' })).toHaveAttribute('aria-selected', 'true');
  await button(page, 'Open').click();
  await expect(page.getByRole('article').getByText(/by analyst .* week = 2026-03-02/)).toBeVisible();
  await button(page, 'Share').click();
  await dialog.getByRole('checkbox', { name: /^everyone-share/ }).click();
  await expect(button(dialog, 'Share the report too')).toBeVisible();
  const link = await dialog.getByRole('textbox', { name: 'Link' }).inputValue();
  expect(link).toMatch(/\/sandbox\/saved\/[\da-f-]+$/);

  const reader = await pageOf('colleague');
  const report = reader.getByRole('article', { name: 'Report' });
  await reader.goto(link);
  await expect(report).toContainText('There is no run to show yet');
  await button(dialog, 'Share the report too').click();
  await expect(button(dialog, 'Share the report too')).toBeHidden();
  await reader.reload();
  await expect(report.getByText(/by analyst .* week = 2026-03-02/)).toBeVisible();
  await report.getByLabel('week', { exact: true }).fill('2026-05-04');
  await button(report, 'Run').click();
  await expect(report.getByText(/by colleague .* week = 2026-05-04/)).toBeVisible();
  await expect(report.locator('.recharts-wrapper')).toHaveCount(3);
  await expect(report.getByRole('row').nth(1).getByRole('cell')).toHaveText([
    '2026-05-04',
    '1',
    '1',
    '1',
    '3',
  ]);
  await reader.getByRole('tab', { name: 'Runs' }).click();
  await expect(reader.getByRole('table', { name: 'Runs' }).locator('tbody tr')).toHaveText([
    /\d m?s.*colleague.*2026-05-04/,
    /\d m?s.*analyst.*2026-03-02/,
  ]);
  await button(reader, 'Edit').click();
  await button(reader, 'Save').click();
  await expect(reader.getByRole('dialog', { name: 'Save a copy' })).toContainText('Only its owner');

  // The owner's newer run is now the report, and it is open when the sharing ends.
  await page.keyboard.press('Escape');
  await Promise.all([page.waitForResponse('**/alter_query'), button(page, 'Run').click()]);
  await expect(page.getByRole('table')).toBeVisible();
  await reader.goto(link);
  await expect(report.getByText(/by analyst/)).toBeVisible();
  await expect(report.getByRole('table')).toBeVisible();
  await button(page, 'Share').click();
  await dialog.getByRole('checkbox', { name: /^everyone-share/ }).click();
  const runId = runUrl.split('/').at(-1);
  await expect
    .poll(async () => (await tracker.call('get_query', { query_id: runId })).access_control_objects)
    .toEqual([]);
  await expect(reader.getByText('You do not have access to this saved query')).toBeVisible();
});

test('in the browser, a file gets versions that are compared and restored, and travels by link', async ({
  page,
  pageOf,
}) => {
  const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page.goto('/snowflake-sandbox/queries?side=saved');
  await expect(page.getByText('Kept in this browser only')).toBeVisible();
  await page
    .locator('input[type=file]')
    .setInputFiles([file('empty.sql', ''), file('answer.sql', '\uFEFFSELECT 41 AS n\r\n')]);
  await expect(page.getByText('empty.sql was not imported. It holds no SQL.')).toBeVisible();
  await page.getByRole('link', { name: /^answer/ }).click();
  await button(page, 'Edit').click();
  await writeQuery(page, 'SELECT 42 AS n');
  // Another version arrives while this one is being edited.
  await page.locator('input[type=file]').setInputFiles(file('answer.sql', 'SELECT 43 AS n'));
  await expect(page.getByRole('region', { name: 'Changes' }).locator('ins')).toHaveText('43');
  await openEditor(page, '/snowflake-sandbox/queries');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('Yours lacks the changes of version 2');
  await page.keyboard.press('Enter');
  await button(page, 'Compare').click();
  await page.getByRole('option', { name: /^Version 1/ }).click();
  await button(page, 'Restore').click();
  await expect(page.getByRole('option', { name: /^Version 4/, selected: true })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  expect(await readFile(await download.path(), 'utf8')).toMatch(
    /^-- querylight: 1\n-- name: answer\n[^]*\n\nSELECT 41 AS n\n$/,
  );

  await button(page, 'Copy link').click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const other = await pageOf('colleague');
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await button(other, 'Save a copy').click();
  await button(other, 'Save').click();
  await button(other, 'Run').click();
  await expect(other.getByRole('cell', { name: '41' })).toBeVisible();
  await other.goto('/profiles');
  await button(other, 'Commands').click();
  await other.getByRole('option', { name: 'Open “answer”' }).click();
  await expect(other.getByRole('cell', { name: '41' })).toBeVisible();
});

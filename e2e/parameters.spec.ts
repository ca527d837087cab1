import { openEditor, startedBy, writeQuery } from './support/editor';
import { resultGrid } from './support/grid';
import { expect, test } from './support/test';

test('parameters have fields, stay values, show in the history, and come from a link', async ({ page }) => {
  const field = (name) => page.getByRole('group', { name: 'Parameters' }).getByLabel(name, { exact: true });
  const result = resultGrid(page);
  let started = 0;
  page.on('request', (sent) => (started += Number(sent.url().endsWith('/start_query'))));
  await openEditor(page);
  await writeQuery(page, 'SELECT {day:Date} + 1, {note:String}, arraySum({ids:Array(UInt8)})');
  await field('ids').pressSequentially('1, 300');
  await expect(field('ids')).toHaveAccessibleDescription(/from 0 to 255/);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(field('day')).toBeFocused();
  await expect(field('day')).toHaveAccessibleDescription('Needs a value.');

  // On its way, the year is 0002, which no Date holds.
  await page.keyboard.type('03022026');
  await field('note').pressSequentially("a') \\n");
  await field('ids').fill('1, 2');
  await startedBy(page, () => page.keyboard.press('Enter'));
  await expect(result.row(1)).toHaveText(['2026-03-03', "a') \\n", '3']);
  await expect(
    page.getByRole('option', { selected: true }).filter({ hasText: 'day = 2026-03-02' }),
  ).toBeVisible();

  await page.goto(`${page.url()}?p.day=2026-05-01&p.ids=7,8`);
  await expect(field('day')).toHaveValue('2026-05-01');
  await expect(field('ids')).toHaveValue('7, 8');
  await expect(field('note')).toHaveValue("a') \\n");
  await expect(page).not.toHaveURL(/p\.day/);
  expect(started).toBe(1);
  // The link's values have a tab of their own.
  await page.getByRole('tablist', { name: 'Queries' }).getByRole('tab').first().click();
  await expect(field('day')).toHaveValue('2026-03-02');
});

test('YQL takes its declared parameters, and Snowflake its bind variables', async ({ page }) => {
  const field = (name) => page.getByRole('group', { name: 'Parameters' }).getByLabel(name, { exact: true });
  const result = resultGrid(page);
  const note = `é"'; \\`;
  const yql = `DECLARE $day AS Date; DECLARE $note AS String; DECLARE $ids AS Optional<List<Int32>>; DECLARE $none AS Int64?;
SELECT $day, $note, ListLength($ids), $none`;
  await openEditor(
    page,
    `/sandbox/queries?p.day=2026-03-02&p.ids=4,5#${new URLSearchParams({ engine: 'yql', text: yql })}`,
  );
  await field('note').fill(note);
  const { settings } = await startedBy(page, () => page.keyboard.press('Enter'));
  expect(settings.declared_parameters).toMatch(/"\$day"\s*=\s*\{\s*"?Data"?\s*=\s*"20514"/);
  await expect(result.row(1)).toHaveText(['2026-03-02', note, '2', 'NULL']);

  const text = 'SELECT :day::date + 1, :note LIMIT ?';
  await openEditor(
    page,
    `/snowflake-sandbox/queries?p.day=2026-03-02&p.1=5#${new URLSearchParams({ text })}`,
  );
  await field('note').fill(note);
  const sent = page.waitForRequest((request) => request.postData()?.includes('"bindings"') ?? false);
  await page.keyboard.press('Enter');
  expect((await sent).postDataJSON().bindings[2]).toEqual({ type: 'TEXT', value: note });
  await expect(result.row(1)).toHaveText(['2026-03-03', note]);
  await page.goto(`${page.url()}?tab=report`);
  await expect(page.getByText(`with day = 2026-03-02; note = ${note}; 1 = 5`)).toBeVisible();
});

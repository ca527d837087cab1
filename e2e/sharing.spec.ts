import { randomUUID } from 'node:crypto';
import { editorLines, editorReady, holdChunk, openEditor, writeQuery } from './support/editor';
import { expect, test } from './support/test';

test('a copied link grants nothing until the run is shared, and then opens the same tab', async ({
  page,
  tracker,
  pageOf,
}) => {
  const id = await tracker.run("SELECT 'for the team'");
  await page.goto(`/sandbox/queries/${id}?tab=details&state=failed`);
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByText('Nobody but its author can open it')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(new URL(link).search).toBe('?tab=details');

  const colleague = await pageOf('colleague');
  await colleague.goto(link);
  await expect(colleague.getByText('You do not have access to this query')).toBeVisible();

  await page.getByRole('main').getByRole('button', { name: 'Share', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Share this run' });
  await expect(dialog.getByRole('definition')).toHaveText(['Only analyst', 'Only analyst']);
  await dialog.getByRole('checkbox', { name: /^everyone-share/ }).click();
  await expect(dialog.getByRole('definition')).toHaveText(['Everyone', 'Everyone']);
  await expect
    .poll(async () => (await tracker.call('get_query', { query_id: id })).access_control_objects)
    .toEqual(['everyone-share']);

  await colleague.getByRole('button', { name: 'Try again' }).click();
  await expect(colleague.getByRole('tabpanel', { name: 'Details' })).toContainText(id);
  await colleague.getByRole('tab', { name: 'Result', exact: true }).click();
  await expect(colleague.getByRole('gridcell', { name: 'for the team' })).toBeVisible();
});

test('a new group with Use alone shows the query and explains the missing result', async ({
  page,
  tracker,
  pageOf,
}) => {
  const id = await tracker.run('SELECT 40 + 2 AS hidden_answer');
  await page.goto(`/sandbox/queries/${id}`);
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Share this run' });
  await dialog.getByRole('button', { name: 'New group' }).click();
  await expect(dialog.getByLabel('Name of the group')).toBeFocused();
  await dialog.getByLabel('Name of the group').fill(`team-${randomUUID().slice(0, 8)}`);
  await dialog.getByLabel('Users and user groups').fill('colleague');
  await dialog.getByLabel('They can').selectOption('Open the query, without its results');
  await dialog.getByRole('button', { name: 'Create and add' }).click();
  await expect(dialog.getByRole('definition')).toHaveText(['analyst and colleague', 'Only analyst']);

  const colleague = await pageOf('colleague');
  await colleague.goto(`/sandbox/queries/${id}`);
  await expect(colleague.getByText('hidden_answer').first()).toBeVisible();
  await expect(colleague.getByRole('tabpanel', { name: 'Result' })).toContainText(
    'You can see this query, but not its result',
  );
  await expect(colleague.getByRole('grid')).toHaveCount(0);
});

test('access chosen before a run applies to it, and can be the default', async ({ page, tracker }) => {
  await page.goto('/sandbox/queries');
  await page.getByRole('button', { name: 'Access: Private' }).click();
  await page.getByRole('checkbox', { name: /^everyone-use/ }).check();
  await page.getByLabel('Start new queries with this access').check();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('grid')).toBeVisible();
  const id = new URL(page.url()).pathname.split('/').at(-1);
  expect((await tracker.call('get_query', { query_id: id })).access_control_objects).toEqual([
    'everyone-use',
  ]);

  await page.getByRole('button', { name: /^New (tab|query)/ }).click();
  await expect(page.getByRole('grid')).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Access: everyone-use' })).toBeVisible();
});

test('a link keeps its stage', async ({ page, tracker, pageOf }) => {
  const id = await tracker.start("SELECT 'staged'", { stage: 'testing' });
  await page.goto(`/sandbox/queries/${id}?stage=testing`);
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();

  const other = await pageOf('analyst');
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(other.getByRole('gridcell', { name: 'staged' })).toBeVisible();
  await expect(other.getByText('Stage: testing')).toBeVisible();
});

test('a link asks for its rows once, before the app’s scripts have come', async ({ page, tracker }) => {
  const id = await tracker.start("SELECT 'one'; SELECT 'two'", { stage: 'testing' });
  await expect
    .poll(async () => (await tracker.call('get_query', { query_id: id, stage: 'testing' })).state)
    .toBe('completed');
  const asked = [];
  page.on('response', (answer) => asked.push(...(/\b\w+_query(?:_result)?$/.exec(answer.url()) ?? [])));
  const release = await holdChunk(page, 'boot');
  await page.goto(`/sandbox/queries/${id}?stage=testing&result=1`, { waitUntil: 'commit' });
  await expect.poll(() => asked).toHaveLength(3);
  release();
  await expect(page.getByRole('gridcell', { name: 'two' })).toBeVisible();
  expect(asked.toSorted()).toEqual(['get_query', 'get_query_result', 'read_query_result']);
});

test('the official UI’s links to a result and to a table open with only their host changed', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run("SELECT 'one'; SELECT 'two'");
  await page.goto(`/sandbox/queries/${id}?activeTabId=result/1`);
  await expect(page.getByRole('gridcell', { name: 'two' })).toBeVisible();

  const dynamic = '//sys/strawberry/chyt/ch_public/artifacts/system_log_tables/query_log/latest';
  await openEditor(page, `/sandbox/queries?engine=spyt&path=${dynamic}`);
  await expect(editorLines(page)).toContainText(`FROM yt.\`ytTable:${dynamic}/@latest_version\``);
  await expect(page.getByRole('combobox', { name: 'Engine', exact: true })).toHaveValue('spyt');
  await expect(page.getByText('Results appear here')).toBeVisible();
});

test('a link to a query that does not exist, or under another name, says so', async ({ page, tracker }) => {
  await page.goto('/sandbox/queries/1-2-3-4');
  await expect(page.getByText('There is no such query')).toBeVisible();

  const id = await tracker.run("SELECT 'found'");
  await page.goto(`/hahn/queries/${id}`);
  await page.getByRole('button', { name: /Look for the query/ }).click();
  await expect(page.getByRole('gridcell', { name: 'found' })).toBeVisible();
});

test('the reason why a link failed stays on screen while the editor loads', async ({ page }) => {
  const release = await holdChunk(page, 'editor-pane');
  await page.goto('/sandbox/queries/1-2-3-4', { waitUntil: 'commit' });
  const retry = page.getByRole('button', { name: 'Try again' });
  await retry.focus();
  release();
  await editorReady(page);
  await expect(retry).toBeFocused();
});

test('a change of access is made to what the tracker has now, and is not claimed before it is confirmed', async ({
  page,
  tracker,
}) => {
  const id = await tracker.run('SELECT 1');
  const share = (...groups) => tracker.call('alter_query', { query_id: id, access_control_objects: groups });
  await share('everyone');
  await page.goto(`/sandbox/queries/${id}`);
  await page.getByRole('main').getByRole('button', { name: 'Share', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Share this run' });
  await expect(dialog.getByRole('definition')).toHaveText(['Everyone', 'Everyone']);

  // Another tab takes the group away, and this one's answer is held and then lost.
  await share();
  let lose;
  const lost = new Promise((resolve) => (lose = resolve));
  await page.route('**/alter_query', (route) =>
    route
      .fetch()
      .then(() => lost)
      .then(() => route.abort()),
  );
  await dialog.getByRole('checkbox', { name: /^everyone-use/ }).click();
  await expect(dialog.getByRole('definition')).toHaveText(['Saving…', 'Saving…']);
  lose();
  await expect(dialog.getByRole('definition')).toHaveText(['Everyone', 'Only analyst']);
  expect((await tracker.call('get_query', { query_id: id })).access_control_objects).toEqual([
    'everyone-use',
  ]);
});

test('each user of a browser has their own tabs, also while the service is down', async ({ page }) => {
  const switchUser = async (from, to) => {
    await page.getByRole('button', { name: `User: ${from}` }).click();
    await page.getByRole('menu').getByText(to, { exact: true }).click();
    await expect(page.getByRole('button', { name: `User: ${to}` })).toBeVisible();
    await editorReady(page);
  };
  await openEditor(page);
  await writeQuery(page, 'SELECT salaries');
  await switchUser('analyst', 'colleague');
  await expect(page.getByRole('main')).not.toContainText('salaries');
  await switchUser('colleague', 'analyst');
  await expect(editorLines(page)).toContainText('salaries');
  await page.route('**/proxy/**', (route) => route.abort());
  await page.reload();
  await expect(editorLines(page)).toContainText('salaries');
});

import type { Page } from '@playwright/test';
import {
  editorField,
  editorLines,
  editorReady,
  holdChunk,
  openEditor,
  startedBy,
  writeQuery,
} from './support/editor';
import { resultGrid } from './support/grid';
import { expect, test } from './support/test';
import { uniqueWord } from './support/tracker';

const ENDLESS = 'SELECT sum(sqrt(number)) FROM numbers(1000000000000)';

const tabsOf = (page: Page) => page.getByRole('tablist', { name: 'Queries' }).getByRole('tab');
const runButton = (page: Page) => page.getByRole('button', { name: 'Run', exact: true });

async function runCommand(page: Page, label: string) {
  await page.keyboard.press('ControlOrMeta+K');
  await page.getByRole('combobox', { name: 'Search the commands' }).fill(label);
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(label);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Commands' })).toBeHidden();
}

test('runs the starter, one statement, and a selection whose error is marked on its own line', async ({
  page,
}) => {
  await openEditor(page);
  await runButton(page).click();
  await expect(page.getByRole('gridcell').first()).toBeVisible();

  await writeQuery(page, "SELECT 'a;b';\n\nSELECT 2;\nSELECT 4;\nSELECT 5;\nSELEC 6");
  await page.keyboard.press('Shift+Home');
  expect((await startedBy(page, () => runButton(page).click())).query).toBe('SELEC 6');
  const squiggle = await page.locator('.squiggly-error').boundingBox();
  const sixth = await page.locator('.line-numbers', { hasText: '6' }).boundingBox();
  expect(Math.abs(squiggle.y - sixth.y)).toBeLessThan(10);

  await editorField(page).focus();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('End');
  const sent = await startedBy(page, () => page.keyboard.press('ControlOrMeta+Shift+Enter'));
  expect(sent.query).toBe("SELECT 'a;b'");
  await expect(page.getByRole('gridcell', { name: 'a;b' })).toBeVisible();
  await expect(page.locator('.squiggly-error')).toHaveCount(0);

  await runCommand(page, 'Explain');
  await expect(page.getByText('The query was planned, and not run.')).toBeVisible();
});

test('a draft outlives an old run, a reload and its tab’s closing', async ({ page, tracker }) => {
  const id = await tracker.run("SELECT 'old run'");
  // Other tests' runs could push it off the first page of the history.
  await openEditor(page, '/sandbox/queries?q=old+run');
  await writeQuery(page, "SELECT 'my draft'");
  await page.locator(`#history-${id}`).click();
  await expect(tabsOf(page)).toHaveText(["SELECT 'my draft'", "Preview: SELECT 'old run'"]);

  await editorField(page).focus();
  await page.keyboard.press('End');
  await page.keyboard.type(', 1');
  await page.reload();
  await expect(tabsOf(page)).toHaveText(["SELECT 'my draft'", "SELECT 'old run', 1"]);

  await tabsOf(page).first().click();
  await expect(page).not.toHaveURL(new RegExp(id));
  await page.keyboard.press('Alt+W');
  await expect(page).toHaveURL(new RegExp(id));
  await expect(tabsOf(page)).toHaveCount(1);
  await page.keyboard.press('Alt+Shift+T');
  await expect(editorLines(page)).toHaveText("SELECT 'my draft'");
});

test('an old run is run again without a draft, or edited as a new query', async ({ page, tracker }) => {
  const old = { engine: 'spyt', settings: { discovery_group: 'team' } };
  const id = await tracker.run('SELECT 7', old);
  await openEditor(page, `/sandbox/queries/${id}`);
  await expect(page.getByLabel('Discovery group')).toHaveValue('team');
  expect(await startedBy(page, () => runCommand(page, 'Rerun'))).toMatchObject({ ...old, query: 'SELECT 7' });
  await expect(tabsOf(page).last()).toHaveText('Preview: SELECT 7');

  await runCommand(page, 'Edit this run as a new query');
  await expect(tabsOf(page)).toHaveText([/./, 'SELECT 7']);
  await expect(page).toHaveURL(/queries$/);
  await expect(page.getByLabel('Discovery group')).toHaveValue('team');
});

test('Run in the instant after another run opens does not send the query that was left', async ({
  page,
  tracker,
}) => {
  const word = uniqueWord();
  await tracker.run(`SELECT 1 AS ${word}`);
  await openEditor(page, `/sandbox/queries?q=${word}`);
  await writeQuery(page, `SELECT 'left'`);
  const sent: string[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('/start_query')) sent.push(request.postDataJSON().query);
  });
  await page.getByRole('listbox', { name: 'History' }).evaluate(
    async (history, run) => {
      history.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true }));
      // React has drawn the run's pane by now, and has yet to draw the editor.
      await Promise.resolve();
      (run as HTMLElement).click();
    },
    await runButton(page).elementHandle(),
  );
  await expect(editorLines(page)).toContainText(word);
  await startedBy(page, () => runCommand(page, 'Rerun'));
  expect(sent).toEqual([`SELECT 1 AS ${word}`]);
  await expect(page.getByText('The query is still loading')).toBeVisible();
});

test('two windows share their drafts, and full storage loses no text', async ({ page, context }) => {
  await openEditor(page);
  await writeQuery(page, 'SELECT 1');
  const other = await context.newPage();
  await openEditor(other);
  await writeQuery(other, 'SELECT 2');
  await expect(editorLines(page)).toHaveText('SELECT 2');

  await other.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await writeQuery(other, 'SELECT 3');
  await expect(other.getByText('storage is full')).toBeVisible();
  other.on('dialog', (dialog) => dialog.accept());
  await other.reload();
  await expect(editorLines(page)).toHaveText('SELECT 3');
});

test('a link to unrun text opens a new tab and runs nothing', async ({ page }) => {
  const text = "SELECT 'a+b&c#d%', 'я'";
  const starts = [];
  page.on('request', (request) => request.url().endsWith('start_query') && starts.push(request));
  await openEditor(page);
  await writeQuery(page, text);
  await runCommand(page, 'Copy a link to this text');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await writeQuery(page, 'SELECT 1');

  await page.goto('about:blank');
  await openEditor(page, link);
  await expect(tabsOf(page)).toHaveText(['SELECT 1', text]);
  await expect(editorLines(page)).toHaveText(text);
  await expect(page).toHaveURL(/queries$/);
  expect(starts).toEqual([]);
});

test('takes typing before Monaco arrives, then completes, formats and finds', async ({ page }) => {
  const letThrough = await holdChunk(page, 'monaco-editor');
  await page.goto('/sandbox/queries', { waitUntil: 'commit' });
  await expect(editorField(page)).toBeFocused();
  await editorField(page).fill('select  from ');
  letThrough();
  await editorReady(page);

  const suggestion = (name: string) =>
    page.locator('.suggest-widget .monaco-list-row.focused', { hasText: name });
  await page.keyboard.type('`//home/shop/prod');
  await expect(suggestion('products')).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.press('End');
  await page.keyboard.type(' as p');
  await page.keyboard.press('Home');
  for (const _ of 'select ') await page.keyboard.press('ArrowRight');
  await page.keyboard.type('uniq(');
  await expect(page.locator('.parameter-hints-widget')).toContainText('distinct values');
  await page.keyboard.type('p.cate');
  await expect(suggestion('category')).toBeVisible();
  await page.keyboard.press('Tab');

  await page.getByRole('button', { name: 'Format' }).click();
  await expect(page.locator('.view-line')).toHaveCount(4);
  const { query } = await startedBy(page, () => page.keyboard.press('ControlOrMeta+Enter'));
  expect(query).toBe('select\n  uniq(p.category)\nfrom\n  `//home/shop/products` as p');
  await page.keyboard.press('ControlOrMeta+F');
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
});

test('sends each engine its own settings, and validates and saves', async ({ page }) => {
  await openEditor(page);
  await writeQuery(page, 'SELECT 1');
  const engine = page.getByRole('combobox', { name: 'Engine', exact: true });
  await engine.selectOption('YQL');
  await page.getByRole('combobox', { name: 'YQL version' }).selectOption('2025.01');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Title').fill('Tuned');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('x') });
  await expect(page.getByLabel('File name')).toHaveValue('a.txt');
  await page.getByRole('button', { name: 'Add secret' }).click();
  await page.getByLabel('Id', { exact: true }).fill('key');
  await page.getByLabel('Path', { exact: true }).fill('//home/key');
  await page.getByRole('button', { name: 'Add annotation' }).click();
  await page.getByLabel('Name', { exact: true }).fill('ticket');
  await page.getByLabel('Value').fill('T-1');
  await page.getByRole('button', { name: 'Done' }).click();

  expect(await startedBy(page, () => runCommand(page, 'Validate'))).toMatchObject({
    engine: 'yql',
    settings: { yql_version: '2025.01', execution_mode: 'validate' },
    annotations: { title: 'Tuned', ticket: 'T-1' },
    files: [{ name: 'a.txt', content: 'x' }],
    secrets: [{ id: 'key', ypath: '//home/key' }],
  });

  await expect(page.getByText('It was checked, and not run')).toBeVisible();
  await startedBy(page, () => runCommand(page, 'Explain'));
  await expect(page.getByRole('button', { name: 'Show the plan' })).toBeVisible();

  await engine.selectOption('CHYT');
  const saved = await startedBy(page, () => runCommand(page, 'Save as a tracker draft'));
  expect([saved.draft, Object.keys(saved.settings), saved.files, saved.secrets]).toEqual([
    true,
    ['cluster'],
    [],
    undefined,
  ]);

  await page.keyboard.press('Alt+O');
  await page.getByLabel('Tracker stage').fill('testing');
  await page.getByRole('button', { name: 'Done' }).click();
  const [request] = await Promise.all([page.waitForRequest('**/list_queries'), page.reload()]);
  expect(request.postDataJSON().stage).toBe('testing');
  await expect(tabsOf(page)).toHaveText(['Tuned']);

  await page.keyboard.press('F1');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Format');
});

test('stops a query, and tells a hidden page when a long one ends', async ({ page }) => {
  await openEditor(page);
  await writeQuery(page, ENDLESS);
  await runButton(page).click();
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByText('The query was stopped')).toBeVisible();

  await page.route('**/get_query', async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, start_time: new Date(Date.now() - 60_000).toISOString() } });
  });
  await writeQuery(page, 'SELECT 1');
  await page.clock.install();
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    window.Notification = class extends EventTarget {
      static permission = 'granted';
      constructor(headline) {
        super();
        document.body.dataset.notified = headline;
      }
    };
  });
  await startedBy(page, () => runButton(page).click());
  await expect
    .poll(async () => {
      await page.clock.fastForward(15_000);
      return page.locator('body').getAttribute('data-notified');
    })
    .toMatch(/^Query completed after/);
  await expect(page).toHaveTitle(/^Done/);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a tab gets its result back as it was left, and a run under a chart draws the next chart', async ({
  page,
}) => {
  await openEditor(page);
  await writeQuery(page, "SELECT 'a' AS name, 2 AS n UNION ALL SELECT 'b', 1");
  const run = () => startedBy(page, () => page.getByRole('button', { name: 'Run', exact: true }).click());
  await run();
  const { header, column } = resultGrid(page);
  await header('n').click();
  await page.getByRole('button', { name: 'New tab' }).click();
  await expect(page.getByRole('grid')).toHaveCount(0);
  await page.getByRole('tab', { name: /^SELECT 'a'/ }).click();
  await expect(page).toHaveURL(/sort=1a/);
  await expect(column(1)).toHaveText(['b', 'a']);

  await page.getByRole('tab', { name: 'Chart' }).click();
  await run();
  await expect(page.getByRole('figure', { name: 'n by name' })).toBeVisible();
});

test('cliques that cannot be listed are asked for once, and one can be typed', async ({ page }) => {
  let asked = 0;
  await page.route(/v4\/list(\?|$)/, (route) => {
    asked++;
    return route.fulfill({ status: 400, json: { code: 901, message: 'Access denied' } });
  });
  await openEditor(page);
  const clique = page.getByRole('textbox', { name: 'Clique' });
  await clique.click();
  const before = asked;
  await page.keyboard.type('ch_mine');
  await expect(clique).toHaveValue('ch_mine');
  expect(asked).toBe(before);
});

test('the editor loads although a link’s rows never come', async ({ page, tracker }) => {
  const id = await tracker.run('SELECT 1 AS awaited');
  await page.route(/read_query_result/, () => {});
  await openEditor(page, `/sandbox/queries/${id}`);
  await expect(editorLines(page)).toContainText('awaited');
  await expect(page.getByText('Loading the result')).toBeVisible();
});

test('a plain mouse wheel reaches the tabs that do not fit', async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 600 });
  await openEditor(page);
  for (let added = 0; added < 6; added++) await page.getByRole('button', { name: 'New tab' }).click();
  await expect(tabsOf(page).first()).not.toBeInViewport();
  await tabsOf(page).last().hover();
  await page.mouse.wheel(0, -2000);
  await expect(tabsOf(page).first()).toBeInViewport();
});

test('wraps long lines on request, and remembers it', async ({ page }) => {
  await openEditor(page);
  await writeQuery(page, `SELECT ${'1234567890, '.repeat(20)}0`);
  const drawnLines = page.locator('.view-line');
  await expect(drawnLines).toHaveCount(1);
  await page.keyboard.press('Alt+Z');
  await expect(drawnLines).toHaveCount(2);

  await page.reload();
  await editorReady(page);
  await expect(drawnLines).toHaveCount(2);
  await runCommand(page, 'Stop wrapping long lines');
  await expect(drawnLines).toHaveCount(1);
});

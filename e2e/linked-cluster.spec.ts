import { writeFileSync } from 'node:fs';
import { startGuardedCluster } from './support/guarded-cluster';
import { startConsole } from './support/server';
import { expect, test } from './support/test';

test('a log on a linked cluster asks for that cluster’s own sign-in', async ({
  page,
  baseURL,
  tracker,
}, info) => {
  const [main, east] = [await startGuardedCluster(baseURL), await startGuardedCluster(baseURL)];
  const connections = [
    { name: 'main', kind: 'ytsaurus', label: 'Main', url: main.url, clusters: { sandbox: 'east' } },
    { name: 'east', kind: 'ytsaurus', label: 'East', url: east.url },
  ];
  const config = info.outputPath('config.json');
  writeFileSync(config, JSON.stringify({ version: 1, connections }));
  const server = await startConsole(['--config', config]);
  try {
    const id = await tracker.run("SELECT 'far away'", { settings: { cluster: 'sandbox' } });
    await page.request.post(`${server.url}session/main`, { data: { token: main.issueToken('analyst') } });
    await page.goto(`${server.url}main/queries/${id}?tab=logs`);

    const prompt = page.getByRole('dialog', { name: 'Sign in to East' });
    await expect(prompt).toContainText('on another cluster');
    await prompt.getByRole('textbox', { name: 'Token', exact: true }).fill(east.issueToken('analyst'));
    await page.keyboard.press('Enter');
    await expect(page.getByRole('figure', { name: 'Timeline', exact: true })).toBeVisible();
    await expect(prompt).toBeHidden();
  } finally {
    main.close();
    east.close();
    await server.stop();
  }
});

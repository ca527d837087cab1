import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeService, testConsole } from './testing/console';
import { configFileOf, folderOf } from './testing/files';

const LABEL = '</script><script>alert(1)</script> $& <!--';

async function servedApp(prefix) {
  const { url } = await fakeService();
  const config = configFileOf({ connections: [{ name: 'main', kind: 'ytsaurus', url, label: LABEL }] });
  const folder = folderOf({
    'app/assets/a-1.js': 'plain',
    'app/assets/a-1.js.br': 'brotli',
    'app/favicon.svg': 'icon',
    'private.txt': 'private',
  });
  return { serviceUrl: url, ...(await testConsole({ config, prefix }, join(folder, 'app'))) };
}

test.each(['', '/tools/sql'])(
  'under the prefix “%s”, every route gets the page with its config',
  async (prefix) => {
    const { ask, serviceUrl } = await servedApp(prefix);
    const config = JSON.parse((await ask(`${prefix}/config.json`)).body);
    expect(config.connections).toMatchObject([{ name: 'main', label: LABEL }]);
    for (const path of ['/', '/index.html', '/main/queries/1-2-3-4?tab=logs', '/profiles/run.json']) {
      const { body } = await ask(prefix + path);
      expect(body).toContain(`<base href="${prefix}/" />`);
      expect(JSON.parse(/id="config">([^<]*)<\/script>/.exec(body)[1])).toEqual(config);
      expect(body).not.toContain(serviceUrl);
    }
  },
);

test('whatever a link holds stays text in the requests that its page sends ahead', async () => {
  const { ask } = await servedApp('/tools/sql');
  const { body } = await ask(
    `/tools/sql/main/queries/${encodeURIComponent(LABEL)}?stage=${encodeURIComponent(LABEL)}`,
  );
  const [first] = JSON.parse(/id="reads">([^<]*)<\/script>/.exec(body)[1]);
  expect(first.path).toBe('proxy/main/api/v4/get_query');
  expect(JSON.parse(first.body)).toMatchObject({ query_id: LABEL, stage: LABEL });
  expect((await ask('/tools/sql/main/queries')).body).not.toContain('id="reads"');
});

test('the policy allows the page’s own inline script and no other', async () => {
  const { headers } = await (await servedApp()).ask('/');
  const hash = createHash('sha256').update('start()').digest('base64');
  expect(headers['content-security-policy']).toContain(
    `default-src 'none'; script-src 'self' 'sha256-${hash}';`,
  );
});

test.each(['', '/tools/sql'])(
  'under the prefix “%s”, assets are precompressed and immutable',
  async (prefix) => {
    const { ask } = await servedApp(prefix);
    expect(
      await ask(`${prefix}/assets/a-1.js`, { headers: { 'Accept-Encoding': 'gzip, br' } }),
    ).toMatchObject({
      body: 'brotli',
      headers: {
        'content-encoding': 'br',
        'content-type': expect.stringContaining('javascript'),
        'cache-control': expect.stringContaining('immutable'),
        'content-security-policy': expect.stringMatching(/^default-src 'none'; script-src 'self';/),
        'x-content-type-options': 'nosniff',
      },
    });
    expect((await ask(`${prefix}/assets/a-1.js`)).body).toBe('plain');
    expect(await ask(`${prefix}/favicon.svg`)).toMatchObject({
      body: 'icon',
      headers: { 'cache-control': 'max-age=3600' },
    });
  },
);

test.each([
  '/assets/gone.js',
  '/favicon.ico',
  '/assets/..%2F..%2Fprivate.txt',
  '/../private.txt',
  '/session/main',
])('%s is not found, and that is not cached', async (path) => {
  expect(await (await servedApp()).ask(path)).toMatchObject({
    status: 404,
    headers: { 'cache-control': 'no-store' },
  });
});

test('the root leads to the prefix, and nothing else is served outside it', async () => {
  const { ask } = await servedApp('/sql');
  expect((await ask('/')).headers.location).toBe('/sql/');
  expect((await ask('/sql')).headers.location).toBe('/sql/');
  expect((await ask('/proxy/main/auth/whoami')).status).toBe(404);
});

test('a port in use is named', async () => {
  const { port, serviceUrl } = await servedApp();
  await expect(testConsole({ ytsaurus: serviceUrl, port: Number(port) })).rejects.toThrow(
    `Port ${port} is in use`,
  );
});

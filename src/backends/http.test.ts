import { afterEach, expect, test, vi } from 'vitest';
import { fakeService } from '../../server/testing/console';
import { PATIENCE_MS, readBody, request } from './http';

const read = (url, options) => request(url, options).then((response) => readBody(response.text()));

afterEach(() => void vi.useRealTimers().unstubAllGlobals());

test.each([
  ['is never answered', () => {}, false],
  ['for rows is never answered', () => {}, true],
  ['stalls in its body', (_request, response) => response.write('a'), false],
  ['for rows stalls in its body', (_request, response) => response.write('a'), true],
])('a request that %s fails', async (_name, answer, isLarge) => {
  const { url } = await fakeService(answer);
  await expect(read(url, { patienceMs: 100, isLarge })).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('in time'),
  });
});

test('a request that the page sent ahead is taken over once, and has the same patience', async () => {
  const answers = [() => {}, (response) => response.end('fresh')];
  const { url } = await fakeService((_request, response) => answers.shift()(response));
  const init = { method: 'POST', body: 'asked' };
  const stop = new AbortController();
  vi.stubGlobal(
    'headStart',
    new Map([[url + init.body, { answer: fetch(url, { ...init, signal: stop.signal }), stop }]]),
  );
  await vi.waitFor(() => expect(answers).toHaveLength(1));
  await expect(read(url, { ...init, patienceMs: 50 })).rejects.toThrow('in time');
  expect(await read(url, init)).toBe('fresh');
});

test('a large answer may take any time while it keeps coming', async () => {
  vi.useFakeTimers();
  async function* letters(signal) {
    for (let count = 0; count < 5 && !signal.aborted; count++)
      yield new Promise((resolve) => setTimeout(resolve, PATIENCE_MS.usual - 1, Buffer.from('a')));
  }
  vi.stubGlobal('fetch', async (_url, { signal }) => new Response(letters(signal)));
  const text = read('http://service.test/', { isLarge: true });
  await vi.advanceTimersByTimeAsync(5 * PATIENCE_MS.usual);
  expect(await text).toBe('aaaaa');
});

test('a gateway’s page is no success', async () => {
  const { url } = await fakeService((_request, response) =>
    response.setHeader('Content-Type', 'text/html').end('<html>'),
  );
  await expect(read(url, {})).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('web page'),
  });
});

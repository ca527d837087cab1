import 'fake-indexeddb/auto';
import { expect, vi } from 'vitest';
import { randomId } from '@/lib/random-id';
import { isSettled } from '../../runs';
import { createSnubaBackend } from '../backend';

export const BASE_URL = 'http://snuba.test/';

export function newBackend(name = randomId()) {
  return createSnubaBackend({ name, kind: 'snuba', label: 'Snuba' }, undefined, BASE_URL);
}

/** Answers every request as recorded, and gives the list of requests. */
export function answerWith({ status, contentType = 'application/json', body, rawBody }) {
  const requests = [];
  vi.stubGlobal('fetch', async (url, init) => {
    requests.push({
      path: new URL(url).pathname,
      method: init.method,
      body: init.body && JSON.parse(init.body),
    });
    const text = rawBody ?? (typeof body === 'string' ? body : JSON.stringify(body));
    return new Response(text, { status, headers: { 'Content-Type': contentType } });
  });
  return requests;
}

export async function runToEnd(backend, query, mode = 'run') {
  const id = await backend.start({ engine: 'snql', settings: {}, ...query }, mode);
  return vi.waitFor(
    async () => {
      const run = await backend.get(id);
      expect(isSettled(run.state)).toBe(true);
      return run;
    },
    { interval: 2, timeout: 30_000 },
  );
}

/** Puts a recorded answer through the part of the backend that would get it. */
export async function expectToRead({ request, response }) {
  const backend = newBackend();
  answerWith(response);
  const { error, data } = response.body ?? {};
  if (request.path.includes('/subscriptions') && request.method === 'POST') {
    const draft = { text: 'MATCH (events) SELECT count()', project: 7, window: 600, resolution: 60 };
    const created = backend.subscriptions.create(draft);
    if (error) return expect(created).rejects.toThrow(error.message.replace(/^None$/, 'no reason'));
    return expect((await created).id).toBe(response.body.subscription_id);
  }
  const run = await runToEnd(backend, { text: 'MATCH (groupassignee) SELECT user_id' });
  expect(run.state).toBe(data || response.rawBody ? 'completed' : 'failed');
  if (error && response.status !== 429) expect(run.error.message).toContain(error.message);
  if (data?.length) expect((await backend.results.read(run.id, 0)).table.rowCount).toBe(data.length);
  const { profiles } = await (await backend.profiling()).load(run);
  if (!response.rawBody) expect(profiles[0]?.elapsedMs).toBe(response.body.timing?.duration_ms);
}

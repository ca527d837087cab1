import type { Connection } from '@/lib/config';
import { Listeners } from '@/lib/listeners';
import { decodeStep } from '@/lib/text';
import type { Backend, RunLocation } from '../backend';
import { proxyUrl } from '../http';
import { createCatalog } from './catalog';
import { Client } from './client';
import { clusterField, createEngine, ENGINE_ID } from './engine';
import { readStatementId, UUID } from './ids';
import { listHistory } from './runs/history';
import { Runner } from './runs/runner';
import { Server } from './server';

/** A link of ours, or a UUID. Any other text can be an id too, but is more likely a search. */
function locate(text: string): RunLocation | undefined {
  const { runId } = readStatementId(text.trim());
  if (UUID.test(runId)) return { id: runId, view: {} };
  const [, id, search] = /^https?:\S*\/queries\/([^/?#\s]+)\/?(?:\?([^#\s]*))?$/.exec(text.trim()) ?? [];
  return id ? { id: decodeStep(id), view: Object.fromEntries(new URLSearchParams(search)) } : undefined;
}

export function createClickHouseBackend(
  connection: Connection,
  _stage?: string,
  baseUrl = proxyUrl(connection.name),
): Backend {
  const defaults = connection.settings?.[ENGINE_ID] ?? {};
  const client = new Client(baseUrl);
  const server = new Server(client, defaults);
  const news = new Listeners();
  const runners = new Map<string, Runner>();

  /** Nobody sees the runs that another user made in this browser. */
  async function runner(): Promise<Runner> {
    const { user } = await server.facts();
    const own =
      runners.get(user) ?? new Runner(server, `${connection.name}.${connection.addressKey}`, user, news);
    runners.set(user, own);
    return own;
  }

  return {
    key: connection.name,
    engines: [createEngine(server, defaults)],
    answersOnlyThisPage: true,
    onNews: news.subscribe,
    async whoAmI() {
      server.forget();
      return (await server.facts()).user;
    },
    isAnonymous: () => !client.hasCredentials,
    start: async (query) => (await runner()).start(query),
    abort: async (id) => (await runner()).abort(id),
    get: async (id, signal) => (await runner()).get(id, signal),
    async list(filter, cursor, signal) {
      const { logged, store } = await runner();
      return listHistory(logged, store, filter, cursor, signal);
    },
    change: async (id, change) => (await runner()).change(id, change),
    locate,
    check: async (signal) => (await import('./check')).checkConnection(server, signal),
    results: { read: async (id, index, signal) => (await runner()).read(id, index, signal) },
    profiling: async () => (await import('./logs/profiling')).createProfiling(server),
    workload: {
      engine: ENGINE_ID,
      scope: [clusterField(server)],
      earlierRuns: async (query, signal) =>
        (await import('./logs/workload')).loadEarlierRuns(server, query, signal),
      load: async (request, signal) =>
        (await import('./logs/workload')).loadWorkload(server, request, signal),
    },
    catalog: createCatalog(client),
  };
}

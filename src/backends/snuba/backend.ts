import type { Connection } from '@/lib/config';
import type { Backend } from '../backend';
import { Database } from '../browser-runs/database';
import { RunStore } from '../browser-runs/run-store';
import { attempt, works, type CheckResult } from '../check';
import { proxyUrl } from '../http';
import { createCatalog } from './catalog';
import { Client } from './client';
import { DataModel } from './data-model';
import { createEngines } from './engines';
import { LOCAL_USER, RUN_ID, Runner, type Body } from './runner';
import { createSubscriptions } from './subscriptions';

async function checkConnection(
  client: Client,
  database: Database,
  signal?: AbortSignal,
): Promise<CheckResult[]> {
  return Promise.all([
    attempt(
      'Snuba',
      client.send({ method: 'GET', path: 'health' }, signal).then(() => works('It reports good health.')),
      'Check the address. Snuba’s API is on port 1218 by default.',
    ),
    attempt(
      'History',
      database.use((stores) => stores.count('runs')).then(() => works('It is kept in this browser.')),
      'Allow this site to store data.',
    ),
  ]);
}

export function createSnubaBackend(
  connection: Connection,
  _stage?: string,
  baseUrl = proxyUrl(connection.name),
): Backend {
  const client = new Client(baseUrl);
  const database = new Database(`querylight.snuba.${connection.name}`, { subscriptions: 'subscription.id' });
  const model = new DataModel(connection.name);
  const history = new RunStore<Body>(database);
  const runner = new Runner(client, history, model.entities);
  const initial = connection.settings ?? {};
  return {
    key: connection.name,
    engines: createEngines(baseUrl, model.entities, initial),
    answersOnlyThisPage: true,
    onNews: runner.news.subscribe,
    keepsRunsInBrowser: true,
    whoAmI: async () => LOCAL_USER,
    start: (query, mode) => runner.start(query, mode),
    abort: (id) => runner.abort(id),
    get: (id) => history.get(id),
    list: (filter, cursor) => history.list(filter, cursor),
    change: (id, change) => history.change(id, change),
    locate: (text) => (RUN_ID.test(text.trim()) ? { id: text.trim(), view: {} } : undefined),
    check: (signal) => checkConnection(client, database, signal),
    results: { read: (id) => runner.read(id) },
    profiling: async () => ({ load: async (run) => (await import('./profiling')).reportOf(run) }),
    catalog: createCatalog(client, model, initial),
    subscriptions: createSubscriptions(client, database, model.entities, initial.snql ?? {}),
  };
}

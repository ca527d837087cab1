import type { Backend } from '@/backends/backend';
import { parseAnswer, readBody, request } from '@/backends/http';
import { loadBackends } from '@/backends/registry';
import { comparisonParams } from '@/data/comparison-link';
import { userQuery } from '@/data/connection';
import { setEditorConnection } from '@/data/drafts';
import { officialParams, runParams, stageParams } from '@/data/page-params';
import { getPreference, setPreference } from '@/data/preferences';
import { prefetchRun } from '@/data/prefetch';
import { queryClient } from '@/data/query-client';
import { locatedHref, parsePath } from '@/data/routes';
import { readParams } from '@/data/url-state';
import { AppConfigSchema, type AppConfig, type Connection } from '@/lib/config';
import { endHeadStart } from '@/lib/head-start';

export interface Booted {
  connection: Connection;
  connections: Connection[];
  backendFor(stage: string | undefined): Backend;
  /** Settles when the run that the address names has arrived, with its rows. Absent when it names none. */
  linkedRun?: Promise<void>;
}

/** Our server writes the config into the page; beside another server it is a file. */
async function loadConfig(): Promise<AppConfig> {
  const inlined = document.getElementById('config')?.textContent;
  const config: unknown = inlined
    ? JSON.parse(inlined)
    : await readBody((await request('config.json', {})).json());
  return parseAnswer('config.json', AppConfigSchema, config);
}

/** A comparison's path names no connection, but its runs do. */
function comparedConnection(): string | undefined {
  const { after, before } = readParams(comparisonParams);
  return [after, before].find((side) => side?.kind === 'run')?.connection;
}

export async function boot(): Promise<Booted> {
  const { connections } = await loadConfig();
  const named = (name: string | undefined): Connection | undefined =>
    connections.find((connection) => connection.name === name);
  const { connectionName, runId } = parsePath(location.pathname);
  const connection =
    named(connectionName) ??
    named(comparedConnection()) ??
    named(getPreference('lastConnection')) ??
    connections[0]!;
  setPreference('lastConnection', connection.name);
  setEditorConnection(connection.name);

  const backendFor = await loadBackends(connection);
  const backend = backendFor(readParams(stageParams).stage);
  void queryClient.prefetchQuery(userQuery(backend));
  if (!runId || connection.name !== connectionName) return { connection, connections, backendFor };

  // A link of the official UI with only its host changed spells the view in other parameters.
  const view = readParams(officialParams).activeTabId && backend.locate(location.href)?.view;
  if (view) history.replaceState(null, '', locatedHref(connection.name, runId, view));
  const resultIndex = readParams(runParams).result;
  const linkedRun = prefetchRun(backend, runId, resultIndex);
  endHeadStart();
  return { connection, connections, backendFor, linkedRun };
}

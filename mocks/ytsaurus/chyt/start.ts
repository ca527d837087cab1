import { join } from 'node:path';
import { seedHistory } from '../../demo/history';
import { generatePast, seedSamples } from '../../demo/samples/seed';
import { Journal } from '../../engine/journal';
import type { ServiceContext } from '../../types';
import { SUPERUSER } from '../auth';
import type { Cluster } from '../cluster';
import { allow } from '../cypress/access-objects';
import { schemaNode } from '../table/types';
import type { Tracker } from '../tracker/tracker';
import { nowMicros } from '../wire/ids';
import { CLIQUES } from './cliques';
import { ytTypeOf } from './log-schema';
import { LOG_TABLES, LogStore } from './log-store';
import { LogWriter } from './log-writer';

function logsFolder(alias: string): string {
  return `//sys/strawberry/chyt/${alias}/artifacts/system_log_tables`;
}

function mountCliques({ access, cypress, stoppedCliques }: Cluster, store: LogStore): void {
  for (const { alias, isStopped, hasPrivateLogs } of CLIQUES) {
    access.mount('chyt', alias, allow('everyone', 'use'));
    cypress.mount(`//sys/strawberry/chyt/${alias}/artifacts`, { type: 'map_node' });
    if (hasPrivateLogs) cypress.mount(logsFolder(alias), { type: 'map_node', acl: allow(SUPERUSER, 'read') });
    if (isStopped) stoppedCliques.add(alias);
  }
  for (const table of LOG_TABLES) {
    const folder = `${logsFolder(table.clique.alias)}/${table.log}`;
    const key = String(table.number);
    const schema = schemaNode(table.columns.map((name) => ({ name, type: ytTypeOf(table.log, name) })));
    cypress.mount(`${folder}/${key}`, {
      type: 'table',
      source: () => store.source(table),
      // A dynamic table has no row count. Giving one spares the sandbox from counting.
      attributes: { key, schema, dynamic: true, row_count: 0, tablet_count: 1, tablet_state: 'mounted' },
    });
    if (table.isLatest) cypress.mount(`${folder}/latest`, { type: 'link', target: `${folder}/${key}` });
  }
}

/** The samples and their logs are dated from one instant, also when a kill comes between the two. */
function firstStartUs(dir: string): number {
  const journal = new Journal<number>(join(dir, 'first-start.jsonl'), 1);
  const [known] = journal.read();
  if (known !== undefined) return known;
  const now = nowMicros();
  journal.append(now);
  return now;
}

/** Mounts the cliques and their logs, and fills the history and the logs on a first start. Close the writer on stopping. */
export async function startCliques(
  cluster: Cluster,
  tracker: Tracker,
  context: ServiceContext,
): Promise<LogWriter> {
  const dir = join(cluster.dir, 'chyt');
  const originUs = firstStartUs(dir);
  const store = new LogStore(dir);
  const writer = new LogWriter(store);
  mountCliques(cluster, store);
  // Their results are real. Their logs are generated, so they run before logging starts.
  await seedSamples(tracker, originUs);
  cluster.logStatement = (statement): void => writer.record(statement);
  await seedHistory(tracker);
  await store.ensurePast(context.scratchDir, () => generatePast(originUs));
  writer.delayMs = context.logDelayMs ?? 0;
  return writer;
}

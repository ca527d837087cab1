import { quoteString } from '@/languages/sql/quoting';
import type { JsonMap } from '@/lib/json';
import { withinLimit, type LogRows } from '../../clickhouse-core/log-report';
import { boundsAround, searchSql, type LogName } from '../../clickhouse-core/log-search';
import { BackendError } from '../../errors';
import type { Run } from '../../runs';
import type { Cluster } from '../clusters';
import { findUnreached, gather, type Reach } from '../gather';
import { REAL_QUERY } from '../runs/logged-sql';
import type { Server } from '../server';

/** Servers on one machine log the same host name. These are evaluated on each server that is read. */
const SERVER_COLUMNS = ['hostName() AS server_name', 'tcpPort() AS server_port'];

export interface Logs {
  queries: LogRows;
  /** Or why they could not be read. */
  processors: LogRows | BackendError;
  unreached: string[];
  obstacle?: BackendError;
  /** Whether any cluster was asked. */
  hasCluster: boolean;
}

interface Target {
  run: Run;
  ids: string[];
  /** Epoch microseconds. An id can be used again, and this leaves out its earlier queries. */
  sinceUs?: number;
  /** Only one cluster, or one server, is read. */
  isOnePlace?: boolean;
}

async function readLog(server: Server, reach: Reach, log: LogName, target: Target): Promise<LogRows> {
  const { run, ids, sinceUs, isOnePlace: addsUp } = target;
  const [columns, { clockGapMs }] = await Promise.all([server.logColumns(log), server.facts()]);
  // The server's error tells a log that is off from one that is forbidden.
  if (columns.size === 0) await reach.run(`SELECT event_time FROM system.${log} LIMIT 0`);
  if (columns.size === 0)
    throw new BackendError('unavailable', `The server is only now creating system.${log}.`);
  const { from, to } = boundsAround(
    run.startedAt - clockGapMs,
    run.finishedAt && run.finishedAt + clockGapMs,
  );
  const isQueryLog = log === 'query_log';
  const shards =
    reach.cluster &&
    `[${reach.cluster.servers.map(({ shard }) => shard).join(', ')}][_shard_num] AS server_shard`;
  const source = {
    source: reach.source(log),
    columns,
    added: isQueryLog ? [...SERVER_COLUMNS, ...(shards ? [shards] : [])] : [],
    conditions: [
      `event_date >= toDate(toDateTime(${from})) - 1`,
      ...(isQueryLog ? [REAL_QUERY] : []),
      ...(sinceUs ? [`event_time_microseconds >= fromUnixTimestamp64Micro(${sinceUs})`] : []),
    ],
  };
  const sql = searchSql(source, { log, ids, idColumns: ['initial_query_id'], from, to, addsUp });
  return withinLimit(log, await reach.run(sql), sql);
}

async function readCluster(
  server: Server,
  cluster: Cluster | undefined,
  target: Target,
  signal?: AbortSignal,
): Promise<Logs> {
  const read = async (reach: Reach): Promise<Omit<Logs, 'hasCluster'>> => {
    const [queries, unreached, processors] = await Promise.all([
      readLog(server, reach, 'query_log', target),
      findUnreached(reach),
      readLog(server, reach, 'processors_profile_log', target).catch((error: unknown) => {
        if (error instanceof BackendError && error.kind !== 'signed-out') return error;
        throw error;
      }),
    ]);
    return { queries, unreached, processors };
  };
  const { found, obstacle } = await gather(server, cluster, read, signal);
  return { ...found, obstacle, hasCluster: cluster !== undefined };
}

/** A server may be in several clusters. Each query's rows are taken from the first list that has any. */
function joinRows(lists: LogRows[]): LogRows {
  const rows: JsonMap[] = [];
  for (const list of lists) {
    const taken = new Set(rows.map(({ query_id: id }) => id));
    for (const row of list.rows) if (!taken.has(row.query_id)) rows.push(row);
  }
  return { rows, isCut: lists.some(({ isCut }) => isCut), sql: lists.map(({ sql }) => sql).join(';\n\n') };
}

async function readClusters(
  server: Server,
  clusters: Cluster[],
  target: Target,
  signal?: AbortSignal,
): Promise<Logs> {
  const places = clusters.some(({ isHome }) => isHome) ? clusters : [...clusters, undefined];
  const isOnePlace = places.length === 1;
  const parts = await Promise.all(
    places.map((cluster) => readCluster(server, cluster, { ...target, isOnePlace }, signal)),
  );
  const processors = parts.flatMap((part) =>
    part.processors instanceof BackendError ? [] : part.processors,
  );
  return {
    queries: joinRows(parts.map(({ queries }) => queries)),
    processors: processors.length > 0 ? joinRows(processors) : parts[0]!.processors,
    unreached: [...new Set(parts.flatMap(({ unreached }) => unreached))],
    obstacle: parts.find(({ obstacle }) => obstacle)?.obstacle,
    hasCluster: clusters.length > 0,
  };
}

/** The clusters that a query names, in its text or through its Distributed tables. */
async function clustersUsedBy(
  server: Server,
  primaries: JsonMap[],
  home: Cluster | undefined,
  signal?: AbortSignal,
): Promise<Cluster[]> {
  const others = (await server.clusters()).filter(({ name }) => name !== home?.name);
  const tables = primaries.flatMap((row) => (Array.isArray(row.tables) ? row.tables.map(String) : []));
  if (others.length === 0 || tables.length === 0) return [];
  const engines = await server.client.rows(
    `SELECT engine_full FROM system.tables WHERE engine = 'Distributed' AND concat(database, '.', name) IN (${tables.map(quoteString).join(', ')})`,
    signal,
  );
  const texts = [...engines.map(({ engine_full: engine }) => engine), ...primaries.map(({ query }) => query)];
  const named = Array.from(
    texts.join('\n').matchAll(/(?:Distributed|cluster(?:AllReplicas)?)\s*\(\s*['`"]?([^'`",\s)]+)/gi),
    (match) => match[1],
  );
  return others.filter(({ name }) => named.includes(name));
}

/** The start of the last query that had this id, if several had. */
function latestReuse(primaries: JsonMap[]): number | undefined {
  const starts = new Set(primaries.map(({ start_us: start }) => Number(start)));
  const isReused = starts.size > new Set(primaries.map(({ query_id: id }) => id)).size;
  return isReused ? Math.max(...starts) : undefined;
}

/** Both logs' rows for a run's statements, from each server that they can have reached. */
export async function searchLogs(
  server: Server,
  run: Run,
  ids: string[],
  signal?: AbortSignal,
): Promise<Logs> {
  const home = await server.cluster(run.settings);
  const usual = home ? [home] : [];
  const logs = await readClusters(server, usual, { run, ids }, signal);
  const primaries = logs.queries.rows.filter((row) => row.is_initial_query === 1);
  const [used, sinceUs] = [await clustersUsedBy(server, primaries, home, signal), latestReuse(primaries)];
  return used.length > 0 || sinceUs
    ? readClusters(server, [...used, ...usual], { run, ids, sinceUs }, signal)
    : logs;
}

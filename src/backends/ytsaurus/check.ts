import { quoteName } from '@/languages/sql/quoting';
import { countOf } from '@/lib/units';
import { attempt, works, type CheckResult, type Outcome } from '../check';
import { BackendError, failedAs } from '../errors';
import { ACO_NAMESPACES, isGranted, getNode } from './cypress';
import { listCliques } from './engines';
import { runOnClique } from './logs/clique';
import { logsFolder } from './logs/log-tables';
import type { Site } from './site';

/** Each costs up to three requests. */
const MAX_CHECKED_CLIQUES = 20;

const FEATURES = {
  access_control: 'sharing',
  multiple_aco: 'sharing with several groups',
  new_search: 'search by word',
};

const list = (names: string[]): string => new Intl.ListFormat('en').format(names);

async function checkTracker(site: Site, signal?: AbortSignal): Promise<Outcome> {
  await site.tracker.listQueries({ limit: 1, use_full_text_search: false }, signal);
  const { supported_features: supported } = await site.facts();
  const missing = Object.entries(FEATURES).filter(([feature]) => supported[feature] !== true);
  if (missing.length === 0) return works('It lists queries, and has sharing and search by word.');
  return {
    verdict: 'limited',
    finding: `It lists queries, but lacks ${list(missing.map(([, name]) => name))}.`,
    fix: 'A newer Query Tracker has them.',
  };
}

async function checkClusters(site: Site): Promise<Outcome> {
  const { clusters, cluster_name: own } = await site.facts();
  const unmapped = clusters.filter(
    (name) => name !== own && !Object.hasOwn(site.connection.clusters ?? {}, name),
  );
  if (unmapped.length === 0) return works('Each cluster that the tracker runs queries on has a connection.');
  return {
    verdict: 'limited',
    finding: `Queries run on ${list(unmapped)}, but tables and logs there cannot be read.`,
    fix: 'Add a connection for each to the config file, and name it under “clusters”.',
  };
}

interface Cliques {
  total: number;
  usable: string[];
}

async function findCliques(site: Site, user: string, signal?: AbortSignal): Promise<Cliques> {
  const all = await listCliques(site, {}, signal).catch((error: unknown) => {
    if (failedAs(error, 'not-found')) return [];
    throw error;
  });
  const usable = await Promise.all(
    all.slice(0, MAX_CHECKED_CLIQUES).map(async (alias) => {
      const asked = { namespace: 'chyt', name: alias, user, permission: 'use' } as const;
      return (await isGranted(site.tracker.transport, asked, signal)) ? [alias] : [];
    }),
  );
  return { total: all.length, usable: usable.flat() };
}

function describeCliques({ total, usable }: Cliques): Outcome {
  const scope =
    total > MAX_CHECKED_CLIQUES ? ` The first ${MAX_CHECKED_CLIQUES} of ${total} were checked.` : '';
  if (usable.length > 0) return works(`You may use ${list(usable)}.${scope}`);
  return {
    verdict: 'limited',
    finding: `The cluster has ${countOf(total, 'clique')}, and you may use none.${scope}`,
    fix: 'To run CHYT queries, ask an administrator for the “use” permission on a clique.',
  };
}

function latestLog(alias: string): string {
  return `${logsFolder({ alias })}/query_log/latest`;
}

/** What keeps SQL from one clique keeps it from all. A stopped one merely refuses. */
async function checkCliqueSql(site: Site, alias: string, signal?: AbortSignal): Promise<Outcome | undefined> {
  try {
    const sql = `SELECT type FROM ${quoteName(latestLog(alias))} LIMIT 0`;
    await runOnClique({ alias, cluster: site.tracker.transport }, sql, signal);
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    if (error.kind === 'unavailable')
      return {
        verdict: 'limited',
        finding: `SQL does not reach ${alias}, so logs are read slowly, and Workload and EXPLAIN do not work.`,
        fix: error.message,
      };
  }
  return undefined;
}

async function checkLogs(site: Site, aliases: string[], signal?: AbortSignal): Promise<Outcome> {
  const cluster = site.tracker.transport;
  const unexported: string[] = [];
  const denied: string[] = [];
  for (const alias of aliases) {
    try {
      await getNode(cluster, `${latestLog(alias)}/@schema`, undefined, signal);
    } catch (error) {
      if (!failedAs(error, 'not-found', 'denied')) throw error;
      (error.kind === 'denied' ? denied : unexported).push(alias);
    }
  }
  const readable = aliases.find((alias) => !unexported.includes(alias) && !denied.includes(alias));
  const sqlFault = readable && (await checkCliqueSql(site, readable, signal));
  if (sqlFault) return sqlFault;
  const faults = [
    {
      on: unexported,
      what: 'No query log is exported by',
      fix: 'Turn on the clique option export_system_log_tables.',
    },
    {
      on: denied,
      what: 'You may not read the query log of',
      fix: 'Ask for read access to its system_log_tables folder.',
    },
  ].filter(({ on }) => on.length > 0);
  if (faults.length === 0) return works(`A query log is exported by ${list(aliases)}.`);
  return {
    verdict: 'limited',
    finding: faults.map(({ what, on }) => `${what} ${list(on)}.`).join(' '),
    fix: faults.map(({ fix }) => fix).join(' '),
  };
}

export async function checkConnection(site: Site, signal?: AbortSignal): Promise<CheckResult[]> {
  const reached = { subject: 'Reachability', ...works('The cluster answers.') };
  let user: string;
  try {
    user = await site.tracker.transport.whoAmI(signal);
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    const failure = { verdict: 'fails', finding: error.message } as const;
    if (error.kind === 'signed-out' || error.kind === 'denied')
      return [
        reached,
        { subject: 'Sign-in', ...failure, fix: 'Sign in as a user who may use this cluster.' },
      ];
    const fix =
      'The connection’s address must be the cluster’s HTTP proxy, and open to the console’s server.';
    return [{ subject: 'Reachability', ...failure, fix }];
  }

  const cliques = findCliques(site, user, signal);
  const trackerFix = 'Check that the Query Tracker is installed and running, and that the stage is right.';
  const results = await Promise.all([
    attempt('Query Tracker', checkTracker(site, signal), trackerFix),
    attempt('Clusters', checkClusters(site), trackerFix),
    attempt('Cliques', cliques.then(describeCliques), `Ask for read access to ${ACO_NAMESPACES}/chyt.`),
  ]);
  const usable = await cliques.then(
    (found) => found.usable,
    () => [],
  );
  if (usable.length > 0)
    results.push(await attempt('Log export', checkLogs(site, usable, signal), 'Check again.'));
  return [reached, { subject: 'Sign-in', ...works(`You are ${user}.`) }, ...results];
}

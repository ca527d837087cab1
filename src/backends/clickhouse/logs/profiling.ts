import { isRecord, type JsonMap } from '@/lib/json';
import { runSliced } from '@/lib/slices';
import { countOf } from '@/lib/units';
import { buildProfile } from '@/profile/build';
import { withProcessors } from '@/profile/importers/clickhouse/processors';
import { readQueryLog } from '@/profile/importers/clickhouse/query-log';
import type { Profile } from '@/profile/model';
import { canExplain, explainProfile, isSelect } from '../../clickhouse-core/explain';
import { cutShort, incomplete, lacksOperators, missingFrom } from '../../clickhouse-core/log-report';
import { BackendError } from '../../errors';
import { onlyNotice, type ProfileNotice, type ProfileReport, type Profiling } from '../../profiling';
import { isSettled, type Run } from '../../runs';
import { withTables } from '../../table-facts';
import { ENGINE_ID } from '../engine';
import { isFromLog } from '../runs/logged-rows';
import { urlParametersOf } from '../runs/script';
import type { Facts, Server } from '../server';
import * as notices from './notices';
import { readPlan } from './plan';
import { searchLogs, type Logs } from './search';
import { tableDescriber } from './tables';

/** A server writes its logs every 7.5 s, unless it is configured otherwise. */
const PATIENCE_MS = 25_000;
const FLUSH_MS = 9000;

/** No row lists a query's secondaries, but each counts the connections that it used. Old versions do not. */
function expectedSecondaries(rows: JsonMap[]): number {
  const counts = rows.map(({ ProfileEvents: events }) =>
    isRecord(events) ? Number(events.DistributedConnectionUsable ?? 0) : 0,
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

function reachNotice({ unreached, obstacle, hasCluster }: Logs, user: string): ProfileNotice | undefined {
  if (unreached.length > 0) return notices.unreached(unreached);
  return obstacle || !hasCluster ? notices.onlyOneServer(obstacle, user) : undefined;
}

async function toReport(run: Run, ids: string[], logs: Logs, facts: Facts): Promise<ProfileReport> {
  const { queries, processors } = logs;
  const operators = processors instanceof BackendError ? undefined : processors;
  const wasAborted = run.state === 'aborted' || run.record.cut === true;
  const statements = await runSliced(readQueryLog(queries.rows, { wasAborted }));
  const profiles = withProcessors(statements, operators?.rows ?? []);
  const secondaries = profiles.flatMap((profile) => profile.secondaries);
  const age = Date.now() - (run.finishedAt ?? run.startedAt);
  const isFresh = Math.abs(age) < PATIENCE_MS + (isFromLog(run) ? facts.clockGapMs : 0);

  const unseen = Math.max(expectedSecondaries(queries.rows) - secondaries.length, 0);
  const isUncounted = parseInt(facts.version) < 25;
  const missing = missingFrom(
    profiles,
    ids.map((id) => ({ id })),
  );
  const mayLackServers = unseen > 0 || missing !== '' || (isUncounted && logs.hasCluster);
  const outOfReach =
    mayLackServers && (logs.hasCluster || unseen > 0) ? reachNotice(logs, facts.user) : undefined;
  const awaited =
    missing ||
    (unseen > 0 && isFresh && !outOfReach ? countOf(unseen, 'secondary query', 'secondary queries') : '');

  const selects = profiles.filter(({ text = '' }) => isSelect(text));
  const isTimed = [
    facts.settings.get('log_processors_profiles')?.value,
    ...selects.map(timingSetting),
  ].includes('1');
  const awaitsOperators = operators && isTimed && lacksOperators([...selects, ...secondaries], operators);
  const pending =
    isFresh &&
    !queries.isCut &&
    (awaited !== '' || Boolean(awaitsOperators) || (isUncounted && age < FLUSH_MS));
  const isUntimed =
    !pending && selects.some(({ status, operators: own }) => status === 'completed' && own.length === 0);

  const said = [
    profiles.length === 0 && (isFresh ? notices.AWAITING_ROWS : notices.NO_ROWS),
    outOfReach,
    queries.isCut && cutShort('query_log'),
    profiles.length > 0 &&
      awaited &&
      !queries.isCut &&
      incomplete(awaited, isFresh, run.state !== 'completed'),
    run.record.cut && notices.STOPPED_AT_LIMIT,
    operators?.isCut && cutShort('processors_profile_log'),
    isUntimed &&
      (processors instanceof BackendError
        ? notices.operatorsUnavailable(processors, facts.user)
        : notices.OPERATORS_OFF),
  ];
  return {
    profiles,
    notices: said.filter((notice): notice is ProfileNotice => Boolean(notice)),
    pending,
    rawRows: queries.rows,
    sourceQuery: { engine: ENGINE_ID, title: `Log of ${run.id}`, text: queries.sql, settings: {} },
  };
}

function timingSetting({ settings }: Profile): string | undefined {
  return settings.find(({ name }) => name === 'log_processors_profiles')?.value;
}

async function readReport(server: Server, run: Run, signal?: AbortSignal): Promise<ProfileReport> {
  if (!isSettled(run.state)) return onlyNotice(notices.STILL_RUNNING, true);
  const ids = Array.isArray(run.record.query_ids) ? run.record.query_ids.map(String) : [run.id];
  const facts = await server.facts();
  const report = await searchLogs(server, run, ids, signal).then(
    (logs) => toReport(run, ids, logs, facts),
    (error: unknown) => {
      const notice = notices.logUnavailable(error, facts.user);
      if (!notice) throw error;
      return onlyNotice(notice);
    },
  );
  if (report.profiles.length > 0 && !report.pending)
    return {
      ...report,
      profiles: await withTables(report.profiles, tableDescriber(server.client, run, signal)),
    };
  // A script has no one plan.
  if (report.profiles.length > 0 || ids.length > 1) return report;
  const { id, text } = run;
  const unlogged = buildProfile({
    id,
    text,
    source: 'clickhouse',
    status: 'unknown',
    elapsedMs: null,
    rowsRead: null,
  });
  return { ...report, unlogged };
}

export function createProfiling(server: Server): Profiling {
  return {
    load: (run, signal) => readReport(server, run, signal),
    readPlan: (...asked) => readPlan(server.client, ...asked),
    canExplain,
    explain: (profile, settings, signal) =>
      explainProfile((sql) => server.client.rows(sql, signal, urlParametersOf(settings, sql)), profile),
  };
}

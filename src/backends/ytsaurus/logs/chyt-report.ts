import type { JsonMap } from '@/lib/json';
import { runSliced } from '@/lib/slices';
import { isAbsent } from '@/profile/importers/cells';
import { withProcessors } from '@/profile/importers/clickhouse/processors';
import { readQueryLog } from '@/profile/importers/clickhouse/query-log';
import type { KnownStatement } from '@/profile/importers/clickhouse/statements';
import type { RunContext } from '@/profile/importers/run-context';
import type { ProfileFacts } from '@/profile/model';
import { endedEarly } from '@/profile/status';
import {
  cutShort,
  incomplete,
  lacksOperators,
  missingFrom,
  operatorsUnread,
  type LogRows,
} from '../../clickhouse-core/log-report';
import { boundsAround, type LogSearch } from '../../clickhouse-core/log-search';
import { failedAs } from '../../errors';
import { onlyNotice, type ProfileLookup, type ProfileNotice, type ProfileReport } from '../../profiling';
import { withTables } from '../../table-facts';
import { UnmappedClusterError, type Site } from '../site';
import { openClique, type Clique } from './clique';
import { LogReader, type Reach } from './log-reader';
import * as notices from './notices';
import { tableDescriber } from './tables';

/** Rows take 5 to 10 seconds, and a failed write is tried again after 10 more. */
const PATIENCE_MS = 90_000;

export interface ChytTarget extends ProfileLookup {
  /** Present for a query that went through the tracker. */
  run?: RunContext;
  /** Those that have begun. */
  statements: KnownStatement[];
  /** It failed before it reached the clique, so no row is on its way. */
  wasRefused?: boolean;
}

interface Operators {
  found?: LogRows;
  /** Why there are none. */
  notice?: ProfileNotice;
}

function statisticsNotices(rows: JsonMap[]): ProfileNotice[] {
  const finished = rows.filter(({ type }) => type === 'QueryFinish');
  const without = finished.filter((row) => isAbsent(row.statistics_yson ?? row.chyt_query_statistics));
  return without.length > 0 ? [notices.nullStatistics(without.length, finished.length)] : [];
}

function isRecent(endedAt: number | undefined): boolean {
  // A clock that is ahead must not keep the page asking for ever.
  return endedAt !== undefined && Math.abs(Date.now() - endedAt) < PATIENCE_MS;
}

/** One reading of a query's log. */
class Search {
  private readonly clique: Clique;
  private readonly target: ChytTarget;
  private readonly reader: LogReader;
  /** Whether a script's secondaries carry the tracker's id or their statement's is not known, so both are tried. */
  private ids: string[];
  /** A completed run's secondaries have all ended, so their starts are read only if an end never came. */
  private skipsStarts: boolean;
  private imported: { rowCount: number; facts: Promise<ProfileFacts[]> } | undefined;

  constructor(clique: Clique, target: ChytTarget, signal?: AbortSignal) {
    this.clique = clique;
    this.target = target;
    this.reader = new LogReader(clique, signal);
    this.skipsStarts = target.run?.status === 'completed';
    this.ids = [...new Set([target.id, ...target.statements.map(({ id }) => id)])];
  }

  async report(): Promise<ProfileReport> {
    const { id, run, settings, statements } = this.target;
    // The first search for operators runs beside that for the query, and both are repeated if they were too narrow.
    let [log, operators] = await this.findBoth(run ? ['initial_query_id'] : ['initial_query_id', 'query_id']);
    const first = await this.factsOf(log.rows);
    const lacksStarts = this.takeStartsIn(first, log);
    if (this.widenIds(first) || lacksStarts) [log, operators] = await this.findBoth(['initial_query_id']);

    const all = withProcessors(await this.factsOf(log.rows), operators.found?.rows ?? []);
    const profiles = all.filter(
      (profile) =>
        run ||
        [profile.id, profile.runId].includes(id) ||
        profile.secondaries.some((secondary) => secondary.id === id),
    );
    const last = profiles.at(-1);
    const endedAt = run?.finishedAt ?? (last?.startedAt && last.startedAt + (last.totalMs ?? 0));
    const isFresh = isRecent(endedAt) && !(this.target.wasRefused && !last);
    const hasFailed = endedEarly(run ?? last ?? { status: 'unknown' });
    const noRows = run ? notices.noRows(this.clique, hasFailed) : notices.notFound(this.clique, this.target);
    const missing = missingFrom(profiles, statements);
    const awaitsOperators =
      operators.found !== undefined &&
      lacksOperators(
        profiles.flatMap(({ secondaries }) => secondaries),
        operators.found,
      );
    const { sqlFailure } = this.reader;
    return {
      profiles,
      notices: [
        !last && (isFresh ? notices.AWAITING_ROWS : noRows),
        log.isCut && cutShort('query_log'),
        last && missing && !log.isCut && incomplete(missing, isFresh, hasFailed),
        ...statisticsNotices(log.rows),
        operators.found?.isCut && cutShort('processors_profile_log'),
        last && operators.notice,
        sqlFailure && notices.readWithoutClique(this.clique, sqlFailure.message),
      ].filter((notice): notice is ProfileNotice => Boolean(notice)),
      pending: isFresh && !log.isCut && (!last || missing !== '' || awaitsOperators),
      rawRows: log.rows,
      sourceQuery: {
        engine: 'chyt',
        title: `Log of ${id}`,
        text: log.sql,
        settings: { clique: this.clique.alias, ...(settings.cluster ? { cluster: settings.cluster } : {}) },
      },
    };
  }

  private factsOf(rows: JsonMap[]): Promise<ProfileFacts[]> {
    const { run, statements } = this.target;
    if (this.imported?.rowCount !== rows.length)
      this.imported = { rowCount: rows.length, facts: runSliced(readQueryLog(rows, { run, statements })) };
    return this.imported.facts;
  }

  /** The id of a statement or a secondary leads to that of its run, under which the other rows are. */
  private widenIds(profiles: ProfileFacts[]): boolean {
    const isWhole = missingFrom(profiles, this.target.statements) === '';
    const leads = profiles.flatMap(({ id, runId = id }) => (isWhole ? [runId] : [runId, id]));
    const before = this.ids.length;
    this.ids = [...new Set([...this.ids, ...leads])];
    return this.ids.length > before;
  }

  /** Whether the log must be read again, with the starts that were left out. */
  private takeStartsIn(profiles: ProfileFacts[], { isCut }: LogRows): boolean {
    const { run, statements } = this.target;
    const isWhole = missingFrom(profiles, statements) === '';
    if (!this.skipsStarts || isWhole || isCut || isRecent(run?.finishedAt)) return false;
    this.skipsStarts = false;
    return true;
  }

  private find(
    log: LogSearch['log'],
    idColumns: LogSearch['idColumns'],
    isWhole: Reach['isWhole'],
  ): Promise<LogRows> {
    const { from, to, run, statements } = this.target;
    // A query that has just ended cannot be in a table that was left long ago.
    const maxTables = isRecent(run?.finishedAt) ? 2 : Infinity;
    return this.reader.find(
      {
        log,
        ids: this.ids,
        idColumns,
        addsUp: statements.length === 1,
        skipsStarts: this.skipsStarts,
        ...boundsAround(from, to),
      },
      { isWhole, maxTables },
    );
  }

  private findBoth(idColumns: LogSearch['idColumns']): Promise<[LogRows, Operators]> {
    const log = this.findQuery(idColumns);
    return Promise.all([log, this.findOperators(log)]);
  }

  private findQuery(idColumns: LogSearch['idColumns']): Promise<LogRows> {
    this.imported = undefined;
    return this.find(
      'query_log',
      idColumns,
      async ({ rows }) => missingFrom(await this.factsOf(rows), this.target.statements) === '',
    );
  }

  /** Most cliques do not export them, and a profile is worth having without them. */
  private async findOperators(log: Promise<LogRows>): Promise<Operators> {
    const isWhole = async (found: LogRows): Promise<boolean> => {
      const profiles = await this.factsOf((await log).rows);
      return !lacksOperators(
        [...profiles, ...profiles.flatMap(({ secondaries = [] }) => secondaries)],
        found,
      );
    };
    try {
      return { found: await this.find('processors_profile_log', ['initial_query_id'], isWhole) };
    } catch (error) {
      if (failedAs(error, 'not-found')) return {};
      if (failedAs(error, 'denied', 'rejected'))
        return {
          notice: operatorsUnread(
            `The clique exports processors_profile_log, but reading it failed: ${error.message}`,
          ),
        };
      throw error;
    }
  }
}

export async function readChytReport(
  site: Site,
  target: ChytTarget,
  signal?: AbortSignal,
): Promise<ProfileReport> {
  let clique: Clique;
  try {
    clique = await openClique(site, target.settings);
  } catch (error) {
    if (error instanceof UnmappedClusterError)
      return onlyNotice(await notices.unreachableCluster(site, error.cluster));
    throw error;
  }
  try {
    const report = await new Search(clique, target, signal).report();
    if (report.pending) return report;
    return {
      ...report,
      profiles: await withTables(report.profiles, tableDescriber(site, target.settings, signal)),
    };
  } catch (error) {
    if (failedAs(error, 'not-found'))
      return onlyNotice(await notices.noLogTable(site, clique, target.settings));
    if (failedAs(error, 'denied')) return onlyNotice(notices.denied(clique));
    throw error;
  }
}

import { once } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { CLUSTER_NAME, type Cluster } from '../cluster';
import type { Caller } from '../command';
import { runChyt } from '../engines/chyt';
import type { QueryEngine } from '../engines/job';
import { runQl } from '../engines/ql';
import { runSpyt } from '../engines/spyt';
import { runYql } from '../engines/yql';
import { toWireError, wireError, YtError } from '../wire/errors';
import { nowMicros } from '../wire/ids';
import { failureAfterRestart, History } from './history';
import type { QueryRecord, QueryState } from './records';
import { Results, type StoredResult } from './results';

type Pace = Pick<Caller, 'stepDelayMs' | 'isOldTracker'>;

const ENGINES: Record<QueryRecord['engine'], QueryEngine> = {
  chyt: runChyt,
  yql: runYql,
  spyt: runSpyt,
  ql: runQl,
};

/** Fewer than the engine has processes, so that logs and tables can be read while queries run. */
const RUNNING_AT_ONCE = 3;
/** An engine that has not stopped by then is waiting for something else, such as a file that is being read. */
const STOP_MS = 300;
/** Most queries here are over within this time. */
const QUICK_MS = 30;

async function giveUpAfter(signal: AbortSignal): Promise<never> {
  await once(signal, 'abort');
  await setTimeout(STOP_MS);
  throw signal.reason;
}

/** Takes queries through their states. */
export class Tracker {
  readonly history: History;
  readonly results: Results;
  /** Resolves when the history has the demo's runs, which takes seconds on a first start. */
  seeded: Promise<unknown> = Promise.resolve();
  private readonly cluster: Cluster;
  private readonly active = new Map<
    string,
    { stop: AbortController; done: Promise<void>; quick: Promise<void> }
  >();
  private readonly running = new Set<string>();
  private readonly closing = new AbortController();

  constructor(cluster: Cluster, resultBudgetMiB?: number) {
    this.cluster = cluster;
    this.history = new History(cluster.dir);
    this.results = new Results(cluster.dir, resultBudgetMiB);
  }

  start(record: QueryRecord, pace: Pace): void {
    this.history.save(record);
    if (record.state === 'draft') return;
    const stop = new AbortController();
    const done = this.drive(record, pace, stop.signal).finally(() => this.active.delete(record.id));
    const quick = Promise.race([done, setTimeout(QUICK_MS, undefined, { ref: false })]);
    this.active.set(record.id, { stop, done, quick });
  }

  /** Waits for a query that has only just started, so that one poll learns of a quick end. */
  async awaitQuickEnd(id: string): Promise<void> {
    await this.active.get(id)?.quick;
  }

  abort(id: string): void {
    this.change(id, { state: 'aborting' });
    this.active.get(id)?.stop.abort();
  }

  /** Runs a query outside the history, on a clock that starts at the record's start time. Rejects if the sandbox stops. */
  async compute(
    record: QueryRecord,
    { signal = new AbortController().signal, isLogged = true } = {},
  ): Promise<{ record: QueryRecord; results: StoredResult[] }> {
    const shift = record.startUs - nowMicros();
    const now = (): number => nowMicros() + shift;
    const ended = { ...record };
    try {
      const results = await ENGINES[record.engine]({
        cluster: isLogged ? this.cluster : { ...this.cluster, logStatement: undefined },
        record,
        signal,
        isOldTracker: false,
        now,
        setProgress: (progress) => Object.assign(ended, { progress }),
      });
      return {
        record: { ...ended, state: 'completed', resultCount: results.length, finishUs: now() },
        results,
      };
    } catch (error) {
      this.closing.signal.throwIfAborted();
      const failure = this.failure(record.id, error, signal.aborted ? 'aborted' : 'failed');
      return { record: { ...ended, ...failure, finishUs: now() }, results: [] };
    }
  }

  /** Adds a demo run, whose results never expire. The results are written first, so a kill leaves none missing. */
  store(record: QueryRecord, results: StoredResult[] = []): void {
    this.closing.signal.throwIfAborted();
    this.results.write(record.id, results, { lasts: true });
    this.history.save(record);
  }

  async close(): Promise<void> {
    this.closing.abort();
    const queries = [...this.active.values()];
    for (const { stop } of queries) stop.abort();
    await Promise.all(queries.map(({ done }) => done));
    this.history.flush();
  }

  private current(id: string): QueryRecord {
    return this.history.get(id) as QueryRecord;
  }

  private change(id: string, change: Partial<QueryRecord>): void {
    this.history.show({ ...this.current(id), ...change });
  }

  private failure(id: string, error: unknown, state: 'failed' | 'aborted'): Partial<QueryRecord> {
    const causes = [state === 'aborted' ? wireError('Query was aborted by user') : toWireError(error)];
    const counted = state === 'failed' ? { resultCount: 0 } : {};
    return { state, error: wireError(`Query ${id} ${state}`, { causes }), finishUs: nowMicros(), ...counted };
  }

  private async linger(ms: number, signal: AbortSignal): Promise<void> {
    await (ms > 0 ? setTimeout(ms, undefined, { signal }).catch(() => undefined) : setImmediate());
  }

  private async run(record: QueryRecord, pace: Pace, signal: AbortSignal): Promise<StoredResult[]> {
    const { id, settings } = record;
    await this.linger(pace.stepDelayMs, signal);
    while (this.running.size >= RUNNING_AT_ONCE && !signal.aborted) await this.linger(10, signal);
    signal.throwIfAborted();
    if (settings.cluster !== undefined && settings.cluster !== CLUSTER_NAME)
      throw new YtError(
        `Cluster "${String(settings.cluster)}" is not found. The only cluster is "${CLUSTER_NAME}"`,
      );
    this.running.add(id);
    this.change(id, { state: 'running' });
    try {
      const results = ENGINES[record.engine]({
        cluster: this.cluster,
        record,
        signal,
        isOldTracker: pace.isOldTracker,
        now: nowMicros,
        setProgress: (progress) => this.running.has(id) && this.change(id, { progress }),
      });
      return await Promise.race([results, giveUpAfter(signal)]);
    } finally {
      this.running.delete(id);
      await this.linger(pace.stepDelayMs, signal);
    }
  }

  private async drive(record: QueryRecord, pace: Pace, signal: AbortSignal): Promise<void> {
    const { id } = record;
    let passing: QueryState = 'completing';
    let ending: Partial<QueryRecord>;
    try {
      const results = await this.run(record, pace, signal);
      signal.throwIfAborted();
      this.results.write(id, results);
      ending = { state: 'completed', resultCount: results.length };
    } catch (error) {
      passing = signal.aborted ? 'aborting' : 'failing';
      ending = this.failure(id, error, signal.aborted ? 'aborted' : 'failed');
      if (this.closing.signal.aborted) ending = failureAfterRestart(record);
    }
    this.change(id, { state: passing });
    await this.linger(pace.stepDelayMs, this.closing.signal);
    const { tokens: _tokens, ...settings } = record.settings;
    this.history.end({ ...this.current(id), ...ending, settings, finishUs: nowMicros() });
  }
}

import type { Listeners } from '@/lib/listeners';
import { awaitAnswer, type Ending } from '../../browser-runs/await-answer';
import { Database } from '../../browser-runs/database';
import { ABANDONED, RunStore } from '../../browser-runs/run-store';
import { BackendError, failedAs } from '../../errors';
import type { Result } from '../../results';
import { newRun, type Query, type Run, type RunChange } from '../../runs';
import { newRunId } from '../ids';
import { fromStored, toStored, type StoredAnswer } from '../rows/answer';
import { toResult } from '../rows/result';
import type { Server } from '../server';
import { Execution } from './execution';
import { isFromLog } from './logged-rows';
import { LoggedRuns } from './logged-runs';
import { kill, killOnCluster } from './processes';
import { statementsOf } from './script';

export interface Body {
  size: number;
  answers: StoredAnswer[];
}

/** Over HTTP/1.1 a browser keeps six connections to a site. Each running query holds one, and Stop needs another. */
const MAX_RUNNING = 4;
const DAY_MS = 86_400_000;

/** This browser did not see how the run ended, so the server knows better. */
export function isInDoubt(run: Run): boolean {
  return run.error?.message === ABANDONED || run.record.answer_lost === true || isFromLog(run);
}

function hasFewConnections(): boolean {
  const [page] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return page?.nextHopProtocol.startsWith('http/1') ?? false;
}

/** One user's runs: those that this page awaits, those that this browser keeps, and those that the server logged. */
export class Runner {
  readonly store: RunStore<Body>;
  readonly logged: LoggedRuns;
  private readonly server: Server;
  private readonly user: string;
  private readonly news: Listeners;
  private readonly executions = new Map<string, Execution>();

  constructor(server: Server, place: string, user: string, news: Listeners) {
    this.news = news;
    this.server = server;
    this.user = user;
    this.store = new RunStore(new Database(`querylight.clickhouse.${place}.${user}`));
    this.logged = new LoggedRuns(server);
  }

  async start(query: Query): Promise<string> {
    const statements = statementsOf(query.text, query.settings);
    if (statements.length === 0) throw new BackendError('rejected', 'The text has only comments.');
    await this.refuseIfBusy();
    const now = Date.now();
    const run = { ...newRun(query, newRunId(now), 'running', now), user: this.user };
    const execution = new Execution(this.server, run, statements, () => this.news.notify());
    this.executions.set(run.id, execution);
    await this.store.add(run);
    const ending = execution.ended.then((outcome): Ending<Body> => {
      const answers = outcome.resultCount ? execution.answers.map(toStored) : [];
      const size = answers.reduce((sum, { blob }) => sum + blob.size, 0);
      return { ...outcome, body: answers.length > 0 ? { size, answers } : undefined };
    });
    void awaitAnswer(this.store, run, ending).then(() => {
      this.executions.delete(run.id);
      this.news.notify();
    });
    return run.id;
  }

  async get(id: string, signal?: AbortSignal): Promise<Run> {
    const execution = this.executions.get(id);
    const kept = await this.store.find(id).catch(() => undefined);
    if (kept && execution) return { ...kept, ...execution.state() };
    if (kept && !isInDoubt(kept)) return kept;
    const logged = await this.logged.find(id, signal).catch((error: unknown) => {
      if (!kept || !failedAs(error, 'denied', 'unavailable')) throw error;
    });
    if (!kept && !logged) throw new BackendError('not-found', 'The query log has no query with this id.');
    if (!kept || !logged) return (kept ?? logged)!;
    const { title, starredBy, views, text, settings } = kept;
    // The log's text has its parameters filled in, and an error's place is in that text.
    return {
      ...logged,
      title,
      starredBy,
      views,
      ...(!logged.error && !isFromLog(kept) && { text, settings }),
    };
  }

  async abort(id: string): Promise<void> {
    const execution = this.executions.get(id);
    if (execution) return execution.stop();
    const run = await this.logged.find(id);
    const statementId = run?.record.query_id;
    if (run?.state !== 'running' || typeof statementId !== 'string') return;
    if (await kill(this.server.client, statementId)) return;
    const cluster = await this.server.cluster();
    if (cluster) await killOnCluster(this.server.client, statementId, cluster.name);
  }

  /** A run from the log is first copied here, since the server has no place for a title or a star. */
  async change(id: string, change: RunChange): Promise<void> {
    if (!(await this.store.find(id))) await this.store.add(await this.get(id));
    await this.store.change(id, change);
  }

  async read(id: string, index: number, signal?: AbortSignal): Promise<Result> {
    const execution = this.executions.get(id);
    const stored = execution ? undefined : (await this.store.body(id)).answers[index];
    const answer = stored ? fromStored(stored) : execution?.answerAt(index);
    if (!answer) throw new BackendError('not-found', 'The run has no such result.');
    return toResult(answer, signal);
  }

  private async refuseIfBusy(): Promise<void> {
    if (!hasFewConnections()) return;
    const filter = { state: 'running', from: Date.now() - DAY_MS, order: 'newest' } as const;
    const { runs } = await this.store.list(filter).catch(() => ({ runs: [] }));
    if (runs.length >= MAX_RUNNING)
      throw new BackendError(
        'rejected',
        `${MAX_RUNNING} queries are running from this browser. Wait for one, or stop it.`,
      );
  }
}

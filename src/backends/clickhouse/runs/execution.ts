import { pause } from '@/lib/async';
import { randomId } from '@/lib/random-id';
import { BackendError, failedAs, treeOf } from '../../errors';
import type { Run, RunProgress } from '../../runs';
import type { UrlParameters } from '../client';
import { Code, hasCode, wasCancelled } from '../failures';
import { statementId } from '../ids';
import type { Answer } from '../rows/answer';
import { ROW_FORMAT } from '../rows/decode';
import { receive } from '../rows/receive';
import type { Server } from '../server';
import { placedError } from '../../clickhouse-core/placed-error';
import { displace, kill, killOnCluster, readProgress } from './processes';
import type { Statement } from './script';

const PROGRESS_EVERY_MS = 500;
/** A statement that has just been sent is not yet among the server's processes. */
const KILL_DELAYS_MS = [100, 200, 400, 800, 1500];
/** A session stays locked for a moment after its last answer. */
const LOCK_DELAYS_MS = [20, 100, 500, 2000];

function hasOutput({ head, pieces }: Answer): boolean {
  return head !== undefined || pieces.length > 0;
}

/** A script that this page is running, one statement after another. */
export class Execution {
  readonly answers: Answer[] = [];
  /** Never rejects. */
  readonly ended: Promise<Partial<Run>>;
  private readonly server: Server;
  private readonly run: Run;
  private readonly statements: Statement[];
  private readonly onRows: () => void;
  private readonly sentIds: string[] = [];
  private readonly connection = new AbortController();
  private arriving: Answer | undefined;
  private hasEnded = false;
  private stopping: Promise<void> | undefined;
  private progress: RunProgress | undefined;
  private progressDueAt = Date.now() + PROGRESS_EVERY_MS;

  constructor(server: Server, run: Run, statements: Statement[], onRows: () => void) {
    this.onRows = onRows;
    this.server = server;
    this.run = run;
    this.statements = statements;
    this.ended = this.runAll().then((outcome) => {
      this.hasEnded = true;
      return { ...outcome, record: { ...outcome.record, query_ids: this.sentIds }, finishedAt: Date.now() };
    });
  }

  /** What has changed since the run was stored. Its end is told by the store, so that it outlives a reload. */
  state(): Partial<Run> {
    this.refreshProgress();
    const count = this.statements.length;
    const resultCount = this.answers.length + Number(this.answerAt(this.answers.length) !== undefined);
    return {
      state: this.stopping ? 'aborting' : 'running',
      finishedAt: undefined,
      error: undefined,
      resultCount,
      isStreaming: resultCount > 0,
      progress: {
        ...this.progress,
        step: count > 1 ? `Statement ${this.sentIds.length} of ${count}` : undefined,
      },
    };
  }

  answerAt(index: number): Answer | undefined {
    const { answers, arriving } = this;
    const hasRows = arriving?.head !== undefined && arriving.pieces.length > 0;
    return answers[index] ?? (index === answers.length && hasRows ? arriving : undefined);
  }

  /** The run's state then comes from the server's answer, since a statement may end before it is stopped. */
  stop(): Promise<void> {
    return (this.stopping ??= this.endOnServer().catch((error: unknown) => {
      const message = `The console stopped waiting, but the query may go on: the server did not stop it. ${treeOf(error).message}`;
      this.connection.abort(new BackendError('rejected', message));
    }));
  }

  private async endOnServer(): Promise<void> {
    const [{ client }, id] = [this.server, this.sentIds.at(-1)!];
    try {
      for (const delay of KILL_DELAYS_MS) {
        if (this.hasEnded || (await kill(client, id))) return;
        await Promise.race([this.ended, pause(delay)]);
      }
    } catch (error) {
      if (failedAs(error, 'denied')) return displace(client, id);
      throw error;
    }
    const cluster = this.hasEnded ? undefined : await this.server.cluster(this.run.settings);
    if (cluster) await killOnCluster(client, id, cluster.name);
    else if (!this.hasEnded) throw new BackendError('not-found', 'It does not list the query.');
  }

  private refreshProgress(): void {
    if (this.hasEnded || Date.now() < this.progressDueAt) return;
    this.progressDueAt = Infinity;
    const id = this.sentIds.at(-1)!;
    readProgress(this.server.client, id).then(
      (progress) => {
        if (id === this.sentIds.at(-1)) this.progress = progress ?? this.progress;
        this.progressDueAt = Date.now() + PROGRESS_EVERY_MS;
      },
      // A user who may not list processes sees only the rows come.
      (error: unknown) =>
        (this.progressDueAt = failedAs(error, 'unavailable') ? Date.now() + 5000 : Infinity),
    );
  }

  private async runAll(): Promise<Partial<Run>> {
    const count = this.statements.length;
    for (const [index, statement] of this.statements.entries()) {
      if (this.stopping) {
        const message = `${index} of its ${count} statements had run.`;
        return { state: 'aborted', error: { message, causes: [] } };
      }
      try {
        await this.runOne(statement, index + 1);
      } catch (error) {
        return this.outcomeOf(error, statement, index + 1);
      }
    }
    const wasCut = this.answers.some(({ cut }) => cut);
    return { state: 'completed', resultCount: this.answers.length, record: wasCut ? { cut: true } : {} };
  }

  private async runOne({ text, parameters, expected }: Statement, number: number): Promise<void> {
    const count = this.statements.length;
    const id = statementId(this.run.id, number, count);
    this.sentIds.push(id);
    this.progress = undefined;
    // With the check, a session that was lost fails the script, and does not silently lose its SET and USE.
    const session = count > 1 && { session_id: this.run.id, session_check: number > 1 ? '1' : '0' };
    const response = await this.send(text, {
      ...parameters,
      ...session,
      query_id: id,
      default_format: ROW_FORMAT,
    });
    const { answer, done } = receive(response, expected);
    this.arriving = answer;
    // A failure is that of `done` too.
    answer.waitForMore?.(0).then(this.onRows, () => undefined);
    await done;
    this.arriving = undefined;
    if (hasOutput(answer)) this.answers.push(answer);
    // Hanging up ends a query only when it next writes.
    if (answer.cut) await kill(this.server.client, id).catch(() => false);
  }

  /** Only a locked session is tried again. The server refuses that before it reads the statement. */
  private async send(text: string, parameters: UrlParameters, delays = LOCK_DELAYS_MS): Promise<Response> {
    try {
      return await this.server.client.send(text, parameters, randomId(), this.connection.signal);
    } catch (error) {
      const [delay, ...later] = delays;
      if (delay === undefined || !hasCode(treeOf(error), Code.sessionLocked)) throw error;
      await pause(delay);
      return this.send(text, parameters, later);
    }
  }

  private outcomeOf(thrown: unknown, statement: Statement, number: number): Partial<Run> {
    const { signal } = this.connection;
    const error = treeOf(signal.aborted ? signal.reason : thrown);
    const count = this.statements.length;
    if (signal.aborted) return { state: 'aborted', error };
    if (wasCancelled(error)) {
      const message =
        count > 1
          ? `Statement ${number} of ${count} was ended on the server.`
          : 'It was ended on the server.';
      return { state: 'aborted', error: { message, causes: [] } };
    }
    const isLost = failedAs(thrown, 'unavailable') && error.code === undefined;
    const advice = isLost
      ? 'The statement was not sent again. It may have run, or still be running.'
      : error.advice;
    return {
      state: 'failed',
      // Rows that broke off are a failure whatever the log says. Without any, the log may know better.
      record: isLost && !this.arriving ? { answer_lost: true } : {},
      error: placedError({ ...error, advice }, this.run.text, { ...statement, number, count }),
    };
  }
}

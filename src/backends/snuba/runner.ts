import type { Entities } from '@/languages/snuba/entities';
import { DEFAULT_LIMIT, MAX_LIMIT } from '@/languages/snuba/limits';
import { mqlRequest } from '@/languages/snuba/mql/settings';
import type { Problem, Rule } from '@/languages/snuba/problems';
import { parseSnql } from '@/languages/snuba/snql/parse';
import { Listeners } from '@/lib/listeners';
import { randomId } from '@/lib/random-id';
import { formatCount } from '@/lib/units';
import { awaitAnswer, type Ending } from '../browser-runs/await-answer';
import type { RunStore } from '../browser-runs/run-store';
import { BackendError, positionAt, treeOf, type ErrorNode } from '../errors';
import type { Result } from '../results';
import { newRun, type Query, type Run, type StartMode } from '../runs';
import { readRows, type Client } from './client';
import { problemsOf, queryRequest, type SnubaRequest } from './requests';
import { toResult } from './table';
import { withTagNames } from './tag-names';

/** Snuba has no users. */
export const LOCAL_USER = 'you';

export const RUN_ID = /^[0-9a-f]{24}$/;

/** A response as Snuba wrote it. */
export interface Body {
  size: number;
  text: string;
}

function newRunId(now: number): string {
  return now.toString(16).padStart(12, '0') + randomId().slice(0, 12);
}

/** Only these stop a query here. For the rest, the Snuba at hand knows better than our catalog. */
const CAUGHT_BEFORE_SENDING: Rule[] = ['time-from', 'time-to', 'required', 'context'];

function placeOf({ start, end }: Problem, text: string): Pick<ErrorNode, 'start' | 'end'> {
  return { start: positionAt(text, start), end: positionAt(text, end) };
}

function notSent([first, ...others]: [Problem, ...Problem[]], text: string): ErrorNode {
  const fix = first.fixes.length > 0 ? 'Put the cursor on the marker and press Ctrl+. for a fix. ' : '';
  return {
    message: ['Not sent.', first.message, ...others.map(({ message }) => message)].join('\n'),
    advice: `${fix}Validate asks Snuba itself.`,
    ...placeOf(first, text),
    causes: [],
  };
}

/** Snuba points at the start of a clause at best, so our own check supplies the place. */
function located(error: ErrorNode, problems: Problem[], text: string): ErrorNode {
  const problem = problems.find(({ severity, rule }) => severity === 'error' || rule === 'column');
  return problem ? { ...error, ...placeOf(problem, text), advice: problem.message } : error;
}

function truncationOf({ engine, text, settings }: Run, rowCount: number): Result['truncation'] {
  if (settings.turbo === true)
    return {
      certain: true,
      reason: 'Turbo reads only a sample of the rows, so counts and sums are too low.',
    };
  const limit = engine === 'mql' ? settings.limit : parseSnql(text).tree?.limit?.value;
  if (limit !== undefined || rowCount < DEFAULT_LIMIT) return undefined;
  const reason = `Snuba returns ${formatCount(DEFAULT_LIMIT)} rows unless the query sets a limit, of up to ${formatCount(MAX_LIMIT)}.`;
  return { certain: false, reason };
}

/** Snuba answers within the request. This gives that request an id, a state and a way to stop it. */
export class Runner {
  readonly news = new Listeners();
  private readonly client: Client;
  private readonly history: RunStore<Body>;
  private readonly entities: () => Entities;
  private readonly awaited = new Map<string, { controller: AbortController; done: Promise<void> }>();

  constructor(client: Client, history: RunStore<Body>, entities: () => Entities) {
    this.client = client;
    this.history = history;
    this.entities = entities;
  }

  async start(query: Query, mode: StartMode): Promise<string> {
    const now = Date.now();
    const request = queryRequest(query, this.entities(), now, mode === 'validate');
    const problems = problemsOf(query, this.entities(), now);
    // A link to the run must give the same rows, so a range that was left open is written down.
    const range = query.engine === 'mql' ? mqlRequest(query.text, query.settings, now).context : undefined;
    const settings = range ? { ...query.settings, start: range.start, end: range.end } : query.settings;
    const id = newRunId(now);
    const run = { ...newRun(query, id, 'running', now), settings, user: LOCAL_USER };

    const [caught, ...others] =
      mode === 'validate' ? [] : problems.filter(({ rule }) => CAUGHT_BEFORE_SENDING.includes(rule));
    await this.history.add(
      caught
        ? { ...run, state: 'failed', finishedAt: now, error: notSent([caught, ...others], query.text) }
        : run,
    );
    if (caught) return id;

    const controller = new AbortController();
    const answer = this.ask(run, request, problems, controller.signal);
    const done = awaitAnswer(this.history, run, answer).finally(() => {
      this.awaited.delete(id);
      this.news.notify();
    });
    this.awaited.set(id, { controller, done });
    return id;
  }

  async abort(id: string): Promise<void> {
    const awaited = this.awaited.get(id);
    if (!awaited && (await this.history.get(id)).state === 'running') {
      throw new BackendError('rejected', 'Only the window that started this query can stop it.');
    }
    awaited?.controller.abort();
    await awaited?.done;
  }

  async read(id: string): Promise<Result> {
    const [run, { text }] = await Promise.all([this.history.get(id), this.history.body(id)]);
    const result = toResult(withTagNames(readRows(text), run));
    return { ...result, truncation: truncationOf(run, result.table.rowCount) };
  }

  private async ask(
    run: Run,
    request: SnubaRequest,
    problems: Problem[],
    signal: AbortSignal,
  ): Promise<Ending<Body>> {
    try {
      const { status, text, body, failure } = await this.client.exchange(request, signal);
      const { data: _rows, totals: _totals, ...response } = body;
      const record = { request: `POST /${request.path}`, status, response };
      if (failure) {
        const isAboutText = status !== 429 && !('sql' in body) && 'error' in body;
        return {
          state: 'failed',
          record,
          error: isAboutText ? located(failure.tree, problems, run.text) : failure.tree,
        };
      }
      const { meta, data } = readRows(body);
      if (meta.length === 0) return { state: 'completed', record, onlyValidated: true };
      return {
        state: 'completed',
        record: { ...record, rows: data.length },
        resultCount: 1,
        body: { size: text.length, text },
      };
    } catch (error) {
      if (signal.aborted) {
        return {
          state: 'aborted',
          error: { message: 'The console stopped waiting. Snuba cannot cancel a query.', causes: [] },
        };
      }
      return { state: 'failed', error: treeOf(error) };
    }
  }
}

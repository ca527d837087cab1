import { randomId } from '@/lib/random-id';
import { hasAllWords } from '@/lib/text';
import { BackendError } from '../errors';
import type { HistoryFilter, HistoryPage, Run, RunChange } from '../runs';
import { FORMAT_VERSION, type Connected, type Database, type StoredRun } from './database';

export const HEARTBEAT_MS = 2000;
const ABANDONED_AFTER_MS = 4 * HEARTBEAT_MS;
const PAGE_SIZE = 50;
/** Characters of responses. Older results go first; their runs and timings stay. */
const KEPT_RESULTS_SIZE = 128 * 2 ** 20;

export const RUN_ID = /^[0-9a-f]{24}$/;

/** Ids sort by time, so the store's own order is the history's. */
export function newRunId(now: number): string {
  return now.toString(16).padStart(12, '0') + randomId().slice(0, 12);
}

function current({ run, aliveAt = 0 }: StoredRun): Run {
  if (run.state !== 'running' || Date.now() - aliveAt < ABANDONED_AFTER_MS) return run;
  const error = { message: 'The page was closed before Snuba answered.', causes: [] };
  return { ...run, state: 'aborted', finishedAt: aliveAt, error };
}

function matches(
  run: Run,
  { user, engine, state, from = 0, to = Infinity, text, match, starredBy }: HistoryFilter,
): boolean {
  const written = `${run.title ?? ''}\n${run.text}`;

  return (
    (!user || run.user === user) &&
    (!engine || run.engine === engine) &&
    (!state || run.state === state) &&
    run.startedAt >= from &&
    run.startedAt <= to &&
    (!starredBy || run.starredBy.includes(starredBy)) &&
    (!text || (match === 'exact' ? written.includes(text) : hasAllWords(written, text)))
  );
}

function changed(run: Run, { title = run.title, star, chart }: RunChange): Run {
  const others = run.starredBy.filter((user) => user !== star?.user);
  return {
    ...run,
    title: title || undefined,
    starredBy: star?.starred ? [...others, star.user] : others,
    charts: chart ? { ...run.charts, [chart.resultIndex]: chart.spec } : run.charts,
  };
}

async function dropOldBodies(database: Connected): Promise<void> {
  const sizes = await database.transaction('bodies').store.index('sizes').openKeyCursor(null, 'prev');
  const old: string[] = [];
  let total = 0;
  for (let cursor = sizes; cursor; cursor = await cursor.continue()) {
    if (total > KEPT_RESULTS_SIZE) old.push(cursor.primaryKey);
    total += cursor.key[1];
  }
  for (const id of old) {
    if (!(await database.get('runs', id))?.run.starredBy.length) await database.delete('bodies', id);
  }
}

/** Snuba keeps no history, so the browser does. What storage refuses lasts as long as the page. */
export class History {
  private readonly database: Database;
  private readonly unsaved = new Map<string, Run>();
  private readonly unsavedBodies = new Map<string, string>();

  constructor(database: Database) {
    this.database = database;
  }

  async add(run: Run): Promise<void> {
    const stored = { version: FORMAT_VERSION, run, aliveAt: Date.now() } as const;
    await this.database
      .use((database) => database.put('runs', stored))
      .catch(() => this.unsaved.set(run.id, run));
  }

  /** Tells other windows that the run is still awaited. */
  keepAlive(id: string): Promise<void> {
    return this.rewrite(id, (stored) => ({ ...stored, aliveAt: Date.now() }));
  }

  async finish(started: Run, outcome: Partial<Run>, body: string | undefined): Promise<void> {
    const { id } = started;
    if (body !== undefined) {
      await this.database
        .use(async (database) => {
          await dropOldBodies(database);
          await database.put('bodies', { version: FORMAT_VERSION, id, size: body.length, text: body });
        })
        .catch(() => this.unsavedBodies.set(id, body));
    }
    await this.update(id, (run) => ({ ...run, ...outcome })).catch(() =>
      this.unsaved.set(id, { ...started, ...outcome }),
    );
  }

  change(id: string, change: RunChange): Promise<void> {
    return this.update(id, (run) => changed(run, change));
  }

  async get(id: string): Promise<Run> {
    const unsaved = this.unsaved.get(id);
    if (unsaved) return unsaved;
    const stored = await this.database.use((database) => database.get('runs', id));
    if (!stored) throw new BackendError('not-found', 'This browser has no such run.');
    return current(stored);
  }

  async body(id: string): Promise<string> {
    const text =
      this.unsavedBodies.get(id) ?? (await this.database.use((database) => database.get('bodies', id)))?.text;
    if (text === undefined)
      throw new BackendError('not-found', 'The browser keeps only the latest results. Run the query again.');
    return text;
  }

  list(filter: HistoryFilter, after: string | undefined): Promise<HistoryPage> {
    const isNewestFirst = filter.order === 'newest';
    const range = after
      ? isNewestFirst
        ? IDBKeyRange.upperBound(after, true)
        : IDBKeyRange.lowerBound(after, true)
      : null;
    return this.database.use(async (database) => {
      const runs: Run[] = [];
      for await (const { value } of database
        .transaction('runs')
        .store.iterate(range, isNewestFirst ? 'prev' : 'next')) {
        const run = this.unsaved.get(value.run.id) ?? current(value);
        if (matches(run, filter)) runs.push(run);
        if (runs.length === PAGE_SIZE) return { runs, next: run.id };
      }
      return { runs };
    });
  }

  private async update(id: string, change: (run: Run) => Run): Promise<void> {
    const unsaved = this.unsaved.get(id);
    if (unsaved) this.unsaved.set(id, change(unsaved));
    else await this.rewrite(id, (stored) => ({ ...stored, run: change(stored.run) }));
  }

  /** One transaction, so that a rename is not lost to an answer that arrives meanwhile. */
  private rewrite(id: string, change: (stored: StoredRun) => StoredRun): Promise<void> {
    return this.database.use(async (database) => {
      const { store, done } = database.transaction('runs', 'readwrite');
      await Promise.all([store.get(id).then((stored) => stored && store.put(change(stored))), done]);
    });
  }
}

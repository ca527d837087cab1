import { Child } from './child';
import { TaskError, type InputOf, type OutputOf, type TaskName } from './messages';

/** Starting a process costs as much as several usual tasks, so it waits until each busy one has had its task this long. */
const SLOW_TASK_MS = 250;
/** Or until a queue of quick tasks has kept one waiting this long. */
const PATIENCE_MS = 750;
/** A cancelled task may run on for this long, which spares its process if it was nearly done. */
const GRACE_MS = 150;
const IDLE_MS = 60_000;

interface TaskOptions {
  memoryMiB: number;
  /** Counts from when a process takes the task. */
  timeMs?: number;
  signal?: AbortSignal;
  /** If it throws, the task is stopped. */
  onReport?(report: never): void;
}

interface Waiter {
  since: number;
  resolve(child: Child): void;
  reject(error: unknown): void;
}

function cancelled(): TaskError {
  return new TaskError('The query was cancelled.', { kind: 'aborted' });
}

/** Processes that run one task each at a time. They are started when they are needed, and killed to stop a task. */
export class Pool {
  private readonly size: number;
  private readonly children = new Set<Child>();
  private readonly idle = new Map<Child, NodeJS.Timeout>();
  private readonly waiting = new Set<Waiter>();
  private readonly closing = new AbortController();
  private isStarting = false;
  private lastTakenAt = 0;
  private patience: NodeJS.Timeout | undefined;

  constructor(size: number) {
    this.size = size;
  }

  /** Rejects with a TaskError, or with what `onReport` throws. */
  async run<Name extends TaskName>(
    task: Name,
    input: InputOf<Name>,
    { memoryMiB, timeMs, signal, onReport }: TaskOptions,
  ): Promise<OutputOf<Name>> {
    const child = await this.take(signal);
    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout | undefined;
      let isWanted = true;
      const stop = (reason: unknown, afterMs: number): void => {
        isWanted = false;
        reject(reason);
        clearTimeout(timer);
        timer = setTimeout(() => void child.kill(), afterMs);
      };
      const cancel = (): void => stop(cancelled(), GRACE_MS);
      if (timeMs !== undefined) {
        const message = `The query reached its time limit of ${timeMs / 1000} s.`;
        timer = setTimeout(() => stop(new TaskError(message, { kind: 'timeout' }), 0), timeMs);
      }
      signal?.addEventListener('abort', cancel);
      if (signal?.aborted) cancel();
      const pass = (report: never): void => {
        try {
          if (isWanted) onReport?.(report);
        } catch (error) {
          stop(error, 0);
        }
      };
      child
        .ask({ task, input, memoryMiB }, pass)
        .finally(() => {
          clearTimeout(timer);
          signal?.removeEventListener('abort', cancel);
          this.release(child);
        })
        .then(
          (output) => resolve(output as OutputOf<Name>),
          (error: unknown) => reject(this.closing.signal.aborted ? cancelled() : error),
        );
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    clearTimeout(this.patience);
    for (const waiter of this.waiting) waiter.reject(cancelled());
    await Promise.all([...this.children].map((child) => child.kill()));
  }

  private take(signal?: AbortSignal): Promise<Child> {
    if (signal?.aborted || this.closing.signal.aborted) return Promise.reject(cancelled());
    let waiter: Waiter;
    const leave = (): void => {
      this.waiting.delete(waiter);
      waiter.reject(cancelled());
    };
    return new Promise<Child>((resolve, reject) => {
      waiter = { since: performance.now(), resolve, reject };
      this.waiting.add(waiter);
      signal?.addEventListener('abort', leave);
      this.dispatch();
    }).finally(() => signal?.removeEventListener('abort', leave));
  }

  private release(child: Child): void {
    // One stays, so that the next query need not wait for a start.
    const retire = (): void => void (this.children.size > 1 && child.kill());
    if (child.isUsable) this.idle.set(child, setTimeout(retire, IDLE_MS).unref());
    this.dispatch();
  }

  private dispatch(): void {
    clearTimeout(this.patience);
    if (this.closing.signal.aborted) return;
    for (const waiter of this.waiting) {
      // The last one used is the likeliest to have the right files open.
      const child = [...this.idle.keys()].findLast(({ isUsable }) => isUsable);
      if (!child) return this.grow(waiter);
      clearTimeout(this.idle.get(child));
      this.idle.delete(child);
      this.waiting.delete(waiter);
      this.lastTakenAt = performance.now();
      waiter.resolve(child);
    }
  }

  private grow(first: Waiter): void {
    if (this.isStarting || this.children.size >= this.size) return;
    const dueAt = Math.min(this.lastTakenAt + SLOW_TASK_MS, first.since + PATIENCE_MS);
    const remainingMs = this.children.size === 0 ? 0 : dueAt - performance.now();
    if (remainingMs > 0) {
      this.patience = setTimeout(() => this.dispatch(), remainingMs);
      return;
    }
    const child = new Child();
    this.children.add(child);
    this.isStarting = true;
    void child.ended.then(() => {
      clearTimeout(this.idle.get(child));
      this.idle.delete(child);
      this.children.delete(child);
      this.dispatch();
    });
    void child.ready
      .catch((error: unknown) => {
        // Otherwise a program that cannot start would be started for ever.
        this.waiting.delete(first);
        first.reject(error);
      })
      .then(() => {
        this.isStarting = false;
        this.release(child);
      });
  }
}

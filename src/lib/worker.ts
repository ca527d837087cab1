/** Waits for a worker's answer, then ends it, which frees all its memory at once. `keep` gets it instead, if it answered. */
export async function answerOf<Answer>(
  worker: Worker,
  signal?: AbortSignal,
  keep = (answered: Worker): void => answered.terminate(),
): Promise<Answer> {
  const done = new AbortController();
  const listening = { signal: done.signal };
  try {
    signal?.throwIfAborted();
    const answer = await new Promise<Answer>((resolve, reject) => {
      worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => resolve(data), listening);
      worker.addEventListener(
        'error',
        ({ message }) => reject(new Error(message || 'A part of the console did not load. Reload the page.')),
        listening,
      );
      signal?.addEventListener('abort', () => reject(signal.reason), listening);
    });
    keep(worker);
    return answer;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    done.abort();
  }
}

/** A worker that has answered once is quicker the next time. Soon after its last answer, its memory is freed. */
const SPARE_MS = 2000;

/** Workers of one script. Each question has one to itself, which ends as soon as nobody waits for it. */
export class Workers<Question, Answer> {
  private readonly create: () => Worker;
  private readonly spares = new Map<Worker, ReturnType<typeof setTimeout>>();

  constructor(create: () => Worker) {
    this.create = create;
  }

  /** Lets a worker start while its question is still on the way. */
  prepare(): void {
    if (this.spares.size === 0) this.keep(this.start());
  }

  ask(question: Question, signal?: AbortSignal, transfer: Transferable[] = []): Promise<Answer> {
    const [spare = this.start()] = this.spares.keys();
    this.take(spare).postMessage(question, transfer);
    return answerOf(spare, signal, (answered) => this.keep(answered));
  }

  private start(): Worker {
    const worker = this.create();
    worker.addEventListener('error', () => this.take(worker));
    return worker;
  }

  private take(worker: Worker): Worker {
    clearTimeout(this.spares.get(worker));
    this.spares.delete(worker);
    return worker;
  }

  private keep(worker: Worker): void {
    this.spares.set(
      worker,
      setTimeout(() => this.take(worker).terminate(), SPARE_MS),
    );
  }
}

import { answerOf } from '@/lib/worker';
import { BackendError } from '../../errors';
import type { Page, PageRequest } from './page';
import type { PageAnswer } from './page.worker';

/** A worker that has decoded one page is quicker at the next. Soon after the last, its memory is freed. */
const SPARE_MS = 2000;

const spares = new Map<Worker, ReturnType<typeof setTimeout>>();

function start(): Worker {
  const worker = new Worker(new URL('./page.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', () => take(worker));
  return worker;
}

function take(worker: Worker): Worker {
  clearTimeout(spares.get(worker));
  spares.delete(worker);
  return worker;
}

function keep(worker: Worker): void {
  spares.set(
    worker,
    setTimeout(() => take(worker).terminate(), SPARE_MS),
  );
}

/** Lets a worker start while its page is still on the way. */
export function prepareWorker(): void {
  if (spares.size === 0) keep(start());
}

export async function decodeInWorker(request: PageRequest, signal?: AbortSignal): Promise<Page> {
  const [spare = start()] = spares.keys();
  const worker = take(spare);
  worker.postMessage(request, [request.body]);
  const answer = await answerOf<PageAnswer>(worker, signal, keep);
  if ('failure' in answer) throw new BackendError(answer.failure, answer.message);
  return answer;
}

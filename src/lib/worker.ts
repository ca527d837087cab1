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

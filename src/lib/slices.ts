const SLICE_MS = 20;

/** A message comes back without the delay of a timer, in a background tab too. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Long work that pauses often. Each `yield` marks a place where the page may draw and take input. */
export type Work<Outcome> = Generator<void, Outcome>;

/** Runs work in short slices. Unlike a worker, it needs no second copy of the data. */
export async function runSliced<Outcome>(work: Work<Outcome>, signal?: AbortSignal): Promise<Outcome> {
  for (;;) {
    signal?.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await nextTask();
  }
}

/** For a worker or a command, which has no page to keep alive. */
export function runWhole<Outcome>(work: Work<Outcome>): Outcome {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** The sum of what `countOf` gives for each item. */
export function* countAmong<Item>(items: Item[], countOf: (item: Item) => number | boolean): Work<number> {
  let count = 0;
  yield* inRuns(items.length, 2048, (from, to) => {
    for (let at = from; at < to; at++) count += Number(countOf(items[at]!));
  });
  return count;
}

/** Visits 0 up to `count` in runs of `size`, with a pause after each. */
export function* inRuns(count: number, size: number, visit: (from: number, to: number) => void): Work<void> {
  for (let from = 0; from < count; from += size) {
    visit(from, Math.min(from + size, count));
    yield;
  }
}

import type { ResultTable } from '@/table/types';
import type { Result } from '../../results';

/** Enough for one page to travel while another is decoded. Each holds tens of megabytes meanwhile. */
const PAGES_AHEAD = 2;

export interface PageRange {
  read(signal?: AbortSignal): Promise<ResultTable>;
  /** The row that the next page starts with. */
  end: number;
}

/** Reads that were begun before their turn. One that failed gives nothing, and is tried again in its turn. */
interface Ahead {
  tables: Promise<ResultTable | undefined>[];
  stop: AbortController;
}

/** A function of its own, so that the listener keeps no page alive. */
function abortWith(signal: AbortSignal | undefined, stop: AbortController): void {
  signal?.addEventListener('abort', () => stop.abort());
}

/** Gives the first page, from which `more` leads through the others in order. */
export function openPages(
  pageAt: (start: number) => PageRange,
  totalRows: number,
  firstSignal?: AbortSignal,
  firstToEnd?: boolean,
): Promise<Result> {
  async function readAt(
    start: number,
    signal?: AbortSignal,
    toEnd?: boolean,
    begun?: Ahead,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const { tables, stop } =
      begun && !begun.stop.signal.aborted ? begun : { tables: [], stop: new AbortController() };
    abortWith(signal, stop);
    const [early, ...later] = tables;
    const { read, end } = pageAt(start);
    const reading = early?.then((table) => table ?? read(signal)) ?? read(signal);
    for (let count = 0, from = end; toEnd && count < PAGES_AHEAD && from < totalRows; count++) {
      const page = pageAt(from);
      later[count] ??= page.read(stop.signal).catch(() => undefined);
      from = page.end;
    }
    const load: NonNullable<Result['more']>['load'] = (nextSignal, nextToEnd) =>
      readAt(end, nextSignal, nextToEnd, { tables: later, stop });
    return { table: await reading, more: end < totalRows ? { totalRows, load } : undefined };
  }
  return readAt(0, firstSignal, firstToEnd);
}

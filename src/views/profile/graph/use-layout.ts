import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answerOf } from '@/lib/worker';
import type { GraphShape, Layout } from './shape';

/** A large graph takes seconds, so each gets its own worker, which ends as soon as nobody waits for it. */
function layOutInWorker(shape: GraphShape, signal: AbortSignal): Promise<Layout> {
  const worker = new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage(shape);
  return answerOf<Layout>(worker, signal);
}

export function useLayout(shape: GraphShape): UseQueryResult<Layout> {
  return useQuery({
    queryKey: ['graph-layout', shape],
    queryFn: ({ signal }) => layOutInWorker(shape, signal),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    structuralSharing: false,
    networkMode: 'always',
    retry: false,
  });
}

import {
  keepPreviousData,
  usePrefetchQuery,
  useQuery,
  type FetchQueryOptions,
  type QueryFunction,
  type UseQueryResult,
} from '@tanstack/react-query';
import { Workers } from '@/lib/worker';
import type { GraphShape, Layout } from './shape';

/** A large graph takes seconds. */
export const layoutWorkers = new Workers<GraphShape, Layout>(
  () => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' }),
);

const EMPTY: Layout = { width: 0, height: 0, nodes: [], edges: [] };

function layoutQuery(shape: GraphShape): FetchQueryOptions<Layout> & { queryFn: QueryFunction<Layout> } {
  return {
    queryKey: ['graph-layout', shape],
    queryFn: ({ signal }) => (shape.ids.length > 0 ? layoutWorkers.ask(shape, signal) : EMPTY),
    staleTime: Infinity,
    structuralSharing: false,
    retry: false,
  };
}

/** Starts on a layout that is not drawn yet. */
export function useLayoutAhead(shape: GraphShape): void {
  usePrefetchQuery(layoutQuery(shape));
}

export function useLayout(shape: GraphShape): UseQueryResult<Layout> {
  return useQuery({ ...layoutQuery(shape), placeholderData: keepPreviousData });
}

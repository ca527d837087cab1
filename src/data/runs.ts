import {
  queryOptions,
  useMutation,
  useMutationState,
  useQuery,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Backend } from '@/backends/backend';
import { failedAs } from '@/backends/errors';
import { isSettled, newRun, type Query, type Run, type RunChange, type StartMode } from '@/backends/runs';
import { toastFailure } from '@/ui/toast';
import { isIdle } from './activity';
import { useBackend, useUser } from './connection';
import { addToHistory, refreshHistory, runKey, showInHistory } from './history';
import { queryClient, retryPassingFaults } from './query-client';

const UNWATCHED_POLL_MS = 15_000;
const NOT_FOUND_RETRIES = 5;

/** Most queries are short, so polling starts fast and slows down with each answer. */
function pollDelay(answers: number): number {
  if (document.hidden || isIdle()) return UNWATCHED_POLL_MS;
  return answers < 70 ? Math.min(8 * 1.15 ** answers, 1000) : 2000;
}

export function runQuery(backend: Backend, id: string): UseQueryOptions<Run> {
  const queryKey = runKey(backend, id);
  return queryOptions<Run>({
    queryKey,
    queryFn: async ({ signal }) => {
      const run = await backend.get(id, signal);
      showInHistory(backend, run);
      return run;
    },
    // While a query moves from the tracker's active table to its finished one, it can be in neither.
    retry: (failures, error) =>
      retryPassingFaults(failures, error) ||
      (failures < NOT_FOUND_RETRIES &&
        failedAs(error, 'not-found') &&
        queryClient.getQueryData(queryKey) !== undefined),
    staleTime: ({ state }) => (state.data && isSettled(state.data.state) ? 30_000 : 0),
    refetchInterval: ({ state }) => {
      if (failedAs(state.error, 'unavailable')) return pollDelay(Infinity);
      return state.data && (!isSettled(state.data.state) || state.data.awaitsEndTime) && !state.error
        ? pollDelay(state.dataUpdateCount)
        : false;
    },
    refetchIntervalInBackground: true,
    refetchOnWindowFocus: true,
  });
}

/**
 * A run, polled until it ends. Asking again takes a failure off the screen, so a pane that does not show the
 * failure, and may mount late, turns `retryOnMount` off.
 */
export function useRun(id: string | undefined, { retryOnMount = true } = {}): UseQueryResult<Run> {
  return useQuery({ ...runQuery(useBackend(), id ?? ''), enabled: id !== undefined, retryOnMount });
}

interface Start {
  query: Query;
  mode: StartMode;
  /** The draft that it comes from. */
  draftId?: string;
}

function startKey(backend: Backend): string[] {
  return [backend.key, 'start'];
}

/** Resolves to the new run's id. */
export function useStartRun(): UseMutationResult<string, Error, Start> {
  const backend = useBackend();
  const user = useUser();
  return useMutation({
    mutationKey: startKey(backend),
    mutationFn: ({ query, mode }) => backend.start(query, mode),
    onSuccess: (id, { query }) => {
      const pending = { ...newRun(query, id, 'pending', Date.now()), user };
      queryClient.setQueryData<Run>(runKey(backend, id), (known) => known ?? pending);
      addToHistory(backend, pending);
    },
  });
}

/** The drafts whose query has been sent and has no id yet. */
export function useStartingDrafts(): (string | undefined)[] {
  return useMutationState({
    filters: { mutationKey: startKey(useBackend()), status: 'pending' },
    select: ({ state }) => (state.variables as Start).draftId,
  });
}

export function useAbortRun(): UseMutationResult<void, Error, string> {
  const backend = useBackend();
  return useMutation({
    mutationFn: (id) => backend.abort(id),
    onError: (error) => toastFailure('Could not stop the query', error),
    onSettled: (_done, _error, id) =>
      queryClient.invalidateQueries({ queryKey: runKey(backend, id), exact: true }),
  });
}

/** Offer it only where the backend has `change`, or for a view `keepView`. */
export function useChangeRun(id: string): UseMutationResult<void, Error, RunChange> {
  const backend = useBackend();
  return useMutation({
    mutationKey: [...runKey(backend, id), 'change'],
    mutationFn: async (change) =>
      backend.change ? backend.change(id, change) : backend.keepView?.(id, change.view),
    onError: (error) => toastFailure('Could not change the run', error),
    // A change whose answer was lost may have been made.
    onSettled: async () => {
      refreshHistory(backend);
      await queryClient.invalidateQueries({ queryKey: runKey(backend, id), exact: true });
    },
  });
}

/** The changes to a run that are not yet confirmed by a fresh read of it, oldest first. */
export function usePendingChanges(id: string): RunChange[] {
  return useMutationState({
    filters: { mutationKey: [...runKey(useBackend(), id), 'change'], status: 'pending' },
    select: ({ state }) => state.variables as RunChange,
  });
}

import {
  useInfiniteQuery,
  useQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { Backend } from '@/backends/backend';
import {
  fitsFilter,
  isSettled,
  type HistoryFilter,
  type HistoryPage,
  type RunSummary,
} from '@/backends/runs';
import { isIdle } from './activity';
import { useBackend } from './connection';
import { flattenPages, mergeNewest, withNewRun } from './history-pages';
import { queryClient } from './query-client';

type Pages = InfiniteData<HistoryPage, string | undefined>;

const ACTIVE_POLL_MS = 1500;
const QUIET_POLL_MS = 5000;
const IDLE_POLL_MS = 60_000;
/** A service that is slow to list is asked less often, so that it spends at most this share of the time on it. */
const POLLING_SHARE = 0.1;
/** Each unfinished run beyond the newest page costs a request of its own. */
const MAX_STRAGGLERS = 5;

/** By the backend's key, whose runs have been listed so far. */
const seenUsers = new Map<string, Set<string>>();

async function listRuns(backend: Backend, ...request: Parameters<Backend['list']>): Promise<HistoryPage> {
  const page = await backend.list(...request);
  const users = page.runs.flatMap(({ user }) => user ?? []);
  seenUsers.set(backend.key, new Set([...knownUsers(backend), ...users]));
  return page;
}

export function knownUsers(backend: Backend): string[] {
  return [...(seenUsers.get(backend.key) ?? [])].toSorted();
}

export function runKey(backend: Backend, id: string): string[] {
  return [backend.key, 'run', id];
}

function retryFailedLists(backend: Backend): void {
  void queryClient.refetchQueries({
    queryKey: [backend.key, 'history'],
    type: 'active',
    predicate: ({ state }) => state.status === 'error' && state.data === undefined,
  });
}

/** Asks every history list on screen for news. */
export function refreshHistory(backend: Backend): void {
  retryFailedLists(backend);
  void queryClient.invalidateQueries({ queryKey: [backend.key, 'history-news'] });
}

/** Lists a run that has just started. Reading the history would compete with it, so only a list that cannot take it asks. */
export function addToHistory(backend: Backend, run: RunSummary): void {
  const news = { queryKey: [backend.key, 'history-news'] };
  // News that was asked for before the run would take it off again. A costly history has no next poll to bring it instead.
  if (backend.isHistoryCostly && queryClient.isFetching(news)) refreshHistory(backend);
  else void queryClient.cancelQueries(news);
  for (const [queryKey, data] of queryClient.getQueriesData<Pages>({ queryKey: [backend.key, 'history'] })) {
    const filter = queryKey[2] as HistoryFilter;
    if (!data || !fitsFilter(run, filter)) refreshHistory(backend);
    else
      queryClient.setQueryData<Pages>(queryKey, {
        ...data,
        pages: withNewRun(data.pages, run, filter.order),
      });
  }
}

/** Updates a run's row wherever it is listed. */
export function showInHistory(
  backend: Backend,
  { id, state, title, startedAt, finishedAt, starredBy }: RunSummary,
): void {
  // What the run succeeded on, such as a warehouse, may be what the history lacked.
  if (state === 'completed') retryFailedLists(backend);
  queryClient.setQueriesData<Pages>({ queryKey: [backend.key, 'history'] }, (data) => {
    if (!data) return undefined;
    const update = (run: RunSummary): RunSummary =>
      run.id === id ? { ...run, state, title, startedAt, finishedAt, starredBy } : run;
    return {
      ...data,
      pages: data.pages.map((page) =>
        page.runs.some((run) => run.id === id) ? { ...page, runs: page.runs.map(update) } : page,
      ),
    };
  });
}

/** Resolves to whether any listed run is unfinished. */
async function fetchNews(backend: Backend, filter: HistoryFilter, signal: AbortSignal): Promise<boolean> {
  const queryKey = [backend.key, 'history', filter];
  const newest = await listRuns(backend, { ...filter, order: 'newest' }, undefined, signal);
  const data = queryClient.getQueryData<Pages>(queryKey);
  if (!data) return false;
  const pages = mergeNewest(data.pages, newest, filter.order);
  const restarted = { pages: [newest], pageParams: [undefined] };
  if (pages) queryClient.setQueryData<Pages>(queryKey, { ...data, pages });
  else if (filter.order === 'newest') queryClient.setQueryData<Pages>(queryKey, restarted);
  else void queryClient.resetQueries({ queryKey, exact: true });

  const unfinished = (pages ?? [newest]).flatMap((page) => page.runs).filter((run) => !isSettled(run.state));
  // A run may have ended while the list was on its way, and a costly history is not asked again.
  for (const { id } of unfinished) {
    const known = queryClient.getQueryData<RunSummary>(runKey(backend, id));
    if (known && isSettled(known.state)) showInHistory(backend, known);
  }
  const stragglers = unfinished.filter((run) => !newest.runs.includes(run)).slice(0, MAX_STRAGGLERS);
  await Promise.allSettled(
    stragglers.map(async ({ id }) => showInHistory(backend, await backend.get(id, signal))),
  );
  return unfinished.length > 0;
}

const LISTED: Record<HistoryFilter['order'], (data: Pages) => RunSummary[]> = {
  newest: (data) => flattenPages(data.pages, 'newest'),
  oldest: (data) => flattenPages(data.pages, 'oldest'),
};

/** Why the history on screen lacks runs, if it does. */
export function historyNotice(backend: Backend, filter: HistoryFilter): string | undefined {
  return queryClient.getQueryData<Pages>([backend.key, 'history', filter])?.pages[0]?.notice;
}

interface LiveHistory {
  list: UseInfiniteQueryResult<RunSummary[]>;
  /** Why the list is no longer kept up to date. */
  staleBecause: Error | null;
}

/** An endless list that stays live by polling only its newest page, however many pages are loaded. */
export function useHistory(filter: HistoryFilter): LiveHistory {
  const backend = useBackend();
  const list = useInfiniteQuery({
    queryKey: [backend.key, 'history', filter],
    queryFn: ({ pageParam, signal }) => listRuns(backend, filter, pageParam, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: LISTED[filter.order],
    staleTime: Infinity,
    gcTime: 0,
  });
  const news = useQuery({
    queryKey: [backend.key, 'history-news', filter],
    queryFn: async ({ signal }) => {
      const askedAt = performance.now();
      const usualMs = (await fetchNews(backend, filter, signal)) ? ACTIVE_POLL_MS : QUIET_POLL_MS;
      return Math.min(Math.max(usualMs, (performance.now() - askedAt) / POLLING_SHARE), IDLE_POLL_MS);
    },
    // The first page is news enough. A page on its way would overwrite a merge, so that waits too.
    initialData: ACTIVE_POLL_MS,
    enabled: list.data !== undefined && !list.isFetching,
    staleTime: ACTIVE_POLL_MS,
    gcTime: 0,
    refetchOnWindowFocus: !backend.isHistoryCostly,
    refetchInterval: ({ state }) => {
      if (backend.isHistoryCostly) return false;
      return isIdle() ? IDLE_POLL_MS : state.data;
    },
  });
  return { list, staleBecause: news.error };
}

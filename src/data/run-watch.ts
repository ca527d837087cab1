import { QueryObserver } from '@tanstack/react-query';
import type { Backend } from '@/backends/backend';
import { failedAs } from '@/backends/errors';
import { isSettled, nameOf, type Run } from '@/backends/runs';
import { formatDuration } from '@/lib/units';
import { toast } from '@/ui/toast';
import { getPreference, setPreference } from './preferences';
import { queryClient } from './query-client';
import { resultQuery } from './results';
import { parsePath } from './routes';
import { runQuery } from './runs';

const LONG_RUN_MS = 10_000;
const MAX_REMEMBERED = 50;

const watched = new Set<string>();

/** Kept, since reading the permission waits for the browser's own process, and the editor asks on each key. */
let isUndecided: boolean | undefined;

export function canAskToNotify(): boolean {
  return (isUndecided ??= 'Notification' in globalThis && Notification.permission === 'default');
}

export async function askToNotify(): Promise<void> {
  const granted = (await Notification.requestPermission()) === 'granted';
  isUndecided = undefined;
  toast(
    granted ? 'You will be told when a long query ends' : 'The browser blocks notifications from this page',
  );
}

/** Needs no permission, and shows in the browser's own tab strip until the user comes back. */
function markTitle(headline: string): void {
  const mark = `${headline} · `;
  document.title = mark + document.title;
  document.addEventListener('visibilitychange', () => (document.title = document.title.replace(mark, '')), {
    once: true,
  });
}

function isOpen({ id }: Run): boolean {
  return parsePath(location.pathname).runId === id;
}

function announce(run: Run, show: () => void): void {
  if (run.state !== 'completed' && run.state !== 'failed') return;
  const elapsed = (run.finishedAt ?? Date.now()) - run.startedAt;
  const headline = `Query ${run.state} after ${formatDuration(elapsed)}`;
  if (!isOpen(run)) {
    const tone = run.state === 'failed' ? 'danger' : 'success';
    toast(headline, { tone, description: nameOf(run), action: { label: 'Show', onClick: show } });
  }
  if (!document.hidden || elapsed < LONG_RUN_MS) return;
  markTitle(run.state === 'failed' ? 'Failed' : 'Done');
  if (!('Notification' in globalThis) || Notification.permission !== 'granted') return;
  // A notification may show on a locked screen, so it never quotes the query's text.
  new Notification(headline, { body: run.title, tag: run.id }).addEventListener('click', () => {
    window.focus();
    show();
  });
}

function remember(id: string, isUnfinished: boolean): void {
  const others = getPreference('unfinishedRuns').filter((other) => other !== id);
  setPreference('unfinishedRuns', isUnfinished ? [...others, id].slice(-MAX_REMEMBERED) : others);
}

/** Follows a run to its end, wherever the user goes meanwhile, and tells them if they are not looking at it. */
export function watchRun(backend: Backend, id: string, show: () => void): void {
  watched.add(id);
  remember(id, true);
  const observer = new QueryObserver(queryClient, runQuery(backend, id));
  // The next poll can be two seconds away.
  const stopNews = backend.onNews?.(() => void observer.refetch());
  const stop = observer.subscribe(({ data: run, error }) => {
    const hasEnded = run !== undefined && isSettled(run.state);
    if (!hasEnded && !failedAs(error, 'not-found', 'denied')) return;
    stop();
    stopNews?.();
    remember(id, false);
    if (!hasEnded) return;
    // The rows are asked for before the run's new state is drawn.
    if (isOpen(run) && run.resultCount > 0) void queryClient.prefetchQuery(resultQuery(backend, id, 0));
    announce(run, show);
  });
}

/** Takes up a run that an earlier page did not see end. Others are not asked about, since asking may cost money. */
export function resumeWatch(backend: Backend, id: string, show: () => void): void {
  if (!watched.has(id) && getPreference('unfinishedRuns').includes(id)) watchRun(backend, id, show);
}

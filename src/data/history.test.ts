import { QueryObserver } from '@tanstack/react-query';
import { expect, test, vi } from 'vitest';
import { queryClient } from './query-client';

vi.stubGlobal('addEventListener', () => undefined);
const { addToHistory, refreshHistory, showInHistory } = await import('./history');

test('a new run’s row takes the service’s start with its end, so that it shows the run’s own duration', () => {
  const backend = { key: 'one' };
  const key = [backend.key, 'history', { order: 'newest' }];
  queryClient.setQueryData(key, { pages: [{ runs: [] }], pageParams: [undefined] });
  addToHistory(backend, { id: 'a', text: '', state: 'pending', startedAt: 1300, starredBy: [] });
  showInHistory(backend, { id: 'a', state: 'completed', startedAt: 1000, finishedAt: 1200, starredBy: [] });
  expect(queryClient.getQueryData(key).pages[0].runs).toMatchObject([{ startedAt: 1000, finishedAt: 1200 }]);
});

test.each([
  ['takes it', {}, 0],
  ['has to ask whether it fits', { state: 'failed' }, 1],
])(
  'starting a run reads the history again only for a list that needs it: one that %s',
  (name, filter, reads) => {
    const queryFn = vi.fn(() => 0);
    queryClient.setQueryData([name, 'history', filter], { pages: [{ runs: [] }], pageParams: [undefined] });
    new QueryObserver(queryClient, {
      queryKey: [name, 'history-news', filter],
      queryFn,
      initialData: 0,
    }).subscribe(() => {});
    addToHistory({ key: name }, { id: 'a', text: '', state: 'pending', startedAt: 1, starredBy: [] });
    expect(queryFn).toHaveBeenCalledTimes(reads);
  },
);

test('starting a run does not lose a refresh of a history that is read only on request', () => {
  const backend = { key: 'costly', isHistoryCostly: true };
  const signals = [];
  new QueryObserver(queryClient, {
    queryKey: [backend.key, 'history-news', {}],
    queryFn: ({ signal }) => new Promise(() => signals.push(signal)),
    initialData: 0,
  }).subscribe(() => {});
  refreshHistory(backend);
  addToHistory(backend, { id: 'a', text: '', state: 'pending', startedAt: 1, starredBy: [] });
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
});

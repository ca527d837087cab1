import { useQuery } from '@tanstack/react-query';
import { useCallback, useDeferredValue, useState } from 'react';
import type { Result } from '@/backends/results';
import { useBackend } from '@/data/connection';
import { queryClient } from '@/data/query-client';
import { appendPage, resultQuery, type RowSource } from '@/data/results';
import { fitsInMemory } from '@/table/memory-limit';

/** The state of the rows that are still on the service. */
export interface Paging {
  loading: boolean;
  error: Error | null;
  loadNext(): void;
  loadAll(): void;
  stop(): void;
  retry(): void;
}

export interface ResultState {
  result?: Result;
  error: Error | null;
  /** The error is of the full result alone, and the stored rows can still be shown. */
  hasStoredRows: boolean;
  retry(): void;
  paging: Paging;
}

export function useResult(runId: string, index: number, source: RowSource): ResultState {
  const backend = useBackend();
  const options = resultQuery(backend, runId, index, source);
  const { data: result, error, refetch } = useQuery(options);
  const [wantedRows, setWantedRows] = useState(0);
  const rowCount = result?.table.rowCount ?? 0;
  const wantsPage =
    result?.more !== undefined &&
    (result.more.eager || rowCount < wantedRows) &&
    fitsInMemory(rowCount, result.table.columns.length);
  // A long answer would compete with the painting of the first rows.
  const isShown = useDeferredValue(result !== undefined, false);

  // A query of its own gives each page retries and cancellation. Its rows go into the result's entry.
  const page = useQuery({
    queryKey: [backend.key, 'next page', runId, index, source, rowCount],
    queryFn: async ({ signal }) => {
      const next = await result!.more!.load(signal, wantedRows === Infinity);
      // The rows before these may have been forgotten meanwhile, and must not come back.
      queryClient.setQueryData<Result>(options.queryKey, (held) =>
        held === result ? appendPage(held!, next) : undefined,
      );
      return null;
    },
    enabled: wantsPage && isShown,
    gcTime: 0,
  });

  const loadNext = useCallback(() => setWantedRows((wanted) => Math.max(wanted, rowCount + 1)), [rowCount]);
  return {
    result,
    error,
    hasStoredRows:
      source === 'full' &&
      queryClient.getQueryData(resultQuery(backend, runId, index).queryKey) !== undefined,
    retry: () => void refetch(),
    paging: {
      loading: wantsPage && !page.error,
      error: page.error,
      loadNext,
      loadAll: () => setWantedRows(Infinity),
      stop: () => setWantedRows(0),
      retry: () => void page.refetch(),
    },
  };
}

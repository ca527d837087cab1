import { useEffect, useMemo, useState } from 'react';
import { failedAs } from '@/backends/errors';
import { isOwnRun, type Query, type Run } from '@/backends/runs';
import type { SavedContent, SavedQuery } from '@/backends/saved/model';
import { toSqlFile } from '@/backends/saved/sql-file';
import { workOf } from '@/backends/saved/versions';
import { useBackend, useUser } from '@/data/connection';
import { useRun, useStartRun } from '@/data/runs';
import { savedQueriesOf, showSaved, useLatestReport } from '@/data/saved';
import { withoutData } from './views';

export interface SavedReport {
  /** The newest version, with its default values. */
  query: Query;
  /** The one started on this page, or else the latest whose results the reader may see. */
  run: Run | undefined;
  /** The newest version with the charts and pivots that the reader has since changed on that run. */
  redrawn: SavedContent | undefined;
  isLoading: boolean;
  failure: Error | null;
  retry(): void;
  start(query: Query): Promise<void>;
}

export function useReport(saved: SavedQuery): SavedReport {
  const backend = useBackend();
  const viewer = useUser();
  const [newest] = saved.versions;
  const latest = useLatestReport(saved, newest);
  const [started, setStarted] = useState<{ id: string; work: string }>();
  const work = workOf(newest.query, backend.engines);
  const runId = (started?.work === work ? started.id : latest.data) ?? undefined;
  const { data, error, isPending, refetch } = useRun(runId);
  const { mutateAsync: startRun } = useStartRun();
  const isClosed = failedAs(error, 'denied');
  // The saved query may have been closed together with its run.
  useEffect(() => void (isClosed && showSaved(backend)), [isClosed, backend]);

  // Anyone can give a run of the same SQL other charts, so only the reader's own changes count.
  const { run, redrawn } = useMemo(() => {
    const isOwn = data && isOwnRun(data, viewer) && data.startedAt > newest.savedAt;
    const views = { ...newest.query.views, ...(isOwn && withoutData(data.views)) };
    const content = { ...newest, query: { ...newest.query, views } };
    return {
      run: data && { ...data, views },
      redrawn: toSqlFile(content) === toSqlFile(newest) ? undefined : content,
    };
  }, [data, newest, viewer]);

  // A result is read with its author's rights, so the owner's choice of audience applies only to the owner's runs.
  const access = saved.owner === viewer ? saved.access : undefined;
  return {
    query: { ...(redrawn ?? newest).query, title: newest.name, access },
    run,
    redrawn,
    isLoading: runId ? isPending : latest.isPending,
    failure: runId ? error : latest.error,
    retry: () => void (runId ? refetch() : latest.refetch()),
    async start(query) {
      const id = await startRun({ query, mode: 'run' });
      setStarted({ id, work });
      // The run goes on, and is in the history, even if it cannot be noted.
      await (await savedQueriesOf(backend)).noteRun(saved, id).catch(() => undefined);
    },
  };
}

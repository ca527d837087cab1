import { useDeferredValue, useEffect, useEffectEvent, useMemo, useSyncExternalStore } from 'react';
import type { Query, Run } from '@/backends/runs';
import { useConnection, useUser } from '@/data/connection';
import type { Draft } from '@/data/draft-storage';
import type { DraftsSnapshot } from '@/data/draft-store';
import { returnToRun, useOpenRunId } from '@/data/routes';
import { resumeWatch } from '@/data/run-watch';
import { useRun } from '@/data/runs';
import { randomId } from '@/lib/random-id';
import { queryOfRun } from './queries';
import type { Workspace } from './workspace';

export interface EditorTabs extends DraftsSnapshot {
  /** The tab in view. A preview is a draft that is stored, under the same id, only when it is changed. */
  current: Draft;
  isPreview: boolean;
  /** The previewed run has not arrived yet. */
  isLoading: boolean;
  /** The address names another run, which the editor is about to show. */
  isLeaving: boolean;
  /** The run under the editor. */
  run: Run | undefined;
  change(update: (draft: Draft) => Draft): void;
  /** Shows a changed query over the same run, and leaves the tab in view as it is. */
  changeCopy(update: (query: Query) => Query): void;
  select(draft: Draft): void;
  add(query: Query, origin?: Pick<Draft, 'baseline' | 'saved'>): void;
  close(draft: Draft): void;
  reopen(draft: Draft): void;
}

export function useTabs(workspace: Workspace): EditorTabs {
  const { connection, backend } = useConnection();
  const { drafts } = workspace;
  const viewer = useUser();
  const snapshot = useSyncExternalStore(drafts.subscribe, drafts.getSnapshot);
  const focus = useSyncExternalStore(workspace.subscribe, workspace.getFocus);
  const openId = useOpenRunId();
  // A run that is opened from outside the editor has its rows painted first.
  const earlierId = useDeferredValue(openId);
  const runId = openId === focus.runId ? openId : earlierId;
  const { data: run, error } = useRun(runId, { retryOnMount: false });

  const { open } = snapshot;
  const focused = open.find(({ id }) => id === focus.draftId);
  const active = focused ?? open.at(-1)!;
  const isAttached = runId === undefined || (focused !== undefined && runId === focus.runId);
  const isPreview = !isAttached && (run !== undefined || !error);

  // oxlint-disable-next-line react/exhaustive-deps -- each preview needs an id that no draft has taken
  const previewId = useMemo(() => randomId(), [runId, isPreview]);
  const preview = useMemo((): Draft => {
    const query = run ? queryOfRun(run, viewer) : { engine: backend.engines[0].id, text: '', settings: {} };
    const lastRun = run && { id: run.id, backend: backend.key, start: 0, length: run.text.length };
    return { ...workspace.newDraft(query, previewId), lastRun };
  }, [run, viewer, backend, workspace, previewId]);

  // A run that is still some tab's very text opens in that tab. After any other, the draft lets its run go.
  const home = open.find(({ lastRun, query }) => run && lastRun?.id === run.id && query.text === run.text);
  useEffect(() => {
    if (isAttached) return;
    if (home) workspace.setFocus({ draftId: home.id, runId });
    else workspace.setFocus({ draftId: workspace.getFocus().draftId });
  }, [isAttached, home, runId, workspace]);

  // Otherwise a tab that another window opens would take this one's place.
  useEffect(() => {
    if (!drafts.getSnapshot().open.some(({ id }) => id === workspace.getFocus().draftId))
      workspace.setFocus({ draftId: active.id });
  }, [focused, active.id, drafts, workspace]);

  const current = isPreview ? (home ?? preview) : active;

  function select({ id, lastRun }: Draft): void {
    const ownRunId = lastRun?.backend === backend.key ? lastRun.id : undefined;
    workspace.setFocus({ draftId: id, runId: ownRunId });
    if (ownRunId !== openId) returnToRun(connection.name, ownRunId);
  }

  const resumeWatches = useEffectEvent((): void => {
    for (const { id, lastRun } of open)
      if (lastRun?.backend === backend.key)
        resumeWatch(backend, lastRun.id, () => workspace.showRun(id, lastRun.id));
  });
  useEffect(() => resumeWatches(), [backend]);

  function show(draft: Draft): void {
    drafts.save(draft);
    select(draft);
  }

  return {
    ...snapshot,
    current,
    isPreview: current === preview,
    isLoading: current === preview && !run,
    isLeaving: runId !== openId,
    run,
    select,
    change: (update) => {
      if (current === preview && !run) return;
      drafts.save(update(drafts.get(current.id) ?? { ...current, createdAt: Date.now() }));
      if (current !== focused || isPreview) workspace.setFocus({ draftId: current.id, runId });
    },
    changeCopy: (update) => {
      const query = update(current.query);
      const id = current === preview ? current.id : randomId();
      const twin = open.find((draft) => JSON.stringify(draft.query) === JSON.stringify(query));
      if (!twin) drafts.save({ ...current, id, query, createdAt: Date.now() });
      workspace.setFocus({ draftId: twin?.id ?? id, runId });
    },
    add: (query, origin) => show({ ...workspace.newDraft(query), ...origin }),
    reopen: (draft) => show({ ...draft, closedAt: undefined }),
    close: (draft) => {
      if (draft === preview) return select(active);
      const index = open.indexOf(draft);
      drafts.close(draft);
      const left = drafts.getSnapshot().open;
      if (draft === current) select(left[index] ?? left.at(-1)!);
    },
  };
}

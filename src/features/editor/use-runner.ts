import { useEffect, useState } from 'react';
import type { Engine } from '@/backends/engines';
import { isSettled, type StartMode } from '@/backends/runs';
import { useBackend, useUser } from '@/data/connection';
import { runParams } from '@/data/page-params';
import type { RunView } from '@/data/routes';
import { watchRun } from '@/data/run-watch';
import { useAbortRun, useStartingDrafts, useStartRun } from '@/data/runs';
import { readParams } from '@/data/url-state';
import { movedResult, movedViews, viewsOfDraft } from '@/data/views';
import type { Language } from '@/languages/language';
import { useIsLasting } from '@/ui/lasting';
import { toast, toastFailure } from '@/ui/toast';
import type { Part } from './parts';
import { forSending, isRunningAs, titled } from './queries';
import type { EditorTabs } from './use-tabs';
import type { Workspace } from './workspace';

/** A quicker start goes straight from the old run to the new one. */
const SLOW_START_MS = 150;
const STILL_LOADING = 'The query is still loading';

/** All of it is about the tab in view. */
export interface Runner {
  isStartingSlowly: boolean;
  canStop: boolean;
  /** Why it did not start. */
  failure: Error | undefined;
  dismiss(): void;
  start(part: Part | undefined, mode: StartMode | 'explain'): void;
  stop(): void;
}

/** The drafts that await their run's id, and whether Stop was pressed meanwhile. React would be too late for a second press. */
const starting = new Map<string, { isStopped: boolean }>();

export function useRunner(
  workspace: Workspace,
  tabs: EditorTabs,
  engine: Engine | undefined,
  language: Language | undefined,
  hasValuesFor: (text: string) => boolean,
): Runner {
  const backend = useBackend();
  const viewer = useUser();
  const { mutateAsync: startRun } = useStartRun();
  const abort = useAbortRun();
  const { run } = tabs;
  const { id: draftId, query } = tabs.current;
  const isStartingSlowly = useIsLasting(useStartingDrafts().includes(draftId), SLOW_START_MS);
  const [failure, setFailure] = useState<{ draftId: string; error: Error }>();
  useEffect(() => backend.prepare?.(), [backend]);

  function follow(runId: string, part: Part, place: string, view: RunView): void {
    const draft = workspace.drafts.get(draftId);
    const lastRun = { id: runId, backend: backend.key, start: part.start, length: part.text.length };
    if (draft) workspace.drafts.save({ ...draft, lastRun });
    const show = (): void => workspace.showRun(draftId, runId, view);
    if (location.pathname === place && (!draft || workspace.getFocus().draftId === draftId)) show();
    watchRun(backend, runId, show);
  }

  /** Whoever is tuning a query under its chart wants the next chart, of the same statement. */
  function nextChart(text: string, chosen: Engine): RunView {
    const { result, chart } = readParams(runParams);
    if (!run || !language) return { chart };
    const moved = movedResult(result, run.text, text, chosen, language);
    if (moved !== undefined) return { chart, result: moved };
    // A tab's only statement is the same one however it was rewritten.
    return run.resultCount <= 1 && language.split(query.text).length === 1 ? { chart } : {};
  }

  async function send(part: Part, mode: StartMode | 'explain', chosen: Engine): Promise<void> {
    const explained = mode === 'explain' ? chosen.explain?.(part.text, query.settings) : undefined;
    const text = part.prelude + (explained?.text ?? part.text);
    const allViews = language ? viewsOfDraft(tabs.current, run, chosen, language) : undefined;
    const views =
      language && mode !== 'explain' ? movedViews(allViews, query.text, text, chosen, language) : undefined;
    const outgoing = forSending(titled({ ...query, ...explained, text, views }, run), chosen);
    if (starting.has(draftId)) return toast('This tab’s query is still starting');
    if (mode === 'run' && run && isRunningAs(run, outgoing, viewer))
      return toast('This query is already running');

    // A rerun from a preview needs no draft, but running a part of one must not lose the rest.
    if (!tabs.isPreview || text !== query.text)
      tabs.change((draft) =>
        allViews ? { ...draft, query: { ...draft.query, views: allViews }, viewedText: query.text } : draft,
      );
    const place = location.pathname;
    const { stage, tab } = readParams(runParams);
    const view = mode === 'run' && tab === 'chart' ? { stage, tab, ...nextChart(text, chosen) } : { stage };
    starting.set(draftId, { isStopped: false });
    setFailure(undefined);
    try {
      const runId = await startRun({ query: outgoing, mode: mode === 'explain' ? 'run' : mode, draftId });
      if (starting.get(draftId)?.isStopped) abort.mutate(runId);
      follow(runId, part, place, view);
    } catch (error) {
      setFailure({ draftId, error: error as Error });
      // A tab in view shows the failure itself.
      if (location.pathname !== place || (!tabs.isPreview && workspace.getFocus().draftId !== draftId))
        toastFailure('Could not start the query', error);
    } finally {
      starting.delete(draftId);
    }
  }

  return {
    isStartingSlowly,
    canStop: isStartingSlowly || (run !== undefined && !isSettled(run.state) && !abort.isPending),
    failure: failure?.draftId === draftId ? failure.error : undefined,
    dismiss: () => setFailure(undefined),
    start: (part, mode) => {
      if (tabs.isLeaving || tabs.isLoading) toast(STILL_LOADING);
      else if (!part?.text.trim()) toast('Write a query first');
      else if (engine && (mode === 'save' || hasValuesFor(part.prelude + part.text)))
        void send(part, mode, engine);
    },
    stop: () => {
      if (tabs.isLeaving) return toast(STILL_LOADING);
      if (!starting.has(draftId)) return run && abort.mutate(run.id);
      starting.set(draftId, { isStopped: true });
      toast('The query will be stopped as soon as it has started');
    },
  };
}

import { useEffect, useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { isSettled, type Run } from '@/backends/runs';
import { GO_TO_RUN, useCommands } from '@/data/commands';
import { useBackend } from '@/data/connection';
import { useEditorView } from '@/data/drafts';
import { runParams } from '@/data/page-params';
import { useOpenRunId } from '@/data/routes';
import { useRun } from '@/data/runs';
import { setParams, useParam } from '@/data/url-state';
import { PinButton } from '@/features/compare/baseline/pin-button';
import { RunActions } from '@/features/history/run-actions';
import { ShareButtons } from '@/features/sharing/share-buttons';
import { AfterPaint } from '@/ui/after-paint';
import { Boundary } from '@/ui/boundary';
import { Banner, Loading, ProgressBar } from '@/ui/feedback';
import { enterPanel } from '@/ui/focus';
import { Toolbar } from '@/ui/layout';
import { lazyComponent } from '@/ui/lazy';
import { useIsNarrow } from '@/ui/media';
import { Tab, TabList, TabPanel, Tabs } from '@/ui/tabs';
import { RunStatus } from '@/views/run-state/run-status';
import { StopButton } from '@/views/run-state/stop-button';
import { EditorToggle } from './editor-toggle';
import { RunFailure } from './run-failure';
import styles from './run-pane.module.css';
import { preloadLogs, TABS, type TabId } from './run-tabs';
import { Welcome } from './welcome';

const PageSave = lazyComponent(async () => (await import('./page-save')).PageSave);
const BaselineBar = lazyComponent(
  async () => (await import('@/features/compare/baseline/baseline-bar')).BaselineBar,
);

function showTab(tab: TabId): void {
  setParams(runParams, { tab });
}

function OpenRun({ run, staleBecause }: { run: Run; staleBecause: Error | null }): ReactElement {
  const isNarrow = useIsNarrow();
  const wanted = useParam(runParams, 'tab');
  const backend = useBackend();
  const tabs = TABS.filter(({ isOffered }) => isOffered?.(backend) ?? true);
  const shown = tabs.find(({ id }) => id === wanted) ?? TABS[0];
  const hasTab = useEditorView(({ draft }) => draft !== undefined);
  const baselineId = useEditorView(({ draft }) =>
    draft?.baseline?.backend === backend.key ? draft.baseline.id : undefined,
  );
  const pane = useRef<HTMLDivElement>(null);
  const isAtRest = hasTab && isSettled(run.state);
  // A failure is reported when the tab is opened.
  useEffect(() => void (isAtRest && preloadLogs(backend).catch(() => undefined)), [isAtRest, backend]);
  function goToTab(id: TabId): void {
    // The focus would be lost with the panel that holds it.
    const hasFocus = pane.current?.contains(document.activeElement);
    flushSync(() => showTab(id));
    if (hasFocus) pane.current?.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus();
  }
  useCommands([
    {
      group: 'Run',
      label: GO_TO_RUN,
      shortcut: 'Alt+G',
      run: () => enterPanel(pane.current?.querySelector('[role=tabpanel]')),
    },
    ...tabs.map(({ id, label }, index) => ({
      group: 'Run',
      label: `Show ${label}`,
      shortcut: `Alt+${index + 1}`,
      run: () => goToTab(id),
    })),
  ]);
  return (
    <Tabs ref={pane} value={shown.id} onValueChange={(id) => showTab(id as TabId)} className={styles.pane}>
      <title>{`${run.title ?? 'Query'} · Querylight`}</title>
      {/* On a phone, nothing else on screen says which run this is. */}
      <h2 className={isNarrow && run.title && !shown.isPage ? styles.title : 'visually-hidden'}>
        {run.title ?? 'The run'}
      </h2>
      <Toolbar className={styles.toolbar}>
        <TabList aria-label="Run" className={styles.tabs}>
          {tabs.map(({ id, label, preload }) => (
            <Tab key={id} value={id} onPointerEnter={preload} onFocus={preload}>
              {label}
            </Tab>
          ))}
        </TabList>
        <AfterPaint>
          {hasTab && run.state === 'completed' && <PinButton run={run} baselineId={baselineId} />}
          <RunStatus run={run} />
          {shown.isPage && <PageSave />}
          {isNarrow && !shown.isPage && <StopButton run={run} />}
          <RunActions run={run} />
          <ShareButtons run={run} />
          {!isNarrow && <EditorToggle />}
        </AfterPaint>
        {!isSettled(run.state) && (
          <div className={styles.progress}>
            <ProgressBar label="Progress" share={run.progress?.share} />
          </div>
        )}
      </Toolbar>
      {staleBecause && !isSettled(run.state) && (
        <Banner tone="warning">This is the last known state. {staleBecause.message}</Banner>
      )}
      {baselineId && <BaselineBar run={run} baselineId={baselineId} />}
      <TabPanel value={shown.id} key={shown.isPage ? shown.id : `${run.id}/${shown.id}`}>
        <Boundary resetKey={run.id}>{shown.draw(run)}</Boundary>
      </TabPanel>
    </Tabs>
  );
}

export function RunPane(): ReactElement {
  const id = useOpenRunId();
  const { data: run, error, refetch } = useRun(id);
  // A service that is down is asked again and again, and each attempt clears the error.
  const [failed, setFailed] = useState<{ id?: string; error: Error }>();
  if (error && error !== failed?.error) setFailed({ id, error });
  function retry(): void {
    void refetch();
    setFailed(undefined);
  }
  if (useEditorView(({ isStarting }) => isStarting)) return <Loading label="Starting the query" />;
  if (id === undefined) return <Welcome />;
  if (run) return <OpenRun run={run} staleBecause={error} />;
  if (failed?.id === id) return <RunFailure error={failed.error} onRetry={retry} />;
  return <Loading label="Opening the query" />;
}

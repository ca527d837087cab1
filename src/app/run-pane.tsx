import { useEffect, useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { Backend } from '@/backends/backend';
import { isSettled, type Run } from '@/backends/runs';
import { GO_TO_RUN, useCommands } from '@/data/commands';
import { useBackend } from '@/data/connection';
import { useEditorView } from '@/data/drafts';
import { runParams } from '@/data/page-params';
import { profileQuery } from '@/data/profiles';
import { queryClient } from '@/data/query-client';
import { useOpenRunId } from '@/data/routes';
import { useRun } from '@/data/runs';
import { setParams, useParam, type Values } from '@/data/url-state';
import { PinButton } from '@/features/compare/baseline/pin-button';
import { loadMonaco } from '@/features/editor/load-editor';
import { RunActions } from '@/features/history/run-actions';
import { ResultTab } from '@/features/results/result-tab';
import { ShareButtons } from '@/features/sharing/share-buttons';
import { pause } from '@/lib/async';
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
import { RunOutcome } from './run-outcome';
import styles from './run-pane.module.css';
import { Welcome } from './welcome';

const ChartTab = lazyComponent(async () => (await import('@/features/results/chart/chart-tab')).ChartTab);
const QueryLogsTab = lazyComponent(async () => (await import('./query-logs')).RunLogs);
const PlanTab = lazyComponent(async () => (await import('@/features/query-logs/plan-tab')).PlanTab);
const DetailsTab = lazyComponent(async () => (await import('@/features/details/details-tab')).DetailsTab);
const RunReport = lazyComponent(async () => (await import('./run-report')).RunReport);
const PageSave = lazyComponent(async () => (await import('./page-save')).PageSave);
const BaselineBar = lazyComponent(
  async () => (await import('@/features/compare/baseline/baseline-bar')).BaselineBar,
);

const PRELOAD_AFTER_MS = 200;

type TabId = Values<typeof runParams>['tab'];

interface RunTab {
  id: TabId;
  label: string;
  /** Without it, every backend has the tab. */
  isOffered?(backend: Backend): boolean;
  /**
   * A page has its own title and its own Run. It stays through a rerun, so that its field keeps the focus, and can be saved from
   * the toolbar.
   */
  isPage?: boolean;
  preload?(): void;
  draw(run: Run): ReactElement;
}

function RunResult({ run }: { run: Run }): ReactElement {
  const planned = useBackend()
    .engines.find(({ id }) => id === run.engine)
    ?.plannedIn?.(run.text);
  const rows = <ResultTab run={run} />;
  if (!planned) return rows;
  const waiting = <Loading label="Loading the plan" />;
  return isSettled(run.state) ? (
    <PlanTab run={run} planned={planned} rows={rows} fallback={waiting} />
  ) : (
    waiting
  );
}

/** The log is read while the code that draws it is on its way. */
function LoadingLogs({ run }: { run: Run }): ReactElement {
  const backend = useBackend();
  useEffect(() => void queryClient.prefetchQuery(profileQuery(backend, run)), [backend, run]);
  return <Loading label="Loading Query Logs" />;
}

const TABS: [RunTab, ...RunTab[]] = [
  {
    id: 'result',
    label: 'Result',
    draw: (run) => (
      <RunOutcome run={run}>
        <RunResult run={run} />
      </RunOutcome>
    ),
  },
  {
    id: 'chart',
    label: 'Chart',
    preload: ChartTab.preload,
    draw: (run) => (
      <RunOutcome run={run}>
        <ChartTab run={run} fallback={<Loading label="Loading the chart" />} />
      </RunOutcome>
    ),
  },
  {
    id: 'logs',
    label: 'Query Logs',
    isOffered: ({ profiling }) => profiling !== undefined,
    preload: QueryLogsTab.preload,
    draw: (run) => <QueryLogsTab run={run} fallback={<LoadingLogs run={run} />} />,
  },
  {
    id: 'details',
    label: 'Details',
    preload: DetailsTab.preload,
    draw: (run) => <DetailsTab run={run} fallback={<Loading label="Loading details" />} />,
  },
  {
    id: 'report',
    label: 'Report',
    isPage: true,
    preload: RunReport.preload,
    draw: (run) => <RunReport run={run} fallback={<Loading label="Loading the report" />} />,
  },
];

/** Once a run has ended and Monaco has come, the page has nothing more urgent to do than fetch the code of Query Logs. */
async function preloadLogs({ profiling }: Backend): Promise<void> {
  await loadMonaco();
  await pause(PRELOAD_AFTER_MS);
  if (profiling) QueryLogsTab.preload();
  await profiling?.();
}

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

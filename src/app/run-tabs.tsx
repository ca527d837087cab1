import { useEffect, type ReactElement } from 'react';
import type { Backend } from '@/backends/backend';
import { isSettled, type Run } from '@/backends/runs';
import { useBackend } from '@/data/connection';
import type { runParams } from '@/data/page-params';
import { profileQuery } from '@/data/profiles';
import { queryClient } from '@/data/query-client';
import type { Values } from '@/data/url-state';
import { loadMonaco } from '@/features/editor/load-editor';
import { ResultTab } from '@/features/results/result-tab';
import { pause } from '@/lib/async';
import { Loading } from '@/ui/feedback';
import { lazyComponent } from '@/ui/lazy';
import { RunOutcome } from './run-outcome';

const ChartTab = lazyComponent(async () => (await import('@/features/results/chart/chart-tab')).ChartTab);
const QueryLogsTab = lazyComponent(async () => (await import('./query-logs')).RunLogs);
const PlanTab = lazyComponent(async () => (await import('@/features/query-logs/plan-tab')).PlanTab);
const DetailsTab = lazyComponent(async () => (await import('@/features/details/details-tab')).DetailsTab);
const RunReport = lazyComponent(async () => (await import('./run-report')).RunReport);

const PRELOAD_AFTER_MS = 200;

export type TabId = Values<typeof runParams>['tab'];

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

export const TABS: [RunTab, ...RunTab[]] = [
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
export async function preloadLogs({ profiling }: Backend): Promise<void> {
  await loadMonaco();
  await pause(PRELOAD_AFTER_MS);
  if (profiling) QueryLogsTab.preload();
  await profiling?.();
}

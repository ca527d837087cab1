import { useQuery } from '@tanstack/react-query';
import { Lock, SearchX } from 'lucide-react';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import { failedAs } from '@/backends/errors';
import type { Run, RunChange } from '@/backends/runs';
import type { SavedQuery } from '@/backends/saved/model';
import { useConnection, useUser } from '@/data/connection';
import { savedQuery } from '@/data/saved';
import { setParams, useParam, type Values } from '@/data/url-state';
import { formatMoment } from '@/lib/time';
import { Boundary } from '@/ui/boundary';
import { Button } from '@/ui/button';
import { Badge, Banner, Loading, Notice } from '@/ui/feedback';
import { Spacer, Toolbar } from '@/ui/layout';
import { Tab, TabList, TabPanel, Tabs } from '@/ui/tabs';
import { linkTo } from './links';
import { savedParams } from './params';
import { ReportTab, type ReportView } from './report-tab';
import { RunsTab } from './runs-tab';
import { SavedActions } from './saved-actions';
import styles from './saved.module.css';
import { useReport } from './use-report';
import { useSetRemoved } from './use-save';
import { useAccessChanged, useShareRun } from './use-share';
import { VersionsTab } from './versions-tab';

export interface SavedShareProps {
  id: string;
  link: string;
  onChanged(change: NonNullable<RunChange['access']>): void;
  onClose(): void;
  children: ReactNode;
}

/** What other features draw on the page. */
interface Parts {
  Report: ReportView;
  Share: ComponentType<SavedShareProps>;
}

/** Sharing a query never shares a result that was read before, unless its author says so. */
function UnsharedReport({ saved, run }: { saved: SavedQuery; run: Run | undefined }): ReactNode {
  const viewer = useUser();
  const { mutate, isPending } = useShareRun(saved);
  const lacking = saved.access?.filter((name) => !run?.access?.includes(name)) ?? [];
  if (!run || run.user !== viewer || saved.owner !== viewer || lacking.length === 0) return undefined;
  const action = (
    <Button disabled={isPending} onClick={() => mutate(run)}>
      Share the report too
    </Button>
  );
  return (
    <Banner action={action}>The results of its latest run are not shared with {lacking.join(', ')}.</Banner>
  );
}

function OpenSaved({ saved, Report, Share }: Parts & { saved: SavedQuery }): ReactElement {
  const current = useConnection();
  const tab = useParam(savedParams, 'tab');
  const report = useReport(saved);
  const removal = useSetRemoved(saved);
  const accessChanged = useAccessChanged(saved);
  const { name, description, tags, number, author, savedAt } = saved.versions[0];
  const show = (next: string): void =>
    setParams(savedParams, { tab: next as Values<typeof savedParams>['tab'], version: undefined });
  const shareDialog = (onClose: () => void): ReactElement => (
    <Share id={saved.id} link={linkTo(current, saved)} onChanged={accessChanged.mutate} onClose={onClose}>
      <UnsharedReport saved={saved} run={report.run} />
    </Share>
  );
  return (
    <Tabs value={tab} onValueChange={show}>
      <title>{`${name} · Querylight`}</title>
      <div className={styles.head}>
        <div className={styles.line}>
          <h2 className={styles.name}>{name}</h2>
          {tags.map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
          <Spacer />
          <div className={styles.actions}>
            <SavedActions saved={saved} shareDialog={shareDialog} />
          </div>
        </div>
        {description && <p className={styles.description}>{description}</p>}
      </div>
      <Toolbar className={styles.tabs}>
        <TabList aria-label="Saved query">
          <Tab value="report">Report</Tab>
          <Tab value="versions">Versions</Tab>
          <Tab value="runs">Runs</Tab>
        </TabList>
        <Spacer />
        <small className="muted ellipsis" title={formatMoment(savedAt)}>
          Version {number}, {current.backend.saved ? `by ${author}` : 'in this browser only'}
          {saved.isReadOnly && ' · read only'}
        </small>
      </Toolbar>
      {saved.isRemoved && (
        <Banner
          tone="warning"
          action={!saved.isReadOnly && <Button onClick={() => removal.mutate(false)}>Put it back</Button>}
        >
          It has been removed from the Saved list. Its link still opens.
        </Banner>
      )}
      <Boundary resetKey={tab}>
        <TabPanel value="report">
          <ReportTab saved={saved} report={report} Report={Report} />
        </TabPanel>
        <TabPanel value="versions">
          <VersionsTab saved={saved} />
        </TabPanel>
        <TabPanel value="runs">
          <RunsTab saved={saved} />
        </TabPanel>
      </Boundary>
    </Tabs>
  );
}

function SavedFailure({ error, onRetry }: { error: Error; onRetry(): void }): ReactElement {
  const { connection, backend } = useConnection();
  const user = useUser();
  const retry = <Button onClick={onRetry}>Try again</Button>;
  if (failedAs(error, 'denied')) {
    return (
      <Notice icon={Lock} tone="warning" title="You do not have access to this saved query" action={retry}>
        {user && `You are signed in as ${user}. `}Ask its owner to open it and press Share.
      </Notice>
    );
  }
  if (failedAs(error, 'not-found')) {
    return (
      <Notice icon={SearchX} title="There is no such saved query" action={retry}>
        {backend.saved
          ? 'The link may be cut short, or belong to another connection or stage.'
          : `${connection.label} cannot store saved queries, so each stays in the browser that saved it. Ask whoever sent this address to press Copy link, which carries the query itself.`}
      </Notice>
    );
  }
  return (
    <Notice tone="danger" title="The saved query could not be opened" action={retry}>
      {error.message}
    </Notice>
  );
}

export function SavedPage({ id, ...parts }: Parts & { id: string }): ReactElement {
  const { data, error, refetch, isFetchedAfterMount } = useQuery(savedQuery(useConnection().backend, id));
  // What is left from an earlier visit may no longer be the newest version.
  if (data && isFetchedAfterMount) return <OpenSaved saved={data} {...parts} />;
  if (error && !data) return <SavedFailure error={error} onRetry={() => void refetch()} />;
  return <Loading label="Opening the saved query" />;
}

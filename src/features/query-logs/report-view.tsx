import type { UseQueryResult } from '@tanstack/react-query';
import { CodeXml } from 'lucide-react';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { ProfileReport } from '@/backends/profiling';
import type { Run } from '@/backends/runs';
import { openInEditor } from '@/data/drafts';
import { logsParams, selectionParams } from '@/data/page-params';
import { chooseStatement, usePlannedProfile } from '@/data/profiles';
import { readParams, useParam } from '@/data/url-state';
import type { LanguageId } from '@/languages/registry';
import type { JsonMap } from '@/lib/json';
import type { Profile } from '@/profile/model';
import { Banner, Loading, Notice } from '@/ui/feedback';
import { Pane } from '@/ui/layout';
import { ToolbarButton } from '@/ui/toolbar-button';
import { layoutWorkers } from '@/views/profile/graph/use-layout';
import { CheckAgain } from '@/views/profile/log-notice';
import { ProfileView } from '@/views/profile/profile-view';
import { selectSecondary } from '@/views/profile/selection';
import { NoticeBanners, Outcome } from './notices';
import { OpenInEditor } from './open-in-editor';
import { openRewrite } from './open-rewrite';
import { PlanButton, PlanFailure, PlanOffer, usePlanWanted } from './plan-offer';
import { StatementPicker } from './statement-picker';
import { useStanding } from './use-standing';
import { UsualTime } from './usual-time';

export type ProfileActions = (profile: Profile) => ReactNode;

interface ReportViewProps {
  query: UseQueryResult<ProfileReport>;
  /** The id that the report was asked for, which may be a secondary's. */
  askedId: string;
  /** Where the query ran, for planning it again. */
  settings: JsonMap;
  /** Absent for a query that is known only from the log. */
  run?: Run;
  language?: LanguageId;
  actions?: ProfileActions;
}

interface StatementProps extends Omit<ReportViewProps, 'query' | 'askedId'> {
  report: ProfileReport;
  known: Profile;
  checkAgain: ReactNode;
}

function Statement({
  report,
  known,
  settings,
  run,
  language,
  actions,
  checkAgain,
}: StatementProps): ReactElement {
  const planned = usePlannedProfile(known, settings, usePlanWanted());
  const { profile, canExplain } = planned;
  const { sourceQuery, rawRows, unlogged, pending } = report;
  const usual = useStanding(known, settings, run, pending);

  const origin = run ?? (sourceQuery && { engine: sourceQuery.engine, text: '', settings });
  const baseline = run?.state === 'completed' ? run.id : undefined;

  if (profile === unlogged) {
    return (
      <>
        <PlanFailure planned={planned} />
        <Outcome report={report} checkAgain={checkAgain}>
          {canExplain && <PlanButton planned={planned} />}
        </Outcome>
      </>
    );
  }
  return (
    <ProfileView
      profile={profile}
      rawRows={rawRows}
      language={language}
      onRewrite={origin && ((rewrite) => openRewrite(rewrite, origin, baseline))}
      doubt={usual.doubt}
      notices={
        <>
          <NoticeBanners report={report} reported={profile.reported} checkAgain={checkAgain} />
          <UsualTime check={usual} profile={known} settings={settings} run={run} />
        </>
      }
      planOffer={canExplain && !pending && <PlanOffer planned={planned} />}
      actions={
        <>
          <OpenInEditor profile={known} settings={settings} run={run} />
          {sourceQuery && (
            <ToolbarButton
              icon={CodeXml}
              label="Open as SQL"
              title="Open as SQL: the query that reads this log"
              onClick={() => openInEditor(sourceQuery)}
            />
          )}
          {actions?.(profile)}
        </>
      }
    />
  );
}

/** Selects the secondary whose id was asked for, unless the address has a selection already. */
function useAskedSecondary(profiles: Profile[] | undefined, askedId: string): void {
  const found = profiles
    ?.flatMap(({ secondaries }) => secondaries)
    .find(({ id }) => id.toLowerCase() === askedId.toLowerCase())?.id;
  useEffect(() => {
    if (found && !Object.values(readParams(selectionParams)).some(Boolean)) selectSecondary(found);
  }, [found]);
}

/** A report in any of its states: on its way, refused, explained by a notice, partial or whole. */
export function ReportView({ query, askedId, ...rest }: ReportViewProps): ReactElement {
  const { data: report, error, isFetching, refetch } = query;
  useAskedSecondary(report?.profiles, askedId);
  useEffect(() => layoutWorkers.prepare(), []);
  const wantedId = useParam(logsParams, 'statement');
  const checkAgain = <CheckAgain busy={isFetching} onClick={() => void refetch()} />;

  if (!report) {
    if (!error) return <Loading label="Loading Query Logs" />;
    return (
      <Notice tone="danger" title="The query log could not be read" action={checkAgain}>
        {error.message}
      </Notice>
    );
  }

  const known = chooseStatement(report.profiles, wantedId) ?? report.unlogged;
  return (
    <Pane>
      {error && (
        <Banner tone="warning" action={checkAgain}>
          This is the last known state. {error.message}
        </Banner>
      )}
      {known && report.profiles.length > 1 && <StatementPicker profiles={report.profiles} shown={known} />}
      {known ? (
        <Statement key={known.id} report={report} known={known} checkAgain={checkAgain} {...rest} />
      ) : (
        <Outcome report={report} checkAgain={checkAgain} />
      )}
    </Pane>
  );
}

import type { ReactNode } from 'react';
import type { ProfileReport } from '@/backends/profiling';
import { formatCount } from '@/lib/units';
import type { Profile } from '@/profile/model';
import { Banner, Spinner } from '@/ui/feedback';
import { LogNotice } from '@/views/profile/log-notice';

interface NoticesProps {
  report: Pick<ProfileReport, 'notices' | 'pending'>;
  checkAgain: ReactNode;
}

export function NoticeBanners({
  report,
  reported,
  checkAgain,
}: NoticesProps & Pick<Profile, 'reported'>): ReactNode {
  return report.notices.map(({ kind, severity, title, text, nextStep }) => {
    const isPartial = kind === 'waiting' || kind === 'incomplete';
    const tally =
      isPartial && reported && reported.count < reported.expected
        ? `: ${formatCount(reported.count)} of ${formatCount(reported.expected)} reported`
        : '';
    return (
      <Banner
        key={title}
        tone={severity === 'warning' ? 'warning' : 'neutral'}
        action={isPartial && (report.pending ? <Spinner /> : checkAgain)}
      >
        <strong>
          {title}
          {tally}.
        </strong>{' '}
        {text} {nextStep}
      </Banner>
    );
  });
}

/** Takes the place of a profile: what happened, and what to do about it. Its children are further actions. */
export function Outcome({
  report,
  checkAgain,
  children,
}: NoticesProps & { children?: ReactNode }): ReactNode {
  const { pending } = report;
  const [notice, ...others] = report.notices;
  if (!notice) return null;
  const actions = (
    <>
      {children}
      {notice.kind !== 'not-reported' && checkAgain}
    </>
  );
  return (
    <>
      <NoticeBanners report={{ notices: others, pending }} checkAgain={checkAgain} />
      <LogNotice notice={notice} pending={pending} action={pending ? <Spinner /> : actions} />
    </>
  );
}

import { Lock, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { failedAs } from '@/backends/errors';
import { useConnection, useUser } from '@/data/connection';
import { stageParams } from '@/data/page-params';
import { useParam } from '@/data/url-state';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/feedback';

/** Why a link's query cannot be shown. */
export function RunFailure({ error, onRetry }: { error: Error; onRetry(): void }): ReactElement {
  const { connection, backend } = useConnection();
  const user = useUser();
  const stage = useParam(stageParams, 'stage');
  const retry = <Button onClick={onRetry}>Try again</Button>;
  if (failedAs(error, 'signed-out')) return <Notice icon={Lock} title="Sign in to see this query" />;
  if (failedAs(error, 'denied') && backend.sharing) {
    return (
      <Notice icon={Lock} tone="warning" title="You do not have access to this query" action={retry}>
        {user && `You are signed in as ${user}. `}A link does not grant access by itself: ask whoever sent it
        to open the query and press Share. A change can take a minute to apply.
      </Notice>
    );
  }
  if (failedAs(error, 'denied')) {
    return (
      <Notice icon={Lock} tone="warning" title="This query cannot be looked up" action={retry}>
        {error.message}
      </Notice>
    );
  }
  if (failedAs(error, 'not-found') && backend.keepsRunsInBrowser) {
    return (
      <Notice icon={SearchX} title="This run is not in this browser">
        {connection.label} keeps no history, so a run stays in the browser that made it. Ask whoever sent this
        address to press Copy link, which carries the query itself.
      </Notice>
    );
  }
  if (failedAs(error, 'not-found')) {
    return (
      <Notice icon={SearchX} title="There is no such query" action={retry}>
        {connection.label} has no query with this id{stage && ` in the stage “${stage}”`}. The link may be cut
        short, or belong to another connection.
      </Notice>
    );
  }
  return (
    <Notice tone="danger" title="The query could not be opened" action={retry}>
      {error.message}
    </Notice>
  );
}

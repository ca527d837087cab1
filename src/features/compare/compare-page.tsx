import { useQuery } from '@tanstack/react-query';
import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { comparisonParams } from '@/data/comparison-link';
import { useConnection } from '@/data/connection';
import { readParams, setParams, useParams } from '@/data/url-state';
import { isSameRun } from '@/profile/identity';
import { Button } from '@/ui/button';
import { Loading, Notice } from '@/ui/feedback';
import { Row, Spacer } from '@/ui/layout';
import styles from './compare.module.css';
import { ComparisonView } from './comparison-view';
import { findingParams, pageParams } from './params';
import { findPrevious } from './previous-run';
import { useRowComparison } from './rows/use-row-comparison';
import { SendButtons } from './send-buttons';
import { SideCard } from './side-card';
import { sideQuery } from './sides';

export function ComparePage(): ReactElement {
  const { connections } = useConnection();
  const { before: beforeRef, after: afterRef } = useParams(comparisonParams);
  const before = useQuery(sideQuery(beforeRef, connections));
  const after = useQuery(sideQuery(afterRef, connections));
  const rows = useRowComparison(before.data, after.data);
  const previous = useQuery({
    queryKey: ['previous-run', afterRef],
    queryFn: ({ signal }) => findPrevious(after.data!, signal),
    enabled: beforeRef === undefined && after.data !== undefined,
    gcTime: 0,
  });
  useEffect(() => {
    if (previous.data && !beforeRef)
      setParams(comparisonParams, { before: previous.data }, { replace: true });
  }, [previous.data, beforeRef]);

  const retry = (): void => [before, after].forEach((side) => side.error && void side.refetch());
  const isWhole = before.data !== undefined && after.data !== undefined;
  const isStarted = before.data !== undefined || after.data !== undefined;
  const noPrevious = previous.error
    ? `The previous run could not be found. ${previous.error.message}`
    : 'No earlier run of this query was found.';
  const swap = (): void => {
    const { times } = readParams(findingParams);
    const swapped = times && { before: times.after, after: times.before };
    setParams(pageParams, { before: afterRef, after: beforeRef, times: swapped, key: undefined });
  };
  return (
    <div className={styles.page}>
      <title>Compare · Querylight</title>
      <Row className={styles.head}>
        <h2>Compare two runs</h2>
        <Spacer />
        <Button variant="quiet" icon={ArrowLeftRight} disabled={!isWhole} onClick={swap}>
          Swap
        </Button>
        {before.data && after.data && (
          <SendButtons before={before.data} after={after.data} rows={rows.data} />
        )}
      </Row>
      <div className={styles.sides}>
        <SideCard
          param="before"
          sideRef={beforeRef}
          query={before}
          placeholder={previous.isFetched && !previous.data ? noPrevious : 'Not chosen yet.'}
        />
        <SideCard param="after" sideRef={afterRef} query={after} placeholder="Not chosen yet." />
      </div>
      {before.data && after.data && isSameRun(before.data.profile, after.data.profile) ? (
        <Notice icon={GitCompareArrows} title="Both sides are the same run">
          Choose another for one of them.
        </Notice>
      ) : before.data && after.data ? (
        <ComparisonView
          key={JSON.stringify([beforeRef, afterRef])}
          before={before.data}
          after={after.data}
          rows={rows}
        />
      ) : before.isLoading || after.isLoading || previous.isLoading ? (
        <Loading label={previous.isLoading ? 'Looking for the previous run' : 'Reading the profiles'} />
      ) : before.error || after.error ? (
        <Notice
          icon={GitCompareArrows}
          title="A run could not be read"
          action={<Button onClick={retry}>Try again</Button>}
        >
          You can also choose another.
        </Notice>
      ) : (
        <Notice icon={GitCompareArrows} title={isStarted ? 'Choose the other run' : 'Choose two runs'}>
          {isStarted ? 'It' : 'Each'} can come from the history or from the archive.
        </Notice>
      )}
    </div>
  );
}

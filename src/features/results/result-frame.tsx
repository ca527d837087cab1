import { useState, type ReactElement } from 'react';
import type { Result } from '@/backends/results';
import type { Run } from '@/backends/runs';
import { useCommands } from '@/data/commands';
import { setUrlParams, useUrlParam } from '@/data/url-state';
import { Button } from '@/ui/button';
import { Banner, Loading } from '@/ui/feedback';
import { handOnFocus } from '@/ui/focus';
import { Pane } from '@/ui/layout';
import { Tab, TabList, TabPanel, Tabs } from '@/ui/tabs';
import { ResultFailure } from './result-failure';
import styles from './results.module.css';
import { describeTruncation } from './truncation';
import { useResult, type Paging } from './use-result';
import { showResult, useResultIndex } from './view-params';

export interface OpenResult {
  run: Run;
  index: number;
  result: Result;
  paging: Paging;
  /** It took the place of another of the run's results, which may have held the focus. */
  isReplacement: boolean;
}

interface FrameProps {
  run: Run;
  children(open: OpenResult): ReactElement;
}

function OneResult({
  run,
  index,
  full,
  isReplacement,
  children,
}: FrameProps & { index: number; full: boolean; isReplacement: boolean }): ReactElement {
  const { result, error, retry, paging } = useResult(run.id, index, full);
  const showFull = (): void => setUrlParams({ full: '1' });
  useCommands(result?.openFull ? [{ group: 'Result', label: 'Open the full result', run: showFull }] : []);
  if (!result && error) return <ResultFailure run={run} error={error} full={full} onRetry={retry} />;
  if (!result) return <Loading label="Loading the result" />;
  const openFull = result.openFull && <Button onClick={showFull}>Open the full result</Button>;
  return (
    <Pane ref={handOnFocus}>
      {result.truncation && (
        <Banner tone="warning" action={openFull}>
          {describeTruncation(result.truncation)}
        </Banner>
      )}
      {paging.error && (
        <Banner tone="danger" action={<Button onClick={paging.retry}>Try again</Button>}>
          The remaining rows could not be read. {paging.error.message}
        </Banner>
      )}
      {children({ run, index, result, paging, isReplacement })}
    </Pane>
  );
}

/** Chooses one of a run's results and reads it, or says why it cannot be read. */
export function ResultFrame({ run, children }: FrameProps): ReactElement {
  const index = useResultIndex(run.resultCount);
  const full = useUrlParam('full') === '1';
  const step = (by: number) => (): void => showResult((index + by + run.resultCount) % run.resultCount);
  useCommands(
    run.resultCount > 1
      ? [
          { group: 'Result', label: 'Next result', shortcut: 'Alt+N', run: step(1) },
          { group: 'Result', label: 'Previous result', shortcut: 'Alt+Shift+N', run: step(-1) },
        ]
      : [],
  );
  const key = `${run.id}/${index}/${full}`;
  const [firstKey, setFirstKey] = useState<string | undefined>(key);
  if (firstKey && firstKey !== key) setFirstKey(undefined);
  const shown = (
    <OneResult key={key} isReplacement={!firstKey} run={run} index={index} full={full}>
      {children}
    </OneResult>
  );
  if (run.resultCount <= 1) return shown;
  return (
    <Tabs value={String(index)} onValueChange={(value) => showResult(Number(value))}>
      <div className={styles.picker}>
        <TabList aria-label="Results">
          {Array.from({ length: run.resultCount }, (_, each) => (
            <Tab key={each} value={String(each)}>
              Result {each + 1}
            </Tab>
          ))}
        </TabList>
      </div>
      <TabPanel value={String(index)}>{shown}</TabPanel>
    </Tabs>
  );
}

import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Backend } from '@/backends/backend';
import type { ProfileReport } from '@/backends/profiling';
import type { Run } from '@/backends/runs';
import { showingWrite } from '@/data/archive';
import { useBackend } from '@/data/connection';
import { archiveParams } from '@/data/page-params';
import { profileQuery } from '@/data/profiles';
import { queryClient } from '@/data/query-client';
import { setParams } from '@/data/url-state';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner, ProgressBar } from '@/ui/feedback';
import { Field, Input } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { keepTagged, warningOf } from './keep-tagged';

/** A report with a warning is asked for again, since what was refused may have been granted. */
function freshReport(backend: Backend, run: Run): Promise<ProfileReport> {
  const query = profileQuery(backend, run);
  const cached = queryClient.getQueryData<ProfileReport>(query.queryKey);
  return queryClient.fetchQuery(cached && warningOf(cached) ? { ...query, staleTime: 0 } : query);
}

export function TaggedRunsDialog({ onClose }: { onClose(): void }): ReactElement {
  const backend = useBackend();
  const [tag, setTag] = useState('');
  const [share, setShare] = useState<number>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: async (wanted: string) => {
      const { signal } = (running.current = new AbortController());
      const reportOf = (run: Run): Promise<ProfileReport> => freshReport(backend, run);
      const outcome = await showingWrite(
        keepTagged(backend, wanted, reportOf, { signal, onProgress: setShare }),
      );
      if (outcome.keptRuns > 0 && !signal.aborted)
        setParams(archiveParams, { tag: wanted, shape: undefined });
      return outcome;
    },
  });
  const footer = (
    <>
      <Button onClick={onClose}>{data ? 'Done' : 'Cancel'}</Button>
      <Button variant="primary" type="submit" disabled={isPending}>
        Archive
      </Button>
    </>
  );
  return (
    <Dialog
      title="Archive all runs with a query tag"
      onClose={onClose}
      onSubmit={() => mutate(tag)}
      footer={footer}
    >
      <Stack>
        <Field
          label="Query tag"
          hint="Exactly as the runs have it. Each run costs a few short statements on your warehouse."
        >
          <Input required value={tag} onChange={(event) => setTag(event.target.value)} />
        </Field>

        {isPending && <ProgressBar label="Archiving" share={share} />}
        {data && <Banner tone={data.isWhole ? 'neutral' : 'warning'}>{data.text}</Banner>}
        {error && <Banner tone="danger">{error.message}</Banner>}
      </Stack>
    </Dialog>
  );
}

import { useMutation } from '@tanstack/react-query';
import { useEffect, useId, useRef, useState, type ReactElement } from 'react';
import type { Backend } from '@/backends/backend';
import { failedAs } from '@/backends/errors';
import { showingWrite } from '@/data/archive';
import { keepProfiles } from '@/data/archive-store';
import { useBackend } from '@/data/connection';
import { profileQuery } from '@/data/profiles';
import { queryClient } from '@/data/query-client';
import { setUrlParams } from '@/data/url-state';
import { countOf } from '@/lib/units';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner, ProgressBar } from '@/ui/feedback';
import { Field, Input } from '@/ui/fields';
import { Stack } from '@/ui/layout';

/** Keeps each run as it arrives, so that a failure or a closed dialog loses none. Gives what to tell the user. */
async function keepTagged(
  backend: Backend,
  tag: string,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<string> {
  const runs = (await backend.runsTagged?.(tag, signal)) ?? [];
  const failures: string[] = [];
  for (const [index, run] of runs.entries()) {
    signal.throwIfAborted();
    onProgress(index / runs.length);
    try {
      const { profiles, notices } = await queryClient.fetchQuery(profileQuery(backend, run));
      if (profiles.length === 0) failures.push(notices[0]?.text ?? '');
      await keepProfiles(profiles.map((profile) => ({ profile, title: run.title, tags: [tag], note: '' })));
    } catch (error) {
      if (!failedAs(error, 'denied', 'not-found', 'rejected')) throw error;
      failures.push(error.message);
    }
  }
  if (runs.length === 0) return 'No finished run in the service’s history has this tag.';
  setUrlParams({ tag, shape: undefined });
  const kept = `${countOf(runs.length - failures.length, 'run')} archived.`;
  return failures.length === 0
    ? kept
    : `${kept} ${countOf(failures.length, 'run')} gave no profile: ${failures[0]}`;
}

export function TaggedRunsDialog({ onClose }: { onClose(): void }): ReactElement {
  const backend = useBackend();
  const formId = useId();
  const [tag, setTag] = useState('');
  const [share, setShare] = useState<number>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () =>
      showingWrite(keepTagged(backend, tag, (running.current = new AbortController()).signal, setShare)),
  });
  const footer = (
    <>
      <Button onClick={onClose}>{data ? 'Done' : 'Cancel'}</Button>
      <Button variant="primary" type="submit" form={formId} disabled={isPending}>
        Archive
      </Button>
    </>
  );
  return (
    <Dialog title="Archive all runs with a query tag" onClose={onClose} footer={footer}>
      <Stack>
        <form id={formId} onSubmit={(event) => (event.preventDefault(), mutate())}>
          <Field
            label="Query tag"
            hint="Exactly as the runs have it. Each run costs a few short statements on your warehouse."
          >
            <Input required value={tag} onChange={(event) => setTag(event.target.value)} />
          </Field>
        </form>
        {isPending && <ProgressBar label="Archiving" share={share} />}
        {data && <Banner>{data}</Banner>}
        {error && <Banner tone="danger">{error.message}</Banner>}
      </Stack>
    </Dialog>
  );
}

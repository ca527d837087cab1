import { Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { isOwnRun, isSettled, type Run } from '@/backends/runs';
import { useUser } from '@/data/connection';
import { useAbortRun } from '@/data/runs';
import { Button } from '@/ui/button';

/** For the user's own unfinished run, where the editor's Stop is out of sight. */
export function StopButton({ run }: { run: Run }): ReactElement | undefined {
  const viewer = useUser();
  const abort = useAbortRun();
  if (isSettled(run.state) || !isOwnRun(run, viewer)) return undefined;
  return (
    <Button icon={Square} disabled={abort.isPending} onClick={() => abort.mutate(run.id)}>
      Stop
    </Button>
  );
}

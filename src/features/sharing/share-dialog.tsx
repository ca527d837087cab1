import { Link2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Run } from '@/backends/runs';
import type { Sharing } from '@/backends/sharing';
import { useUser } from '@/data/connection';
import { shareableLink } from '@/data/routes';
import { useChangeRun } from '@/data/runs';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Input } from '@/ui/fields';
import { copyText } from '@/ui/toast';
import { AccessEditor } from './access-editor';
import styles from './sharing.module.css';

interface ShareDialogProps {
  run: Run;
  sharing: Sharing;
  onClose(): void;
}

/** Each tick is saved at once. Copying the link changes nothing. */
export function ShareDialog({ run, sharing, onClose }: ShareDialogProps): ReactElement {
  const change = useChangeRun(run.id);
  const user = useUser();
  const link = shareableLink();
  const footer = (
    <>
      <Input
        readOnly
        aria-label="Link"
        className={styles.link}
        value={link}
        onFocus={(event) => event.target.select()}
      />
      <Button icon={Link2} onClick={() => copyText(link, 'Link copied')}>
        Copy link
      </Button>
    </>
  );
  return (
    <Dialog title="Share this run" width={520} onClose={onClose} footer={footer}>
      {user && run.user && run.user !== user && (
        <p className={styles.caveat}>
          Only {run.user}, or someone who may administer this run, can change who opens it.
        </p>
      )}
      <AccessEditor
        sharing={sharing}
        author={run.user ?? 'the author'}
        access={(change.isPending ? change.variables.access : run.access) ?? []}
        onChange={(access) => change.mutate({ access })}
      />
    </Dialog>
  );
}

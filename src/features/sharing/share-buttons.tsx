import { Link2, Lock, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Run } from '@/backends/runs';
import { useCommands } from '@/data/commands';
import { useConnection } from '@/data/connection';
import { shareableLink } from '@/data/routes';
import { copyTextLink } from '@/data/text-link';
import { Button } from '@/ui/button';
import { lazyComponent } from '@/ui/lazy';
import { copyText } from '@/ui/toast';
import styles from './sharing.module.css';

const ShareDialog = lazyComponent(async () => (await import('./share-dialog')).ShareDialog);

export function ShareButtons({ run }: { run: Run }): ReactElement {
  const { connection, backend } = useConnection();
  const { sharing } = backend;
  const [isSharing, setIsSharing] = useState(false);
  const isPrivate = sharing !== undefined && !run.access?.length;
  const share = (): void => setIsSharing(true);
  const reminder = {
    description: 'Nobody but its author can open it until the run is shared.',
    action: { label: 'Share', onClick: share },
  };
  const copyLink = (): void =>
    backend.keepsRunsInBrowser
      ? copyTextLink(connection.name, run)
      : void copyText(shareableLink(), 'Link copied', isPrivate ? reminder : {});
  useCommands([
    { group: 'Run', label: 'Copy link', shortcut: 'Alt+L', run: copyLink },
    ...(sharing ? [{ group: 'Run', label: 'Share this run', run: share }] : []),
  ]);
  return (
    <>
      <Button variant="quiet" icon={Link2} aria-label="Copy link" title="Copy link" onClick={copyLink}>
        <span className={styles.word}>Copy link</span>
      </Button>
      {sharing && (
        <Button icon={isPrivate ? Lock : Users} onClick={share} onPointerEnter={ShareDialog.preload}>
          Share
        </Button>
      )}
      {sharing && isSharing && (
        <ShareDialog run={run} sharing={sharing} onClose={() => setIsSharing(false)} />
      )}
    </>
  );
}

import { Ellipsis, Link2, Lock, Pencil, Users } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { SavedQuery } from '@/backends/saved/model';
import { useCommands } from '@/data/commands';
import { useConnection } from '@/data/connection';
import { openInEditor } from '@/data/drafts';
import { Button, IconButton } from '@/ui/button';
import { Menu, MenuItem } from '@/ui/menu';
import { copyText } from '@/ui/toast';
import { exportFile } from './files';
import { linkTo, openSaved } from './links';
import { SaveDialog } from './save-dialog';
import { useSetRemoved } from './use-save';

interface SavedActionsProps {
  saved: SavedQuery;
  shareDialog(onClose: () => void): ReactNode;
}

export function SavedActions({ saved, shareDialog }: SavedActionsProps): ReactElement {
  const current = useConnection();
  const { connection, backend } = current;
  const [newest] = saved.versions;
  const [isSharing, setIsSharing] = useState(false);
  // The version whose details are being changed stays the same if a newer one arrives meanwhile.
  const [detailed, setDetailed] = useState<typeof newest>();
  const removal = useSetRemoved(saved);
  const isPrivate = saved.access?.length === 0;

  const share = (): void => setIsSharing(true);
  const edit = (): void =>
    openInEditor({ ...newest.query, title: newest.name }, { saved: { id: saved.id, versionId: newest.id } });
  const reminder = {
    description: 'Nobody but its owner can open it until it is shared.',
    action: { label: 'Share', onClick: share },
  };
  const advice = backend.saved
    ? {}
    : { description: 'It holds a copy of this version, and never runs by itself.' };
  const copyLink = (): void =>
    void copyText(linkTo(current, saved), 'Link copied', isPrivate ? reminder : advice);
  const more = [
    {
      label: saved.isReadOnly ? 'Save a copy' : 'Change the name and defaults',
      run: () => setDetailed(newest),
    },
    { label: 'Export as a .sql file', run: () => exportFile(newest) },
    ...(saved.isRemoved || saved.isReadOnly
      ? []
      : [{ label: 'Remove from the list', run: () => removal.mutate(true) }]),
  ];
  useCommands(
    [
      { label: 'Edit the saved query', run: edit },
      { label: 'Copy link', shortcut: 'Alt+L', run: copyLink },
      ...(saved.access ? [{ label: 'Share the saved query', run: share }] : []),
      ...more,
    ].map((command) => ({ group: 'Saved', ...command })),
  );
  return (
    <>
      <Button variant="quiet" icon={Pencil} onClick={edit}>
        Edit
      </Button>
      <Button variant="quiet" icon={Link2} onClick={copyLink}>
        Copy link
      </Button>
      {saved.access && (
        <Button icon={isPrivate ? Lock : Users} onClick={share}>
          Share
        </Button>
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="More for this saved query" />}>
        {more.map(({ label, run }) => (
          <MenuItem key={label} onSelect={run}>
            {label}
          </MenuItem>
        ))}
      </Menu>
      {isSharing && shareDialog(() => setIsSharing(false))}
      {detailed && (
        <SaveDialog
          initial={detailed}
          target={{ saved, versionId: detailed.id }}
          onSaved={({ saved: { id } }) => id !== saved.id && openSaved(connection.name, id)}
          onClose={() => setDetailed(undefined)}
        />
      )}
    </>
  );
}

import { Archive, Download, GitCompareArrows, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { useArchived } from '@/data/archive';
import { changeEntry, type Archived } from '@/data/archive-store';
import { archiveSide, comparisonPath } from '@/data/comparison-link';
import { isLinkedId } from '@/data/linked-profiles';
import { archiveParams } from '@/data/page-params';
import { searchFor } from '@/data/url-state';
import { formatMoment } from '@/lib/time';
import { SOURCE_LABELS } from '@/profile/summary';
import { Button, IconButton } from '@/ui/button';
import { Loading, Notice } from '@/ui/feedback';
import { ExportDialog } from '@/views/profile-export/export-dialog';
import styles from './archive.module.css';
import { EntryDialog } from './entry-dialog';
import { LinkedProfile } from './linked-profile';
import { ProfileFrame } from './profile-frame';
import { removeWithUndo } from './removal';

function Kept({ kept }: { kept: Archived }): ReactElement {
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'edit' | 'export'>();
  const { id, profile, tags } = kept;
  const close = (): void => setDialog(undefined);
  const about = (
    <>
      <span className="muted">
        {SOURCE_LABELS[profile.source]}
        {profile.startedAt !== undefined && ` · ${formatMoment(profile.startedAt)}`}
      </span>
      {tags.map((tag) => (
        <Link key={tag} className={styles.tag} href={`/profiles${searchFor(archiveParams, { tag })}`}>
          {tag}
        </Link>
      ))}
    </>
  );
  return (
    <ProfileFrame id={id} kept={kept} about={about}>
      <Button
        variant="quiet"
        icon={GitCompareArrows}
        onClick={() => navigate(comparisonPath(archiveSide(kept.entry)))}
      >
        Compare
      </Button>
      <Button variant="quiet" icon={Download} onClick={() => setDialog('export')}>
        Export
      </Button>
      <IconButton icon={Pencil} label="Edit title, tags and note" onClick={() => setDialog('edit')} />
      <IconButton
        icon={Trash2}
        label="Remove from the archive"
        onClick={() => (navigate('/profiles'), removeWithUndo([id]))}
      />
      {dialog === 'edit' && (
        <EntryDialog
          title="Edit this profile"
          action="Save"
          initial={kept}
          save={(remarks) => changeEntry(id, remarks)}
          onClose={close}
        />
      )}
      {dialog === 'export' && <ExportDialog kept={kept} onClose={close} />}
    </ProfileFrame>
  );
}

function ArchivedProfile({ id }: { id: string }): ReactElement {
  const [, navigate] = useLocation();
  const { data: kept, error } = useArchived(id);
  if (kept) return <Kept key={id} kept={kept} />;
  if (error) {
    return (
      <Notice tone="danger" title="The profile could not be opened">
        {error.message}
      </Notice>
    );
  }
  if (kept === undefined) return <Loading label="Opening the profile" />;
  return (
    <Notice
      icon={Archive}
      title="This profile is not in this browser"
      action={<Button onClick={() => navigate('/profiles')}>Import a file</Button>}
    >
      Each browser has an archive of its own. Ask whoever sent the link to export the profile, as a link that
      holds it or as a file.
    </Notice>
  );
}

export function ProfilePage({ id }: { id: string }): ReactElement {
  return isLinkedId(id) ? <LinkedProfile id={id} /> : <ArchivedProfile id={id} />;
}

import { Bookmark, BookmarkCheck } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useCommands } from '@/data/commands';
import { useConnection } from '@/data/connection';
import type { SavableDraft } from '@/data/drafts';
import { IconButton } from '@/ui/button';
import { lazyComponent } from '@/ui/lazy';
import { shortcutText } from '@/ui/shortcut';
import { toast } from '@/ui/toast';

const DraftDialog = lazyComponent(async () => (await import('./draft-dialog')).DraftDialog);

const SHORTCUT = 'Mod+S';

export function SaveButton(draft: SavableDraft): ReactElement {
  const { backend } = useConnection();
  const { query, run, link } = draft;
  const [isSaving, setIsSaving] = useState(false);
  const save = (): void => (query.text.trim() ? setIsSaving(true) : toast('Write a query first'));
  const label = link ? 'Save a new version' : 'Save this query';
  useCommands([{ group: 'Query', label, shortcut: SHORTCUT, run: save }]);

  // A run from the editor is a run of the saved query too, where it has the same SQL.
  const note = useEffectEvent(async (): Promise<void> => {
    if (link && run) await (await import('@/data/saved')).noteRunOf(backend, link.id, run);
  });
  const completedId = run?.state === 'completed' ? run.id : undefined;
  useEffect(() => void (completedId && note().catch(() => undefined)), [completedId]);

  return (
    <>
      <IconButton
        icon={link ? BookmarkCheck : Bookmark}
        label="Save"
        title={`${label} (${shortcutText(SHORTCUT)})`}
        onPointerEnter={DraftDialog.preload}
        onClick={save}
      />
      {isSaving && <DraftDialog {...draft} onClose={() => setIsSaving(false)} />}
    </>
  );
}

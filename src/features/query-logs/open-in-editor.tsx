import { SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Run } from '@/backends/runs';
import { useBackend } from '@/data/connection';
import { openInEditor } from '@/data/drafts';
import { runParams } from '@/data/page-params';
import { useParam } from '@/data/url-state';
import type { JsonMap } from '@/lib/json';
import type { Profile } from '@/profile/model';
import { ToolbarButton } from '@/ui/toolbar-button';

/** Left out under an editor, which has the run's SQL already. */
export function OpenInEditor({
  profile,
  settings,
  run,
}: {
  profile: Profile;
  settings: JsonMap;
  run?: Run;
}): ReactNode {
  const { engines } = useBackend();
  const isEditorHidden = useParam(runParams, 'editor');
  const text = run?.text ?? profile.text;
  if (!text || (run && !isEditorHidden)) return null;
  const { engine = engines[0].id, title, files, secrets } = run ?? {};
  return (
    <ToolbarButton
      label="Open in the editor"
      icon={SquarePen}
      onClick={() => openInEditor({ engine, text, title, settings, files, secrets })}
    />
  );
}

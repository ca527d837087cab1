import type { ReactNode } from 'react';
import { useBackend } from '@/data/connection';
import type { SavableDraft } from '@/data/drafts';
import { useEngineLanguage } from '@/data/language';
import { savableOf } from './savable';
import { useTabs } from './use-tabs';
import { useWorkspace } from './use-workspace';
import type { Workspace } from './workspace';

interface UnseenDraftProps {
  children(draft: SavableDraft): ReactNode;
}

function Draft({ workspace, children }: UnseenDraftProps & { workspace: Workspace }): ReactNode {
  const backend = useBackend();
  const tabs = useTabs(workspace);
  const engine = backend.engines.find(({ id }) => id === tabs.current.query.engine);
  const savable = savableOf(tabs, engine, useEngineLanguage(backend, engine));
  return savable && children(savable);
}

/** The open run's tab, for saving while there is no editor. Only the tab knows which saved query it came from. */
export function UnseenDraft({ children }: UnseenDraftProps): ReactNode {
  const workspace = useWorkspace();
  return (
    workspace && (
      <Draft key={workspace.owner} workspace={workspace}>
        {children}
      </Draft>
    )
  );
}

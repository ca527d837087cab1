import type { ReactElement } from 'react';
import { UnseenDraft } from '@/features/editor/unseen-draft';
import { SaveButton } from '@/features/saved/save-button';

/** Save, for a run that is shown as a page. */
export function PageSave(): ReactElement {
  return <UnseenDraft>{(draft) => <SaveButton {...draft} />}</UnseenDraft>;
}

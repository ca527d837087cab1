import { showingWrite } from '@/data/archive';
import { keepProfiles, readProfiles, removeProfiles } from '@/data/archive-store';
import { countOf } from '@/lib/units';
import { toast, toastFailure } from '@/ui/toast';

export async function removeWithUndo(ids: string[]): Promise<void> {
  try {
    const removed = await readProfiles(ids);
    await showingWrite(removeProfiles(ids));
    const undo = (): void =>
      void showingWrite(keepProfiles(removed)).catch((error) => toastFailure('Could not undo', error));
    toast(`${countOf(removed.length, 'profile')} removed`, { action: { label: 'Undo', onClick: undo } });
  } catch (error) {
    toastFailure('Could not remove', error);
  }
}

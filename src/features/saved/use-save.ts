import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { failedAs } from '@/backends/errors';
import type { SavedContent, SavedQuery, SavedVersion } from '@/backends/saved/model';
import { toSqlFile } from '@/backends/saved/sql-file';
import { overtakenBy } from '@/backends/saved/versions';
import { useConnection } from '@/data/connection';
import type { SavedLink } from '@/data/draft-storage';
import { savedQueriesOf, showSaved } from '@/data/saved';
import { toast, toastFailure } from '@/ui/toast';
import { openSaved } from './links';

export interface Save {
  content: SavedContent;
  /** The version that it follows. Without one, it is a new saved query. */
  after?: SavedLink;
  /** A run of this very query. */
  runId?: string;
}

export interface Saved {
  saved: SavedQuery;
  version: SavedVersion;
  isUnchanged?: boolean;
}

const list = new Intl.ListFormat('en-GB');

/** As in "version 3 by ada and version 4 by bob". */
export function nameVersions(versions: SavedVersion[]): string {
  const names = versions.toReversed().map(({ number, author }) => `version ${number} by ${author}`);
  return list.format(names.length > 3 ? [`${names.length - 1} earlier versions`, names.at(-1)!] : names);
}

export const READ_ONLY = 'Only its owner, or someone who may administer it, can change it.';

export function whyNotChanged(error: Error): string {
  return failedAs(error, 'denied') ? `${READ_ONLY} You can save a copy of your own.` : error.message;
}

export function useSave(): UseMutationResult<Saved, Error, Save> {
  const { connection, backend } = useConnection();
  return useMutation({
    async mutationFn({ content, after, runId }): Promise<Saved> {
      const store = await savedQueriesOf(backend);
      const isSame = (version: SavedVersion): boolean => toSqlFile(version) === toSqlFile(content);
      const before = after && (await store.get(after.id));
      if (before && !before.isRemoved && isSame(before.versions[0]))
        return { saved: before, version: before.versions[0], isUnchanged: true };
      const saved = await (after
        ? store.addVersion(after.id, content, after.versionId, runId)
        : store.create(content, runId));
      return { saved, version: saved.versions.find(isSame) ?? saved.versions[0] };
    },
    onSuccess({ saved, version, isUnchanged }) {
      void showSaved(backend, saved);
      const others = [
        ...saved.versions.filter(({ number }) => number > version.number),
        ...overtakenBy(saved, version),
      ];
      const open = { label: 'Open', onClick: () => openSaved(connection.name, saved.id) };
      const action = location.pathname.endsWith(saved.id) ? undefined : open;
      if (isUnchanged) toast(`Nothing has changed since version ${version.number}`, { action });
      else if (others.length === 0)
        toast(`Saved version ${version.number} of “${version.name}”`, { tone: 'success', action });
      else
        toast(`Saved as version ${version.number}, but it was changed meanwhile`, {
          tone: 'danger',
          description: `Yours lacks the changes of ${nameVersions(others)}. Every version is kept.`,
          action: {
            label: 'Compare',
            onClick: () => openSaved(connection.name, saved.id, { tab: 'versions' }),
          },
        });
    },
  });
}

export function useSetRemoved({ id }: SavedQuery): UseMutationResult<void, Error, boolean> {
  const { backend } = useConnection();
  return useMutation({
    mutationFn: async (isRemoved) => (await savedQueriesOf(backend)).setRemoved(id, isRemoved),
    onError: (error) => toastFailure('Could not change the saved query', whyNotChanged(error)),
    onSettled: () => showSaved(backend),
  });
}

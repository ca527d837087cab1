import type { CatalogEntry } from '@/backends/catalog';

/** A catalog has no index, so a search reads folders, and each is a request. */
const MAX_FOLDERS = 60;
const FOLDERS_AT_ONCE = 6;

export interface SearchOutcome {
  found: CatalogEntry[];
  foldersRead: number;
  /** Folders that were beyond the limit. */
  foldersLeft: number;
  unread: { path: string; reason: string }[];
}

interface SearchPlace {
  root: string;
  home?: string;
  list(path: string): Promise<CatalogEntry[]>;
}

/** Finds names that hold the text, nearest first. A text that starts with a path looks only below that. */
export async function searchCatalog(
  text: string,
  { root, home, list }: SearchPlace,
  signal?: AbortSignal,
): Promise<SearchOutcome> {
  const isPath = text.startsWith(`${root}/`);
  const start = isPath ? text.slice(0, text.lastIndexOf('/')) : root;
  const needle = (isPath ? text.slice(start.length + 1) : text).toLowerCase();
  const outcome: SearchOutcome = { found: [], foldersRead: 1, foldersLeft: 0, unread: [] };
  const [near, far]: [string[], string[]] = [[], []];

  const visit = (entries: CatalogEntry[]): void => {
    for (const entry of entries) {
      if (entry.kind !== 'other' && entry.name.toLowerCase().includes(needle)) outcome.found.push(entry);
      if (entry.kind === 'folder' && needle)
        (home && entry.path.startsWith(home) ? near : far).push(entry.path);
    }
  };
  visit(await list(start));
  for (let budget = MAX_FOLDERS - 1; budget > 0 && near.length + far.length > 0;) {
    signal?.throwIfAborted();
    const batch = (near.length > 0 ? near : far).splice(0, Math.min(FOLDERS_AT_ONCE, budget));
    budget -= batch.length;
    const answers = await Promise.allSettled(batch.map((path) => list(path)));
    for (const [index, answer] of answers.entries()) {
      if (answer.status === 'rejected') {
        outcome.unread.push({ path: batch[index]!, reason: (answer.reason as Error).message });
        continue;
      }
      outcome.foldersRead++;
      visit(answer.value);
    }
  }
  return { ...outcome, foldersLeft: near.length + far.length };
}

/* The archive in IndexedDB. It has no React, so that the import worker can write to it. */

import type { DBSchema } from 'idb';
import { lazyDatabase } from '@/lib/database';
import { digest } from '@/lib/digest';
import { buildProfile } from '@/profile/build';
import { factsOf, type KeptProfile } from '@/profile/files/profile-file';
import { fingerprint, queryTextOf } from '@/profile/fingerprint';
import type { Profile, ProfileFacts } from '@/profile/model';

const DATABASE = 'querylight.archive';
const VERSION = 1;
const SEARCHED_TEXT = 4000;

/** What the list shows and searches. The profile itself is stored apart, and read only when opened. */
export interface ArchiveEntry extends Pick<
  Profile,
  'source' | 'status' | 'startedAt' | 'elapsedMs' | 'rowsRead' | 'user' | 'text'
> {
  id: string;
  title?: string;
  tags: string[];
  note: string;
  keptAt: number;
  /** Equal for runs of the same query. */
  shape?: string;
  finding?: string;
  /** Of the profile's facts. */
  digest: string;
}

export type EntryChange = Partial<Pick<ArchiveEntry, 'title' | 'tags' | 'note'>>;

interface Schema extends DBSchema {
  entries: { key: string; value: ArchiveEntry };
  profiles: { key: string; value: ProfileFacts };
}

const database = lazyDatabase<Schema>(DATABASE, VERSION, (created) => {
  created.createObjectStore('entries', { keyPath: 'id' });
  created.createObjectStore('profiles');
});

function describe({ id, title, tags, note, profile }: KeptProfile, facts: ProfileFacts): ArchiveEntry {
  const { source, status, startedAt, elapsedMs, rowsRead, user, findings } = profile;
  const text = queryTextOf(profile);
  return {
    id: id ?? profile.id,
    title,
    tags,
    note,
    keptAt: Date.now(),
    source,
    status,
    startedAt,
    elapsedMs,
    rowsRead,
    user,
    text: text?.slice(0, SEARCHED_TEXT),
    shape: text && digest(fingerprint(text, source)),
    finding: findings[0]?.title,
    digest: digest(JSON.stringify(facts)),
  };
}

function merged(known: ArchiveEntry, { title, tags, note }: ArchiveEntry): ArchiveEntry {
  return {
    ...known,
    title: known.title ?? title,
    tags: [...new Set([...known.tags, ...tags])],
    note: note.includes(known.note)
      ? note
      : known.note.includes(note)
        ? known.note
        : `${known.note}\n\n${note}`,
  };
}

/**
 * Stores all of them or none, and gives their ids. Nothing is overwritten: the same profile again adds its tags and
 * note, and another version of it, such as one without literals, is kept beside the first.
 */
export async function keepProfiles(kept: KeptProfile[]): Promise<string[]> {
  const prepared = kept.map((item) => {
    const facts = factsOf(item.profile);
    return { entry: describe(item, facts), facts };
  });
  const transaction = (await database()).transaction(['entries', 'profiles'], 'readwrite');
  const entries = transaction.objectStore('entries');
  const write = async (): Promise<string[]> => {
    const known = new Map((await entries.getAll()).map((entry) => [entry.id, entry]));
    const writes: Promise<unknown>[] = [];
    const ids = prepared.map(({ entry, facts }) => {
      const isTaken = (known.get(entry.id) ?? entry).digest !== entry.digest;
      const id = isTaken ? `${entry.id}-${entry.digest}` : entry.id;
      const same = known.get(id);
      known.set(id, same ? merged(same, entry) : { ...entry, id });
      writes.push(entries.put(known.get(id)!));
      if (!same) writes.push(transaction.objectStore('profiles').put(facts, id));
      return id;
    });
    await Promise.all(writes);
    return [...new Set(ids)];
  };
  try {
    return (await Promise.all([write(), transaction.done]))[0];
  } catch (error) {
    if ((transaction.error ?? (error as Error)).name !== 'QuotaExceededError') throw error;
    throw new Error('The browser’s storage is full. Export the archive, then remove some profiles.', {
      cause: error,
    });
  }
}

export function timeOf({ startedAt, keptAt }: ArchiveEntry): number {
  return startedAt ?? keptAt;
}

/** The latest first. */
export async function listEntries(): Promise<ArchiveEntry[]> {
  return (await (await database()).getAll('entries')).toSorted((left, right) => timeOf(right) - timeOf(left));
}

/** Leaves out the ids that are not there. */
export async function readProfiles(ids: string[]): Promise<KeptProfile[]> {
  const transaction = (await database()).transaction(['entries', 'profiles']);
  const pairs = await Promise.all(
    ids.map((id) =>
      Promise.all([transaction.objectStore('entries').get(id), transaction.objectStore('profiles').get(id)]),
    ),
  );
  return pairs.flatMap(([entry, facts]) =>
    entry && facts
      ? [
          {
            id: entry.id,
            title: entry.title,
            tags: entry.tags,
            note: entry.note,
            profile: buildProfile(facts),
          },
        ]
      : [],
  );
}

export async function changeEntry(id: string, change: EntryChange): Promise<void> {
  const { store, done } = (await database()).transaction('entries', 'readwrite');
  const entry = await store.get(id);
  await Promise.all([entry && store.put({ ...entry, ...change }), done]);
  if (!entry) throw new Error('The profile has been removed from the archive.');
}

export async function removeProfiles(ids: string[]): Promise<void> {
  const transaction = (await database()).transaction(['entries', 'profiles'], 'readwrite');
  const removals = ids.flatMap((id) => [
    transaction.objectStore('entries').delete(id),
    transaction.objectStore('profiles').delete(id),
  ]);
  await Promise.all([...removals, transaction.done]);
}

import { pause } from '@/lib/async';
import type { Json } from '@/lib/json';
import type { Engine } from '../../engines';
import { BackendError, failedAs } from '../../errors';
import type { SavedContent, SavedQueries, SavedQuery } from '../../saved/model';
import { toStoredFile } from '../../saved/sql-file';
import { SAVED_KEY } from '../annotations';
import type { Commands } from '../commands';
import { isGranted } from '../cypress';
import { isGuid } from '../names';
import { BY_LINK } from '../sharing';
import type { Site } from '../site';
import type { ListParameters, WireQuery } from '../tracker';
import { encodeWire } from '../wire-json';
import {
  entryOf,
  FORMAT_VERSION,
  isRoot,
  lackedBy,
  ledgerOf,
  ROOT_SEARCH,
  toSaved,
  versionMark,
  withEntries,
  type Entry,
  type Ledger,
} from './records';
import { findRuns } from './runs';

const PAGE_SIZE = 200;
const MAX_NOTED_RUNS = 10;
const WRITE_ATTEMPTS = 5;
/** Time for a write that began before ours to arrive. */
const SETTLE_MS = 250;

function withRun(ledger: Ledger, runId: string | undefined): Ledger {
  const runs = new Set([runId ?? [], ledger.runs].flat());
  return { ...ledger, runs: [...runs].slice(0, MAX_NOTED_RUNS) };
}

export function savedInTracker(
  site: Site,
  commands: Commands,
  engines: Engine[],
  user: string,
): SavedQueries {
  const { tracker } = site;

  async function listDrafts(search: Partial<ListParameters>, signal?: AbortSignal): Promise<WireQuery[]> {
    const drafts: WireQuery[] = [];
    for (let hasMore = true; hasMore;) {
      const page = { state: 'draft', limit: PAGE_SIZE, cursor_time: drafts.at(-1)?.start_time };
      const { queries, incomplete } = await tracker.listQueries(
        { ...search, ...page, use_full_text_search: false },
        signal,
      );
      drafts.push(...queries);
      hasMore = incomplete && queries.length > 0;
    }
    return drafts;
  }

  function addDraft({ name, query }: SavedContent, text: string, mark: Json): Promise<string> {
    const annotations = { [SAVED_KEY]: mark };
    return commands.start({ engine: query.engine, text, title: name, settings: {}, annotations }, 'save');
  }

  function edit(id: string, change: (ledger: Ledger) => Ledger): Promise<void> {
    return commands.change(id, {}, (root) => ({ [SAVED_KEY]: encodeWire(change(ledgerOf(root))) }));
  }

  /** The tracker has no conditional write, so two writers can undo each other. Each looks again, and repeats its own. */
  async function enter(
    id: string,
    entries: Entry[],
    more = (ledger: Ledger): Ledger => ledger,
  ): Promise<WireQuery> {
    for (let attempt = 1; attempt <= WRITE_ATTEMPTS; attempt++) {
      await edit(id, (ledger) => more(withEntries(ledger, entries)));
      await pause(SETTLE_MS * (1 + Math.random()));
      const root = await tracker.getQuery(id);
      if (lackedBy(ledgerOf(root), entries).length === 0) return root;
    }
    throw new BackendError(
      'unavailable',
      'Others keep changing it. Your version is kept, and is added when you next open it.',
    );
  }

  async function isReadOnly({ owner, access = [] }: SavedQuery, signal?: AbortSignal): Promise<boolean> {
    if (owner === user) return false;
    const grants = access.map((name) =>
      // Where the cluster does not say, the user may try.
      isGranted(
        tracker.transport,
        { namespace: 'queries', name, user, permission: 'administer' },
        signal,
      ).catch(() => true),
    );
    // Only a superuser can open another's query that is shared with no group.
    return grants.length > 0 && !(await Promise.all(grants)).includes(true);
  }

  async function get(id: string, signal?: AbortSignal): Promise<SavedQuery> {
    if (!isGuid(id)) throw new BackendError('not-found', 'This id is not that of a saved query.');
    const root = await tracker.getQuery(id, signal);
    const ledger = ledgerOf(root);
    // A save that was cut short, or undone after its last look, is completed now. Reading does not depend on that.
    const complete = async (): Promise<WireQuery> => {
      const own = await listDrafts({ user, filter: versionMark(id), from_time: root.start_time }, signal);
      const lost = lackedBy(
        ledger,
        own.flatMap((draft) => entryOf(draft, id) ?? []),
      );
      return lost.length > 0 ? enter(id, lost) : root;
    };
    const [whole, readOnly] = await Promise.all([
      complete().catch(() => root),
      isReadOnly(toSaved(root), signal),
    ]);
    return { ...toSaved(whole), isReadOnly: readOnly };
  }

  return {
    get,
    async list(signal) {
      const roots = (await listDrafts({ filter: ROOT_SEARCH }, signal)).filter(isRoot);
      return roots.flatMap((root) => {
        try {
          return [toSaved(root)];
        } catch (error) {
          // Anyone can list a damaged one for everyone. Its own link says what is wrong.
          if (error instanceof BackendError) return [];
          throw error;
        }
      });
    },
    async create(content, runId) {
      const ledger = { version: FORMAT_VERSION, runs: runId ? [runId] : [] };
      return toSaved(await tracker.getQuery(await addDraft(content, toStoredFile(content), ledger)));
    },
    async addVersion(id, content, basedOn, runId) {
      const draftId = await addDraft(content, `${versionMark(id)}${basedOn}\n${toStoredFile(content)}`, id);
      const entry = entryOf(await tracker.getQuery(draftId), id)!;
      try {
        return toSaved(await enter(id, [entry], (ledger) => ({ ...withRun(ledger, runId), removed: false })));
      } catch (error) {
        // A refused version must not turn up on the day that its author is given the right.
        if (failedAs(error, 'denied')) await commands.change(draftId, {}, () => ({ [SAVED_KEY]: 'refused' }));
        throw error;
      }
    },
    setRemoved: (id, removed) => edit(id, (ledger) => ({ ...ledger, removed })),
    async noteRun({ id, owner, access }, runId) {
      if (owner !== user || !access?.includes(BY_LINK)) return;
      const { runs } = ledgerOf(await tracker.getQuery(id));
      if (!runs.includes(runId)) await edit(id, (ledger) => withRun(ledger, runId));
    },
    runs: ({ id }, versions, signal) => findRuns(site, engines, id, versions, signal),
  };
}

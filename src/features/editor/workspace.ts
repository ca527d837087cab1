import * as v from 'valibot';
import type { Backend } from '@/backends/backend';
import type { Query } from '@/backends/runs';
import { DraftStorage, type Draft } from '@/data/draft-storage';
import { DraftStore } from '@/data/draft-store';
import { getPreference } from '@/data/preferences';
import type { Connection } from '@/lib/config';
import { Listeners } from '@/lib/listeners';
import { randomId } from '@/lib/random-id';

const FocusSchema = v.object({
  version: v.literal(1),
  draftId: v.optional(v.string()),
  /** The run that belongs under the draft. Any other run opens in a preview tab. */
  runId: v.optional(v.string()),
});

export type Focus = Omit<v.InferOutput<typeof FocusSchema>, 'version'>;

/** A connection's drafts, which all windows share, and the one that this window has in view. */
export class Workspace {
  readonly drafts: DraftStore;
  private readonly connection: Connection;
  private readonly focusKey: string;
  private readonly listeners = new Listeners();
  private focus: Focus;

  constructor(connection: Connection) {
    this.connection = connection;
    this.drafts = new DraftStore(new DraftStorage(connection.name));
    this.focusKey = `querylight.tab.${connection.name}`;
    try {
      this.focus = v.parse(FocusSchema, JSON.parse(sessionStorage.getItem(this.focusKey) ?? ''));
    } catch {
      this.focus = {};
    }
  }

  readonly subscribe = this.listeners.subscribe;

  readonly getFocus = (): Focus => this.focus;

  setFocus(focus: Focus): void {
    this.focus = focus;
    try {
      sessionStorage.setItem(this.focusKey, JSON.stringify({ version: 1, ...focus }));
    } catch {
      // A reload then starts on the last tab.
    }
    this.listeners.notify();
  }

  newDraft(query: Query, id = randomId()): Draft {
    const access = query.access ?? getPreference('defaultAccess')[this.connection.name] ?? [];
    return { id, query: { ...query, access }, createdAt: Date.now() };
  }
}

async function load(connection: Connection, backend: Backend): Promise<Workspace> {
  const workspace = new Workspace(connection);
  const { drafts } = workspace;
  await drafts.load();
  addEventListener('pagehide', () => drafts.rescue());
  addEventListener('beforeunload', (event) => drafts.rescue() && event.preventDefault());

  const blank: Query = {
    engine: backend.engines[0].id,
    text: '',
    settings: backend.engines[0].initialSettings ?? {},
  };
  const keepOneOpen = (): void => {
    if (drafts.getSnapshot().open.length === 0) drafts.offer(workspace.newDraft(blank));
  };
  const { open, closed } = drafts.getSnapshot();
  if (open.length + closed.length === 0)
    drafts.offer(workspace.newDraft({ ...blank, ...connection.starter }));
  keepOneOpen();
  drafts.subscribe(keepOneOpen);
  return workspace;
}

const workspaces = new Map<string, Promise<Workspace>>();

/** Never rejects: where storage is blocked, the drafts last as long as the page and say so. */
export function openWorkspace(connection: Connection, backend: Backend): Promise<Workspace> {
  const workspace = workspaces.get(connection.name) ?? load(connection, backend);
  workspaces.set(connection.name, workspace);
  return workspace;
}

import type { Query, RunSummary } from '../runs';

/** What one version holds. The default values of its parameters are among the query's settings. */
export interface SavedContent {
  name: string;
  description: string;
  tags: string[];
  query: Omit<Query, 'title' | 'access'>;
}

export interface SavedVersion extends SavedContent {
  id: string;
  /** From 1. */
  number: number;
  author: string;
  savedAt: number;
  /** The id of the version that its author started from. */
  basedOn?: string;
}

export interface SavedQuery {
  id: string;
  owner: string;
  /** Newest first. */
  versions: [SavedVersion, ...SavedVersion[]];
  /** It is out of the list, and its link still opens. */
  isRemoved: boolean;
  /** The user may open it, and not change it. Only `get` tells. */
  isReadOnly?: boolean;
  /** The groups that it is shared with, where the service has sharing. */
  access?: string[];
}

export interface SavedRun {
  run: RunSummary;
  /** The newest version that has the run's SQL and settings. */
  version: SavedVersion;
}

/** Queries with a name and a lasting link. Versions are only ever added. */
export interface SavedQueries {
  list(signal?: AbortSignal): Promise<SavedQuery[]>;
  get(id: string, signal?: AbortSignal): Promise<SavedQuery>;
  /** `runId` is a run of it that came before it was saved. */
  create(content: SavedContent, runId?: string): Promise<SavedQuery>;
  /** Never replaces a version, whatever was saved since `basedOn`. */
  addVersion(id: string, content: SavedContent, basedOn: string, runId?: string): Promise<SavedQuery>;
  setRemoved(id: string, isRemoved: boolean): Promise<void>;
  /** Lets `runs` find a run of the newest version that it otherwise would not. */
  noteRun(saved: SavedQuery, runId: string): Promise<void>;
  /** The runs of these versions that the user may open, newest first. */
  runs(saved: SavedQuery, versions: SavedVersion[], signal?: AbortSignal): Promise<SavedRun[]>;
}

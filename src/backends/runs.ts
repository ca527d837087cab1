import type { JsonMap } from '@/lib/json';
import { hasAllWords, headlineOf } from '@/lib/text';
import type { ColumnFormat } from '@/table/formats';
import type { ErrorNode } from './errors';

export const RUN_STATES = [
  'draft',
  'pending',
  'running',
  'completing',
  'completed',
  'failing',
  'failed',
  'aborting',
  'aborted',
] as const;

export type RunState = (typeof RUN_STATES)[number];

export function isSettled(state: RunState): boolean {
  return state === 'draft' || state === 'completed' || state === 'failed' || state === 'aborted';
}

/** A run that names no user is the viewer's. */
export function isOwnRun({ user }: Pick<Run, 'user'>, viewer: string | undefined): boolean {
  return (user ?? viewer) === viewer;
}

export interface Attachment {
  name: string;
  /** The file's text, or its address. */
  content: string;
  type: 'inline' | 'url';
}

/** Names a secret that the service holds. The console never sees its value. */
export interface SecretReference {
  id: string;
  path: string;
  category?: string;
  subcategory?: string;
}

/** All that a user writes. A draft stores one, and a run gives back the one that it started from. */
export interface Query {
  engine: string;
  text: string;
  title?: string;
  settings: JsonMap;
  /** The user's own annotations, without the title and the console's bookkeeping. */
  annotations?: JsonMap;
  files?: Attachment[];
  secrets?: SecretReference[];
  /** Names of the access groups that the run is shared with. */
  access?: string[];
  views?: Views;
}

export function nameOf({ title, text }: Pick<Query, 'title' | 'text'>): string {
  return title?.trim() || headlineOf(text).slice(0, 80).trim() || 'New query';
}

/** `validate` checks a query without running it; `save` stores it on the service as a draft. */
export type StartMode = 'run' | 'validate' | 'save';

/** One row of the history. Times are epoch milliseconds, with a fraction where the service has one. */
export interface RunSummary {
  id: string;
  engine: string;
  text: string;
  /** Where the history has them. */
  settings?: JsonMap;
  title?: string;
  state: RunState;
  user?: string;
  startedAt: number;
  finishedAt?: number;
  starredBy: string[];
  /** The query was checked, and not run. */
  onlyValidated?: boolean;
  /** The query was planned, and not run. Its profile has the plan. */
  onlyPlanned?: boolean;
}

export interface RunProgress {
  /** From 0 to 1. Absent while the total is unknown. */
  share?: number;
  rowsRead?: number;
  bytesRead?: number;
  /** Which step is running, such as "Statement 2 of 3". */
  step?: string;
}

/** Stored and linked, so a choice that is absent must go on meaning what it does today. */
export interface ChartSpec {
  type: 'line' | 'area' | 'bar-x' | 'bar-y' | 'scatter' | 'pie' | 'heatmap' | 'histogram' | 'number';
  /** A histogram and a number do not read it. */
  x: string;
  y: string[];
  /** A column whose values each get a series of the first y, or a row of a heatmap. */
  split?: string;
  stack?: 'total' | 'percent';
  /** Those of y that are read off a second axis. */
  right?: string[];
  /** What becomes of rows that share a point. Absent: a sum, unless that would mean nothing. A count needs no y. */
  aggregate?: 'sum' | 'average' | 'min' | 'max' | 'count';
  /** Of the labels along x. Absent: as in the rows. */
  order?: 'label' | 'largest' | 'smallest';
  /** How many series, slices or rows of a heatmap are drawn, or about how many bins. */
  limit?: number;
  title?: string;
  xLabel?: string;
  yLabel?: string;
  rightLabel?: string;
  format?: ColumnFormat;
  rightFormat?: ColumnFormat;
  log?: boolean;
  reference?: number;
  referenceLabel?: string;
  /** The x values in order, when they are labels and not numbers. The official UI needs them saved. */
  categories?: string[];
}

/** What was saved of how one result is shown. Columns go by name, and each part is checked where it is drawn. */
export interface SavedView {
  chart?: ChartSpec;
  pivot?: JsonMap;
  formats?: JsonMap;
  /** Which of them a report shows. Absent: the chart, or else the pivot. */
  shown?: 'chart' | 'pivot' | 'table';
}

/** By result index. A run that is started with them keeps them. */
export type Views = Record<number, SavedView>;

export interface Run extends Omit<RunSummary, 'settings'>, Query {
  resultCount: number;
  /** It has ended, and asking again will tell when. */
  awaitsEndTime?: boolean;
  /** The results can be read, as far as they have come, while it still runs. */
  isStreaming?: boolean;
  /** The service gives results only to the page that asked, and this browser does not have them. */
  lacksResults?: boolean;
  progress?: RunProgress;
  /** Present only when the run failed or was aborted. */
  error?: ErrorNode;
  /** Everything that the service said of the run. Screens show it; only its own backend interprets it. */
  record: JsonMap;
}

/** A run of which nothing is known yet but its start. */
export function newRun(query: Query, id: string, state: RunState, startedAt: number): Run {
  return { ...query, id, state, startedAt, starredBy: [], resultCount: 0, record: {} };
}

/** Changes to a stored run. What is left out stays as it is, other people's annotations included. */
export interface RunChange {
  title?: string;
  star?: { user: string; starred: boolean };
  /** The parts that it has replace those of the result's view. */
  view?: SavedView & { resultIndex: number };
  /** Only the difference, since the groups may have been changed elsewhere meanwhile. */
  access?: { add: string[]; remove: string[] };
}

export function changedViews(views: Views | undefined, change: RunChange['view']): Views | undefined {
  if (!change) return views;
  const { resultIndex, ...parts } = change;
  return { ...views, [resultIndex]: { ...views?.[resultIndex], ...parts } };
}

export function changedAccess(access: string[], change: RunChange['access']): string[] {
  const { add = [], remove = [] } = change ?? {};
  return [...access.filter((name) => !add.includes(name) && !remove.includes(name)), ...add];
}

export interface HistoryFilter {
  user?: string;
  engine?: string;
  state?: RunState;
  /** Inclusive bounds on the start time, in epoch milliseconds. */
  from?: number;
  to?: number;
  text?: string;
  /** `words` finds each word anywhere, in any case; `exact` finds a case-sensitive substring. */
  match?: 'words' | 'exact';
  starredBy?: string;
  order: 'newest' | 'oldest';
}

export function fitsFilter(
  run: RunSummary,
  { user, engine, state, from = 0, to = Infinity, text, match, starredBy }: HistoryFilter,
): boolean {
  const written = `${run.title ?? ''}\n${run.text}`;
  return (
    (!user || run.user === user) &&
    (!engine || run.engine === engine) &&
    (!state || run.state === state) &&
    run.startedAt >= from &&
    run.startedAt <= to &&
    (!starredBy || run.starredBy.includes(starredBy)) &&
    (!text || (match === 'exact' ? written.includes(text) : hasAllWords(written, text)))
  );
}

export interface HistoryPage {
  runs: RunSummary[];
  /** Opaque. Present when more runs may follow, even if this page is empty. */
  next?: string;
  /** Why runs are missing from the whole history. */
  notice?: string;
}

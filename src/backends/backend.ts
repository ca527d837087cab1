import type { Catalog } from './catalog';
import type { CheckResult } from './check';
import type { Engine, SettingField } from './engines';
import type { Profiling } from './profiling';
import type { Results } from './results';
import type { HistoryFilter, HistoryPage, Query, Run, RunChange, StartMode } from './runs';
import type { SavedQueries } from './saved/model';
import type { Sharing } from './sharing';
import type { Subscriptions } from './subscriptions';
import type { Workload } from './workload';

/** Where a pasted id or link leads. */
export interface RunLocation {
  id: string;
  /** View state to restore, as URL parameters. */
  view: Record<string, string>;
}

export interface Lookup {
  /** The settings that say where a query ran. */
  scope: SettingField[];
  exampleId: string;
  /** Which queries can be found, and where their ids come from. */
  about: string;
}

/**
 * One query service. Screens ask what it can do, by its optional members, and never which one it is.
 * Every failure is a BackendError.
 */
export interface Backend {
  /** Starts every cache key, so that two connections or stages never share an entry. */
  readonly key: string;
  /** The first one is the default. */
  readonly engines: [Engine, ...Engine[]];
  /** Present when the service has several installations, chosen by the `stage` URL parameter. */
  readonly defaultStage?: string;
  readonly canSaveDrafts?: boolean;
  /** The service keeps no results. They come only to the page that started the run, and stay in its browser. */
  readonly answersOnlyThisPage?: boolean;
  /** Calls back when a run that this page awaits has its first rows, or has ended. Gives how to stop. */
  onNews?(listener: () => void): () => void;
  /** The service keeps no history either, so a run's id means nothing elsewhere. */
  readonly keepsRunsInBrowser?: boolean;
  /** Reading the history is a query that the user pays for, so it is not polled. */
  readonly isHistoryCostly?: boolean;

  whoAmI(signal?: AbortSignal): Promise<string>;
  /** Whether the service let the user in without a sign-in. Known once `whoAmI` has answered. */
  isAnonymous?(): boolean;
  /** Reads ahead what `start` needs to know of the service. A failure is left for `start` to report. */
  prepare?(): void;
  /** Resolves to the new run's id. Never starts a query twice, whatever happens to the answer. */
  start(query: Query, mode: StartMode): Promise<string>;
  abort(id: string): Promise<void>;
  get(id: string, signal?: AbortSignal): Promise<Run>;
  list(filter: HistoryFilter, cursor: string | undefined, signal?: AbortSignal): Promise<HistoryPage>;
  change?(id: string, change: RunChange): Promise<void>;
  /** In place of `change`, where the service can store nothing with a run: the browser keeps its views. */
  keepView?(id: string, view: RunChange['view']): Promise<void>;
  /** The finished runs that carry a tag, where the service has tags. */
  runsTagged?(tag: string, signal?: AbortSignal): Promise<Run[]>;
  /** Recognises a run's id, or a link to it in this console or in the service's own interface. */
  locate(text: string): RunLocation | undefined;
  /** What works on this connection, and what to fix. */
  check?(signal?: AbortSignal): Promise<CheckResult[]>;

  readonly results: Results;
  /** Loads the code that reads profiles, which is not in the first download. */
  profiling?(): Promise<Profiling>;
  /** Present where a log holds queries that are not in the history. `Profiling.lookUp` finds them. */
  readonly lookup?: Lookup;
  readonly workload?: Workload;
  readonly catalog?: Catalog;
  readonly sharing?: Sharing;
  /**
   * Present where the service can keep saved queries; otherwise the browser does. Each has the id of a run there, and
   * is shared by sharing that run.
   */
  saved?(user: string): Promise<SavedQueries>;
  readonly subscriptions?: Subscriptions;
}

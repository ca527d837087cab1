import type { Engine } from '../engine/engine';
import type { SqlError } from '../engine/errors';
import type { Outcome } from '../engine/types';
import type { AccessObjects } from './cypress/access-objects';
import type { Cypress } from './cypress/tree';

export const CLUSTER_NAME = 'sandbox';
export const DEFAULT_CLIQUE = 'ch_public';

/** A statement that reached a clique and ended there, well or not. Times are epoch microseconds. */
export interface EndedStatement {
  /** The tracker's id, which the log holds as `initial_query_id`. */
  queryId: string;
  /** The same as `queryId` unless the query has several statements. */
  statementId: string;
  text: string;
  user: string;
  clique: string;
  startUs: number;
  endUs: number;
  /** Holds the rows, the tables that were read and DuckDB's profile. Absent for SET and for a failure. */
  outcome?: Outcome;
  /** ClickHouse's code, with the message that the tracker reports. */
  failure?: { code: number; message: string; cause: SqlError };
}

/** What the parts of the YTsaurus sandbox share. */
export interface Cluster {
  /** This service's own folder of the data folder. */
  dir: string;
  engine: Engine;
  cypress: Cypress;
  access: AccessObjects;
  stoppedCliques: Set<string>;
  /** Absent while the samples run, whose logs are generated. */
  logStatement?(statement: EndedStatement): void;
}

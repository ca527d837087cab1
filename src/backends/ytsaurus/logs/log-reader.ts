import type { JsonMap } from '@/lib/json';
import { withinLimit, type LogRows } from '../../clickhouse-core/log-report';
import { ROW_LIMITS, searchSql, type LogSearch } from '../../clickhouse-core/log-search';
import { BackendError, failedAs } from '../../errors';
import { runOnClique, type Clique } from './clique';
import { logTables, type LogTable } from './log-tables';
import { scanRows } from './scan-rows';

export interface Reach {
  /** Whether these rows are all that there is to find. */
  isWhole(found: LogRows): boolean | Promise<boolean>;
  maxTables: number;
}

/** Reads a clique's logs by SQL, and from the first failure on by `select_rows`, which needs no clique. */
export class LogReader {
  /** Why SQL could not be used. */
  sqlFailure: BackendError | undefined;
  private readonly clique: Clique;
  private readonly signal: AbortSignal | undefined;

  constructor(clique: Clique, signal?: AbortSignal) {
    this.clique = clique;
    this.signal = signal;
  }

  /** Goes from the newest table back. During a restart, the rows of one query can be in two neighbouring tables. */
  async find(search: LogSearch, { isWhole, maxTables }: Reach): Promise<LogRows> {
    const limit = ROW_LIMITS[search.log];
    const statements: string[] = [];
    const searched: LogTable[] = [];
    let rows: JsonMap[] = [];
    let soFar: LogRows | undefined;
    for await (const table of logTables(this.clique, search.log, this.signal)) {
      searched.push(table);
      const found = await this.read(table, search);
      if (found.length > 0) statements.push(searchSql(table, search));
      rows = rows.concat(found);
      // A statement for each table that had rows, or for `latest` if none had.
      soFar = withinLimit(search.log, rows, statements.join(';\n\n') || searchSql(searched[0]!, search));
      const isDone = rows.length > 0 && (found.length === 0 || rows.length > limit || (await isWhole(soFar)));
      if (isDone || searched.length >= maxTables) break;
    }
    return soFar!;
  }

  private async read(table: LogTable, search: LogSearch): Promise<JsonMap[]> {
    if (!this.sqlFailure) {
      try {
        return await runOnClique(this.clique, searchSql(table, search), this.signal);
      } catch (error) {
        if (!(error instanceof BackendError) || error.kind === 'signed-out') throw error;
        this.sqlFailure = error;
      }
    }
    try {
      return await scanRows(this.clique.cluster, table, search, this.signal);
    } catch (error) {
      // The table exists, so its absence would be misread as a log that is not exported.
      if (!failedAs(error, 'rejected', 'unavailable', 'not-found')) throw error;
      const message = `The log ${table.path} could not be read, by SQL or by select_rows.`;
      const kind = error.kind === 'unavailable' ? error.kind : 'rejected';
      throw new BackendError(kind, { message, causes: [error.tree, this.sqlFailure.tree] });
    }
  }
}

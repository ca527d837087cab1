import { randomUUID } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { ensureDatabase } from '../../engine/database-file';
import { ysonAsJson } from '../../engine/functions/clickhouse/json';
import { sqlName, sqlString } from '../../engine/quote';
import type { TableSource } from '../../engine/types';
import { Journal } from '../../engine/journal';
import { CLIQUES, type Clique } from './cliques';
import type { Execution } from './execution';
import { toLogRows, type LogRow } from './log-rows';
import { LOG_COLUMNS, NEWER_COLUMNS, YSON_COLUMNS, type LogName } from './log-schema';

const VERSION = 1;

/** One numbered table of a log. */
export interface LogTable {
  clique: Clique;
  log: LogName;
  number: number;
  isLatest: boolean;
  columns: string[];
}

/** What the cliques had logged when the sandbox was first started. */
export interface Past {
  executions: Map<string, Execution[]>;
  /** Rows from before this are in the older table of a clique that has one. */
  upgradeUs: number;
}

export const LOG_TABLES: LogTable[] = CLIQUES.flatMap((clique) =>
  clique.logs.flatMap((log) => {
    const columns = Object.keys(LOG_COLUMNS[log]);
    const latest = { clique, log, number: 0, isLatest: true, columns };
    if (!clique.wasUpgraded) return [latest];
    const older = {
      ...latest,
      isLatest: false,
      columns: columns.filter((name) => !NEWER_COLUMNS.includes(name)),
    };
    return [older, { ...latest, number: 1 }];
  }),
);

function nameOf({ log, number }: LogTable): string {
  return `${log}_${number}`;
}

/** Leaves out a journal's header, and a line that is being written or that a kill cut short. */
function readRows(log: LogName, files: string[]): string {
  const types = Object.entries({ ...LOG_COLUMNS[log], position: 'BIGINT' });
  const columns = types.map(([name, type]) => `${sqlName(name)}: '${type}'`).join(', ');
  return `(FROM read_json([${files.map(sqlString).join(', ')}], format = 'newline_delimited', ignore_errors = true, columns = {${columns}}) WHERE query_id IS NOT NULL)`;
}

/** Keeps the past of a clique's logs in a DuckDB file, and what came after in a journal for each log. */
export class LogStore {
  private readonly dir: string;
  private readonly journals = new Map<string, { journal: Journal<LogRow>; length: number }>();

  constructor(dir: string) {
    this.dir = dir;
    this.openJournals();
  }

  append(clique: Clique, executions: Execution[]): void {
    for (const log of clique.logs) {
      const entry = this.journals.get(this.journalPath(clique, log))!;
      for (const row of toLogRows(log, executions))
        entry.journal.append({ ...row, position: entry.length++ });
    }
  }

  /** Sorts what has been logged so far in with the past, since readers rely on rows being in order of time. */
  async ensurePast(scratchDir: string, generate: () => Past): Promise<void> {
    const missing = CLIQUES.filter(
      (clique) => clique.logs.length > 0 && !existsSync(this.databasePath(clique)),
    );
    if (missing.length === 0) return;
    const past = generate();
    for (const clique of missing) {
      await ensureDatabase(this.databasePath(clique), scratchDir, async (connection) => {
        for (const table of LOG_TABLES)
          if (table.clique === clique) await this.fill(connection, table, past, scratchDir);
      });
      for (const log of clique.logs) rmSync(this.journalPath(clique, log));
    }
    this.openJournals();
  }

  source(table: LogTable): TableSource {
    const past = `${table.clique.alias}.${nameOf(table)}`;
    const names = table.columns.map(sqlName).join(', ');
    const file = this.journalPath(table.clique, table.log);
    const hasJournal = this.journals.get(file)!.length > 0 && table.isLatest;
    const recent = `SELECT position + (SELECT count(*) FROM ${past}), ${names} FROM ${readRows(table.log, [file])}`;
    const rows = `(SELECT position, ${names} FROM ${past}${hasJournal ? ` UNION ALL ${recent}` : ''})`;
    const asNodes = table.columns.map((name) =>
      YSON_COLUMNS.includes(name) ? `${ysonAsJson(name)}::VARIANT AS ${name}` : sqlName(name),
    );
    return {
      select: `SELECT ${names} FROM ${rows}`,
      qlSelect: `SELECT 0::BIGINT AS "$tablet_index", position AS "$row_index", ${asNodes.join(', ')} FROM ${rows}`,
      databases: { [table.clique.alias]: this.databasePath(table.clique) },
      files: hasJournal ? [file] : [],
    };
  }

  /** A statement can reach all of a file that it has one table of, so no two cliques share one. */
  private databasePath({ alias }: Clique): string {
    return join(this.dir, alias, `past_v${VERSION}.duckdb`);
  }

  private journalPath({ alias }: Clique, log: LogName): string {
    return join(this.dir, alias, `${log}.jsonl`);
  }

  private openJournals(): void {
    for (const { clique, log } of LOG_TABLES.filter(({ isLatest }) => isLatest)) {
      const path = this.journalPath(clique, log);
      const journal = new Journal<LogRow>(path, VERSION);
      let length = 0;
      for (const { position } of journal.read()) length = Number(position) + 1;
      this.journals.set(path, { journal, length });
    }
  }

  private async fill(
    connection: DuckDBConnection,
    table: LogTable,
    past: Past,
    scratchDir: string,
  ): Promise<void> {
    const { clique, log, isLatest } = table;
    const executions = (past.executions.get(clique.alias) ?? []).filter(
      ({ startUs }) => !clique.wasUpgraded || startUs >= past.upgradeUs === isLatest,
    );
    const file = join(scratchDir, `${randomUUID()}.jsonl`);
    writeFileSync(
      file,
      toLogRows(log, executions)
        .map((row) => `${JSON.stringify(row)}\n`)
        .join(''),
    );
    await connection.run(`CREATE TABLE ${nameOf(table)} AS
      SELECT row_number() OVER (ORDER BY event_time_microseconds) - 1 AS position, ${table.columns.map(sqlName).join(', ')}
      FROM ${readRows(log, isLatest ? [file, this.journalPath(clique, log)] : [file])}
      ORDER BY 1`);
    rmSync(file);
  }
}

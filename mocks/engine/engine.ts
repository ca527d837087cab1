import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { DuckDBValue } from '@duckdb/node-api';
import { SqlError, toSqlError } from './errors';
import {
  BUILD_MEMORY_MIB,
  DEFAULT_LIMITS,
  requireSpareHeap,
  RESULT_LIMITS,
  SAVED_BYTES,
  SCRIPT_BYTES,
} from './limits';
import { mendPlan, nameScans } from './operators';
import type { StatementJob, StatementReport } from './process/execute';
import { TaskError } from './process/messages';
import { unpack } from './process/packing';
import { Pool } from './process/pool';
import { findTables, namesIn, scopeOf } from './scope';
import type { Column, EngineLimits, Outcome, Compiled, RunOptions, TableSource } from './types';

const PROCESSES = 8;
const REMEMBERED_TABLES = 500;
/** DuckDB keeps to this part of the memory limit, and leaves the rest for what it does not count. */
const COUNTED_SHARE = 0.85;

/** Runs statements on DuckDB, each in a process that can be killed and can only read the tables that it is given. */
export class Engine {
  private readonly databasePath: string;
  private readonly scratchDir: string;
  private readonly limits: EngineLimits;
  private readonly contents: string;
  private readonly pool = new Pool(PROCESSES);
  private readonly schemas = new Map<string, Column[]>();
  /** The statements of one script share a signal. */
  private readonly scriptBytes = new WeakMap<AbortSignal, number>();
  private building: Promise<void> | undefined;

  /** `contents` is the SQL that fills the database, if there is none yet. */
  constructor(
    databasePath: string,
    scratchDir: string,
    limits: Partial<EngineLimits> = {},
    contents = 'SELECT 1',
  ) {
    this.databasePath = databasePath;
    this.scratchDir = scratchDir;
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    this.contents = contents;
  }

  /** Every statement waits for this. A build that failed is tried again. */
  ready(): Promise<void> {
    return (this.building ??= this.build(this.databasePath, this.contents).catch((error: unknown) => {
      this.building = undefined;
      throw error;
    }));
  }

  /** Makes a DuckDB file by trusted SQL, unless it exists. */
  async build(path: string, sql: string): Promise<void> {
    if (existsSync(path)) return;
    await this.pool.run(
      'buildDatabase',
      { path, scratchDir: this.scratchDir, sql },
      { memoryMiB: BUILD_MEMORY_MIB },
    );
  }

  /**
   * Takes one statement in DuckDB's SQL. A user's text must be compiled first.
   * Rejects with a SqlError, or with what `findTable` throws.
   */
  async run(text: string | Compiled, options: RunOptions = {}): Promise<Outcome> {
    const { signal } = options;
    const outcome = await this.execute(text, options);
    if (!signal) return outcome;
    const bytes = (this.scriptBytes.get(signal) ?? 0) + Math.min(outcome.bytes, RESULT_LIMITS.bytes);
    if (bytes > SCRIPT_BYTES)
      throw new SqlError('runtime', "Together, the script's results pass the sandbox's limit of 64 MiB.");
    this.scriptBytes.set(signal, bytes);
    return outcome;
  }

  /** DuckDB is asked once for each table, and reads no rows. */
  async columnsOf(source: TableSource): Promise<Column[]> {
    const known = this.schemas.get(source.select);
    if (known) return known;
    const findTable = (name: string): TableSource | undefined => (name === 'source' ? source : undefined);
    const { columns } = await this.run('FROM source', { findTable, dryRun: true });
    if (this.schemas.size >= REMEMBERED_TABLES) this.schemas.clear();
    this.schemas.set(source.select, columns);
    return columns;
  }

  /** Writes every row to a Parquet file that the caller moves away. Gives no path if it cannot write them all. */
  async save(
    statement: Compiled,
    aliases: string[],
    rowLimit: number,
    options: RunOptions,
  ): Promise<string | undefined> {
    const path = join(this.scratchDir, `${randomUUID()}.parquet`);
    const limited = { ...options, rowLimit, byteLimit: SAVED_BYTES };
    const outcome = await this.execute(statement, limited, { path, aliases }).catch(() => undefined);
    if (outcome && !outcome.truncated) return path;
    rmSync(path, { force: true });
    return undefined;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async execute(
    text: string | Compiled,
    options: RunOptions,
    saveAs?: StatementJob['saveAs'],
  ): Promise<Outcome> {
    const { signal } = options;
    const statement = typeof text === 'string' ? { sql: text, isExplain: false, names: namesIn(text) } : text;
    const tables = await findTables(statement.names, options);
    const rows: DuckDBValue[][] = [];
    const onReport = (report: StatementReport): void => {
      if ('progress' in report) return options.onProgress?.(report.progress);
      if (rows.length > RESULT_LIMITS.rows) requireSpareHeap();
      for (const row of unpack<DuckDBValue[][]>(report.rows)) rows.push(row);
    };
    try {
      await this.ready();
      const job = { ...this.jobFor(statement, tables, options, saveAs), needsNames: statement !== text };
      const timeMs = Math.min(options.timeLimitMs ?? Infinity, this.limits.timeMs);
      const { lastRows, ...output } = await this.pool.run('runStatement', job, {
        ...this.limits,
        timeMs,
        signal,
        onReport,
      });
      onReport({ rows: lastRows });
      if (output.profile) {
        nameScans(output.profile, tables);
        mendPlan(output.profile, job.rowLimit + 1);
      }
      const columns = unpack<Column[]>(output.columns);
      return { ...output, columns, rows, tables: [...tables.keys()] };
    } catch (error) {
      throw this.toFailure(error);
    }
  }

  private jobFor(
    { sql, isExplain }: Compiled,
    tables: Map<string, TableSource>,
    options: RunOptions,
    saveAs: StatementJob['saveAs'],
  ): StatementJob {
    const {
      rowLimit = RESULT_LIMITS.rows,
      byteLimit = RESULT_LIMITS.bytes,
      dryRun,
      explainsAsJson,
    } = options;
    const scope = {
      ...scopeOf(tables, options),
      database: this.databasePath,
      scratchDir: this.scratchDir,
      memoryMiB: Math.floor(this.limits.memoryMiB * COUNTED_SHARE),
    };
    if (saveAs) scope.files.push(saveAs.path);
    const explain = isExplain ? (explainsAsJson ? 'json' : 'text') : undefined;
    const views = new Map([...tables].map(([name, { select }]) => [name, select]));
    return { scope, views, sql, rowLimit, byteLimit, explain, dryRun, saveAs };
  }

  private toFailure(error: unknown): SqlError {
    const { kind } = error instanceof TaskError ? error.details : {};
    const failure = kind ? new SqlError(kind, (error as Error).message) : toSqlError(error);
    if (failure.kind !== 'memory') return failure;
    const { memoryMiB } = this.limits;
    const size = memoryMiB % 1024 === 0 ? `${memoryMiB / 1024} GiB` : `${memoryMiB} MiB`;
    return new SqlError('memory', `The query reached the sandbox's memory limit of ${size}.`);
  }
}

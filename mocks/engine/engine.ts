import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';
import { SqlError, toSqlError } from './errors';
import { copyToParquet, execute } from './execute';
import { explainLack } from './lacks/explain';
import { nameScans } from './operators';
import { rewriteSql } from './rewrite';
import { findTables, setUpSession } from './session';
import type { DuckProfile, EngineLimits, Outcome, Rewritten, RunOptions, TableSource } from './types';

const DEFAULT_LIMITS: EngineLimits = { memoryMiB: 1024, timeMs: 60_000 };
const MAX_STATEMENT_LENGTH = 2 ** 20;
const WATCH_INTERVAL_MS = 50;

interface Session {
  connection: DuckDBConnection;
  statement: Rewritten;
  tables: Map<string, TableSource>;
  profilePath: string;
}

function readProfile(path: string): DuckProfile | undefined {
  try {
    const profile = JSON.parse(readFileSync(path, 'utf8')) as DuckProfile;
    return profile.operator?.length ? profile : undefined;
  } catch {
    return undefined;
  }
}

/** Runs one statement at a time on a DuckDB instance of its own, which can only read the tables that it is given. */
export class Engine {
  private readonly databasePath: string;
  private readonly scratchDir: string;
  private readonly limits: EngineLimits;
  private readonly closing = new AbortController();
  private readonly active = new Set<Promise<unknown>>();

  constructor(databasePath: string, scratchDir: string, limits: Partial<EngineLimits> = {}) {
    this.databasePath = databasePath;
    this.scratchDir = scratchDir;
    this.limits = { ...DEFAULT_LIMITS, ...limits };
  }

  /** Rejects with a SqlError, or with what `findTable` throws. Split a script with `splitStatements` first. */
  run(text: string, options: RunOptions = {}): Promise<Outcome> {
    return this.track(
      this.inSession(text, options, undefined, async ({ connection, statement, tables, profilePath }) => {
        const startMs = performance.now();
        const rows = await execute(connection, statement, options);
        const workUs = Math.round((performance.now() - startMs) * 1000);
        const profile = statement.isExplain ? undefined : readProfile(profilePath);
        if (profile) nameScans(profile, tables);
        return { ...rows, tables: [...tables.keys()], workUs, profile };
      }),
    );
  }

  /** Writes every row to a Parquet file that the caller moves away. Gives no path if it cannot write them all. */
  async save(
    text: string,
    aliases: string[],
    rowLimit: number,
    options: RunOptions,
  ): Promise<string | undefined> {
    const path = join(this.scratchDir, `${randomUUID()}.parquet`);
    const written = await this.track(
      this.inSession(text, options, path, ({ connection, statement }) =>
        copyToParquet(connection, statement, aliases, rowLimit + 1, path),
      ),
    ).catch(() => Infinity);
    if (written <= rowLimit) return path;
    rmSync(path, { force: true });
    return undefined;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.active);
  }

  private track<Value>(work: Promise<Value>): Promise<Value> {
    this.active.add(work);
    return work.finally(() => this.active.delete(work));
  }

  private async inSession<Value>(
    text: string,
    options: RunOptions,
    outputPath: string | undefined,
    work: (session: Session) => Promise<Value>,
  ): Promise<Value> {
    if (text.length > MAX_STATEMENT_LENGTH)
      throw new SqlError('forbidden', 'The sandbox takes statements of up to 1,048,576 characters.');
    const statement = rewriteSql(text, options.dialect ?? 'duckdb', options.parameters);
    const tables = await findTables(statement.names, options);
    const profilePath = join(this.scratchDir, `${randomUUID()}.json`);
    const instance = await DuckDBInstance.create(this.databasePath, {
      access_mode: 'READ_ONLY',
      memory_limit: `${this.limits.memoryMiB}MiB`,
      threads: String(Math.min(availableParallelism(), 4)),
      // Without a place to spill to, a runaway query cannot fill the disk.
      temp_directory: '',
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
    });
    const connection = await instance.connect();
    const watch = this.watch(connection, options);
    try {
      await setUpSession(connection, statement.names, tables, { profilePath, outputPath }, options);
      watch.check();
      // The set-up wrote a profile too, which must not pass for the query's.
      rmSync(profilePath, { force: true });
      return await work({ connection, statement, tables, profilePath });
    } catch (error) {
      watch.check();
      throw explainLack(toSqlError(error, statement, Infinity), text, options.dialect ?? 'duckdb');
    } finally {
      watch.stop();
      connection.closeSync();
      instance.closeSync();
      rmSync(profilePath, { force: true });
    }
  }

  /** Polls, because an interrupt that lands between two of DuckDB's steps is forgotten. */
  private watch(connection: DuckDBConnection, options: RunOptions): { check(): void; stop(): void } {
    const timeMs = Math.min(options.timeLimitMs ?? Infinity, this.limits.timeMs);
    const deadline = performance.now() + timeMs;
    const reasonToStop = (): SqlError | undefined => {
      if (options.signal?.aborted || this.closing.signal.aborted)
        return new SqlError('aborted', 'The query was cancelled.');
      if (performance.now() < deadline) return undefined;
      return new SqlError('timeout', `The query reached its time limit of ${timeMs / 1000} s.`);
    };
    const timer = setInterval(() => {
      if (reasonToStop()) connection.interrupt();
      const { percentage, rows_processed: done, total_rows_to_process: expected } = connection.progress;
      if (percentage > 0)
        options.onProgress?.({
          share: percentage / 100,
          rowsDone: Number(done),
          rowsExpected: Number(expected),
        });
    }, WATCH_INTERVAL_MS);
    return {
      check: () => {
        const reason = reasonToStop();
        if (reason) throw reason;
      },
      stop: () => clearInterval(timer),
    };
  }
}

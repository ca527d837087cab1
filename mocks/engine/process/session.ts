import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';
import { sqlName, sqlString } from '../quote';
import type { DuckProfile } from '../types';

/** What a session can reach, and how it behaves. None of it can change once the session is open. */
export interface Scope {
  database: string;
  /** More DuckDB files, by alias. */
  databases: Record<string, string>;
  files: string[];
  scratchDir: string;
  memoryMiB: number;
  threads: number;
  /** SET statements. */
  settings: string[];
}

/** The SELECT of each, by its name. */
export type Views = Map<string, string>;

interface Session {
  key: string;
  instance: DuckDBInstance;
  connection: DuckDBConnection;
  profilePath: string;
  views: Views;
}

/** Opening DuckDB takes longer than a small query, so the last session is kept for a statement of the same scope. */
let kept: Promise<Session | undefined> = Promise.resolve(undefined);

function close({ connection, instance }: Session): undefined {
  connection.closeSync();
  instance.closeSync();
}

async function open(scope: Scope, key: string): Promise<Session> {
  const instance = await DuckDBInstance.create(scope.database, {
    access_mode: 'READ_ONLY',
    memory_limit: `${scope.memoryMiB}MiB`,
    threads: String(scope.threads),
    // Without a place to spill to, a runaway query cannot fill the disk.
    temp_directory: '',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
  });
  const profilePath = join(scope.scratchDir, `${randomUUID()}.json`);
  const session = { key, instance, connection: await instance.connect(), profilePath, views: new Map() };
  const statements = [
    ...scope.settings,
    ...Object.entries(scope.databases).map(
      ([alias, path]) => `ATTACH ${sqlString(path)} AS ${sqlName(alias)} (READ_ONLY)`,
    ),
    'SET errors_as_json = true',
    'SET enable_external_file_cache = false',
    'SET enable_progress_bar = true',
    'SET enable_progress_bar_print = false',
    `SET allowed_paths = [${[profilePath, ...scope.files].map(sqlString).join(', ')}]`,
    "SET enable_profiling = 'json'",
    `SET profiling_output = ${sqlString(profilePath)}`,
    'SET enable_external_access = false',
    "SET allowed_configs = ['memory_limit', 'max_memory']",
    'SET lock_configuration = true',
  ];
  await session.connection.run(statements.join(';')).catch((error: unknown) => {
    close(session);
    throw error;
  });
  return session;
}

/** Empties the cache, so that the next statement measures only itself. */
async function clear(session: Session, { memoryMiB }: Scope): Promise<Session | undefined> {
  const { connection, profilePath } = session;
  rmSync(profilePath, { force: true });
  // This evicts all that it can. It then fails if a thread has yet to let go of a block.
  return connection.run(`SET memory_limit = '1KiB'; SET memory_limit = '${memoryMiB}MiB'`).then(
    () => session,
    () =>
      connection.run('SELECT 1').then(
        () => session,
        () => close(session),
      ),
  );
}

/** Leaves the session with these views and no others. */
async function define(session: Session, views: Views): Promise<void> {
  const beyond = (some: Views, others: Views): [string, string][] =>
    [...some].filter(([name, select]) => others.get(name) !== select);
  const statements = [
    ...beyond(session.views, views).map(([name]) => `DROP VIEW IF EXISTS temp.${sqlName(name)}`),
    ...beyond(views, session.views).map(
      ([name, select]) => `CREATE OR REPLACE TEMP VIEW ${sqlName(name)} AS ${select}\n`,
    ),
  ];
  if (statements.length > 0) await session.connection.run(statements.join(';'));
  session.views = views;
}

function readProfile(path: string): DuckProfile | undefined {
  try {
    const profile = JSON.parse(readFileSync(path, 'utf8')) as DuckProfile;
    return profile.operator?.length ? profile : undefined;
  } catch {
    return undefined;
  }
}

/** Lends a connection that has the statement's tables, and can reach no other file. */
export async function inSession<Value>(
  scope: Scope,
  views: Views,
  work: (connection: DuckDBConnection, lastProfile: () => DuckProfile | undefined) => Promise<Value>,
): Promise<Value> {
  const key = JSON.stringify(scope);
  const last = await kept;
  kept = Promise.resolve(undefined);
  if (last && last.key !== key) close(last);
  const session = last?.key === key ? last : await open(scope, key);
  await define(session, views).catch((error: unknown) => {
    close(session);
    throw error;
  });
  try {
    // Making the views may have written a profile too, which must not pass for the statement's.
    rmSync(session.profilePath, { force: true });
    return await work(session.connection, () => readProfile(session.profilePath));
  } finally {
    // The answer leaves first.
    kept = setImmediate().then(() => clear(session, scope));
  }
}

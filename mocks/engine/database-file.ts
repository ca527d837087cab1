import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';
import { explainFullDisk } from './disk';
import { sqlString } from './quote';

/** Opening DuckDB takes longer than building a small file, so one instance builds them all. */
let workshop: { scratchDir: string; instance: Promise<DuckDBInstance> } | undefined;

async function connect(scratchDir: string): Promise<DuckDBConnection> {
  if (workshop?.scratchDir !== scratchDir) {
    const options = {
      memory_limit: '2GiB',
      temp_directory: join(scratchDir, randomUUID()),
      autoinstall_known_extensions: 'false',
    };
    workshop = { scratchDir, instance: DuckDBInstance.create(':memory:', options) };
  }
  return (await workshop.instance).connect();
}

/**
 * Builds a DuckDB file unless it exists. It gets its name only once it is whole, so a kill leaves no half.
 * A small one gets small blocks, since it takes at least two, and one thread, since more only wait for each other.
 */
export async function ensureDatabase(
  path: string,
  scratchDir: string,
  fill: (connection: DuckDBConnection) => Promise<unknown>,
  isSmall = false,
): Promise<void> {
  if (existsSync(path)) return;
  const name = `made_${randomUUID().replaceAll('-', '')}`;
  const partial = join(scratchDir, `${name}.duckdb`);
  const connection = await connect(scratchDir);
  try {
    const options = `BLOCK_SIZE ${2 ** (isSmall ? 14 : 18)}, RECOVERY_MODE 'no_wal_writes'`;
    await connection.run(
      `${isSmall ? 'SET threads = 1' : 'RESET threads'}; SET TimeZone = 'UTC'; ATTACH ${sqlString(partial)} AS ${name} (${options}); USE ${name}`,
    );
    await fill(connection);
    await connection.run(`CHECKPOINT ${name}; USE memory; DETACH ${name}`);
    mkdirSync(dirname(path), { recursive: true });
    renameSync(partial, path);
  } catch (error) {
    // A failed write can spoil the instance.
    workshop = undefined;
    await connection.run(`USE memory; DETACH ${name}`).catch(() => undefined);
    rmSync(partial, { force: true });
    throw error;
  } finally {
    connection.closeSync();
  }
}

/** A reader finds the old file or the new one, never a part. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const partial = `${path}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, content);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw explainFullDisk(error);
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { ensureDatabase } from '../database-file';
import { Engine } from '../engine';

/** An engine without tables, for the tests of one file. */
export function useEmptyEngine(): Engine {
  const dir = mkdtempSync(join(tmpdir(), 'querylight-engine-'));
  const database = join(dir, 'empty.duckdb');
  beforeAll(() => ensureDatabase(database, dir, async () => {}));
  afterAll(() => rmSync(dir, { recursive: true }));
  return new Engine(database, dir);
}

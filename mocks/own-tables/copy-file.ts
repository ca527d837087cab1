import { statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { ensureDatabase, writeWhole } from '../engine/database-file';
import type { Reader } from './create-table';
import type { Format } from './folder';
import { readJsonLines } from './json-lines';
import { readParquet } from './parquet';
import { readDelimited } from './text/delimited';

export interface CopyJob {
  path: string;
  format: Format;
  /** The copy is `.duckdb` after this, and its notes `.json`. */
  stem: string;
  scratchDir: string;
}

const READERS: Record<Format, Reader> = { text: readDelimited, json: readJsonLines, parquet: readParquet };
const SMALL_FILE_BYTES = 2 ** 21;
/** As many as Node has threads for calls of DuckDB. */
const FILES_AT_ONCE = 4;

/** Makes a DuckDB file with the one table `data`. It runs outside the server. */
export async function copyFile({ path, format, stem, scratchDir }: CopyJob): Promise<void> {
  const isSmall = format !== 'parquet' && statSync(path).size < SMALL_FILE_BYTES;
  return ensureDatabase(
    `${stem}.duckdb`,
    scratchDir,
    async (connection) => {
      // Compressing would double the time. Without it a copy is about as large as its text, but many times its Parquet.
      await connection.run(`SET force_compression = '${format === 'parquet' ? 'auto' : 'uncompressed'}'`);
      writeWhole(`${stem}.json`, JSON.stringify(await READERS[format](connection, path, scratchDir)));
    },
    isSmall,
  );
}

/** For small files of text, which need the same settings of DuckDB. It passes over those that cannot be read. */
export function copyFiles(jobs: CopyJob[]): Promise<void> {
  return Readable.from(jobs).forEach((job: CopyJob) => copyFile(job).catch(() => undefined), {
    concurrency: FILES_AT_ONCE,
  });
}

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { DISK_FULL } from '../engine/disk';
import { BUILD_MEMORY_MIB, DEFAULT_LIMITS } from '../engine/limits';
import { TaskError } from '../engine/process/messages';
import { Pool } from '../engine/process/pool';
import type { TableSource } from '../engine/types';
import type { CopyJob } from './copy-file';
import { batchOf, inspect, isTiny, type FileState } from './file-state';
import { EXTENSIONS, isFolder, listFolder, type Entry } from './folder';

/** One for the files that wait their turn, and one for a file that a query needs. */
const PROCESSES = 2;
/** A statement may still be reading the copy of a file that has changed. */
const KEEP_REPLACED_MS = 2 * DEFAULT_LIMITS.timeMs;

export interface OwnTable {
  source: TableSource;
  /** What was mended, left out or assumed while the file was read. */
  notes: string[];
}

interface Options {
  tablesDir: string;
  dataDir: string;
  scratchDir: string;
  warn(warning: string): void;
}

/** DuckDB follows the cause with advice on options that the user cannot set. */
function causeOf(error: unknown): string {
  if (error instanceof TaskError && error.details.kind === 'memory')
    return `it needs more than ${BUILD_MEMORY_MIB / 1024} GiB of memory to read`;
  const [cause = ''] = (error instanceof Error ? error.message : String(error)).split(
    /\n *(?:Possible|LINE \d|file = )/,
  );
  // DuckDB's count of JSON lines is one too high.
  const jsonLine = /Malformed JSON .* in line (\d+)/.exec(cause)?.[1];
  if (jsonLine) return `line ${Number(jsonLine) - 1} is not one whole JSON object`;
  const text = cause.slice(0, 400).replace(/^[\w ]+ Error: /, '');
  return text
    .trim()
    .replaceAll(/\s*\n\s*/g, '; ')
    .replace(/\.$/, '');
}

/** The user's files. Each is copied into a database of its own in the data folder, and again when it has changed. */
export class OwnTables {
  readonly root: string;
  private readonly options: Options;
  private readonly cacheDir: string;
  private readonly pool = new Pool(PROCESSES);
  private readonly copies = new Map<string, { key: string; table: Promise<OwnTable> }>();
  /** The keys of the files that have been in a batch, and the end of the last batch. */
  private readonly batched = new Set<string>();
  private batches: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(options: Options) {
    if (!isFolder(options.tablesDir))
      throw new Error(`There is no folder ${options.tablesDir} to read tables from.`);
    this.root = resolve(options.tablesDir);
    this.options = options;
    this.cacheDir = join(options.dataDir, 'own-tables');
  }

  /** What the folder holds now. Nothing, if it is gone or may not be read. */
  list(folder: string): Entry[] {
    try {
      return listFolder(folder, resolve(this.options.dataDir));
    } catch {
      return [];
    }
  }

  /**
   * Waits until the file, as it is now, has been read. Rejects with the cause if it cannot be.
   * If it is tiny, tiny files that stand near it in `listing` are read with it.
   */
  async load(entry: Entry, listing = [entry]): Promise<OwnTable> {
    const file = inspect(entry);
    const known = this.copies.get(entry.path);
    if (known?.key === file.key) return known.table;
    if (known) setTimeout(() => this.removeCopies((other) => other === known.key), KEEP_REPLACED_MS).unref();
    const table = this.copy(file, listing);
    this.copies.set(entry.path, { key: file.key, table });
    return table;
  }

  /** Reads every file in turn, so that the terminal names their faults and the first query need not wait. */
  async loadAll(): Promise<void> {
    const filesIn = (folder: string): Entry[] =>
      this.list(folder).flatMap((entry) => (entry.kind === 'folder' ? filesIn(entry.path) : entry));
    const files = filesIn(this.root);
    for (const entry of files) if (!this.isClosed) await this.load(entry, files).catch(() => undefined);
    if (this.isClosed) return;
    if (files.length === 0)
      this.options.warn(`${this.options.tablesDir} holds no CSV, TSV, JSON Lines or Parquet file.`);
    const current = new Set([...this.copies.values()].map(({ key }) => key));
    this.removeCopies((key) => !current.has(key));
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.close();
  }

  private jobFor({ path, kind, key, bytes }: FileState): CopyJob {
    if (kind === 'unread' || kind === 'folder')
      throw new Error(`only ${EXTENSIONS.join(', ')} files are read`);
    if (bytes === undefined) throw new Error('it is gone, or is not a plain file');
    return { path, format: kind, stem: join(this.cacheDir, key), scratchDir: this.options.scratchDir };
  }

  /** Never rejects. A file that is left without a copy is read again alone, which tells the cause. */
  private copyTogether(entries: Entry[]): Promise<unknown> {
    const files = entries.map(inspect).filter((file) => isTiny(file) && !this.batched.has(file.key));
    for (const { key } of files) this.batched.add(key);
    const jobs = files.map((file) => this.jobFor(file));
    const run = (): Promise<void> => this.pool.run('copyFiles', jobs, { memoryMiB: BUILD_MEMORY_MIB });
    if (jobs.length > 0) this.batches = this.batches.then(run).catch(() => undefined);
    return this.batches;
  }

  private async copy(file: FileState, listing: Entry[]): Promise<OwnTable> {
    const { path, key } = file;
    const { warn } = this.options;
    const name = relative(this.root, path).replaceAll(sep, '/');
    try {
      const job = this.jobFor(file);
      const database = `${job.stem}.duckdb`;
      if (isTiny(file) && !existsSync(database)) await this.copyTogether(batchOf(path, listing));
      if (!existsSync(database)) await this.pool.run('copyFile', job, { memoryMiB: BUILD_MEMORY_MIB });
      const notes = JSON.parse(readFileSync(`${job.stem}.json`, 'utf8')) as string[];
      for (const note of notes) warn(`${name}: ${note}.`);
      return {
        source: { select: `SELECT * FROM ${key}.data`, databases: { [key]: database } },
        notes,
      };
    } catch (error) {
      // The file is not at fault, so the next use tries again.
      if (error instanceof TaskError && (error.message === DISK_FULL || error.details.kind === 'runtime'))
        this.copies.delete(path);
      const message = `${name} was not loaded: ${causeOf(error)}.`;
      if (!this.isClosed) warn(message);
      throw new Error(message);
    }
  }

  private removeCopies(isStale: (key: string) => boolean): void {
    if (this.isClosed || !existsSync(this.cacheDir)) return;
    for (const name of readdirSync(this.cacheDir))
      if (isStale(name.split('.')[0]!)) rmSync(join(this.cacheDir, name), { force: true });
  }
}

import { createHash } from 'node:crypto';
import { statSync, type Stats } from 'node:fs';
import type { Entry } from './folder';

/** Raise it when files are read differently, so that they are read again. */
const VERSION = 6;
const TINY_BYTES = 2 ** 18;
const BATCH_FILES = 32;

export interface FileState extends Entry {
  /** Names the file's copy, and changes when the file does. */
  key: string;
  /** Absent unless it is a plain file. */
  bytes?: number;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function inspect(entry: Entry): FileState {
  const stats = statsOf(entry.path);
  const state = `${entry.path}:${stats?.size}:${stats?.mtimeMs}:${stats?.ctimeMs}`;
  const key = `v${VERSION}_${createHash('sha256').update(state).digest('hex').slice(0, 24)}`;
  return { ...entry, key, bytes: stats?.isFile() ? stats.size : undefined };
}

/** Making the database of such a file takes longer than reading it, and keeps only one core busy. */
export function isTiny({ kind, bytes = Infinity }: FileState): boolean {
  return (kind === 'text' || kind === 'json') && bytes < TINY_BYTES;
}

/** The part of a listing that holds the file. */
export function batchOf(path: string, listing: Entry[]): Entry[] {
  const place = listing.findIndex((entry) => entry.path === path);
  const first = place - (place % BATCH_FILES);
  return listing.slice(first, first + BATCH_FILES);
}

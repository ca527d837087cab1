import type { DBSchema, IDBPDatabase } from 'idb';
import { lazyDatabase } from '@/lib/database';
import { BackendError } from '../errors';
import type { Run } from '../runs';
import type { Subscription } from '../subscriptions';

export const FORMAT_VERSION = 1;

interface Versioned {
  version: typeof FORMAT_VERSION;
}

export interface StoredRun extends Versioned {
  run: Run;
  /** When the window that waits for the answer last said that it still does. */
  aliveAt?: number;
}

interface Schema extends DBSchema {
  runs: { key: string; value: StoredRun };
  /** A response as Snuba wrote it. The index gives sizes without reading the texts. */
  bodies: {
    key: string;
    value: Versioned & { id: string; size: number; text: string };
    indexes: { sizes: [string, number] };
  };
  subscriptions: { key: string; value: Versioned & { subscription: Subscription; dataset: string } };
}

export type Connected = IDBPDatabase<Schema>;

/** All that Snuba does not keep, for one connection. A later release's database refuses to open. */
export class Database {
  private readonly open: () => Promise<Connected>;

  constructor(connectionName: string) {
    this.open = lazyDatabase<Schema>(`querylight.snuba.${connectionName}`, FORMAT_VERSION, (database) => {
      database.createObjectStore('runs', { keyPath: 'run.id' });
      database.createObjectStore('bodies', { keyPath: 'id' }).createIndex('sizes', ['id', 'size']);
      database.createObjectStore('subscriptions', { keyPath: 'subscription.id' });
    });
  }

  async use<Value>(work: (database: Connected) => Promise<Value>): Promise<Value> {
    try {
      return await work(await this.open());
    } catch (error) {
      const { name, message } = error as Error;
      const cause = name === 'QuotaExceededError' ? 'is full' : `failed (${message || name})`;
      throw new BackendError('rejected', `The browser’s storage ${cause}.`);
    }
  }
}

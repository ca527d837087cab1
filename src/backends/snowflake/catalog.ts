import { CURRENT_SCHEMA, spellName } from '@/languages/snowflake';
import { quoteString } from '@/languages/sql/quoting';
import type { JsonMap } from '@/lib/json';
import { PREVIEW_ROWS, type Catalog, type CatalogEntry } from '../catalog';
import type { Client } from './client';
import { toTable } from './values';

const LISTINGS = ['SHOW TERSE DATABASES', 'SHOW TERSE SCHEMAS IN DATABASE', 'SHOW TERSE OBJECTS IN SCHEMA'];

/** A path is a dotted name as a query would write it. Taking it apart and spelling it again keeps it only a name. */
export function partsOf(path: string): string[] {
  return Array.from(
    path.matchAll(/"((?:[^"]|"")*)"|[^."]+/g),
    ([bare, quoted]) => quoted?.replaceAll('""', '"') ?? bare,
  );
}

export function pathOf(parts: string[]): string {
  return parts.map(spellName).join('.');
}

/** SHOW and DESCRIBE need no warehouse, so browsing costs nothing. */
export function createCatalog(client: Client): Catalog {
  async function rowCountOf(
    parts: string[],
    settings: JsonMap,
    signal?: AbortSignal,
  ): Promise<number | undefined> {
    if (parts.length < 3) return undefined;
    const objects = await client.rows(
      `SHOW OBJECTS LIKE ${quoteString(parts[2]!)} IN SCHEMA ${pathOf(parts.slice(0, 2))}`,
      settings,
      signal,
    );
    const table = objects.find(({ name, kind }) => name === parts[2] && kind === 'TABLE');
    return table?.rows ? Number(table.rows) : undefined;
  }

  return {
    root: '',
    scope: ({ role, database, schema }) => [role, database, schema].filter(Boolean).join(' · '),

    async list(path, settings, signal) {
      const { database, schema } = settings;
      const isCurrent = path === CURRENT_SCHEMA;
      if (isCurrent && !(database && schema)) return [];
      const parts = isCurrent ? [String(database), String(schema)] : partsOf(path);
      const listing = LISTINGS[parts.length];
      const rows = listing ? await client.rows(`${listing} ${pathOf(parts)}`.trim(), settings, signal) : [];
      return rows.map(({ name }): CatalogEntry => ({
        name: name ?? '',
        path: pathOf([...parts, name ?? '']),
        kind: parts.length === 2 ? 'table' : 'folder',
      }));
    },

    async describe(path, settings, signal) {
      const parts = partsOf(path);
      const [columns, rowCount] = await Promise.all([
        client.rows(`DESCRIBE TABLE ${pathOf(parts)}`, settings, signal),
        rowCountOf(parts, settings, signal),
      ]);
      return {
        columns: columns.map((row) => ({
          name: row.name ?? '',
          type: row.type ?? '',
          key: row['primary key'] === 'Y',
        })),
        rowCount,
      };
    },

    async preview(path, settings, signal) {
      const { columns, data } = await client.run(
        `SELECT * FROM ${pathOf(partsOf(path))} LIMIT ${PREVIEW_ROWS}`,
        settings,
        signal,
      );
      return toTable(columns, data);
    },
  };
}

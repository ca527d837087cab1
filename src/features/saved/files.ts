import type { Backend } from '@/backends/backend';
import { settingsKnownTo } from '@/backends/engines';
import type { SavedContent, SavedQuery } from '@/backends/saved/model';
import { checkFileSize, fromSqlFile, hasHeader, toSqlFile } from '@/backends/saved/sql-file';
import { userQuery } from '@/data/connection';
import { queryClient } from '@/data/query-client';
import { savedQueriesOf } from '@/data/saved';
import { download } from '@/ui/download';

export function exportFile(content: SavedContent): void {
  const name =
    content.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 80) ?? 'query';
  download(new Blob([toSqlFile(content)], { type: 'application/sql' }), `${name}.sql`);
}

async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('It is not UTF-8 text. Save it as UTF-8.', { cause });
  }
}

/** Reads a file for this connection. What it does not say is as for a new query. */
function readContent(file: string, name: string, { engines }: Backend): SavedContent {
  const content = fromSqlFile(file, name, engines[0].id);
  const { query } = content;
  const engine = engines.find(({ id }) => id === query.engine);
  if (!engine) throw new Error(`This connection has no engine “${query.engine}”.`);
  const settings = hasHeader(file) ? query.settings : (engine.initialSettings ?? {});
  return { ...content, name: content.name.trim() || name, query: { ...query, settings } };
}

/** As with a link to a text, only the settings that the editor shows are taken. */
export function readLinked(file: string, backend: Backend): SavedContent {
  checkFileSize(new Blob([file]).size);
  const content = readContent(file, 'Untitled', backend);
  const { engine, text, settings, views } = content.query;
  const known = settingsKnownTo(
    backend.engines.find(({ id }) => id === engine)!,
    settings,
  );
  return { ...content, query: { engine, text, settings: known, views } };
}

interface Imported {
  saved: SavedQuery;
  outcome: 'added' | 'updated' | 'unchanged';
}

/** A file with the name of one of the user's `own` saved queries is its next version, so a folder can be imported again. */
async function importFile(file: File, backend: Backend, own: SavedQuery[]): Promise<Imported> {
  checkFileSize(file.size);
  const text = await textOf(file);
  if (text.includes('\0')) throw new Error('It holds NUL characters, which no SQL does. Save it as UTF-8.');
  const read = readContent(text, file.name.replace(/\.sql$/i, '').trim() || 'Untitled', backend);
  const store = await savedQueriesOf(backend);
  const [known, ...others] = own.filter(({ versions }) => versions[0].name === read.name);
  if (!known || others.length > 0) return { saved: await store.create(read), outcome: 'added' };
  const [newest] = known.versions;
  const content = hasHeader(text) ? read : { ...newest, query: { ...newest.query, text: read.query.text } };
  if (toSqlFile(content) === toSqlFile(newest)) return { saved: known, outcome: 'unchanged' };
  return { saved: await store.addVersion(known.id, content, newest.id), outcome: 'updated' };
}

/** A bad file does not hold up the others. */
export async function importFiles(
  files: File[],
  backend: Backend,
): Promise<{ imported: Imported[]; failures: string[] }> {
  const user = await queryClient.fetchQuery(userQuery(backend));
  const listed = await (await savedQueriesOf(backend)).list();
  let own = listed.filter(({ owner, isRemoved }) => owner === user && !isRemoved);
  const imported: Imported[] = [];
  const failures: string[] = [];
  for (const file of files) {
    try {
      const each = await importFile(file, backend, own);
      imported.push(each);
      own = [...own.filter(({ id }) => id !== each.saved.id), each.saved];
    } catch (error) {
      failures.push(`${file.name} was not imported. ${(error as Error).message}`);
    }
  }
  return { imported, failures };
}

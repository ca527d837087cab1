import type { Entry } from '../../own-tables/folder';
import type { OwnTables } from '../../own-tables/own-tables';
import type { NodeSpec } from './tree';

function sentence(note: string): string {
  return `${note.charAt(0).toUpperCase()}${note.slice(1)}.`;
}

function tableOf(files: OwnTables, entry: Entry, listing: Entry[]): NodeSpec {
  return {
    type: 'table',
    source: async () => (await files.load(entry, listing)).source,
    annotation: async () => (await files.load(entry, listing)).notes.map(sentence).join('\n'),
  };
}

/** A folder of the user's files, as it is whenever it is looked at. */
export function folderOf(files: OwnTables, path = files.root): NodeSpec {
  return {
    type: 'map_node',
    list: () =>
      files
        .list(path)
        .filter(({ kind }) => kind !== 'unread')
        .map((entry, _, listing) => [
          entry.name,
          entry.kind === 'folder' ? folderOf(files, entry.path) : tableOf(files, entry, listing),
        ]),
  };
}

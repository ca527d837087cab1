import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Database, RefreshCw, SearchX } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { CatalogEntry } from '@/backends/catalog';
import type { Engine } from '@/backends/engines';
import { catalogQueries, type CatalogQueries } from '@/data/catalog';
import { useBackend } from '@/data/connection';
import { insertIntoEditor, useEditorView } from '@/data/drafts';
import { queryClient } from '@/data/query-client';
import { pause } from '@/lib/async';
import type { JsonMap } from '@/lib/json';
import { countOf } from '@/lib/units';
import { Button, IconButton } from '@/ui/button';
import { Banner, Loading, Notice } from '@/ui/feedback';
import { Pane, Toolbar } from '@/ui/layout';
import { PanelSearch, type Search } from '@/ui/panel-search';
import styles from './catalog.module.css';
import { EntryTree } from './entry-tree';
import { PasteButton } from './paste-button';
import { searchCatalog, type SearchOutcome } from './search';
import { TableCard } from './table-card';
import type { TreeRow } from './tree-rows';
import { useTree } from './use-tree';

const TYPING_PAUSE_MS = 200;

function useSearch(catalog: CatalogQueries, text: string): UseQueryResult<SearchOutcome> {
  return useQuery({
    queryKey: [useBackend().key, 'catalog', catalog.scope, 'search', text],
    queryFn: async ({ signal }) => {
      await pause(TYPING_PAUSE_MS);
      signal.throwIfAborted();
      const list = (path: string): Promise<CatalogEntry[]> => queryClient.fetchQuery(catalog.list(path));
      return searchCatalog(text, { ...catalog, list }, signal);
    },
    enabled: text !== '',
    placeholderData: keepPreviousData,
  });
}

function foundRow(entry: CatalogEntry): TreeRow {
  return { entry, depth: 0, isOpen: entry.kind === 'folder' ? false : undefined, note: entry.path };
}

function Unread({ folders }: { folders: SearchOutcome['unread'] }): ReactElement | undefined {
  if (folders.length === 0) return undefined;
  return (
    <Banner>
      <details className={styles.unread}>
        <summary>{countOf(folders.length, 'folder')} could not be searched</summary>
        {folders.map(({ path, reason }) => (
          <p key={path}>
            <code>{path}</code>: {reason}
          </p>
        ))}
      </details>
    </Banner>
  );
}

interface BrowserProps {
  catalog: CatalogQueries;
  engine: Engine;
  settings: JsonMap;
  typed: Search;
}

function Browser({ catalog, engine, settings, typed }: BrowserProps): ReactElement {
  const { key, catalog: { paste } = {} } = useBackend();
  const [selected, setSelected] = useState<CatalogEntry>();
  const list = useRef<HTMLDivElement>(null);
  const text = typed.text.trim();
  const tree = useTree(catalog);
  const search = useSearch(catalog, text);

  const source = text ? search : tree.root;
  const rows = text ? (search.data?.found.map(foundRow) ?? []) : tree.rows;
  // Until the answer comes, the rows are those of an earlier text.
  const isAnswered = !source.isPending && !source.isPlaceholderData;
  const [isLeaving, setIsLeaving] = useState(false);
  useEffect(() => void (isLeaving && isAnswered && list.current?.focus()), [isLeaving, isAnswered]);
  const refresh = (): void => void queryClient.resetQueries({ queryKey: [key, 'catalog'] });

  function openFolder(row: TreeRow): void {
    if (text && row.entry.path.startsWith(`${catalog.root}/`)) return typed.setText(`${row.entry.path}/`);
    typed.setText('');
    tree.toggle(row);
  }

  function body(): ReactElement {
    if (source.error) {
      return (
        <Notice
          tone="danger"
          title="The tables could not be listed"
          action={<Button onClick={refresh}>Try again</Button>}
        >
          {source.error.message}
        </Notice>
      );
    }
    if (rows.length === 0 && source.isFetching)
      return <Loading label={text ? 'Searching' : 'Listing the tables'} />;
    if (rows.length === 0)
      return (
        <Notice
          icon={text ? SearchX : Database}
          title={text ? 'Nothing by that name' : 'There are no tables'}
        />
      );
    return (
      <EntryTree
        ref={list}
        rows={rows}
        selectedPath={selected?.path}
        onSelect={setSelected}
        onToggle={openFolder}
        onInsert={({ path }) => insertIntoEditor(engine.tableReference(path, settings))}
      />
    );
  }

  return (
    <Pane>
      <Toolbar>
        <PanelSearch
          search={typed}
          onBlur={({ relatedTarget }) => {
            if (isLeaving && isAnswered && relatedTarget === list.current) setSelected(rows[0]?.entry);
            setIsLeaving(false);
          }}
          onKeyDown={(event) => {
            const leaves = event.key === 'ArrowDown' || event.key === 'Enter';
            if (leaves) event.preventDefault();
            setIsLeaving(leaves);
          }}
        />
        {paste && <PasteButton paste={paste} onAdded={refresh} />}
        <IconButton icon={RefreshCw} label="Refresh the tables" onClick={refresh} />
      </Toolbar>
      {body()}
      {text && Boolean(search.data?.foldersLeft) && (
        <Banner>
          Searched {countOf(search.data!.foldersRead, 'folder')}, which is not all. Start with a folder’s path
          to search below it.
        </Banner>
      )}
      {text && search.data && <Unread folders={search.data.unread} />}
      {selected?.kind === 'table' && (
        <TableCard
          key={selected.path}
          table={selected}
          catalog={catalog}
          engine={engine}
          settings={settings}
          onClose={() => setSelected(undefined)}
        />
      )}
    </Pane>
  );
}

/** The tables that the editor's tab can read. */
export function CatalogPanel({ search }: { search: Search }): ReactElement | undefined {
  const backend = useBackend();
  const settings = useEditorView(({ draft }) => draft?.query.settings) ?? {};
  const engineId = useEditorView(({ draft }) => draft?.query.engine);
  const engine = backend.engines.find(({ id }) => id === engineId) ?? backend.engines[0];
  const catalog = catalogQueries(backend, settings);
  return (
    catalog && (
      <Browser key={catalog.scope} catalog={catalog} engine={engine} settings={settings} typed={search} />
    )
  );
}

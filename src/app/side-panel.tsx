import { useState, type ReactElement } from 'react';
import { useCommands } from '@/data/commands';
import { useBackend } from '@/data/connection';
import { sideParams } from '@/data/page-params';
import { setParams, useParam } from '@/data/url-state';
import { HistoryPanel } from '@/features/history/history-panel';
import { Boundary } from '@/ui/boundary';
import { Loading } from '@/ui/feedback';
import { Pane, Toolbar } from '@/ui/layout';
import { lazyComponent, type LazyComponent } from '@/ui/lazy';
import { PanelSearch, type Search } from '@/ui/panel-search';
import { Tab, TabList, TabPanel, Tabs } from '@/ui/tabs';
import styles from './workbench.module.css';

const CatalogPanel = lazyComponent(
  async () => (await import('@/features/catalog/catalog-panel')).CatalogPanel,
);

const SavedPanel = lazyComponent(async () => (await import('@/features/saved/saved-panel')).SavedPanel);

type Side = 'history' | 'saved' | 'tables';

/** The shortcuts that lead to a side panel. The history has its own while it is `shown`. */
export function SideCommands({ shown, onSearch }: { shown?: Side; onSearch(): void }): undefined {
  const { catalog } = useBackend();
  const search = (side: Side) => (): void => {
    setParams(sideParams, { side }, { replace: true });
    onSearch();
  };
  useCommands([
    {
      group: 'Saved',
      label: 'Search the saved queries',
      shortcut: 'Alt+V',
      run: search('saved'),
    },
    ...(catalog
      ? [{ group: 'Tables', label: 'Search the tables', shortcut: 'Alt+B', run: search('tables') }]
      : []),
    ...(shown === 'history'
      ? []
      : [
          { group: 'History', label: 'Show the history', shortcut: 'Alt+H', run: search('history') },
          { group: 'History', label: 'Search the history', shortcut: 'Alt+S', run: search('history') },
        ]),
  ]);
}

interface SearchedProps extends Omit<Search, 'text' | 'setText'> {
  Panel: LazyComponent<{ search: Search }>;
}

function Searched({ Panel, ...field }: SearchedProps): ReactElement {
  const [text, setText] = useState('');
  const search = { ...field, text, setText };
  const waiting = (
    <Pane>
      <Toolbar>
        <PanelSearch search={search} />
      </Toolbar>
      <Loading label="Loading the list" />
    </Pane>
  );
  return <Panel search={search} fallback={waiting} />;
}

export function SidePanel({ takesFocus = false }: { takesFocus?: boolean }): ReactElement {
  const { catalog } = useBackend();
  const wanted = useParam(sideParams, 'side');
  const shown = wanted === 'tables' && !catalog ? 'history' : wanted;
  const [searches, setSearches] = useState(Number(takesFocus));
  const show = (side: string): void => {
    setParams(sideParams, { side: side as Side }, { replace: true });
    setSearches(0);
  };
  return (
    <Tabs value={shown} onValueChange={show} className={styles.side}>
      <SideCommands shown={shown} onSearch={() => setSearches(searches + 1)} />
      <Toolbar>
        <TabList aria-label="Side panel">
          <Tab value="history">History</Tab>
          <Tab value="saved" onPointerEnter={SavedPanel.preload} onFocus={SavedPanel.preload}>
            Saved
          </Tab>
          {catalog && (
            <Tab value="tables" onPointerEnter={CatalogPanel.preload} onFocus={CatalogPanel.preload}>
              Tables
            </Tab>
          )}
        </TabList>
      </Toolbar>
      <Boundary resetKey={shown}>
        <TabPanel value="history">
          <HistoryPanel takesFocus={searches > 0} />
        </TabPanel>
        <TabPanel value="saved">
          <Searched
            Panel={SavedPanel}
            label="Search the saved queries"
            placeholder="Name, tag or SQL"
            focusRequests={searches}
          />
        </TabPanel>
        <TabPanel value="tables">
          <Searched
            Panel={CatalogPanel}
            label="Search the tables"
            placeholder="Name or path"
            focusRequests={searches}
          />
        </TabPanel>
      </Boundary>
    </Tabs>
  );
}

import { ArrowDownWideNarrow, ArrowUpNarrowWide, ListFilter, RefreshCw, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useSearch } from 'wouter/use-browser-location';
import { useBackend, useUser } from '@/data/connection';
import { refreshHistory } from '@/data/history';
import { setUrlParams } from '@/data/url-state';
import { IconButton } from '@/ui/button';
import { Pane, Toolbar } from '@/ui/layout';
import { lazyComponent } from '@/ui/lazy';
import { Popover } from '@/ui/popover';
import { FILTER_PARAMS, parseFilter } from './filter-params';
import { HistoryList } from './history-list';
import { HistorySearch } from './history-search';
import styles from './history.module.css';

const FilterForm = lazyComponent(async () => (await import('./filter-form')).FilterForm);

export function HistoryPanel({ takesFocus }: { takesFocus: boolean }): ReactElement {
  const backend = useBackend();
  const [isLeavingSearch, setIsLeavingSearch] = useState(false);
  const params = new URLSearchParams(useSearch());
  const filter = parseFilter(params, useUser());
  const active = FILTER_PARAMS.filter((name) => params.get(name));
  const isOldestFirst = filter.order === 'oldest';
  const describe = (name: string): string =>
    ({ starred: 'starred', match: 'exact text' })[name] ?? `${name}: ${params.get(name)}`;
  return (
    <Pane>
      <Toolbar>
        <HistorySearch takesFocus={takesFocus} onLeaving={setIsLeavingSearch} />
        {backend.isHistoryCostly && (
          <IconButton icon={RefreshCw} label="Refresh history" onClick={() => refreshHistory(backend)} />
        )}
        <Popover
          label="History filters"
          trigger={
            <IconButton icon={ListFilter} label="Filter history" onPointerEnter={FilterForm.preload} />
          }
        >
          <FilterForm />
        </Popover>
        <IconButton
          icon={isOldestFirst ? ArrowUpNarrowWide : ArrowDownWideNarrow}
          label={isOldestFirst ? 'Show newest first' : 'Show oldest first'}
          onClick={() => setUrlParams({ order: isOldestFirst ? undefined : 'oldest' })}
        />
      </Toolbar>
      {active.length > 0 && (
        <div className={styles.chips}>
          {active.map((name) => (
            <button
              type="button"
              key={name}
              aria-label={`Remove the filter ${describe(name)}`}
              onClick={() => setUrlParams({ [name]: undefined })}
            >
              <span className="ellipsis">{describe(name)}</span>
              <X aria-hidden />
            </button>
          ))}
        </div>
      )}
      <HistoryList
        key={backend.key + JSON.stringify(filter)}
        filter={filter}
        takesFocus={isLeavingSearch}
        isFiltered={active.length > 0 || filter.text !== undefined}
      />
    </Pane>
  );
}

import { ChartNoAxesColumn, Columns3, Download, Funnel, PanelRight, X } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useCommands } from '@/data/commands';
import { OPERATOR_LABELS, takesOperand, type Filter } from '@/table/row-view';
import { Button, IconButton } from '@/ui/button';
import { SearchInput } from '@/ui/fields';
import { Toolbar } from '@/ui/layout';
import styles from './results.module.css';
import { MAX_OPERAND_LENGTH, setFilters, setSearch } from './view-params';
import type { Panel, Workspace } from './workspace';

function FilterChip({ filter, workspace }: { filter: Filter; workspace: Workspace }): ReactElement {
  const { result, view, showOverlay, focusGrid } = workspace;
  const { column, operator, operand } = filter;
  const shownOperand = takesOperand(operator) ? ` ${operand.slice(0, 100) || "''"}` : '';
  const text = `${result.table.columns[column]!.name} ${OPERATOR_LABELS[operator]}${shownOperand}`;
  function remove(): void {
    setFilters(view.filters.filter((other) => other !== filter));
    focusGrid();
  }
  return (
    <span className={styles.chip}>
      <button
        type="button"
        className="ellipsis"
        title={text}
        onClick={() => showOverlay({ kind: 'filter', column, editing: filter })}
      >
        {text}
      </button>
      <button type="button" aria-label={`Remove the filter ${text}`} onClick={remove}>
        <X aria-hidden />
      </button>
    </span>
  );
}

export function ResultToolbar(workspace: Workspace): ReactElement {
  const { view, column, panel, showPanel, showOverlay, focusGrid, result } = workspace;
  const search = useRef<HTMLInputElement>(null);
  const toggle = (wanted: Panel): void => showPanel(panel === wanted ? undefined : wanted);
  const inspecting = panel === 'cell' || panel === 'row';
  const noColumns = result.table.columns.length === 0;
  const addFilter = (): void => showOverlay({ kind: 'filter', column });
  const startExport = (): void => showOverlay({ kind: 'export' });
  const group = 'Result';
  useCommands([
    { group, label: 'Search the result', shortcut: 'Alt+F', run: () => search.current?.select() },
    { group, label: 'Filter the result', disabled: noColumns, run: addFilter },
    { group, label: 'Inspect the cell', run: () => showPanel('cell') },
    { group, label: 'Inspect the row', run: () => showPanel('row') },
    { group, label: 'Show column statistics', run: () => showPanel('statistics') },
    { group, label: 'Choose columns', run: () => showPanel('columns') },
    { group, label: 'Export the result', run: startExport },
  ]);
  return (
    <Toolbar>
      <SearchInput
        ref={search}
        aria-label="Search the result"
        placeholder="Search"
        className={styles.search}
        maxLength={MAX_OPERAND_LENGTH}
        value={view.search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={({ key }) => key === 'Enter' && focusGrid()}
      />
      <Button variant="quiet" icon={Funnel} disabled={noColumns} onClick={addFilter}>
        Filter
      </Button>
      <div className={styles.chips}>
        {view.filters.map((filter, index) => (
          <FilterChip key={index} filter={filter} workspace={workspace} />
        ))}
      </div>
      <IconButton
        icon={PanelRight}
        label="Inspector"
        aria-pressed={inspecting}
        onClick={() => showPanel(inspecting ? undefined : 'cell')}
      />
      <IconButton
        icon={ChartNoAxesColumn}
        label="Column statistics"
        aria-pressed={panel === 'statistics'}
        onClick={() => toggle('statistics')}
      />
      <IconButton
        icon={Columns3}
        label="Choose columns"
        aria-pressed={panel === 'columns'}
        onClick={() => toggle('columns')}
      />
      <Button variant="quiet" icon={Download} onClick={startExport}>
        Export
      </Button>
    </Toolbar>
  );
}

import { X } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { DEFAULTS, setPreference, usePreference } from '@/data/preferences';
import { IconButton } from '@/ui/button';
import { Divider } from '@/ui/divider';
import { Spacer, Toolbar } from '@/ui/layout';
import { Tab, TabList, TabPanel, Tabs } from '@/ui/tabs';
import type { Panel, Workspace } from '../workspace';
import { ColumnList } from './column-list';
import { ColumnStatistics } from './column-statistics';
import { CellInspector, RowInspector } from './inspector';
import styles from './panels.module.css';

const PANELS = {
  cell: { label: 'Cell', Content: CellInspector },
  row: { label: 'Row', Content: RowInspector },
  statistics: { label: 'Statistics', Content: ColumnStatistics },
  columns: { label: 'Columns', Content: ColumnList },
};

function resize(width: number): void {
  setPreference('inspectorWidth', width);
}

export function SidePanel(workspace: Workspace): ReactElement {
  const { panel = 'cell', showPanel, focusGrid } = workspace;
  const { Content } = PANELS[panel];
  const width = usePreference('inspectorWidth');
  const pane = useRef<HTMLElement>(null);
  const revealActive = useEffectEvent(workspace.revealActive);
  useEffect(() => revealActive(), [width]);
  function close(): void {
    showPanel(undefined);
    focusGrid();
  }
  return (
    <aside ref={pane} aria-label="Inspector" className={styles.panel} style={{ width }}>
      <Tabs
        value={panel}
        onValueChange={(value) => showPanel(value as Panel)}
        onKeyDown={({ key }) => key === 'Escape' && close()}
      >
        <Toolbar className={styles.tabs}>
          <TabList aria-label="Inspect">
            {Object.entries(PANELS).map(([value, { label }]) => (
              <Tab key={value} value={value}>
                {label}
              </Tab>
            ))}
          </TabList>
          <Spacer />
          <IconButton icon={X} label="Close the inspector" onClick={close} />
        </Toolbar>
        <TabPanel value={panel} key={panel} tabIndex={0} className={styles.content}>
          {workspace.result.table.columns.length > 0 && <Content {...workspace} />}
        </TabPanel>
        <Divider
          label="Inspector width"
          pane={pane}
          edge="left"
          size={width}
          usualSize={DEFAULTS.inspectorWidth}
          minSize={280}
          minRest={160}
          className={styles.handle}
          onDrag={resize}
          onResize={resize}
        />
      </Tabs>
    </aside>
  );
}

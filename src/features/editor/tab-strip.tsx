import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { ArchiveRestore, Plus, X } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { isSettled, nameOf } from '@/backends/runs';
import { useCommands } from '@/data/commands';
import { useBackend } from '@/data/connection';
import type { Draft } from '@/data/draft-storage';
import { runQuery, useStartingDrafts } from '@/data/runs';
import { IconButton } from '@/ui/button';
import { Spinner } from '@/ui/feedback';
import { keepInView } from '@/ui/focus';
import { Spacer, Toolbar } from '@/ui/layout';
import { Menu, MenuItem, MenuLabel } from '@/ui/menu';
import { Tab, TabList } from '@/ui/tabs';
import styles from './editor.module.css';
import { titled } from './queries';
import type { EditorTabs } from './use-tabs';

interface DraftTabProps {
  draft: Draft;
  tabs: EditorTabs;
  onRename(): void;
}

function DraftTab({ draft, tabs, onRename }: DraftTabProps): ReactElement {
  const run = useQuery({ ...runQuery(useBackend(), draft.lastRun?.id ?? ''), enabled: false }).data;
  const isStarting = useStartingDrafts().includes(draft.id);
  const element = useRef<HTMLButtonElement>(null);
  const isCurrent = draft.id === tabs.current.id;
  const isPreview = isCurrent && tabs.isPreview;
  const name = isCurrent && tabs.isLoading ? 'Opening…' : nameOf(titled(draft.query, run));
  // A tab grows with its name, and the strip shrinks with the window.
  useEffect(() => {
    if (!isCurrent) return undefined;
    const tab = element.current!;
    const observer = new ResizeObserver(() => keepInView(tab));
    for (const each of [tab, tab.parentElement!]) observer.observe(each);
    return () => observer.disconnect();
  }, [isCurrent]);
  return (
    <Tab
      ref={element}
      value={draft.id}
      title={isPreview ? `${name}\nA past run. Editing it makes a new draft.` : name}
      className={clsx(styles.tab, isPreview && styles.preview)}
      onClick={() => isCurrent && !tabs.run && !isPreview && tabs.select(draft)}
      onDoubleClick={onRename}
      onAuxClick={(event) => event.button === 1 && tabs.close(draft)}
      onKeyDown={(event) => event.key === 'Delete' && tabs.close(draft)}
    >
      {(isStarting || (run && !isSettled(run.state))) && <Spinner />}
      {isPreview && <span className="visually-hidden">Preview: </span>}
      <span className="ellipsis">{name}</span>
      {/* A tab cannot hold a button. The keyboard has Delete and the command. */}
      <span
        aria-hidden
        title="Close"
        className={styles.close}
        onMouseDown={(event) => event.preventDefault()}
        onDoubleClick={(event) => event.stopPropagation()}
        onClick={(event) => {
          event.stopPropagation();
          tabs.close(draft);
        }}
      >
        <X />
      </span>
    </Tab>
  );
}

interface TabStripProps {
  tabs: EditorTabs;
  onNew(): void;
  onRename(): void;
}

export function TabStrip({ tabs, onNew, onRename }: TabStripProps): ReactElement {
  const { open, closed, current } = tabs;
  const shown = tabs.isPreview ? [...open, current] : open;
  const step = (by: number): void => {
    const next = shown.at((shown.indexOf(current) + by) % shown.length);
    if (next && next !== current) tabs.select(next);
  };
  const [lastClosed] = closed;
  useCommands(
    [
      { label: 'New tab', shortcut: 'Alt+T', run: onNew },
      { label: 'Close the tab', shortcut: 'Alt+W', run: () => tabs.close(current) },
      {
        label: 'Reopen the last closed tab',
        shortcut: 'Alt+Shift+T',
        disabled: !lastClosed,
        run: () => lastClosed && tabs.reopen(lastClosed),
      },
      { label: 'Next tab', shortcut: 'Alt+PageDown', run: () => step(1) },
      { label: 'Previous tab', shortcut: 'Alt+PageUp', run: () => step(-1) },
      ...open
        .filter((draft) => draft !== current)
        .map((draft) => ({ label: `Go to “${nameOf(draft.query)}”`, run: () => tabs.select(draft) })),
    ].map((command) => ({ group: 'Tabs', ...command })),
  );
  return (
    <Toolbar className={styles.strip}>
      {/* The strip has no scrollbar, and a plain wheel turns only one way. */}
      <TabList
        aria-label="Queries"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {shown.map((draft) => (
          <DraftTab key={draft.id} draft={draft} tabs={tabs} onRename={onRename} />
        ))}
      </TabList>
      <IconButton icon={Plus} label="New tab" onClick={onNew} />
      <Spacer />
      {lastClosed && (
        <Menu trigger={<IconButton icon={ArchiveRestore} label="Closed tabs" />}>
          <MenuLabel>Reopen a closed tab</MenuLabel>
          {closed.map((draft) => (
            <MenuItem
              key={draft.id}
              shortcut={draft === lastClosed ? 'Alt+Shift+T' : undefined}
              onSelect={() => tabs.reopen(draft)}
            >
              {nameOf(draft.query)}
            </MenuItem>
          ))}
        </Menu>
      )}
    </Toolbar>
  );
}

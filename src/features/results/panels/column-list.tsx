import { Locate, Pin, PinOff, RotateCcw } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Button, IconButton } from '@/ui/button';
import { Checkbox, SearchInput } from '@/ui/fields';
import { Row } from '@/ui/layout';
import type { Workspace } from '../workspace';
import styles from './panels.module.css';

export function ColumnList({ result, layout: { state }, goToColumn, focusGrid }: Workspace): ReactElement {
  const [wanted, setWanted] = useState('');
  const listed = state
    .getAllLeafColumns()
    .map((entry) => ({ entry, ...result.table.columns[Number(entry.id)]! }))
    .filter(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()));
  const allShown = listed.every(({ entry }) => entry.getIsVisible());
  const toggleListed = (): void =>
    state.setColumnVisibility((all) => ({
      ...all,
      ...Object.fromEntries(listed.map(({ entry }) => [entry.id, !allShown])),
    }));
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // The arrow keys go on through the inspector's tabs.
    if (!document.activeElement?.matches('aside [role=tab]')) search.current?.focus();
  }, []);

  function goToMatch(event: KeyboardEvent): void {
    const shown = listed.filter(({ entry }) => entry.getIsVisible());
    const match = shown.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ?? shown[0];
    if (event.key !== 'Enter' || !match) return;
    focusGrid();
    goToColumn(Number(match.entry.id));
  }

  function reset(): void {
    state.resetColumnOrder(true);
    state.resetColumnPinning(true);
    state.resetColumnSizing(true);
    state.resetColumnVisibility(true);
  }

  return (
    <>
      <Row>
        <SearchInput
          ref={search}
          onKeyDown={goToMatch}
          aria-label="Find a column"
          placeholder="Find a column"
          className={styles.grow}
          value={wanted}
          onChange={(event) => setWanted(event.target.value)}
        />
        <Button disabled={listed.length === 0} onClick={toggleListed}>
          {allShown ? 'Hide' : 'Show'} {wanted ? 'these' : 'all'}
        </Button>
        <IconButton icon={RotateCcw} label="Reset the columns" onClick={reset} />
      </Row>
      {listed.length === 0 && <span className="muted">No column has this in its name.</span>}
      <ul className={styles.columns}>
        {listed.map(({ entry, name, type }) => (
          <li key={entry.id}>
            <Checkbox checked={entry.getIsVisible()} onChange={() => entry.toggleVisibility()}>
              <span className="ellipsis">
                {name} <span className={styles.caption}>{type.label}</span>
              </span>
            </Checkbox>
            <IconButton
              icon={Locate}
              label={`Go to ${name}`}
              disabled={!entry.getIsVisible()}
              onClick={() => goToColumn(Number(entry.id))}
            />
            <IconButton
              icon={entry.getIsPinned() ? PinOff : Pin}
              label={`${entry.getIsPinned() ? 'Unpin' : 'Pin'} ${name}`}
              onClick={() => entry.pin(entry.getIsPinned() ? false : 'start')}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

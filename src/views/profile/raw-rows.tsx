import { useMemo, useState, type ReactElement } from 'react';
import type { JsonMap } from '@/lib/json';
import { SearchInput } from '@/ui/fields';
import { JsonTree } from '@/views/json-tree/json-tree';
import { ShowMore } from './charts/show-more';
import { Disclosure } from './disclosure';
import styles from './profile-view.module.css';

const PAGE_ROWS = 20;
const KIND_LETTERS = 'QueryFinish'.length;

/** Its first few short texts, which in a log are the row's kind and ids. */
function preview(row: JsonMap): string {
  return Object.values(row)
    .filter((value) => typeof value === 'string' && value !== '' && value.length <= 40)
    .slice(0, 2)
    .map((text) => String(text).padEnd(KIND_LETTERS))
    .join('  ');
}

export function RawRows({ rows }: { rows: JsonMap[] }): ReactElement {
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(PAGE_ROWS);
  const entries = useMemo(
    () => rows.map((row, index) => ({ row, index, text: JSON.stringify(row) })),
    [rows],
  );
  const found = entries.filter(({ text }) => text.includes(search));
  return (
    <div className={styles.rawRows}>
      <SearchInput
        aria-label="Search raw rows"
        placeholder="Rows that contain…"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {found.length === 0 && <p className="muted">No row contains “{search}”.</p>}
      {found.slice(0, shown).map(({ row, index }) => (
        <Disclosure
          key={index}
          title={<code>{`${String(index + 1).padStart(String(rows.length).length)}  ${preview(row)}`}</code>}
        >
          {() => <JsonTree value={row} />}
        </Disclosure>
      ))}
      <ShowMore shown={shown} total={found.length} step={PAGE_ROWS * 5} onChange={setShown} />
    </div>
  );
}

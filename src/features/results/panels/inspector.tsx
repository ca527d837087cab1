import { Copy } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { countOf, formatCount } from '@/lib/units';
import { jsonLineOf } from '@/table/export/text-formats';
import { briefText, valueText } from '@/table/text';
import type { Column, ColumnType, Value } from '@/table/types';
import { isCut, valueAt } from '@/table/values';
import { Button, IconButton } from '@/ui/button';
import { Banner, Notice } from '@/ui/feedback';
import { SearchInput } from '@/ui/fields';
import { Row, Spacer } from '@/ui/layout';
import { copyText } from '@/ui/toast';
import { markMatches } from '../matches';
import type { Workspace } from '../workspace';
import styles from './panels.module.css';
import { readableText } from './readable';

const CELL_LENGTH = 20_000;
const FIELD_LENGTH = 400;

/** A long value grows on request, since laying out megabytes of text at once would stall the page. */
function FullValue({
  value,
  type,
  firstLength,
  search,
  revealsMatch,
}: {
  value: Value;
  type: ColumnType;
  firstLength: number;
  search: string;
  revealsMatch?: boolean;
}): ReactElement {
  const [limit, setLimit] = useState(firstLength);
  // Whoever asks for more reads from the start.
  const sought = limit === firstLength ? search : '';
  const { text, isWhole } = useMemo(
    () => readableText(value, type, limit, sought),
    [value, type, limit, sought],
  );
  const block = useRef<HTMLPreElement>(null);
  useEffect(() => {
    if (revealsMatch && search) block.current?.querySelector('mark')?.scrollIntoView({ block: 'center' });
  }, [revealsMatch, search]);
  if (value === null || text.trim() === '') return <i className="muted">{briefText(value, type)}</i>;
  return (
    <>
      <pre ref={block} className={styles.value}>
        {markMatches(text, search)}
      </pre>
      {!isWhole && <Button onClick={() => setLimit(Math.max(limit * 4, CELL_LENGTH))}>Show more</Button>}
    </>
  );
}

export function ColumnTitle({ column: { name, type } }: { column: Column }): ReactElement {
  return (
    <span className={styles.title}>
      <strong>{name}</strong> <span className="muted">{type.label}</span>
    </span>
  );
}

function sizeOf(value: Value, { kind }: ColumnType): string | undefined {
  if (value instanceof Uint8Array) return `${countOf(value.length, 'byte')}, not UTF-8`;
  return typeof value === 'string' && kind === 'text' ? `Length ${formatCount(value.length)}` : undefined;
}

export function CellInspector({ result, column: index, storedRow, view }: Workspace): ReactElement {
  if (storedRow === undefined) return <Notice title="Select a cell to see its whole value" />;
  const column = result.table.columns[index]!;
  const value = valueAt(column, storedRow);
  const size = sizeOf(value, column.type);
  return (
    <>
      <Row>
        <ColumnTitle column={column} />
        <Spacer />
        <IconButton
          icon={Copy}
          label="Copy the value"
          onClick={() => void copyText(valueText(value, column.type), 'Copied the value')}
        />
      </Row>
      {isCut(value) && <Banner tone="warning">The service would give only the start of this value.</Banner>}
      <FullValue
        key={`${storedRow}.${index}`}
        value={value}
        type={column.type}
        firstLength={CELL_LENGTH}
        search={view.search}
        revealsMatch
      />
      {size && <span className={styles.caption}>{size}</span>}
    </>
  );
}

export function RowInspector({ result, layout, selection, storedRow, view }: Workspace): ReactElement {
  const [wanted, setWanted] = useState('');
  if (storedRow === undefined || !selection) return <Notice title="Select a cell to see its whole row" />;
  const columns = layout.placed.map(({ index }) => result.table.columns[index]!);
  const values = columns.map((column) => valueAt(column, storedRow));
  return (
    <>
      <Row>
        <strong className={styles.fixed}>Row {formatCount(selection.active.row + 1)}</strong>
        <SearchInput
          aria-label="Find a field"
          placeholder="Find a field"
          className={styles.grow}
          value={wanted}
          onChange={(event) => setWanted(event.target.value)}
        />
        <IconButton
          icon={Copy}
          label="Copy the row as JSON"
          onClick={() => void copyText(jsonLineOf(columns)(values), 'Copied the row')}
        />
      </Row>
      <dl className={styles.fields}>
        {columns.map(
          (column, place) =>
            column.name.toLowerCase().includes(wanted.toLowerCase()) && (
              <div key={place}>
                <dt>
                  <ColumnTitle column={column} />
                </dt>
                <dd>
                  <FullValue
                    value={values[place] ?? null}
                    type={column.type}
                    firstLength={FIELD_LENGTH}
                    search={view.search}
                  />
                </dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}

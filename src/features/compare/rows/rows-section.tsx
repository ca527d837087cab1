import type { UseQueryResult } from '@tanstack/react-query';
import { CircleCheck, CircleHelp, CircleX, KeyRound } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { setParams, useParam } from '@/data/url-state';
import { countOf, formatCount } from '@/lib/units';
import { diffTable } from '@/table/diff/diff-table';
import { ROWS_TITLES } from '@/table/diff/verdict';
import { Button } from '@/ui/button';
import { Banner, Spinner } from '@/ui/feedback';
import { Checkbox } from '@/ui/fields';
import { Popover } from '@/ui/popover';
import { HEADER_HEIGHT, ROW_HEIGHT } from '@/views/grid/geometry';
import type { Decorate } from '@/views/grid/grid-row';
import { TableView } from '@/views/grid/table-view';
import { findingParams, type RowCounts } from '../params';
import styles from '../proof.module.css';
import { VerdictCard } from '../verdict-card';
import type { RowComparison } from './compare-rows';

type Compared = NonNullable<RowComparison['compared']>;

const LOOKS = {
  same: { icon: CircleCheck, tone: 'success' },
  different: { icon: CircleX, tone: 'danger' },
  unproved: { icon: CircleHelp, tone: 'neutral' },
} as const;
const VISIBLE_ROWS = 12;
const SCROLLBAR_HEIGHT = 18;

function KeyPicker({ after, diff: { pairs, key } }: Compared): ReactElement {
  const names = pairs.map((pair) => after.columns[pair.after]!.name);
  const chosen = useParam(findingParams, 'key') ?? key ?? [];
  const toggle = (index: number): void =>
    setParams(
      findingParams,
      { key: [...names.keys()].filter((at) => chosen.includes(at) !== (at === index)) },
      { replace: true },
    );
  const label = key?.length ? `Matched by ${key.map((index) => names[index]).join(', ')}` : 'Match rows by…';
  return (
    <Popover
      label="Key columns"
      align="end"
      trigger={
        <Button icon={KeyRound} className={styles.key}>
          <span className="ellipsis">{label}</span>
        </Button>
      }
    >
      <p className="muted">Rows that agree in these columns count as one changed row.</p>
      <div className={styles.keyColumns}>
        {names.map((name, index) => (
          <Checkbox key={index} checked={chosen.includes(index)} onChange={() => toggle(index)}>
            {name}
          </Checkbox>
        ))}
      </div>
    </Popover>
  );
}

function Differences({ before, after, diff }: Compared): ReactElement {
  const { table, decorate } = useMemo(() => {
    const shown = diffTable(before, after, diff);
    const mark: Decorate = (text, _value, _room, row, column) => {
      if (column === 0)
        return (
          <span className={styles.change} data-change={text}>
            {text}
          </span>
        );
      return shown.isChangedCell(row, column) ? <mark className={styles.changedCell}>{text}</mark> : text;
    };
    return { table: shown.table, decorate: mark };
  }, [before, after, diff]);
  const height = HEADER_HEIGHT + Math.min(table.rowCount, VISIBLE_ROWS) * ROW_HEIGHT + SCROLLBAR_HEIGHT;
  return (
    <div className={styles.differences} style={{ height }}>
      <TableView key={String(diff.key)} label="Rows that differ" table={table} decorate={decorate} />
    </div>
  );
}

function senderFound({ equal, differing }: RowCounts): string {
  const found =
    differing === 0
      ? `all ${countOf(equal, 'row')} equal`
      : `${countOf(differing, 'differing row')} and ${formatCount(equal)} equal`;
  return `The link says that its sender found ${found}.`;
}

export function RowsSection({
  query: { data, error, refetch },
}: {
  query: UseQueryResult<RowComparison>;
}): ReactElement {
  const linked = useParam(findingParams, 'rows');
  if (error) {
    return (
      <Banner tone="danger" action={<Button onClick={() => void refetch()}>Try again</Button>}>
        The rows could not be read. {error.message}
      </Banner>
    );
  }
  if (!data) return <VerdictCard label="Rows" icon={Spinner} title="Comparing the rows…" />;
  const { outcome, text, notes, compared } = data;
  const { changed, removed, added } = compared?.diff ?? { removed: [], added: [] };
  // Rows with no column in common would be listed blank.
  const canList = compared && compared.diff.pairs.length > 0;
  const canPair = Boolean(changed?.after.length) || (removed.length > 0 && added.length > 0);
  return (
    <VerdictCard
      label="Rows"
      {...LOOKS[outcome]}
      title={ROWS_TITLES[outcome]}
      text={text}
      notes={!compared && linked ? [senderFound(linked)] : notes}
      action={canList && canPair && <KeyPicker {...compared} />}
    >
      {canList && (canPair || removed.length + added.length > 0) && <Differences {...compared} />}
    </VerdictCard>
  );
}

import { useEffect, useMemo, useRef, useState } from 'react';
import type { Result } from '@/backends/results';
import { useColumnLayout, type ColumnLayout } from '@/views/grid/columns';
import { keepArrangement, keptArrangement } from './arrangements';

/** Results with the same columns share an arrangement, so that it outlasts a rerun and a reload. */
export function useKeptLayout({ table, more }: Result): ColumnLayout {
  const key = useMemo(
    () => JSON.stringify(table.columns.map(({ name, type }) => [name, type.label])),
    [table],
  );
  const [kept] = useState(() => keptArrangement(key));
  const layout = useColumnLayout(table, more?.totalRows, kept);
  const arrangement = layout.state.state;
  const seen = useRef(arrangement);
  useEffect(() => {
    if (arrangement !== seen.current) keepArrangement(key, arrangement);
    seen.current = arrangement;
  }, [key, arrangement]);
  return layout;
}

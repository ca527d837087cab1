import { useEffect, useMemo, useState } from 'react';
import type { Decorate } from '@/views/grid/grid-row';

/** Marks in cells what was searched for. Without a search it costs neither code nor time. */
export function useMatchMarks(search: string): Decorate | undefined {
  const [code, setCode] = useState<typeof import('./matches')>();
  // The rows are right without their marks.
  useEffect(() => void (search && import('./matches').then(setCode, () => undefined)), [search]);
  return useMemo(() => (search ? code?.markCell.bind(null, search) : undefined), [code, search]);
}

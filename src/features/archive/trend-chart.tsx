import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import { entryName } from '@/data/archive-search';
import type { ArchiveEntry } from '@/data/archive-store';
import { profilePath } from '@/data/routes';
import { runSliced } from '@/lib/slices';
import { formatMoment } from '@/lib/time';
import { countOf, formatCount, formatDuration } from '@/lib/units';
import type { Column } from '@/table/types';
import { Segments } from '@/ui/fields';
import { PlotView } from '@/views/plot/plot-view';
import { plotOf } from '@/views/plot/points';
import { ChartFrame } from '@/views/profile/charts/chart-frame';
import { DataTable } from '@/views/profile/charts/data-table';
import styles from './archive.module.css';

const MEASURES = [
  { value: 'time', label: 'Elapsed' },
  { value: 'rows', label: 'Rows read' },
] as const;

function columnsOf(runs: ArchiveEntry[], measure: 'time' | 'rows'): [Column, Column] {
  const seconds = runs.map(({ elapsedMs }) => elapsedMs && Math.round(elapsedMs) / 1000);
  return [
    {
      name: 'start',
      type: { kind: 'timestamp', label: '', scale: 3 },
      values: runs.map(({ startedAt = 0 }) => Math.round(startedAt)),
    },
    measure === 'time'
      ? { name: 'Elapsed seconds', type: { kind: 'float', label: '' }, values: seconds }
      : {
          name: 'Rows read',
          type: { kind: 'integer', label: '' },
          values: runs.map(({ rowsRead }) => rowsRead),
        },
  ];
}

/** The completed runs of one query or tag, over time. */
export function TrendChart({ entries }: { entries: ArchiveEntry[] }): ReactElement {
  const [, navigate] = useLocation();
  const [measure, setMeasure] = useState<'time' | 'rows'>('time');
  const runs = useMemo(
    () => entries.filter(({ startedAt, status }) => startedAt !== undefined && status === 'completed'),
    [entries],
  );
  const { data: plot } = useQuery({
    queryKey: ['trend', measure, runs.map(({ id }) => id)],
    queryFn: ({ signal }) => {
      const [x, y] = columnsOf(runs, measure);
      return runSliced(plotOf('scatter', x, [y]), signal);
    },
    structuralSharing: false,
    gcTime: 0,
  });
  if (runs.length < 2)
    return <p className="muted">A chart over time needs two completed runs with a start time.</p>;

  const table = (): ReactElement => (
    <DataTable
      label="Runs over time"
      rows={runs}
      onSelect={({ id }) => navigate(profilePath(id))}
      columns={[
        { title: 'Query', value: (entry) => entryName(entry).slice(0, 80) },
        { title: 'Started', value: ({ startedAt }) => startedAt, format: formatMoment },
        { title: 'Elapsed', value: ({ elapsedMs }) => elapsedMs ?? undefined, format: formatDuration },
        { title: 'Rows read', value: ({ rowsRead }) => rowsRead ?? undefined, format: formatCount },
      ]}
    />
  );
  return (
    <ChartFrame
      title="Runs over time"
      summary={[countOf(runs.length, 'completed run'), ...(plot?.notes ?? [])].join(' · ')}
      controls={<Segments label="Measure" value={measure} options={MEASURES} onChange={setMeasure} />}
      table={table}
    >
      <div className={styles.trend}>{plot && <PlotView plot={plot} fromZero />}</div>
    </ChartFrame>
  );
}

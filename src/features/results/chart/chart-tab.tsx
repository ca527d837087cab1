import { ChartLine, Check } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import type { ChartSpec, Run } from '@/backends/runs';
import { useCommands } from '@/data/commands';
import { useBackend } from '@/data/connection';
import { useChangeRun } from '@/data/runs';
import { setUrlParams, useUrlParam } from '@/data/url-state';
import { valueText } from '@/table/text';
import type { Column } from '@/table/types';
import { Button } from '@/ui/button';
import { Loading, Notice } from '@/ui/feedback';
import { Spacer, Toolbar } from '@/ui/layout';
import { PlotView } from '@/views/plot/plot-view';
import { plotOf, type Plot } from '@/views/plot/points';
import { PagingStatus } from '../paging-status';
import { ResultFrame, type OpenResult } from '../result-frame';
import { useComputed } from '../use-computed';
import { parseJsonParam } from '../view-params';
import { ChartControls } from './chart-controls';
import styles from './chart.module.css';
import { chartableColumns, fitSpec, SpecParam, specText, suggestSpec } from './spec';

function toSaved(spec: ChartSpec, { continuous, points, x }: Plot): ChartSpec {
  if (continuous) return spec;
  return { ...spec, categories: [...new Set(points.map(({ label }) => valueText(label, x.type)))] };
}

function Drawing({
  spec,
  plot,
  columns,
}: {
  spec: ChartSpec;
  plot: Plot | undefined;
  columns: Column[];
}): ReactElement {
  if (spec.y.length === 0) return <Notice icon={ChartLine} title="Choose the values to draw" />;
  if (!plot) return <Loading label="Drawing the chart" />;
  if (plot.points.length === 0)
    return <Notice icon={ChartLine} title="These columns have no values to draw" />;
  const names = columns.find((column) => column.type.kind === 'text' && column !== plot.x);
  return <PlotView key={plot.type} plot={plot.type === 'scatter' ? { ...plot, names } : plot} />;
}

function Chart({
  open,
  columns,
  spec,
}: {
  open: OpenResult;
  columns: Column[];
  spec: ChartSpec;
}): ReactElement {
  const { run, index, result, paging } = open;
  const canSave = useBackend().change !== undefined;
  const save = useChangeRun(run.id);
  const arriving = result.more?.eager && !paging.error;
  const start = useMemo(() => {
    const named = (wanted: string): Column => columns.find(({ name }) => name === wanted)!;
    return arriving || spec.y.length === 0
      ? undefined
      : () =>
          plotOf(
            spec.type,
            named(spec.x),
            spec.y.map(named),
            columns.find(({ name }) => name === spec.split),
          );
  }, [arriving, columns, spec]);
  const { value: plot, busy } = useComputed(start);
  const saved = run.charts[index];
  const isSaved = saved !== undefined && specText(saved) === specText(spec);
  const disabled = isSaved || save.isPending || busy || !plot;
  const saveChart = (): void => save.mutate({ chart: { resultIndex: index, spec: toSaved(spec, plot!) } });
  useCommands(canSave ? [{ group: 'Result', label: 'Save chart', disabled, run: saveChart }] : []);
  return (
    <>
      <Toolbar data-entry className={styles.toolbar}>
        <ChartControls
          spec={spec}
          columns={columns}
          onChange={(next) => setUrlParams({ chart: specText(next) })}
        />
        <Spacer />
        {canSave && (
          <Button
            icon={isSaved ? Check : undefined}
            title="Saves the chart with the query, for everyone who opens it"
            disabled={disabled}
            onClick={saveChart}
          >
            {isSaved ? 'Saved' : 'Save chart'}
          </Button>
        )}
      </Toolbar>
      <Drawing spec={spec} plot={plot} columns={columns} />
      <div className={styles.notes}>
        {plot?.notes.map((note) => (
          <span key={note}>{note}</span>
        ))}
        <PagingStatus {...open} consequence="only these are drawn" />
      </div>
    </>
  );
}

/** The address has the first word, then the saved chart, then a suggestion. */
function ChartOfResult(open: OpenResult): ReactElement {
  const { table } = open.result;
  const linked = useUrlParam('chart');
  const saved = open.run.charts[open.index];
  const columns = useMemo(() => chartableColumns(table), [table]);
  const spec = useMemo(
    () =>
      fitSpec(parseJsonParam(SpecParam, linked), columns) ?? fitSpec(saved, columns) ?? suggestSpec(columns),
    [linked, saved, columns],
  );
  if (spec) return <Chart open={open} columns={columns} spec={spec} />;
  return (
    <Notice icon={ChartLine} title="There is nothing to chart">
      A chart needs a column of numbers. Add one to the query, such as count(*).
    </Notice>
  );
}

/** For a run that has at least one result. */
export function ChartTab({ run }: { run: Run }): ReactElement {
  return <ResultFrame run={run}>{(open) => <ChartOfResult {...open} />}</ResultFrame>;
}

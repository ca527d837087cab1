import { Download, X } from 'lucide-react';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import type { Result } from '@/backends/results';
import { useCommands } from '@/data/commands';
import { useParam } from '@/data/url-state';
import { countOf } from '@/lib/units';
import { isCounting } from '@/table/pivot/aggregates';
import { isFiltered, NO_VIEW } from '@/table/row-view';
import { isNumeric, valueAt } from '@/table/values';
import { Button, IconButton } from '@/ui/button';
import { Notice } from '@/ui/feedback';
import { Row, Toolbar } from '@/ui/layout';
import { ToolbarButton } from '@/ui/toolbar-button';
import { lazyComponent } from '@/ui/lazy';
import { FilterChips } from '../filter-chips';
import { formatsOfSaved, readFormats, savedFormats } from '../format-param';
import { PagingStatus } from '../paging-status';
import { viewParams } from '../params';
import type { OpenResult } from '../result-frame';
import results from '../results.module.css';
import { SaveViewButton } from '../save-view-button';
import { shownOf, useSaveView } from '../saved-view';
import { clearFilters, useRowView } from '../view-params';
import { pivotFormats } from './drawn';
import { PivotControls } from './pivot-controls';
import { PivotGrid } from './pivot-grid';
import styles from './pivot.module.css';
import { choiceOfSaved, choosePivot, readChoice, savedPivot, valueName } from './spec';
import { UnmadePivot } from './unmade-pivot';
import { usePivot, type ShownPivot } from './use-pivot';

const ExportDialog = lazyComponent(async () => (await import('../overlays/export-dialog')).ExportDialog);
const FormatDialog = lazyComponent(async () => (await import('../overlays/format-dialog')).FormatDialog);

/** The pivot as it is sorted, with its totals as the last row. */
function exported({ pivot: { table, totals }, order }: ShownPivot, { more, truncation }: Result): Result {
  const columns = table.columns.map((column, index) => {
    const values = Array.from(order, (row) => valueAt(column, row));
    return { ...column, values: totals ? [...values, index === 0 ? 'Total' : totals[index]!] : values };
  });
  const reason = 'The pivot covers only part of the query’s rows.';
  return {
    table: { columns, rowCount: table.rowCount + (totals ? 1 : 0) },
    truncation:
      more || truncation ? { certain: more !== undefined || truncation!.certain, reason } : undefined,
  };
}

export function PivotView({ param, ...open }: OpenResult & { param: string }): ReactElement {
  const { result, paging } = open;
  const { table, more, truncation } = result;
  const view = useRowView(table.columns.length);
  const { view: saved, save, isSaving } = useSaveView(open);
  const savedChoice = useMemo(
    () => choiceOfSaved(saved?.pivot, table.columns),
    [saved?.pivot, table.columns],
  );
  // A pivot that has only just been opened is the saved one.
  const choice = useMemo(
    () => (param === '{}' && savedChoice) || readChoice(param, table.columns),
    [param, savedChoice, table.columns],
  );
  const sort = useParam(viewParams, 'pivotSort');
  const isArriving = more?.eager === true && !paging.error;
  const { value: shown, error, busy } = usePivot(isArriving ? undefined : table, view, choice, sort);
  const formatParam = useParam(viewParams, 'format');
  const allFormats = useMemo(
    () => ({ ...formatsOfSaved(saved?.formats, table.columns), ...readFormats(formatParam) }),
    [saved?.formats, table.columns, formatParam],
  );
  const formats = useMemo(() => (shown ? pivotFormats(shown, allFormats) : []), [allFormats, shown]);
  const pivot = savedPivot(choice, table.columns);
  const isSaved =
    shownOf(saved) === 'pivot' &&
    savedChoice !== undefined &&
    JSON.stringify(savedPivot(savedChoice, table.columns)) === JSON.stringify(pivot);
  const cannotSave = isSaved || isSaving || !shown || busy;
  const savePivot = (): void =>
    save?.({ pivot, formats: savedFormats(allFormats, table.columns), shown: 'pivot' });
  const [toExport, setToExport] = useState<Result>();
  const [isFormatting, setIsFormatting] = useState(false);
  const canFormat = !isCounting(choice.aggregate) && isNumeric(table.columns[choice.value!]!.type);
  const canExport = shown !== undefined && !busy;
  const startExport = (): void => setToExport(shown && exported(shown, result));
  const closeButton = useRef<HTMLButtonElement>(null);
  useCommands([
    { group: 'Result', label: 'Export the pivot', disabled: !canExport, run: startExport },
    ...(save ? [{ group: 'Result', label: 'Save pivot', disabled: cannotSave, run: savePivot }] : []),
    { group: 'Result', label: 'Close the pivot', run: () => choosePivot(undefined) },
  ]);

  const body = (): ReactElement => {
    if (error || !shown) return <UnmadePivot error={error} />;
    if (shown.sourceRows === 0)
      return (
        <Notice
          title="No rows to pivot"
          action={isFiltered(view) && <Button onClick={clearFilters}>Clear filters and search</Button>}
        />
      );
    const key = JSON.stringify([
      shown.pivot.table.columns.map(({ name }) => name),
      shown.choice.value,
      shown.choice.aggregate,
      shown.sourceRows,
    ]);
    return <PivotGrid key={key} {...shown} formats={formats} shading={choice.shading} busy={busy} />;
  };
  return (
    <>
      <Toolbar className={styles.toolbar}>
        <PivotControls choice={choice} columns={table.columns} />
        <Row className={styles.actions}>
          {canFormat && (
            <Button variant="quiet" onClick={() => setIsFormatting(true)}>
              Format…
            </Button>
          )}
          <ToolbarButton label="Export" icon={Download} disabled={!canExport} onClick={startExport} />
          {save && (
            <SaveViewButton
              isSaved={isSaved}
              title="Saves the pivot with the query, for its report. Filters and sorting are kept only by a link."
              disabled={cannotSave}
              onClick={savePivot}
            >
              Save pivot
            </SaveViewButton>
          )}
          <IconButton
            ref={closeButton}
            icon={X}
            label="Close the pivot"
            onClick={() => choosePivot(undefined)}
          />
        </Row>
      </Toolbar>
      {isFiltered(view) && (
        <div className={styles.filters}>
          <FilterChips table={table} {...view} onRemoved={() => closeButton.current?.focus()} />
        </div>
      )}
      <div className={results.body}>
        <div className={results.sheet}>{body()}</div>
      </div>
      <div className={results.status}>
        {shown && !error && (
          <span role="status" className="ellipsis">
            {valueName(shown.choice, table.columns)}, from {countOf(shown.sourceRows, 'row')}
            {truncation &&
              `. The result ${truncation.certain ? 'is' : 'may be'} cut short, and the pivot covers only these`}
          </span>
        )}
        <PagingStatus {...open} consequence="the pivot covers only these" />
      </div>
      {isFormatting && canFormat && (
        <FormatDialog column={choice.value!} open={open} onClose={() => setIsFormatting(false)} />
      )}
      {toExport && (
        <ExportDialog
          {...open}
          id={`${open.id}/pivot`}
          result={toExport}
          view={NO_VIEW}
          shownColumns={[...toExport.table.columns.keys()]}
          onClose={() => setToExport(undefined)}
        />
      )}
    </>
  );
}

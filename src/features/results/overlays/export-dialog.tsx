import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { failedAs } from '@/backends/errors';
import { useBackend } from '@/data/connection';
import { countOf, formatCount } from '@/lib/units';
import { EXPORT_FORMATS, type Extension } from '@/table/export/formats';
import { isArranged, NO_VIEW, type RowView } from '@/table/row-view';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { download } from '@/ui/download';
import { Banner, ProgressBar } from '@/ui/feedback';
import { Checkbox, Segments } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { toast } from '@/ui/toast';
import { fileStem } from '../file-name';
import type { OpenResult } from '../result-frame';
import { describeTruncation, RUN_AGAIN, whyNoFull } from '../truncation';
import { exportResult } from './export-result';

const FORMAT_OPTIONS = Object.entries(EXPORT_FORMATS).map(([value, { label }]) => ({
  value: value as Extension,
  label,
}));

/** Formats such as CSV have no place for a note, so the name says when rows may be missing. */
function fileName({ run, index }: OpenResult, isPartial: boolean, extension: Extension): string {
  const parts = [
    fileStem(run.title, run.id),
    run.resultCount > 1 && index + 1,
    isPartial && 'may-be-cut-short',
  ];
  return `${parts.filter(Boolean).join('-')}.${extension}`;
}

/** Why the full result cannot be had, found out while the user chooses a format. */
function useFullRefusal({ id, result }: OpenResult): {
  refusal?: Error;
  settled(): Promise<Error | undefined>;
} {
  const { data, isPending, refetch } = useQuery({
    queryKey: [useBackend().key, 'full result refusal', id],
    // A passing fault is left for the export itself to meet.
    queryFn: async ({ signal }) => {
      const error: unknown = await result.checkFull?.(signal).catch((failure: unknown) => failure);
      return { refusal: failedAs(error, 'denied', 'not-found', 'rejected') ? error : undefined };
    },
    gcTime: 0,
  });
  return {
    refusal: data?.refusal,
    settled: async () => (isPending ? (await refetch({ cancelRefetch: false })).data : data)?.refusal,
  };
}

interface ExportDialogProps extends OpenResult {
  view: RowView;
  shownColumns: number[];
  onClose(): void;
}

export function ExportDialog({
  view,
  shownColumns,
  onClose: close,
  ...open
}: ExportDialogProps): ReactElement {
  const { result, access, rerun } = open;
  const [extension, setExtension] = useState<Extension>('csv');
  const [asShown, setAsShown] = useState(true);
  const [wantsFull, setWantsFull] = useState(result.openFull !== undefined);
  const { refusal, settled } = useFullRefusal(open);
  const full = wantsFull && !refusal;
  const [percent, setPercent] = useState<number>();
  const [problem, setProblem] = useState<string>();
  const running = useRef<AbortController>(null);
  const exportButton = useRef<HTMLButtonElement>(null);
  useEffect(() => () => running.current?.abort(), []);

  const everyColumn = result.table.columns.map((_, index) => index);
  const differs = isArranged(view) || shownColumns.join() !== everyColumn.join();
  const hidden = everyColumn.length - shownColumns.length;
  const isRunning = percent !== undefined;

  async function start(): Promise<void> {
    const controller = (running.current = new AbortController());
    setPercent(0);
    setProblem(undefined);
    const job = {
      result,
      view: asShown ? view : NO_VIEW,
      columns: asShown ? shownColumns : everyColumn,
      format: EXPORT_FORMATS[extension],
      onProgress: (share: number) => setPercent(Math.floor(share * 100)),
    };
    try {
      await access.confirm();
      const readsFull = wantsFull && !(await settled());
      const { file, rowCount, note } = await exportResult({ ...job, full: readsFull }, controller.signal);
      download(file, fileName(open, note !== undefined, extension));
      toast(`Exported ${countOf(rowCount, 'row')}`, { tone: 'success', description: note });
      close();
    } catch (error) {
      if (!controller.signal.aborted) setProblem((error as Error).message);
      controller.abort();
      setPercent(undefined);
    }
  }

  function submit(): void {
    // The choices cannot hold the focus while the export runs.
    exportButton.current?.focus();
    void start();
  }

  const footer = (
    <>
      <Button onClick={isRunning ? () => running.current?.abort() : close}>Cancel</Button>
      <Button ref={exportButton} variant="primary" type="submit" disabled={isRunning}>
        Export
      </Button>
    </>
  );
  return (
    <Dialog title="Export the result" onClose={close} onSubmit={submit} footer={footer}>
      <Stack>
        <div inert={isRunning}>
          <Stack>
            <Segments<Extension>
              label="Format"
              value={extension}
              options={FORMAT_OPTIONS}
              onChange={setExtension}
            />
            <p className="muted">{EXPORT_FORMATS[extension].hint}</p>
            {differs && (
              <Checkbox checked={asShown} onChange={() => setAsShown(!asShown)}>
                Apply the sort, filters and columns on screen
                {hidden > 0 && ` (${formatCount(hidden)} hidden)`}
              </Checkbox>
            )}
            {result.openFull && !refusal && (
              <Checkbox checked={full} onChange={() => setWantsFull(!full)}>
                Export the full result, past the stored rows
              </Checkbox>
            )}
          </Stack>
        </div>
        {result.truncation && !full && (
          <Banner
            tone="warning"
            action={result.truncation.canRunAgain && <Button onClick={rerun.start}>{RUN_AGAIN}</Button>}
          >
            {describeTruncation(result.truncation)} {refusal && whyNoFull(refusal)}
          </Banner>
        )}
        {problem && <Banner tone="danger">{problem}</Banner>}
        {isRunning && <ProgressBar label="Export" share={percent < 100 ? percent / 100 : undefined} />}
      </Stack>
    </Dialog>
  );
}

import { useMutation } from '@tanstack/react-query';
import { Play, Printer } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Engine } from '@/backends/engines';
import { isOwnRun, isSettled, type Query, type Run } from '@/backends/runs';
import { useCommands } from '@/data/commands';
import { useUser } from '@/data/connection';
import type { Language } from '@/languages/language';
import { firstWrite } from '@/languages/only-reads';
import { formatMoment } from '@/lib/time';
import { Button, IconButton } from '@/ui/button';
import { Banner } from '@/ui/feedback';
import { Spacer } from '@/ui/layout';
import { lazyComponent } from '@/ui/lazy';
import { ParameterBar } from '@/views/parameters/parameter-bar';
import { useParameters } from '@/views/parameters/use-parameters';
import { StopButton } from '@/views/run-state/stop-button';
import styles from './report.module.css';

const WriteDialog = lazyComponent(async () => (await import('./write-dialog')).WriteDialog);

interface ControlsProps {
  query: Query;
  run: Run | undefined;
  engine: Engine;
  language: Language;
  onRun(query: Query): Promise<unknown>;
}

/** The fields and Run, and under them whose run the page shows. */
export function ReportControls({ query: given, run, engine, language, onRun }: ControlsProps): ReactElement {
  const viewer = useUser();
  const ran = new Map(Object.entries((run && engine.parameters?.read(run)) ?? {}));
  // The fields start with the values that the figures below were made with.
  let query = given;
  for (const [name, value] of ran)
    query = { ...query, settings: engine.parameters!.write(query, name, value) };
  const id = run?.id ?? '';
  const [edited, setEdited] = useState<{ id: string; settings: Query['settings']; isForNext?: boolean }>();
  // What was typed during a slow start stays in its field when the run arrives.
  if (edited?.isForNext && edited.id !== id) setEdited({ id, settings: edited.settings });
  const withEdits = (edits: typeof edited): Query =>
    edits?.id === id ? { ...query, settings: edits.settings } : query;
  const start = useMutation({ mutationFn: () => onRun(withEdits(edited)) });
  const change = (update: (query: Query) => Query): void =>
    setEdited((edits) => ({ id, settings: update(withEdits(edits)).settings, isForNext: start.isPending }));
  const parameters = useParameters({ id, query: withEdits(edited), change }, engine, language);
  const { fields } = parameters;
  const isChanged = run !== undefined && fields.some(({ name, value }) => value !== ran.get(name));
  const values = fields.flatMap(({ name, toTyped }) =>
    ran.has(name) ? `${name} = ${toTyped?.(ran.get(name)!) ?? ran.get(name)}` : [],
  );

  const isOwnUnderway = run !== undefined && !isSettled(run.state) && isOwnRun(run, viewer);
  const disabled = start.isPending || (isOwnUnderway && !isChanged);
  const [write, setWrite] = useState<string>();
  function tryToRun(): void {
    if (disabled || !parameters.allow(query.text)) return;
    // The reader has not seen the text, and it runs with the reader's rights.
    const found = engine.onlyReads ? undefined : firstWrite(query.text, language);
    if (found) setWrite(found);
    else start.mutate();
  }
  useCommands([
    {
      group: 'Report',
      label: 'Run the report',
      shortcut: 'Mod+Enter',
      disabled,
      startsWork: true,
      run: tryToRun,
    },
    { group: 'Report', label: 'Print the report', run: () => setTimeout(print) },
  ]);
  return (
    <header className={styles.head}>
      <div className={`${styles.controls} ${styles.screenOnly}`}>
        <ParameterBar {...parameters} className={styles.fields} onRun={tryToRun} />
        <Button variant="primary" icon={Play} disabled={disabled} onClick={tryToRun}>
          Run
        </Button>
        {run && <StopButton run={run} />}
        <Spacer />
        <IconButton icon={Printer} label="Print the report" repeats={false} onClick={() => print()} />
      </div>
      {run && run.state !== 'draft' && (
        <p className={styles.byline}>
          Run {run.user && `by ${run.user} `}on {formatMoment(run.startedAt)}
          {values.length > 0 && `, with ${values.join('; ')}`}.{' '}
          <strong role="status" className={styles.screenOnly}>
            {start.isPending ? 'Starting…' : isChanged && 'Press Run to use the new values.'}
          </strong>
        </p>
      )}
      {start.error && (
        <Banner tone="danger" action={<Button onClick={start.reset}>Dismiss</Button>}>
          Could not start the query. {start.error.message}
        </Banner>
      )}
      {write && (
        <WriteDialog
          word={write}
          text={query.text}
          language={engine.language}
          onRun={() => start.mutate()}
          onClose={() => setWrite(undefined)}
        />
      )}
    </header>
  );
}

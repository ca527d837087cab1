import type { RefObject } from 'react';
import { useLocation } from 'wouter';
import type { Engine } from '@/backends/engines';
import { isSettled } from '@/backends/runs';
import { useCommands, type Command } from '@/data/commands';
import { useConnection, useUser } from '@/data/connection';
import { setPreference, usePreference } from '@/data/preferences';
import { useAbortRun } from '@/data/runs';
import { copyTextLink, toFragment } from '@/data/text-link';
import type { Language } from '@/languages/language';
import { useIsNarrow } from '@/ui/media';
import { copyText, toastFailure } from '@/ui/toast';
import { explainedPart, selectedPart, statementPart, wholeText, type Part } from './parts';
import { queryOfRun } from './queries';
import { askToNotify, canAskToNotify } from './run-watch';
import type { TextEditorHandle } from './text-editor';
import type { Runner } from './use-runner';
import type { EditorTabs } from './use-tabs';

type Always = 'run' | 'runStatement' | 'runAll' | 'stop' | 'copyLink' | 'editAsNew' | 'settings' | 'focus';
type WhereOffered =
  'format' | 'wrap' | 'fix' | 'explain' | 'validate' | 'save' | 'notify' | 'copyCurl' | 'subscribe';

export type Actions = Record<Always, Command> & Partial<Record<WhereOffered, Command>>;

interface ActionInputs {
  tabs: EditorTabs;
  runner: Runner;
  engine: Engine | undefined;
  language: Language | undefined;
  editor: RefObject<TextEditorHandle | null>;
  onOpenSettings(): void;
  onFocus(): void;
}

/** Formats whole statements only: a selection may begin inside a string or end inside a comment. */
async function formatText(editor: TextEditorHandle, language: Language): Promise<void> {
  const { text, start, end } = editor.read();
  const touched = language.split(text).filter((statement) => statement.start < end && statement.end > start);
  const [first, last] = start < end ? [touched[0], touched.at(-1)] : [];
  const span = { start: first?.start ?? 0, end: last?.end ?? text.length };
  const before = text.slice(span.start, span.end);
  const after = (await language.format?.(before)) ?? before;
  if (after !== before && editor.read().text === text) editor.replace(span, after);
  editor.focus();
}

function attempt(failure: string, act: () => unknown): void {
  try {
    act();
  } catch (error) {
    toastFailure(failure, error);
  }
}

/** What can be done with the tab in view. The toolbar, the palette and the keyboard all use this list. */
export function useActions({
  tabs,
  runner,
  engine,
  language,
  editor,
  onOpenSettings,
  onFocus,
}: ActionInputs): Actions {
  const { connection, backend } = useConnection();
  const viewer = useUser();
  const [, navigate] = useLocation();
  const abort = useAbortRun();
  const wrapsLines = usePreference('wrapsLines');
  const isNarrow = useIsNarrow();
  const { run, current } = tabs;
  const cannotStart = !engine || tabs.isLoading || runner.isStarting;

  const whole = wholeText(current.query.text);
  const selection = (): Part | undefined => selectedPart(editor.current!.read());
  const statement = (): Part | undefined => language && statementPart(editor.current!.read(), language);
  const start: Runner['start'] = (part, mode) => {
    editor.current?.closeSuggestions?.();
    runner.start(part, mode);
  };
  const command = (
    label: string,
    shortcut: string | undefined,
    disabled: boolean,
    act: () => void,
  ): Command => ({
    group: 'Query',
    label,
    shortcut,
    disabled,
    run: act,
  });

  const actions: Actions = {
    run: command('Run the selection, or everything', 'Mod+Enter', cannotStart, () =>
      start(selection() ?? whole, 'run'),
    ),
    runStatement: command(
      'Run the statement at the cursor',
      'Mod+Shift+Enter',
      cannotStart || !language,
      () => start(statement(), 'run'),
    ),
    runAll: command(tabs.isPreview ? 'Rerun' : 'Run everything', 'Mod+Alt+Enter', cannotStart, () =>
      start(whole, 'run'),
    ),
    stop: command('Stop', 'Alt+X', !run || isSettled(run.state) || abort.isPending, () =>
      abort.mutate(run!.id),
    ),
    explain:
      engine?.explain &&
      command('Explain', 'Alt+Shift+E', cannotStart || !language, () =>
        start(language && explainedPart(editor.current!.read(), language), 'explain'),
      ),
    validate: engine?.canValidate
      ? command('Validate', 'Alt+Shift+V', cannotStart, () => start(whole, 'validate'))
      : undefined,
    save: backend.canSaveDrafts
      ? command('Save as a tracker draft', 'Alt+Shift+S', cannotStart, () => start(whole, 'save'))
      : undefined,
    format:
      language?.format &&
      command('Format', 'Alt+Shift+F', tabs.isLoading, () => {
        formatText(editor.current!, language).catch((error) =>
          toastFailure('The text was left as it is', error),
        );
      }),
    // On a phone, lines are always wrapped.
    wrap: isNarrow
      ? undefined
      : command(wrapsLines ? 'Stop wrapping long lines' : 'Wrap long lines', 'Alt+Z', false, () =>
          setPreference('wrapsLines', !wrapsLines),
        ),
    fix:
      language?.diagnose &&
      command('Quick fix', 'Mod+.', tabs.isLoading, () => editor.current?.showFixes?.()),
    copyLink: command('Copy a link to this text', undefined, tabs.isLoading, () =>
      copyTextLink(connection.name, current.query),
    ),
    copyCurl:
      engine?.asCurl &&
      command('Copy as curl', undefined, tabs.isLoading, () =>
        attempt('Could not make the command', () =>
          copyText(engine.asCurl!(current.query), 'Command copied'),
        ),
      ),
    subscribe:
      engine && engine.id === backend.subscriptions?.engine
        ? command('Subscribe', undefined, tabs.isLoading, () =>
            attempt('Could not subscribe', () =>
              navigate(`/${connection.name}/subscriptions${toFragment(current.query)}`),
            ),
          )
        : undefined,
    editAsNew: command('Edit this run as a new query', undefined, !run, () =>
      tabs.add(queryOfRun(run!, viewer)),
    ),
    settings: command('Title and settings', 'Alt+O', tabs.isLoading, onOpenSettings),
    focus: command('Go to the editor', 'Alt+Q', false, onFocus),
    notify: canAskToNotify()
      ? command('Notify me when long queries end', undefined, false, () => void askToNotify())
      : undefined,
  };
  useCommands(Object.values(actions).filter((action) => action !== undefined));
  return actions;
}

import { useEffect, useMemo, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { settingsKnownTo } from '@/backends/engines';
import type { Query } from '@/backends/runs';
import { useConnection } from '@/data/connection';
import type { Draft } from '@/data/draft-storage';
import { editorWanted, setEditorView, type Origin, type SavableDraft } from '@/data/drafts';
import { useEngineLanguage } from '@/data/language';
import { runParams } from '@/data/page-params';
import { usePreference } from '@/data/preferences';
import { setParams } from '@/data/url-state';
import { Button } from '@/ui/button';
import { Banner } from '@/ui/feedback';
import { lazyComponent } from '@/ui/lazy';
import { useIsNarrow } from '@/ui/media';
import { preloadMenus } from '@/ui/menu';
import { preloadPopovers } from '@/ui/popover';
import { TabPanel, Tabs } from '@/ui/tabs';
import { preloadToasts } from '@/ui/toast';
import { ParameterBar } from '@/views/parameters/parameter-bar';
import { useParameters } from '@/views/parameters/use-parameters';
import { CodeEditor } from './code-editor';
import { addition, insertion } from './edits';
import { marksOf } from './marks';
import { switchEngine } from './queries';
import { QueryToolbar } from './query-toolbar';
import { savableOf } from './savable';
import { TabStrip } from './tab-strip';
import type { TextEditorHandle } from './text-editor';
import { useActions } from './use-actions';
import { useIncoming } from './use-incoming';
import { useLanguageContext } from './use-language-context';
import { useRunner } from './use-runner';
import { useTabs } from './use-tabs';
import { useWorkspace } from './use-workspace';
import type { Workspace } from './workspace';

const SettingsDialog = lazyComponent(async () => (await import('./settings-dialog')).SettingsDialog);

const PRELOAD_AFTER_MS = 1500;

/** Drafts can be edited while the server is down, so the code for that is fetched once the page has settled. */
function preloadForOutage(): () => void {
  const timer = setTimeout(() => {
    SettingsDialog.preload();
    preloadToasts();
    preloadMenus();
    preloadPopovers();
  }, PRELOAD_AFTER_MS);
  return () => clearTimeout(timer);
}

interface EditorPaneProps {
  accessControl(access: string[], onChange: (access: string[]) => void): ReactNode;
  saveControl(draft: SavableDraft): ReactNode;
  /** Shown while the drafts are read. */
  placeholder: ReactNode;
}

function UnsavedBanner({ failure, onRetry }: { failure: Error; onRetry(): void }): ReactElement {
  const cause =
    failure.name === 'QuotaExceededError'
      ? 'The browser’s storage is full.'
      : `The browser’s storage failed (${failure.message || failure.name}).`;
  return (
    <Banner tone="warning" action={<Button onClick={onRetry}>Try again</Button>}>
      {cause} Your text is kept in this window only: copy it or run it before you close the window.
    </Banner>
  );
}

function Editor({
  workspace,
  accessControl,
  saveControl,
}: EditorPaneProps & { workspace: Workspace }): ReactElement {
  const { backend } = useConnection();
  const { engines } = backend;
  const tabs = useTabs(workspace);
  const { current, run } = tabs;
  const { query } = current;
  const engine = engines.find(({ id }) => id === query.engine);
  const language = useEngineLanguage(backend, engine);
  const context = useLanguageContext(query.settings);
  const wrapsLines = usePreference('wrapsLines');
  const isNarrow = useIsNarrow();
  const editor = useRef<TextEditorHandle>(null);
  const [hasSelection, setHasSelection] = useState(false);
  const [showsSettings, setShowsSettings] = useState(false);
  const parameters = useParameters(
    {
      id: current.id,
      query,
      change: (update) => tabs.change((draft) => ({ ...draft, query: update(draft.query) })),
      changeCopy: tabs.changeCopy,
    },
    engine,
    language,
  );
  const runner = useRunner(workspace, tabs, engine, language, parameters.allow);
  const onOpenSettings = (): void => setShowsSettings(true);
  // Whoever opens the console with no run has come to type.
  const [focusRequests, setFocusRequests] = useState(() =>
    Number(!run && !tabs.isLoading && document.activeElement === document.body),
  );
  // A hidden editor can take the focus only once it is drawn again.
  useEffect(() => void (focusRequests > 0 && editor.current?.focus()), [focusRequests]);
  function onFocus(): void {
    setParams(runParams, { editor: undefined }, { replace: true });
    editorWanted.notify();
    setFocusRequests((count) => count + 1);
  }
  const actions = useActions({ tabs, runner, engine, language, editor, onOpenSettings, onFocus });
  const savable = savableOf(tabs, engine, language);
  const marks = useMemo(() => marksOf(run, current), [run, current]);

  const edit = (changes: Partial<Query>): void =>
    tabs.change((draft) => ({ ...draft, query: { ...draft.query, ...changes } }));

  const baselineOf = (id: string | undefined): Draft['baseline'] =>
    id ? { id, backend: backend.key } : undefined;

  function addTab(added: Query, { baseline, saved }: Origin = {}): void {
    // A version of a saved query that is open and unedited needs no second tab.
    const same =
      saved &&
      tabs.open.find(
        (draft) => draft.saved?.versionId === saved.versionId && draft.query.text === added.text,
      );
    if (same) tabs.select(same);
    else tabs.add(added, { baseline: baselineOf(baseline), saved });
    onFocus();
  }

  /** It starts on the engine and cluster that the user is working with. */
  function addBlankTab(): void {
    const chosen = engine ?? engines[0];
    const pickers = chosen.settings.filter(({ kind, prominent }) => prominent || kind === 'choice');
    const settings = settingsKnownTo({ ...chosen, settings: pickers }, query.settings);
    addTab({ engine: chosen.id, text: '', settings: { ...chosen.initialSettings, ...settings } });
  }

  useIncoming(!tabs.isLoading, (request) => {
    if ('open' in request) return addTab(request.open, request);
    if ('pin' in request) return tabs.change((draft) => ({ ...draft, baseline: baselineOf(request.pin) }));
    const field = editor.current!;
    field.apply(
      'insert' in request
        ? insertion(field.read(), request.insert)
        : addition(field.read().text, request.append, language),
    );
    onFocus();
  });
  useEffect(() => {
    if (!tabs.isLoading) setEditorView({ draft: current, isStarting: runner.isStartingSlowly });
  }, [tabs.isLoading, current, runner.isStartingSlowly]);
  useEffect(() => () => setEditorView({}), []);
  useEffect(preloadForOutage, []);

  return (
    <Tabs
      value={current.id}
      activationMode="manual"
      onValueChange={(id) => tabs.select(workspace.drafts.get(id) ?? current)}
    >
      <TabStrip tabs={tabs} onNew={addBlankTab} onRename={onOpenSettings} />
      <TabPanel value={current.id}>
        <QueryToolbar
          query={query}
          engine={engine}
          actions={actions}
          hasSelection={hasSelection}
          access={accessControl(query.access ?? [], (access) => edit({ access }))}
          save={savable && saveControl(savable)}
          onChange={edit}
          onSwitchEngine={(next) => tabs.change((draft) => switchEngine(draft, engine, next))}
        />
        {tabs.failure && (
          <UnsavedBanner failure={tabs.failure} onRetry={() => void workspace.drafts.flush()} />
        )}
        {runner.failure && (
          <Banner tone="danger" action={<Button onClick={runner.dismiss}>Dismiss</Button>}>
            Could not start the query. {runner.failure.message}
          </Banner>
        )}
        {!engine && <Banner>This console cannot run “{query.engine}” queries. Choose another engine.</Banner>}
        <CodeEditor
          ref={editor}
          documentId={current.id}
          openIds={tabs.open.map(({ id }) => id)}
          text={query.text}
          readOnly={tabs.isLoading}
          wrapsLines={wrapsLines || isNarrow}
          language={language}
          context={context}
          marks={marks}
          onChange={(text) => edit({ text })}
          onSelect={(selected) => setHasSelection(selected.trim() !== '')}
        />
        <ParameterBar key={current.id} {...parameters} onRun={actions.run.run} />
      </TabPanel>
      {showsSettings && (
        <SettingsDialog
          query={query}
          engine={engine}
          onChange={edit}
          onClose={() => setShowsSettings(false)}
        />
      )}
    </Tabs>
  );
}

export function EditorPane(props: EditorPaneProps): ReactNode {
  const workspace = useWorkspace();
  return workspace ? <Editor key={workspace.owner} {...props} workspace={workspace} /> : props.placeholder;
}

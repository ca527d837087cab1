export function loadMonaco(): Promise<typeof import('./monaco/monaco-editor')> {
  return import('./monaco/monaco-editor');
}

/** Monaco is asked for beside the pane, not after it. The pane reports it if that fails. */
export function loadEditor(): Promise<typeof import('./editor-pane')> {
  const pane = import('./editor-pane');
  loadMonaco().catch(() => undefined);
  return pane;
}

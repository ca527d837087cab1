import { useSyncExternalStore } from 'react';
import type { Query } from '@/backends/runs';
import { Listeners } from '@/lib/listeners';
import { basePath, openRun } from './routes';

/* How other screens reach the editor. This file is in the first download; the drafts themselves are not. */

export type EditorRequest = { open: Query } | { insert: string };

/** What text must be written for, to suit the tab in view. */
export type EditorTarget = Pick<Query, 'engine' | 'settings'>;

const waiting: EditorRequest[] = [];
let home = '';
let serve: ((request: EditorRequest) => void) | undefined;
let target: EditorTarget | undefined;
const targetListeners = new Listeners();

/** Pages such as /profiles name no connection, so the app says whose editor they lead to. */
export function setEditorConnection(connectionName: string): void {
  home = connectionName;
}

function send(request: EditorRequest): void {
  if (serve) return serve(request);
  waiting.push(request);
  const editorPage = `${basePath()}/${home}/queries`;
  if (!location.pathname.startsWith(editorPage)) openRun(home, undefined);
}

/** Shows the query in a new tab, from any page. Nothing runs. Without `access` it gets the user's default. */
export function openInEditor(query: Query): void {
  send({ open: query });
}

/** Writes at the cursor of the tab in view. */
export function insertIntoEditor(text: string): void {
  send({ insert: text });
}

/** For the editor, which also gets the requests made before it loaded. Returns how to stop. */
export function serveEditorRequests(handle: (request: EditorRequest) => void): () => void {
  serve = handle;
  for (const request of waiting.splice(0)) handle(request);
  return () => (serve = undefined);
}

export function setEditorTarget(next: EditorTarget): void {
  target = next;
  targetListeners.notify();
}

/** Undefined until the editor has loaded. */
export function useEditorTarget(): EditorTarget | undefined {
  return useSyncExternalStore(targetListeners.subscribe, () => target);
}

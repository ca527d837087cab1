/** A POST that the server writes into a page, to be sent before the app's scripts have arrived. */
export interface EarlyRequest {
  /** Relative to the page's base. */
  path: string;
  headers: Record<string, string>;
  body: string;
}

declare global {
  /** What `HEAD_START_SCRIPT` has sent, by its address followed by its body. */
  var headStart: Map<string, { answer: Promise<Response>; stop: AbortController }> | undefined;
}

/** Sends the requests that the element before it lists. It is the same for every page, so no link can add to it. */
export const HEAD_START_SCRIPT = `headStart = new Map();
for (const { path, headers, body } of JSON.parse(document.currentScript.previousSibling.text)) {
  const url = new URL(path, document.baseURI).href, stop = new AbortController();
  const answer = fetch(url, { method: 'POST', headers, body, signal: stop.signal });
  answer.catch(() => {});
  headStart.set(url + body, { answer, stop });
}`;

/** `fetch`, unless the page has sent this very request already. */
export function fetchOrAdopt(url: string, init: RequestInit): Promise<Response> {
  const key = url + init.body;
  const early = globalThis.headStart?.get(key);
  if (!early) return fetch(url, init);
  headStart!.delete(key);
  const { signal } = init;
  signal?.addEventListener('abort', () => early.stop.abort(signal.reason));
  return early.answer;
}

/** An answer that was not wanted at the start would be out of date later. */
export function endHeadStart(): void {
  globalThis.headStart = undefined;
}

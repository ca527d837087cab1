import * as v from 'valibot';
import { fetchOrAdopt } from '@/lib/head-start';
import { BackendError } from './errors';

/** How long an answer may take. */
export const PATIENCE_MS = {
  usual: 15_000,
  /** For a request that has the service scan a table. */
  scan: 120_000,
  /** For a user's own statement, which has Stop. */
  endless: Infinity,
};

export interface RequestOptions extends RequestInit {
  patienceMs?: number;
  /** The answer may be large, so it may take any time while it keeps coming. Only its silences are limited. */
  isLarge?: boolean;
}

/** Where this console's server relays a connection's requests. */
export function proxyUrl(connectionName: string): string {
  return new URL(`proxy/${connectionName}/`, document.baseURI).href;
}

async function unlessCut<Value>(work: Promise<Value>, message: string): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    const name = error instanceof DOMException && error.name;
    if (name === 'AbortError') throw error;
    throw new BackendError(
      'unavailable',
      name === 'TimeoutError' ? 'The service did not answer in time.' : message,
    );
  }
}

function alsoEndedBy(signal: AbortSignal, init: RequestInit): RequestInit {
  return { ...init, signal: init.signal ? AbortSignal.any([signal, init.signal]) : signal };
}

async function fetchLarge(url: string, init: RequestInit, patienceMs: number): Promise<Response> {
  const connection = new AbortController();
  function inTime<Value>(work: Promise<Value>): Promise<Value> {
    const timer = setTimeout(() => connection.abort(new DOMException('Silence', 'TimeoutError')), patienceMs);
    return work.finally(() => clearTimeout(timer));
  }
  const response = await inTime(fetchOrAdopt(url, alsoEndedBy(connection.signal, init)));
  const reader = response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await inTime(reader.read());
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}

function fetchInTime(
  url: string,
  { patienceMs = PATIENCE_MS.usual, isLarge, ...init }: RequestOptions,
): Promise<Response> {
  if (patienceMs === Infinity) return fetch(url, init);
  return isLarge
    ? fetchLarge(url, init, patienceMs)
    : fetchOrAdopt(url, alsoEndedBy(AbortSignal.timeout(patienceMs), init));
}

/** `fetch`, with a lost connection, a silent service or a gateway's page as a BackendError. */
export async function request(url: string, options: RequestOptions): Promise<Response> {
  const response = await unlessCut(
    fetchInTime(url, options),
    'The service cannot be reached. Check your network.',
  );
  // No service answers with a page, so this success says nothing of what was asked.
  if (response.ok && response.headers.get('Content-Type')?.startsWith('text/html')) {
    void response.body?.cancel();
    throw new BackendError(
      'unavailable',
      'A web page came in place of the service’s answer, perhaps from a gateway that wants a sign-in.',
    );
  }
  return response;
}

/** Waits for a response's body, as in `readBody(response.json())`. */
export function readBody<Body>(body: Promise<Body>): Promise<Body> {
  return unlessCut(body, 'The answer was cut short, or did not come from the service.');
}

/** The message for a failure whose body is not the service's own, such as a gateway's HTML page. */
export function describeStatus({ status, statusText }: Response): string {
  return `The service answered with HTTP ${`${status} ${statusText}`.trim()}.`;
}

export function parseAnswer<Schema extends v.GenericSchema>(
  what: string,
  schema: Schema,
  answer: unknown,
): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, answer);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new BackendError(
    'rejected',
    `Unexpected answer to ${what}: ${v.getDotPath(issue) ?? 'body'}: ${issue.message}`,
  );
}

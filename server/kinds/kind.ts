import { HTTPException } from 'hono/http-exception';
import type * as v from 'valibot';
import type { SignInMethod } from '@/lib/config';
import type { EarlyRequest } from '@/lib/head-start';

/** A short answer, read whole. */
export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

/** Asks the service a question of the server's own. */
export interface Asker {
  label: string;
  ask(path: string, init?: RequestInit): Promise<Reply>;
}

export interface Method extends SignInMethod {
  /** Tries a token, or a name and password as Basic credentials. Resolves to the secret to keep. */
  verify(service: Asker, entered: string): Promise<string>;
  /** How a stored secret travels to the service. */
  headers(secret: string): Record<string, string>;
  /** The secret that an answer issues in place of the stored one. */
  renewal?(answer: Headers): string | undefined;
}

/** All that the server knows of one kind of service. */
export interface Kind {
  label: string;
  /** Tested against "METHOD /path". Nothing else is relayed. */
  routes: RegExp[];
  /** Commands that could do far more than the console needs. They are relayed only with a JSON body of this shape. */
  narrowRoutes?: Record<string, v.GenericSchema>;
  /** The service's own headers, relayed both ways. */
  ownHeaders?: RegExp;
  addedHeaders?: Record<string, string>;
  /** Changes an answer's headers before they are picked. */
  prepareAnswer?(headers: Headers): void;
  /** The service's own address that a redirect may be followed to, if it is one. */
  redirectBase?(service: Asker & { url?: string }, route: string, location: URL): Promise<string | undefined>;
  /** Marks an error that the service writes into an answer just before it breaks that off. */
  errorMark?: string;
  /** Whether the service lets in whoever brings no credentials, though it has a sign-in. */
  isOpenToAll?(service: Asker): Promise<boolean>;
  /** What the app will ask the service for when a link names this run, by the service's own paths. */
  firstReads?(runId: string, resultIndex: number, stage: string | undefined): EarlyRequest[];
  signIn?: {
    methods: Method[];
    /** Whether Authorization was meant for this service, and not for a gateway in front of the console. */
    ownsAuthorization(headers: Headers): boolean | undefined;
  };
}

/** Single sign-on gateways add an Authorization of their own to a browser's requests. */
export function isFromScript(headers: Headers, scheme: string): boolean | undefined {
  return (
    headers.get('Authorization')?.startsWith(`${scheme} `) &&
    !['Sec-Fetch-Site', 'Origin', 'Referer'].some((name) => headers.has(name))
  );
}

/** Why a sign-in failed, given an answer that is not the one expected. `what` names what the user entered. */
export function signInFailure({ label }: Asker, status: number, what: string): HTTPException {
  if (status === 401) return new HTTPException(401, { message: `${label} did not accept ${what}.` });
  if (status === 403) return new HTTPException(403, { message: `${label} does not let this user in.` });
  const advice = status >= 500 || status === 429 ? 'Try again.' : "Check the connection's address.";
  const message = `The sign-in could not be checked: ${label} gave an unexpected answer (HTTP ${status}). ${advice}`;
  return new HTTPException(502, { message });
}

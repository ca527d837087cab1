import { createHash } from 'node:crypto';
import { USERS } from '../users';
import { Code, YtError } from './wire/errors';

export const SUPERUSER = 'root';

export interface Identity {
  user: string;
  /** What follows `+` in a token such as `analyst+my-test`. Faults are switched for one scope. */
  scope: string;
  /** Set when the caller signed in with a password. */
  cookie?: string;
}

function unauthorized(message: string, code: number = Code.badCredentials): YtError {
  return new YtError(message, { code, status: 401 });
}

function identityOf(name: string): Identity {
  const [user = '', scope = ''] = name.split('+');
  if (!USERS.includes(user))
    throw unauthorized(`Authentication failed. The sandbox's users are ${USERS.join(', ')}`);
  return { user, scope };
}

export function authenticate({ headers }: Request): Identity {
  const authorization = headers.get('Authorization');
  if (authorization !== null) {
    if (!authorization.startsWith('OAuth ')) throw unauthorized('Malformed Authorization header');
    return identityOf(authorization.slice('OAuth '.length));
  }
  const cookie = /(?:^|;\s*)YTCypressCookie=([\da-f]+)/.exec(headers.get('Cookie') ?? '')?.[1];
  if (!cookie) throw unauthorized('Client is missing credentials');
  return { ...identityOf(Buffer.from(cookie, 'hex').toString()), cookie };
}

/** A token stays good until `generation` changes. */
export function csrfToken({ user }: Identity, generation: number): string {
  return `${createHash('sha256').update(`${user}:${generation}`).digest('hex')}:${generation}`;
}

/** With a cookie, even a read needs the token unless it is a GET. */
export function checkCsrf(request: Request, identity: Identity, generation: number): void {
  if (!identity.cookie || request.method === 'GET') return;
  const token = request.headers.get('X-Csrf-Token');
  if (token === null) throw unauthorized('CSRF token is missing');
  if (token !== csrfToken(identity, generation)) throw unauthorized('Invalid CSRF token', Code.badCsrfToken);
}

/** A user's password is its name. Gives the `Set-Cookie` header. */
export function logIn({ headers }: Request): string {
  const encoded = /^Basic (.+)$/.exec(headers.get('Authorization') ?? '')?.[1] ?? '';
  const [, name = '', password] = /^(.*?):(.*)$/s.exec(Buffer.from(encoded, 'base64').toString()) ?? [];
  if (!USERS.includes(password ?? '') || name.split('+')[0] !== password)
    throw unauthorized('Incorrect login or password');
  return `YTCypressCookie=${Buffer.from(name).toString('hex')}; Path=/; HttpOnly`;
}

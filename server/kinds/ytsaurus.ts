import { HTTPException } from 'hono/http-exception';
import * as v from 'valibot';
import { firstReads } from '@/backends/ytsaurus/first-reads';
import { signInFailure, type Kind, type Method } from './kind';

const COOKIE = 'YTCypressCookie';
/** A gateway such as nginx refuses an answer whose headers pass 4 KiB. */
const MAX_ERROR_HEADER_LENGTH = 2048;

const HostList = v.pipe(v.string(), v.parseJson(), v.array(v.string()));
const Identity = v.pipe(v.string(), v.parseJson(), v.object({ login: v.string() }));

/** The cluster sets its cookie on signing in, and again whenever that nears its expiry. */
function issuedCookie(answer: Headers): string | undefined {
  const cookie = answer.getSetCookie().find((line) => line.startsWith(`${COOKIE}=`));
  return cookie?.slice(COOKIE.length + 1).split(';')[0] || undefined;
}

const token: Method = {
  id: 'token',
  label: 'Token',
  hint: 'The yt command keeps yours in ~/.yt/token. “yt issue-token” makes a new one.',
  form: 'token',
  headers: (secret) => ({ Authorization: `OAuth ${secret}` }),
  async verify(service, secret) {
    const { status, text } = await service.ask('/auth/whoami', { headers: token.headers(secret) });
    if (status === 200 && v.is(Identity, text)) return secret;
    throw signInFailure(service, status, 'this token');
  },
};

/** The password is traded for the cluster's cookie, and kept nowhere. */
const password: Method = {
  id: 'password',
  label: 'Password',
  form: 'password',
  headers: (cookie) => ({ Cookie: `${COOKIE}=${cookie}` }),
  renewal: issuedCookie,
  async verify(service, credentials) {
    const login = { method: 'POST', headers: { Authorization: `Basic ${credentials}` } };
    const { status, headers } = await service.ask('/login', login);
    const cookie = issuedCookie(headers);
    if (cookie) return cookie;
    if (status === 401 || status === 403 || status >= 500)
      throw signInFailure(service, status, 'this user name and password');
    throw new HTTPException(400, { message: `${service.label} has no password sign-in. Use a token.` });
  },
};

export const ytsaurus: Kind = {
  label: 'YTsaurus',
  routes: [
    /^GET \/(auth\/whoami|ping|api|api\/v4)$/,
    // The cluster would run these on GET too, which would let a mere link start a query.
    /^POST \/(api\/v4\/(start|abort|alter)_query|chyt)$/,
    /^(GET|POST) \/api\/v4\/(get_query|list_queries|(get|read)_query_result|get_query_tracker_info)$/,
    // execute_batch is left out: it can carry any other command.
    /^(GET|POST) \/api\/v4\/(get|list|exists|check_permission|read_table|select_rows)$/,
  ],
  narrowRoutes: {
    'POST /api/v4/create': v.strictObject({
      type: v.literal('access_control_object'),
      attributes: v.strictObject({
        name: v.string(),
        namespace: v.literal('queries'),
        principal_acl: v.unknown(),
      }),
      output_format: v.unknown(),
    }),
  },
  ownHeaders: /^(x-yt-(?!response-message$)|x-clickhouse-|x-csrf-token$)/,
  firstReads,
  addedHeaders: { 'X-YT-Suppress-Redirect': '1' },
  // A command's body repeats its error. That of /chyt has only the words, so the header is worth relaying if it fits.
  prepareAnswer(headers) {
    const isRepeated = headers.get('Content-Type') === 'application/json';
    if (isRepeated || (headers.get('X-YT-Error')?.length ?? 0) > MAX_ERROR_HEADER_LENGTH)
      headers.delete('X-YT-Error');
  },
  // A control proxy sends /chyt on to a data proxy, whatever the request says.
  async redirectBase(service, route, location) {
    if (route !== 'POST /chyt') return undefined;
    const hosts = v.safeParse(HostList, (await service.ask('/hosts')).text);
    const listed = hosts.success ? hosts.output.map((host) => host.toLowerCase()) : [];
    if (!listed.includes(location.host) && !listed.includes(location.hostname)) return undefined;
    const own = new URL(service.url ?? location);
    // Behind a gateway that ends TLS, the proxy names plain HTTP. Credentials never go there.
    if (own.protocol === 'https:' && location.protocol !== 'https:')
      return `https://${location.hostname}:${own.port || 443}`;
    return location.origin;
  },
  signIn: {
    methods: [token, password],
    ownsAuthorization: (headers) => headers.get('Authorization')?.startsWith('OAuth '),
  },
};

import * as v from 'valibot';
import type { KindName, SignInMethod } from '@/lib/config';

export interface Method extends SignInMethod {
  /** How a stored secret travels to the service. */
  headers(secret: string): Record<string, string>;
}

/** All that the server knows of one kind of service. */
interface Kind {
  label: string;
  /** Tested against "METHOD /path". Nothing else is relayed. */
  routes: RegExp[];
  /** Commands that could do far more than the console needs. They are relayed only with a JSON body of this shape. */
  narrowRoutes?: Record<string, v.GenericSchema>;
  /** The service's own headers, relayed both ways. */
  ownHeaders?: RegExp;
  addedHeaders?: Record<string, string>;
  /** What to do about a redirect, by route, where the usual advice would not help. */
  redirectAdvice?: Record<string, string>;
  signIn?: {
    methods: Method[];
    /** A harmless GET that answers 401 to a bad token. */
    probePath: string;
    /** Whether Authorization was meant for this service, and not for a gateway in front of the console. */
    ownsAuthorization(headers: Headers): boolean | undefined;
  };
}

export const YT_COOKIE = 'YTCypressCookie';

function snowflakeMethod(id: string, label: string, hint: string): Method {
  return {
    id,
    label,
    hint,
    form: 'token',
    headers: (token) => ({ Authorization: `Bearer ${token}`, 'X-Snowflake-Authorization-Token-Type': id }),
  };
}

export const KINDS: Record<KindName, Kind> = {
  ytsaurus: {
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
    // The body has the error too, and a gateway such as nginx refuses an answer with long headers.
    ownHeaders: /^(x-yt-(?!error$|response-message$)|x-clickhouse-|x-csrf-token$)/,
    addedHeaders: { 'X-YT-Suppress-Redirect': '1' },
    redirectAdvice: {
      'POST /chyt':
        "A control proxy does not take SQL for a clique. Give the connection the address of a data proxy: the cluster's /hosts lists them.",
    },
    signIn: {
      methods: [
        {
          id: 'token',
          label: 'Token',
          hint: 'The yt command keeps yours in ~/.yt/token. “yt issue-token” makes a new one.',
          form: 'token',
          headers: (token) => ({ Authorization: `OAuth ${token}` }),
        },
        {
          id: 'password',
          label: 'Password',
          form: 'password',
          headers: (cookie) => ({ Cookie: `${YT_COOKIE}=${cookie}` }),
        },
      ],
      probePath: '/auth/whoami',
      ownsAuthorization: (headers) => headers.get('Authorization')?.startsWith('OAuth '),
    },
  },
  snowflake: {
    label: 'Snowflake',
    routes: [/^POST \/api\/v2\/statements(\/[\w-]+\/cancel)?$/, /^GET \/api\/v2\/statements\/[\w-]+$/],
    ownHeaders: /^x-snowflake-/,
    signIn: {
      methods: [
        snowflakeMethod(
          'PROGRAMMATIC_ACCESS_TOKEN',
          'Access token',
          'A programmatic access token, from the authentication settings in Snowsight.',
        ),
        snowflakeMethod('OAUTH', 'OAuth token', 'An access token from your OAuth provider.'),
        snowflakeMethod('KEYPAIR_JWT', 'Key-pair JWT', 'Snowflake honours it for one hour at most.'),
      ],
      probePath: '/api/v2/statements/00000000-0000-0000-0000-000000000000',
      // Single sign-on gateways add a Bearer token of their own to a browser's requests.
      ownsAuthorization: (headers) =>
        headers.get('Authorization')?.startsWith('Bearer ') && !headers.has('Sec-Fetch-Site'),
    },
  },
  snuba: {
    label: 'Snuba',
    routes: [
      /^GET \/health$/,
      /^POST \/(query|\w+\/(snql|mql)|(?!rpc\/)\w+\/\w+\/subscriptions)$/,
      /^DELETE \/\w+\/\w+\/subscriptions\/\d+\/[\w-]+$/,
    ],
  },
};

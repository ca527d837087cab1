import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { KIND_NAMES } from '@/lib/config';
import { isRecord, type JsonMap } from '@/lib/json';

/** The first segments of the server's and the app's own paths. */
const RESERVED_NAMES = ['assets', 'compare', 'health', 'profiles', 'proxy', 'session'];

const WebAddress = v.pipe(
  v.string(),
  v.check(
    (text) => /^https?:\/\//.test(text) && URL.canParse(text),
    'Expected an address that starts with http:// or https://',
  ),
);

export const ServiceAddress = v.pipe(
  WebAddress,
  v.check((text) => !/^[^/]*\/\/[^/]*@|[?#]/.test(text), 'Expected an address without credentials, ? or #'),
  v.transform((text) => new URL(text).href.replace(/\/+$/, '')),
);

export const Port = v.message(
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(65_535)),
  'Expected a port from 0 to 65535',
);

export const Prefix = v.pipe(
  v.string(),
  v.regex(/^(\/[\w-][\w.-]*)*\/?$/, 'Expected a path such as /tools/querylight'),
  v.transform((path) => path.replace(/\/$/, '')),
);

export const HostName = v.pipe(
  v.string(),
  v.regex(/^([\w.-]+|\[[\da-f:]+\])$/i, 'Expected a host name with no scheme or port'),
  v.toLowerCase(),
);

const ServiceSchema = v.strictObject({
  name: v.pipe(
    v.string(),
    v.regex(/^[a-z\d][\w-]{0,63}$/i, 'Expected up to 64 letters, digits, - and _'),
    v.check((name) => !RESERVED_NAMES.includes(name), `These are reserved: ${RESERVED_NAMES.join(', ')}`),
  ),
  kind: v.picklist(KIND_NAMES),
  url: ServiceAddress,
  label: v.optional(v.string()),
  badge: v.optional(v.string()),
  notice: v.optional(v.string()),
  starter: v.optional(v.strictObject({ engine: v.string(), text: v.string() })),
  settings: v.optional(v.record(v.string(), v.custom<JsonMap>(isRecord, 'Expected an object of settings'))),
  clusters: v.optional(v.record(v.string(), v.string())),
  uiUrl: v.optional(WebAddress),
});

const ConfigFileSchema = v.strictObject({
  version: v.optional(v.literal(1)),
  host: v.optional(v.pipe(v.string(), v.nonEmpty())),
  port: v.optional(Port),
  prefix: v.optional(Prefix),
  allowedHosts: v.optional(v.array(HostName)),
  sandbox: v.optional(v.boolean()),
  connections: v.optional(v.array(ServiceSchema)),
});

export type ServiceConfig = v.InferOutput<typeof ServiceSchema>;
export type ConfigFile = v.InferOutput<typeof ConfigFileSchema>;

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const place = v.getDotPath(issue) ?? 'the file';
  if (issue.expected === 'never') return `${place}: Unknown key`;
  return `${place}: ${issue.received === 'undefined' ? 'Missing' : issue.message}`;
}

export function readConfigFile(path: string): ConfigFile {
  let content: unknown;
  try {
    content = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${(error as Error).message}`);
  }
  const parsed = v.safeParse(ConfigFileSchema, content, { abortPipeEarly: true });
  if (parsed.success) return parsed.output;
  throw new Error([`${path} is not valid:`, ...parsed.issues.map(describeIssue)].join('\n  '));
}

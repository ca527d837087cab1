import { createHash } from 'node:crypto';
import type { AppConfig } from '@/lib/config';
import { HEAD_START_SCRIPT, type EarlyRequest } from '@/lib/head-start';
import { decodeStep } from '@/lib/text';
import { KINDS } from './kinds/registry';

const INLINE_SCRIPT = /<script(?![^>]*\b(?:src=|type="application\/json"))[^>]*>([^]*?)<\/script>/g;

/** Scripts come only from this server, apart from the page's own inline ones, named by hash. */
export function contentSecurityPolicy(html = ''): string {
  const hashes = [...html.matchAll(INLINE_SCRIPT)].map(
    ([, script = '']) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  return [
    "default-src 'none'",
    ["script-src 'self'", ...hashes].join(' '),
    // Monaco writes style elements and attributes.
    "style-src 'self' 'unsafe-inline'",
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "img-src 'self' data: blob:",
    "manifest-src 'self'",
    "font-src 'self' data:",
    "base-uri 'self'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

function jsonElement(id: string, value: object): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

function firstReadsOf(
  { pathname, searchParams }: URL,
  prefix: string,
  { connections }: AppConfig,
): EarlyRequest[] {
  const [, name, page, runId] = pathname.slice(prefix.length).split('/');
  const connection = connections.find((each) => each.name === name);
  if (!connection || page !== 'queries' || !runId) return [];
  const [index, stage] = [Number(searchParams.get('result')) || 0, searchParams.get('stage') || undefined];
  const reads = KINDS[connection.kind].firstReads?.(decodeStep(runId), index, stage) ?? [];
  return reads.map((read) => ({ ...read, path: `proxy/${name}/${read.path}` }));
}

/** Sets the path prefix. Saves the app round trips with `config.json`, and by asking at once for a linked run. */
export function renderPage(template: string, url: URL, prefix: string, config: AppConfig): string {
  const reads = firstReadsOf(url, prefix, config);
  const headStart =
    reads.length > 0 ? `${jsonElement('reads', reads)}<script>${HEAD_START_SCRIPT}</script>` : '';
  return template.replace(
    /<base href="\/" ?\/?>/,
    () => `<base href="${prefix}/" />${jsonElement('config', config)}${headStart}`,
  );
}

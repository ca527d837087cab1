import type { JsonMap } from '@/lib/json';
import { mapOf } from '@/lib/yson/node';
import { withExplain } from '@/profile/importers/clickhouse/explain';
import type { Profile } from '@/profile/model';
import { BackendError } from '../../errors';
import type { Site } from '../site';
import { openClique, runOnClique } from './clique';

/** A SELECT, after any comments and opening brackets. */
const SELECT = /^(?:[\s(]|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:select|with|from)\b/i;

export function canExplain({ source, text = '', operators }: Profile): boolean {
  return source === 'chyt' && operators.length === 0 && SELECT.test(text);
}

/** The logged text may end with a semicolon or an output format, and the request adds a format of its own. */
function withoutEnding(text: string): string {
  return text
    .trimEnd()
    .replace(/;$/, '')
    .trimEnd()
    .replace(/\sFORMAT\s+(?!(?:ASC|DESC)$)\w+$/i, '');
}

export async function explainProfile(
  site: Site,
  profile: Profile,
  settings: JsonMap,
  signal?: AbortSignal,
): Promise<Profile> {
  const querySettings = Object.entries(mapOf(settings.query_settings)).map(([name, value]) => [
    name,
    String(value),
  ]);
  const sql = `EXPLAIN json = 1, indexes = 1\n${withoutEnding(profile.text ?? '')}`;
  const rows = await runOnClique(
    await openClique(site, settings),
    sql,
    signal,
    Object.fromEntries(querySettings),
  );
  try {
    return withExplain(profile, JSON.parse(rows.map(({ explain }) => String(explain)).join('\n')));
  } catch (error) {
    throw new BackendError(
      'rejected',
      `The clique’s answer to EXPLAIN is not a plan. ${(error as Error).message}`,
    );
  }
}

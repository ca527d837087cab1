import { hasAllWords } from '@/lib/text';
import type { HistoryFilter, HistoryPage } from '../runs';
import { STARS_KEY } from './annotations';
import { toRunSummary } from './runs';
import type { ListParameters, Tracker, WireQuery } from './tracker';

const PAGE_SIZE = 100;
const TOKEN_SEPARATORS = /[\s().,;:[\]{}$*'"`<>=+\-/|\\%]+/;
const UNINDEXED_TOKEN = /^(.?|select|from|where)$/i;

/** Starts the cursor of a search by first letters. */
const BY_PREFIX = '~';

interface Search {
  parameters: Pick<ListParameters, 'filter' | 'use_full_text_search' | 'search_by_token_prefix'>;
  accepts(query: WireQuery): boolean;
}

function searchFor({ text = '', match, starredBy }: HistoryFilter, byPrefix: boolean): Search {
  const words = text.split(TOKEN_SEPARATORS).filter((word) => !UNINDEXED_TOKEN.test(word));
  // The index finds nothing for a text without an indexed word.
  if (match === 'exact' || words.length === 0) {
    const filter = text || (starredBy ? STARS_KEY : undefined);
    return { parameters: { filter, use_full_text_search: false }, accepts: () => true };
  }
  // The index would match any of several words, where users expect all. So it gets one, and we check the rest.
  const longest = words.reduce((best, word) => (word.length > best.length ? word : best));
  return {
    parameters: { filter: longest, use_full_text_search: true, search_by_token_prefix: byPrefix },
    accepts: ({ query, annotations }) =>
      hasAllWords(`${query}\n${JSON.stringify(annotations)}`, words.join(' ')),
  };
}

export async function listRuns(
  tracker: Tracker,
  filter: HistoryFilter,
  cursor: string | undefined,
  signal?: AbortSignal,
): Promise<HistoryPage> {
  const { user, engine, state, from, to, starredBy, order } = filter;
  const mark = cursor?.startsWith(BY_PREFIX) ? BY_PREFIX : '';
  const search = searchFor(filter, mark !== '');
  const { queries, incomplete } = await tracker.listQueries(
    {
      ...search.parameters,
      user,
      engine,
      state,
      from_time: from,
      // The bound covers its whole millisecond, and the tracker counts microseconds.
      to_time: to === undefined ? undefined : new Date(to).toISOString().replace('Z', '999Z'),
      cursor_direction: order === 'newest' ? 'past' : 'future',
      cursor_time: cursor?.slice(mark.length) || undefined,
      limit: PAGE_SIZE,
    },
    signal,
  );
  // The index keeps only the five rarest words that share a prefix, so that search is the last resort.
  if (queries.length === 0 && cursor === undefined && search.parameters.use_full_text_search)
    return listRuns(tracker, filter, BY_PREFIX, signal);
  const runs = queries
    .filter(search.accepts)
    .map(toRunSummary)
    // A search by words ignores `state`.
    .filter((run) => (!state || run.state === state) && (!starredBy || run.starredBy.includes(starredBy)));
  return { runs, next: incomplete ? mark + queries.at(-1)?.start_time : undefined };
}

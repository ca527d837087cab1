import { formatSnql } from '@/languages/snuba/snql/format';
import { writeTimeRange } from '@/languages/snuba/snql/condition-edits';
import { SHIPPED_ENTITIES } from '@/languages/snuba/entities';
import { lastDay } from '@/languages/snuba/time';
import type { Connection } from '@/lib/config';
import { INDEXER } from './data/generate';

const STARTER =
  'MATCH (events) SELECT count() AS events, uniq(user) AS users BY title, level WHERE project_id = 1 ORDER BY events DESC LIMIT 20 TOTALS true';

/** SnQL has only fixed times, so the starter covers the day before `now`. */
export function sandboxConnection(now: number): Connection {
  const mappings = Object.fromEntries(Object.entries(INDEXER).map(([name, id]) => [name, String(id)]));
  return {
    name: 'snuba-sandbox',
    kind: 'snuba',
    label: 'Snuba',
    badge: 'Sandbox',
    notice:
      'SnQL and MQL are compiled to SQL and run on DuckDB, not ClickHouse. The data is generated: the last seven days of projects 1, 2 and 3 in organization 1.',
    starter: {
      engine: 'snql',
      text: formatSnql(writeTimeRange(STARTER, SHIPPED_ENTITIES, lastDay(now)) ?? STARTER),
    },
    settings: { mql: { org_ids: '1', project_ids: '1', indexer_mappings: mappings } },
  };
}

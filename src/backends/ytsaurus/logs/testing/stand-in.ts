import { compactAnswer } from '../../../clickhouse-core/testing/compact-answer';
import { vi } from 'vitest';
import { START_MS } from '@/profile/testing/log-rows';
import { createYtsaurusBackend } from '../../backend';
import { Transport } from '../../transport';

export const FOLDER = '//sys/strawberry/chyt/ch_public/artifacts/system_log_tables/query_log';
const INPUT_ROW_LIMIT = 1_000_000;
const COLUMNS = [
  'type',
  'query_id',
  'initial_query_id',
  'event_time',
  'chyt_query_statistics',
  'http_headers',
];

const failure = (code, message, status = 400) => Response.json({ code, message }, { status });

function matches(text) {
  const ids = [...text.matchAll(/'([\da-f-]+)'/g)].map(([, id]) => id);
  return (row) =>
    ids.includes(row.initial_query_id) || (text.includes('OR query_id') && ids.includes(row.query_id));
}

/** A table of `size` rows, ten a second, of which the first `trimmed` are gone. `rows` lie from the index `at` on. */
function select({ rows, size = rows.length, at = 0, trimmed = 0 }, query, cluster) {
  const start = Math.max(Number(/\[\$row_index\] >= (\d+)/.exec(query)[1]), trimmed);
  const end = Math.min(Number(/\[\$row_index\] < (\d+)/.exec(query)?.[1] ?? start + 1), size);
  if (end - start > INPUT_ROW_LIMIT) return failure(1, 'Query terminated prematurely due to excessive input');
  cluster.scanned += Math.max(end - start, 0);
  const found = query.endsWith('LIMIT 1')
    ? [{ row_index: start, event_time: START_MS / 1000 + Math.floor((start - at) / 10) }].filter(
        () => start < size,
      )
    : rows.filter((row, index) => at + index >= start && at + index < end && matches(query)(row));
  return new Response(found.map((row) => `${JSON.stringify(row)}\n`).join('') + (cluster.lateError ?? ''));
}

/** A cluster that knows only its log tables, oldest first. It answers by ids, and runs no SQL. */
export function standIn(tables, options = {}) {
  const cluster = { tables, scanned: 0, sql: [], urls: [], ...options };
  const tableAt = (text) => {
    const name = new RegExp(`${FOLDER}/(\\w+)`).exec(text)?.[1];
    return name === 'latest' ? cluster.tables.at(-1) : cluster.tables[name];
  };
  vi.stubGlobal('fetch', async (url, { body }) => {
    cluster.urls.push(url);
    if (url.includes('/chyt?')) {
      cluster.sql.push(body);
      if (cluster.stopped) return failure(1, 'Clique ch_public is not running');
      if (body.startsWith('EXPLAIN'))
        return Response.json(compactAnswer([{ explain: '[{"Plan": {"Node Type": "ReadFromYT"}}]' }]));
      const data = tableAt(body)
        .rows.filter(matches(body))
        .filter(
          (row) => !body.includes("!= 'QueryStart'") || row.type !== 'QueryStart' || row.is_initial_query,
        )
        .slice(0, Number(/LIMIT (\d+)/.exec(body)[1]));
      return Response.json(
        cluster.exception
          ? { ...compactAnswer(data.slice(0, 1)), exception: cluster.exception }
          : compactAnswer(data),
      );
    }
    if (url.endsWith('get_query_tracker_info'))
      return Response.json({
        cluster_name: 'main',
        clusters: cluster.clusters ?? [],
        supported_features: {},
      });
    if (cluster.denied) return failure(901, 'Access denied');
    const { path, query } = JSON.parse(body);
    if (query) return select(tableAt(query), query, cluster);
    if (path.includes('access_control_object_namespaces')) return Response.json({ value: ['ch_public'] });
    if (url.endsWith('list'))
      return Response.json({ value: ['latest', ...cluster.tables.keys()].map(String).sort() });
    const table = tableAt(path);
    if (!table) return failure(500, 'Node has no such child');
    const schema = { $attributes: {}, $value: (table.columns ?? COLUMNS).map((name) => ({ name })) };
    return Response.json({ value: { key: String(cluster.tables.indexOf(table)), schema } });
  });
  const connection = {
    name: 'main',
    kind: 'ytsaurus',
    label: 'Main',
    clusters: { far: 'far' },
    uiUrl: 'https://ui.example/main',
  };
  const backend = createYtsaurusBackend(
    connection,
    undefined,
    (name) => new Transport(`http://${name}.test/`),
  );
  return { cluster, profiling: backend.profiling() };
}

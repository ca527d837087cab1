import { isRecord } from '@/lib/json';
import { ImportError, textOf, type Row } from '../../importers/cells';
import { importExplain, withExplain } from '../../importers/clickhouse/explain';
import { importProcessors, withProcessors } from '../../importers/clickhouse/processors';
import { importQueryLog } from '../../importers/clickhouse/query-log';
import type { Form, Source } from '../source';
import { respellLogTimes } from '../spreadsheet/log-times';
import { hasKey, withQueryIds } from './shared';

const processors: Form<Row[]> = {
  table: {
    signature: [
      ['name', 'processor_uniq_id'],
      ['elapsed_us', 'step_uniq_id', 'output_rows'],
    ],
    spelling: { counts: 'elapsed_us input_rows output_rows output_bytes', ids: 'id plan_step' },
    escapesTabs: true,
    read: withQueryIds,
  },
};

const queryLog: Form<Row[]> = {
  table: {
    signature: [['query_id'], ['query_duration_ms', 'type', 'chyt_query_statistics', 'statistics_yson']],
    spelling: {
      counts: `query_duration_ms read_rows read_bytes written_rows result_rows result_bytes memory_usage exception_code
        chyt_instance_cookie`,
      times: 'start_us event_us query_start_time query_start_time_microseconds event_time_microseconds',
      aroundTimes: respellLogTimes,
    },
    escapesTabs: true,
    // Old versions keep an address as 16 bytes, and a message quotes data as it is.
    rawColumns: /address$|^exception$/,
    read: (rows) => rows,
  },
};

/** PostgreSQL's plans have the same outline. Its nodes have one of these, whatever the options. */
const POSTGRES_KEY = /^(Parallel Aware|Startup Cost|Plan Rows|Actual Rows|Relation Name|Disabled)$/;

function rootOf(document: unknown): unknown {
  const top: unknown = Array.isArray(document) ? document[0] : document;
  return isRecord(top) ? top.Plan : undefined;
}

const plan: Form<unknown> = {
  document: {
    recognise: (document) => rootOf(document) !== undefined,
    read(document) {
      const root = rootOf(document);
      const below = isRecord(root) && Array.isArray(root.Plans) ? (root.Plans as unknown[]) : [];
      const isForeign = [root, ...below].some(
        (node) => hasKey(node, POSTGRES_KEY) || (isRecord(node) && / /.test(textOf(node['Node Type']) ?? '')),
      );
      if (!isForeign) return document;
      throw new ImportError(
        'This is an EXPLAIN of PostgreSQL, or of a database built on it. Querylight reads those of ClickHouse, CHYT and Snowflake.',
      );
    },
  },
};

/** Overlapping exports must not count a processor twice. */
function distinctProcessors(rows: Row[]): Row[] {
  const keyOf = (row: Row): unknown =>
    row.id === undefined ? row : `${textOf(row.query_id)}/${textOf(row.id)}`;
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}

export const clickHouse: Source = {
  forms: [processors, queryLog, plan],
  refusals: [
    [
      /^\s*digraph\b/,
      'This is a DOT graph of a pipeline, which has no figures. Export processors_profile_log instead.',
    ],
    [
      /^[ │├└─]*(ReadFrom\w+|Expression \()/m,
      'This is ClickHouse’s text EXPLAIN. Run EXPLAIN json=1, indexes=1 instead.',
    ],
    [
      /^ *[┌┏][─━]/m,
      'This is one of ClickHouse’s Pretty formats, which cut long values. Add FORMAT JSONEachRow to the query.',
    ],
  ],
  combine(assembly) {
    const logged = assembly.together(queryLog, (rows) => importQueryLog(rows));
    const isOnlyPlan = assembly.of(plan).length === 1;
    const loggedIds = new Set(
      logged.flatMap((profile) => [profile, ...profile.secondaries]).map(({ id }) => id),
    );
    const { measured, unlogged, lone } = assembly.together(processors, (all) => {
      const rows = distinctProcessors(all);
      const others = rows.filter((row) => !loggedIds.has(textOf(row.query_id) ?? ''));
      const timed = rows.length > 0 ? withProcessors(logged, rows) : logged;
      return { measured: timed, unlogged: others, lone: importProcessors(others) };
    });
    const isLinked = isOnlyPlan && lone.length === 1 && unlogged.some((row) => row.step_uniq_id);
    const plans = assembly.each(plan, ({ content, standIn }) => {
      if (isLinked) return [importExplain(standIn, content, unlogged)];
      if (!isOnlyPlan || measured.length !== 1) return [importExplain(standIn, content)];
      measured[0] = withExplain(measured[0]!, content);
      return [];
    });
    return [...measured, ...(isLinked ? [] : lone), ...plans];
  },
};

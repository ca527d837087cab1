import { group, sum } from 'd3-array';
import { Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { FIGURES, LABELS } from '@/backends/clickhouse-core/pipelines';
import { compactAnswer } from '@/backends/clickhouse-core/testing/compact-answer';
import type { LogRow } from '../mocks/ytsaurus/chyt/log-rows';
import type { LogName } from '../mocks/ytsaurus/chyt/log-schema';

export const QUERY_MS = 200;

interface Answer {
  status: number;
  body: Buffer<ArrayBuffer>;
}

export type Logs = Record<LogName, LogRow[]>;

function answerWith(value: unknown): Answer {
  return { status: 200, body: Buffer.from(JSON.stringify(value)) };
}

/** The columns that the console's SQL selects. */
function selectFrom(rows: LogRow[], sql: string): object[] {
  const names = sql
    .split('\nFROM')[0]!
    .match(/\w+(?=,?$)/gm)!
    .slice(1);
  const microseconds = (time: unknown): string =>
    Date.parse(`${String(time).slice(0, 19)}Z`) / 1000 + String(time).slice(20);
  return rows.map((row) => {
    const computed: Record<string, unknown> = {
      start_us: microseconds(row.query_start_time_microseconds),
      event_us: microseconds(row.event_time_microseconds),
      statistics_yson: row.chyt_query_statistics ?? '#',
      variables_yson: row.chyt_query_runtime_variables ?? '#',
    };
    return Object.fromEntries(names.map((name) => [name, computed[name] ?? row[name] ?? null]));
  });
}

/** One row for each way in which queries' processors are wired, as the console's SQL adds them up. */
function pipelinesOf(rows: LogRow[]): object[] {
  const dense = (items: unknown[]): number[] => {
    const places = new Map([...new Set(items)].map((item, index) => [item, index + 1]));
    return items.map((item) => places.get(item)!);
  };
  const queries = Array.from(
    group(rows, (row) => row.query_id),
    ([id, own]) => {
      const each = (column: string): unknown[] => own.map((row) => row[column]);
      const parents = each('parent_ids') as unknown[][];
      const wiring = {
        places: dense([...each('id'), ...parents.flat()]),
        fan_outs: parents.map(({ length }) => length),
        steps: dense([0, ...each('plan_step')]),
        ...Object.fromEntries(LABELS.map((name) => [`each_${name}`, each(name)])),
      };
      return { id, own, wiring, key: JSON.stringify([id === own[0]!.initial_query_id, wiring]) };
    },
  );
  return Array.from(group(queries, ({ key }) => key).values(), (alike) => {
    const sums = (name: string): number[] =>
      alike[0]!.own.map((_, at) => sum(alike, ({ own }) => Number(own[at]![name])));
    return {
      query_ids: alike.map(({ id }) => id),
      ...alike[0]!.wiring,
      ...Object.fromEntries(FIGURES.map((name) => [`sum_${name}`, sums(name)])),
    };
  });
}

function answerFrom(rows: LogRow[], sql: string): object[] {
  if (sql.includes('AS query_ids')) return pipelinesOf(rows);
  const isWanted = (row: LogRow): boolean => row.type !== 'QueryStart' || row.is_initial_query === 1;
  return selectFrom(sql.includes("type != 'QueryStart'") ? rows.filter(isWanted) : rows, sql);
}

/** A cluster that answers at once: it asks the sandbox the first time, and repeats that answer from then on. */
export class StandIn {
  /** How often an answer had to be made. A timing during which this grew is void. */
  misses = 0;
  /** By run id, in place of the sandbox's own. */
  readonly logs = new Map<string, Logs>();
  /** The finished run that `start_query` replays. It is reported as running for QUERY_MS. */
  nextRun = '';
  readonly app = new Hono().all('*', async (context) => {
    const { status, body } = await this.answer(context.req.raw, await context.req.text());
    return context.body(body, status as ContentfulStatusCode, { 'Content-Type': 'application/json' });
  });
  private readonly sandboxUrl: string;
  private readonly answers = new Map<string, Promise<Answer>>();
  private runningUntil = 0;

  constructor(sandboxUrl: string) {
    this.sandboxUrl = sandboxUrl;
  }

  forgetHistory(): void {
    for (const key of this.answers.keys()) if (key.includes('list_queries')) this.answers.delete(key);
  }

  private async answer(request: Request, body: string): Promise<Answer> {
    const { pathname, search } = new URL(request.url);
    if (pathname.endsWith('/start_query')) {
      this.runningUntil = performance.now() + QUERY_MS;
      return answerWith({ query_id: this.nextRun });
    }
    const key = pathname + search + body;
    if (!this.answers.has(key)) this.answers.set(key, this.record(request, pathname + search, body));
    const answer = await this.answers.get(key)!;
    if (!pathname.endsWith('/get_query') || performance.now() >= this.runningUntil) return answer;
    return { ...answer, body: Buffer.from(String(answer.body).replace('"completed"', '"running"')) };
  }

  private async record({ method, headers }: Request, target: string, body: string): Promise<Answer> {
    this.misses++;
    const logs = target.startsWith('/chyt') && [...this.logs].find(([id]) => body.includes(id))?.[1];
    if (logs) {
      const log = /(\w+)\/latest/.exec(body)?.[1] as LogName | undefined;
      return answerWith(compactAnswer(log ? answerFrom(logs[log], body) : []));
    }
    const response = await fetch(`${this.sandboxUrl}proxy/sandbox${target}`, {
      method,
      headers: [...headers].filter(([name]) => /^(content-type|x-yt-)/.test(name)),
      body: body || undefined,
    });
    return { status: response.status, body: Buffer.from(await response.arrayBuffer()) };
  }
}

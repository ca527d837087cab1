import { randomBytes } from 'node:crypto';
import type { Plan } from './compile/snql';
import { tableName } from './data/tables';
import { Policies, type Tenant } from './policies';
import { Refusal } from './refusal';
import type { Read, Store } from './store';
import { answer } from './wire';

const CACHE_MS = 1000;

export interface QueryOptions {
  debug?: boolean;
  dry_run?: boolean;
  consistent?: boolean;
  tenant_ids?: Tenant;
}

/** Snuba's timer: whole milliseconds from one mark to the next, listed by name. */
class Timer {
  private readonly timestamp = Math.floor(Date.now() / 1000);
  private readonly started = performance.now();
  private readonly marks: [string, number][] = [];
  private last = this.started;

  mark(name: string): void {
    const now = performance.now();
    this.marks.push([name, Math.floor(now - this.last)]);
    this.last = now;
  }

  report(): object {
    const marks = Object.fromEntries(this.marks.toSorted(([one], [other]) => one.localeCompare(other)));
    return {
      timestamp: this.timestamp,
      duration_ms: Math.floor(performance.now() - this.started),
      marks_ms: marks,
      tags: {},
    };
  }
}

/** A query's way through Snuba: validation, translation, policies, the cache and the database. */
export class Pipeline {
  private readonly store: Store;
  private readonly policies = new Policies();
  private readonly cache = new Map<string, { read: Read; at: number }>();

  constructor(store: Store) {
    this.store = store;
  }

  /** `validate` checks the query, and returns the step that translates it. */
  async answer(options: QueryOptions, signal: AbortSignal, validate: () => () => Plan): Promise<Response> {
    await this.store.ready();
    const timer = new Timer();
    const translate = validate();
    timer.mark('validate_schema');
    const report = {
      quota_allowance: {},
      stats: { cluster_name: 'sandbox' },
      sql: 'no sql run',
      experiments: {},
    };
    try {
      const plan = translate();
      if (options.dry_run) report.sql = plan.sql;
      const body = options.dry_run
        ? { data: [], meta: [] }
        : await this.execute(plan, options, signal, timer, report);
      const details = options.debug ? report : { quota_allowance: report.quota_allowance };
      return answer(200, { ...body, timing: timer.report(), ...details });
    } catch (error) {
      if (!(error instanceof Refusal) || error.type === 'invalid_query') throw error;
      const { status, type, message, extra } = error;
      return answer(status, { error: { type, message, ...extra }, timing: timer.report(), ...report });
    }
  }

  /** Adds what it learns to `report`, which a failure carries too. */
  private async execute(
    plan: Plan,
    { tenant_ids: tenant = {}, consistent = false }: QueryOptions,
    signal: AbortSignal,
    timer: Timer,
    report: { quota_allowance: object; stats: object; sql: string },
  ): Promise<object> {
    timer.mark('prepare_query');
    const allowance = this.policies.judge(tenant, plan.entities[0] ?? '');
    const { is_rejected: rejected, threads_used: allowed } = allowance.summary;
    const threads = consistent ? 1 : allowed;
    report.quota_allowance = allowance;
    const { stats } = report;
    const table = [...new Set(plan.entities.map(tableName))].join(',');
    Object.assign(stats, {
      clickhouse_table: table,
      final: plan.final,
      referrer: tenant.referrer ?? '<unknown>',
      sample: plan.sample,
      quota_allowance: allowance,
    });
    if (rejected) {
      throw new Refusal(
        429,
        'rate-limited',
        `Query on could not be run due to allocation policies, info: ${JSON.stringify(allowance)}`,
      );
    }

    report.sql = plan.sql;
    const queryId = `randomized-${randomBytes(16).toString('hex')}`;
    Object.assign(stats, {
      consistent,
      cache_hit_simple: 1,
      max_threads: threads,
      query_id: queryId,
    });
    timer.mark('get_configs');

    for (const [key, { at }] of this.cache) if (at < Date.now() - CACHE_MS) this.cache.delete(key);
    const key = JSON.stringify(plan);
    const cached = this.cache.get(key);
    timer.mark('cache_get');
    if (cached) {
      Object.assign(stats, { cache_hit: 1 });
      return cached.read.body;
    }

    const read = await this.policies.charge(tenant, () => this.store.read(plan, threads, signal));
    timer.mark('execute');
    this.cache.set(key, { read, at: Date.now() });
    timer.mark('cache_set');
    Object.assign(stats, { result_rows: read.body.data.length, result_cols: read.body.meta.length });
    return read.body;
  }
}

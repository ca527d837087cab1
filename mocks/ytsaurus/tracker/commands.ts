import * as v from 'valibot';
import type { Json, JsonMap } from '@/lib/json';
import { requireStatementSize } from '../../engine/limits';
import { SUPERUSER } from '../auth';
import { CLUSTER_NAME, type Cluster } from '../cluster';
import type { Caller, Commands, Run, TabularAnswer } from '../command';
import { schemaNode, selectColumns } from '../table/types';
import { Code, toWireError, YtError } from '../wire/errors';
import { newGuid, nowMicros } from '../wire/ids';
import { AnyMap, checkParameters, Count, Flag } from '../wire/parameters';
import { trackerInfo } from './info';
import { listQueries } from './list';
import { chosenAcos, requireAccess, type Permission } from './permissions';
import { ENGINES, isFinal, isTutorial, STAGES, toWireQuery, type QueryRecord } from './records';
import { resultNotFound, resultNotSaved, type StoredResult } from './results';
import type { Tracker } from './tracker';

const Names = v.array(v.string());
const Staged = v.object({ stage: v.nullish(v.string(), 'production') });
const ById = v.object({
  query_id: v.pipe(v.string(), v.regex(/^[\da-f]{1,8}(-[\da-f]{1,8}){3}$/i, 'Error parsing GUID')),
  attributes: v.optional(Names),
});
const Alterable = {
  annotations: v.optional(AnyMap),
  access_control_object: v.optional(v.string()),
  access_control_objects: v.optional(Names),
};
const QueryFile = v.object({
  name: v.pipe(v.string(), v.nonEmpty(), v.maxBytes(1024)),
  content: v.pipe(v.string(), v.maxBytes(2048, 'Too large file content: the limit is 2048 bytes')),
  type: v.picklist(['raw_inline_data', 'url']),
});
const Secret = v.object({
  id: v.string(),
  ypath: v.string(),
  category: v.optional(v.string(), ''),
  subcategory: v.optional(v.string(), ''),
});
const Start = v.object({
  ...Alterable,
  engine: v.picklist(ENGINES),
  query: v.string(),
  settings: v.nullish(AnyMap, {}),
  draft: v.nullish(Flag, false),
  files: v.nullish(v.pipe(v.array(QueryFile), v.maxLength(8192)), []),
  secrets: v.nullish(v.array(Secret), []),
});
const RowIndex = v.nullish(v.pipe(v.number(), v.integer()));
const ResultIndex = v.object({ result_index: v.nullish(Count, 0) });
const ReadResult = v.object({
  columns: v.nullish(Names),
  lower_row_index: RowIndex,
  upper_row_index: RowIndex,
});

function stageOf(parameters: JsonMap): string {
  const { stage } = checkParameters(Staged, parameters);
  if (!STAGES.includes(stage))
    throw new YtError(`Query tracker stage "${stage}" is not found in cluster connection config`);
  return stage;
}

function notFound(id: string, where = 'neither in active nor in finished query tables'): YtError {
  return new YtError(`Query ${id} is not found ${where}`, { code: Code.queryNotFound });
}

function checkTutorial(record: QueryRecord, user: string): void {
  if (isTutorial(record) && (user !== SUPERUSER || record.state !== 'draft'))
    throw new YtError('Only a superuser can make a tutorial, and only of a draft');
}

export function trackerCommands({ access }: Cluster, tracker: Tracker): Commands {
  const { history, results } = tracker;

  function find(parameters: JsonMap, user: string, permission: Permission): QueryRecord {
    const id = checkParameters(ById, parameters).query_id.toLowerCase();
    const stage = stageOf(parameters);
    const record = history.get(id);
    if (record?.stage !== stage) throw notFound(id);
    requireAccess(access, record, user, permission);
    return record;
  }

  function start(parameters: JsonMap, caller: Caller): Json {
    const { engine, query, settings, draft, files, secrets, ...rest } = checkParameters(Start, parameters);
    requireStatementSize(query);
    const record: QueryRecord = {
      id: newGuid(),
      stage: stageOf(parameters),
      engine,
      query,
      user: caller.user,
      state: draft ? 'draft' : 'pending',
      startUs: nowMicros(),
      settings,
      annotations: rest.annotations ?? {},
      acos: chosenAcos(access, rest, caller.isOldTracker) ?? (caller.isOldTracker ? ['nobody'] : []),
      files,
      secrets,
    };
    checkTutorial(record, caller.user);
    tracker.start(record, caller);
    return { query_id: record.id };
  }

  function abort(parameters: JsonMap, { user }: Caller): Json {
    const record = find(parameters, user, 'administer');
    if (isFinal(record)) throw notFound(record.id, 'or is not running');
    if (record.state !== 'pending' && record.state !== 'running')
      throw new YtError(`Cannot abort query ${record.id} which is in state "${record.state}"`);
    tracker.abort(record.id);
    return {};
  }

  async function get(parameters: JsonMap, { user, isOldTracker, stepDelayMs }: Caller): Promise<Json> {
    if (stepDelayMs === 0) await tracker.awaitQuickEnd(String(parameters.query_id));
    return toWireQuery(
      find(parameters, user, 'use'),
      isOldTracker,
      checkParameters(ById, parameters).attributes,
    );
  }

  function alter(parameters: JsonMap, { user, isOldTracker }: Caller): TabularAnswer {
    const record = find(parameters, user, 'administer');
    const change = checkParameters(v.object(Alterable), parameters);
    // An older tracker writes both, whichever was sent.
    const kept = isOldTracker ? { acos: [], annotations: {} } : record;
    const acos = chosenAcos(access, change, isOldTracker) ?? kept.acos;
    const altered = { ...record, acos, annotations: change.annotations ?? kept.annotations };
    if (!isTutorial(record)) checkTutorial(altered, user);
    history.save(altered);
    return { table: { columns: [], rows: [] } };
  }

  function findResult(
    parameters: JsonMap,
    user: string,
  ): { id: string; index: number; result: StoredResult } {
    const { id, resultCount = 0 } = find(parameters, user, 'read');
    const index = checkParameters(ResultIndex, parameters).result_index;
    if (index >= resultCount) throw resultNotFound(id, index);
    return { id, index, result: results.read(id, index) };
  }

  function describeResult(parameters: JsonMap, { user, hasFailedResults }: Caller): Json {
    const { id, index, result } = findResult(parameters, user);
    if (hasFailedResults)
      return {
        id,
        result_index: index,
        error: toWireError(resultNotSaved()),
        data_statistics: { row_count: 0 },
      };
    const { fullResult } = result;
    return {
      id,
      result_index: index,
      is_truncated: result.isTruncated,
      data_statistics: { row_count: result.rows.length, data_weight: result.dataWeight, chunk_count: 0 },
      schema: schemaNode(result.columns),
      full_result: fullResult ? { cluster: CLUSTER_NAME, table_path: fullResult.slice('//'.length) } : null,
    };
  }

  function readResult(parameters: JsonMap, { user, hasFailedResults }: Caller): TabularAnswer {
    const { columns, rows } = findResult(parameters, user).result;
    if (hasFailedResults) throw resultNotSaved();
    const {
      columns: names,
      lower_row_index: lower,
      upper_row_index: upper,
    } = checkParameters(ReadResult, parameters);
    const table = { columns, rows: rows.slice(Math.max(lower ?? 0, 0), Math.max(upper ?? Infinity, 0)) };
    return { table: names ? selectColumns(table, names) : table };
  }

  /** On a first start, a list or an unknown id waits for the demo's runs. */
  function whenSeeded<Answer>(run: Run<Answer>): Run<Answer> {
    return async (parameters, caller) => {
      if (!history.get(String(parameters.query_id))) await tracker.seeded;
      return run(parameters, caller);
    };
  }

  return {
    start_query: { output: 'structured', isVolatile: true, run: start },
    abort_query: { output: 'structured', isVolatile: true, run: whenSeeded(abort) },
    alter_query: { output: 'tabular', isVolatile: true, run: whenSeeded(alter) },
    get_query: { output: 'structured', run: whenSeeded(get) },
    list_queries: {
      output: 'structured',
      run: whenSeeded((parameters, caller) =>
        listQueries(history, access, stageOf(parameters), parameters, caller),
      ),
    },
    get_query_result: { output: 'structured', run: whenSeeded(describeResult) },
    read_query_result: { output: 'tabular', isHeavy: true, run: whenSeeded(readResult) },
    get_query_tracker_info: {
      output: 'structured',
      run: (parameters, caller) => trackerInfo(access, stageOf(parameters), parameters, caller.isOldTracker),
    },
  };
}

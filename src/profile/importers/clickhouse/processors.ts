import { group, sort, sum } from 'd3-array';
import { countOf } from '@/lib/units';
import { buildProfile } from '../../build';
import { sumKnown } from '../../figures';
import {
  PRIMARY_PLAN_ID,
  type Counter,
  type OperatorFacts,
  type PlanFacts,
  type Profile,
  type ProfileFacts,
} from '../../model';
import type { Row } from '../cells';
import { kindOf } from './labels';
import { readProcessors, type Processor } from './processor-rows';
import { stepsOf, type Step } from './processor-steps';
import { roleOf } from './roles';

/** The steps of one query, or of `copies` that ran alike and were added up. */
interface Pipeline {
  steps: Step[];
  copies: number;
}

function pipelineOf(processors: Processor[]): Pipeline {
  return { steps: stepsOf(processors), copies: processors[0]!.queryIds.length || 1 };
}

/** One step can do several jobs, such as building a join's table and searching it, or reading and FINAL. */
function countersByKind(processors: Processor[]): Counter[] | undefined {
  if (processors.every(({ name }) => name === processors[0]!.name)) return undefined;
  return sort(group(processors, kindOf), ([kind]) => kind).flatMap(([kind, own]) => {
    const counter = (column: string, unit: Counter['unit'], value: number | undefined): Counter[] =>
      value ? [{ path: `${kind}/${column}`, value, unit }] : [];
    return [
      ...counter('elapsed_us', 'us', sumKnown(own.map(({ elapsedUs }) => elapsedUs))),
      ...counter('input_rows', 'count', sumKnown(own.map(({ inputRows }) => inputRows))),
    ];
  });
}

/** Adds up the same step of several queries. Waiting times overlap other processors' work, and are left out. */
function toOperators(planId: string, queries: Pipeline[]): OperatorFacts[] {
  const ids = new Map(queries[0]!.steps.map((step, position) => [step, `${planId}.${position}`]));
  return queries[0]!.steps.map((step, position) => {
    const same = queries.map(({ steps }) => steps[position]!);
    const processors = same.flatMap((each) => each.processors);
    const entries = same.flatMap((each) =>
      each.entries.size > 0 ? [...each.entries] : each.processors.length === 1 ? each.processors : [],
    );
    const exits = same.flatMap((each) => each.exits);
    const ownUs = sumKnown(processors.map(({ elapsedUs }) => elapsedUs));
    const role = roleOf(step.name);
    return {
      id: ids.get(step)!,
      planId,
      name: step.name,
      description: step.description,
      role,
      inputs: Array.from(step.inputs, (input) => ids.get(input)!).toSorted(),
      ownMs: ownUs === undefined ? undefined : ownUs / 1000,
      inputRows: role === 'scan' ? undefined : sumKnown(entries.map(({ inputRows }) => inputRows)),
      outputRows: sumKnown(exits.map(({ outputRows }) => outputRows)),
      outputBytes: sumKnown(exits.map(({ outputBytes }) => outputBytes)),
      copies: sum(queries, ({ steps, copies }) => copies * steps[position]!.processors.length),
      attributes: [
        { name: 'Processors', value: sort(new Set(processors.map(({ name }) => name))).join(', ') },
      ],
      counters: countersByKind(processors),
    };
  });
}

/** One plan for the primary, and one for each distinct plan of its secondaries. Nothing in the log links the two. */
function foldProcessors(
  primary: Processor[],
  secondaries: Processor[][],
): { plans: PlanFacts[]; operators: OperatorFacts[] } {
  const pipelines = secondaries.filter((processors) => processors.length > 0).map(pipelineOf);
  const shapes = [
    ...group(pipelines, ({ steps }) => steps.map(({ signature }) => signature).join('\n')).values(),
  ];
  const parts = shapes.map((queries, index) => ({
    id: `secondaries-${index + 1}`,
    label:
      countOf(
        sum(queries, ({ copies }) => copies),
        'secondary query',
        'secondary queries',
      ) + (shapes.length > 1 ? `, plan ${index + 1}` : ''),
    queries,
  }));
  if (primary.length > 0)
    parts.unshift({ id: PRIMARY_PLAN_ID, label: 'Primary query', queries: [pipelineOf(primary)] });
  return {
    plans: parts.map(({ id, label }) => ({ id, label })),
    operators: parts.flatMap(({ id, queries }) => toOperators(id, queries)),
  };
}

/** Builds each statement's profile, with operators if its queries have rows among these of `processors_profile_log`. */
export function withProcessors(statements: ProfileFacts[], rows: Row[]): Profile[] {
  const byQuery = new Map<string, Processor[]>();
  for (const [id, processors] of group(readProcessors(rows), ({ queryId }) => queryId))
    for (const each of [id, ...processors[0]!.queryIds]) byQuery.set(each, processors);
  const processorsOf = ({ id }: { id: string }): Processor[] => byQuery.get(id) ?? [];
  return statements.map((facts) => {
    const folded = foldProcessors(processorsOf(facts), [...new Set(facts.secondaries?.map(processorsOf))]);
    return buildProfile(folded.plans.length > 0 ? { ...facts, ...folded } : facts);
  });
}

/** Rows of `processors_profile_log` without their `query_log`: one profile for each initial query. Throws an ImportError. */
export function importProcessors(rows: Row[]): Profile[] {
  const runs = group(
    readProcessors(rows),
    ({ initialId }) => initialId,
    ({ queryId }) => queryId,
  );
  return Array.from(runs, ([id, queries]) => {
    const secondaries = [...queries]
      .filter(([queryId]) => queryId !== id)
      .map(([, processors]) => processors);
    const folded = foldProcessors(queries.get(id) ?? [], secondaries);
    const scans = folded.operators.filter(({ role }) => role === 'scan');
    const rowsRead = sumKnown(scans.map(({ outputRows }) => outputRows)) ?? null;
    return buildProfile({
      id,
      source: 'clickhouse',
      status: 'unknown',
      elapsedMs: null,
      rowsRead,
      ...folded,
    });
  });
}

import type { TimeRange } from '@/lib/time';
import { isMetrics, type Entities, type Entity } from '../entities';
import { applyEdits, type Edit } from '../problems';
import type { Span } from '../../language';
import { addingConditions, removingConditions, writeBound } from './condition-edits';
import { allowedValues, conditionsOn, fixedIntegers } from './conditions';
import { parseSnql } from './parse';
import { comparisonsIn, outputName, outputsOf, spelling, type Expression, type Snql } from './tree';

export type SubscriptionFault =
  | { rule: 'source' | 'no-time-column' }
  | { rule: 'time-condition' | 'clause' | 'ungrounded-group'; subject: string }
  | { rule: 'too-many-columns'; most: number };

const MOST_COLUMNS = new Map([
  ['events', 10],
  ['transactions', 1],
  ['metrics_counters', 3],
  ['metrics_sets', 3],
]);

/** The one entity that a subscription reads. Nothing for a subquery, a join or a storage. */
export function subscribedEntity({ source }: Snql, entities: Entities): Entity | undefined {
  return source.kind === 'entity' ? entities.get(source.name.text) : undefined;
}

/** The first rule that a subscription's query breaks, beyond those of any query. */
export function subscriptionFault(
  query: Snql,
  text: string,
  entities: Entities,
): SubscriptionFault | undefined {
  const entity = subscribedEntity(query, entities);
  if (!entity) return { rule: 'source' };
  if (!entity.timeColumn) return { rule: 'no-time-column' };
  if (conditionsOn(query, entity.timeColumn).length > 0)
    return { rule: 'time-condition', subject: entity.timeColumn };

  const most = MOST_COLUMNS.get(entity.name);
  if (most === undefined) return undefined;
  if (outputsOf(query).length > most) return { rule: 'too-many-columns', most };
  if (query.by && entity.name === 'transactions') return { rule: 'clause', subject: 'groupby' };
  if (query.having) return { rule: 'clause', subject: 'having' };
  if (query.orderBy) return { rule: 'clause', subject: 'orderby' };
  if (!isMetrics(entity)) return undefined;

  const spelled = (item: Expression): string =>
    item.kind === 'column' ? spelling(item) : outputName(item, text);
  const fixed = comparisonsIn(query.where?.value)
    .filter((comparison) => allowedValues(comparison).some(({ kind }) => kind === 'number'))
    .map(({ left }) => spelled(left));
  const loose = query.by?.value.map(spelled).find((name) => !fixed.includes(name));
  return loose === undefined ? undefined : { rule: 'ungrounded-group', subject: loose };
}

/** The query that Snuba runs for one evaluation: it adds the project, the organization and the window itself. */
export function evaluationQuery(
  query: Snql,
  text: string,
  entity: Entity,
  ids: { project: number; organization?: number },
  { from, to }: TimeRange,
): string {
  const column = entity.timeColumn ?? '';
  const organization = entity.requiredFilters.includes('org_id') && ids.organization !== undefined;
  const conditions = [
    `project_id = ${ids.project}`,
    ...(organization ? [`org_id = ${ids.organization}`] : []),
    writeBound(column, '>=', from),
    writeBound(column, '<', to),
  ];
  return applyEdits(text, addingConditions(query, text, conditions));
}

/**
 * Turns an ordinary query into one for a subscription, which has no time range, project or order of its own.
 * A query that aggregates nothing becomes a count of its rows.
 */
export function asSubscription(
  text: string,
  entities: Entities,
): { text: string; project?: number; organization?: number } {
  const { tree } = parseSnql(text);
  const entity = tree && subscribedEntity(tree, entities);
  if (!tree || !entity?.timeColumn) return { text };

  const only = (column: string): number | undefined => {
    const ids = fixedIntegers(tree, column);
    return ids?.length === 1 ? Number(ids[0]) : undefined;
  };
  const [project, organization] = [only('project_id'), only('org_id')];
  const removing = (span: Span): Edit => ({
    start: text.slice(0, span.start).trimEnd().length,
    end: span.end,
    text: '',
  });
  const projects = project === undefined || isMetrics(entity) ? [] : conditionsOn(tree, 'project_id');
  const edits = [
    ...removingConditions(tree, text, [...conditionsOn(tree, entity.timeColumn), ...projects]),
    ...[tree.orderBy, tree.limitBy, tree.limit, tree.offset, tree.totals].flatMap((clause) =>
      clause ? removing(clause) : [],
    ),
  ];

  // Each evaluation is one bucket of time already.
  const groups = tree.by?.value.filter(
    (item) => item.kind !== 'column' || !/^(bucketed_)?time$/.test(item.name),
  );
  if (tree.by && groups && groups.length < tree.by.value.length) {
    const kept = groups.map(({ start, end }) => text.slice(start, end)).join(', ');
    edits.push(kept ? { start: tree.by.start, end: tree.by.end, text: `BY ${kept}` } : removing(tree.by));
  }
  if (tree.select.value.every(({ kind }) => kind === 'column')) {
    edits.push({ start: tree.select.start, end: tree.select.end, text: 'SELECT count() AS n' });
  }
  return { text: applyEdits(text, edits), project, organization };
}

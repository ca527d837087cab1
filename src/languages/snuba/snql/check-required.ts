import { isMetrics, type Entity } from '../entities';
import { error, replacing, type Fix, type Problem } from '../problems';
import { lastDay } from '../time';
import { addingConditions, settingRange, writeBound } from './condition-edits';
import { allowedValues, conditionsOn, dateLiteral, fixedIntegers, timesCompared } from './conditions';
import { qualified, sourcesOf, type EntitySource, type Snql } from './tree';

/** One entity of a query, with what its checks need. */
export interface Reading {
  query: Snql;
  text: string;
  source: EntitySource;
  entity: Entity;
  now: number;
}

const BOUNDS = [
  { rule: 'time-from', operator: '>=', nearMiss: '>', edge: 'from', word: 'start' },
  { rule: 'time-to', operator: '<', nearMiss: '<=', edge: 'to', word: 'end' },
] as const;

export function checkTimeRange({ query, text, source, entity, now }: Reading): Problem[] {
  if (!entity.timeColumn) return [];
  const column = qualified(source, entity.timeColumn);
  const conditions = conditionsOn(query, column);
  if (conditions.flatMap(allowedValues).some((value) => dateLiteral(value) !== undefined)) return [];

  const details = { entity: entity.name, subjects: [entity.timeColumn] };
  const range = lastDay(now);
  const wholeRange = { title: 'Use the last 24 hours', edits: settingRange(query, text, [column], range) };
  const missing = BOUNDS.filter(({ operator }) => timesCompared(query, column, operator).length === 0);

  const problems = missing.map(({ rule, operator, nearMiss, edge, word }) => {
    const attempt = conditions.find((condition) => condition.operator.startsWith(operator.charAt(0)));
    const needed = `${column} ${operator} toDateTime('…')`;
    if (attempt?.operator === nearMiss && attempt.right && dateLiteral(attempt.right) !== undefined) {
      const sign = { start: attempt.left.end, end: attempt.right.start };
      const fixes = [replacing(sign, ` ${operator} `, `Change to ${operator}`)];
      return error(rule, attempt, `Snuba does not count ${nearMiss} as the ${word}. Write ${needed}.`, {
        ...details,
        fixes,
      });
    }
    const fixes: Fix[] = [wholeRange];
    if (!attempt && missing.length === 1 && edge === 'to') {
      fixes.unshift({
        title: 'End now',
        edits: addingConditions(query, text, [writeBound(column, operator, range.to)]),
      });
    }
    const message =
      missing.length === 2 && !attempt
        ? `${entity.name} needs a time range: ${column} >= toDateTime('…') AND ${column} < toDateTime('…').`
        : `${entity.name} needs a fixed ${word} time: ${needed}.`;
    return error(rule, attempt ?? source.name, message, { ...details, fixes });
  });

  if (Math.max(...timesCompared(query, column, '>=')) > Math.min(...timesCompared(query, column, '<'))) {
    const message = 'The time range starts after it ends.';
    problems.push(
      error('time-order', conditions[0] ?? source.name, message, { ...details, fixes: [wholeRange] }),
    );
  }
  return problems.filter(({ message }, index) => message !== problems[index - 1]?.message);
}

export function checkRequiredFilters({ query, text, source, entity }: Reading): Problem[] {
  const problems: Problem[] = [];
  const missing = entity.requiredFilters.filter((column) => !fixedIntegers(query, qualified(source, column)));
  if (missing.length > 0) {
    // In a join, the other entity's id is the one that is meant.
    const conditions = missing.map((column) => {
      const ids = sourcesOf(query).flatMap((other) => fixedIntegers(query, qualified(other, column)) ?? []);
      return `${qualified(source, column)} ${ids.length > 1 ? `IN tuple(${ids.join(', ')})` : `= ${ids[0] ?? 1}`}`;
    });
    const fixes = [
      { title: `Add ${conditions.join(' AND ')}`, edits: addingConditions(query, text, conditions) },
    ];
    const message = `${entity.name} needs a condition on ${missing.join(' and ')}: = or IN tuple(…) with whole numbers, outside any OR.`;
    problems.push(error('required', source.name, message, { entity: entity.name, subjects: missing, fixes }));
  } else if (entity.name === 'groupedmessage' && !query.where) {
    const fixes = [
      {
        title: 'Add project_id = 1',
        edits: addingConditions(query, text, [`${qualified(source, 'project_id')} = 1`]),
      },
    ];
    problems.push(error('no-condition', source.name, `${entity.name} needs a WHERE clause.`, { fixes }));
  }

  if (
    isMetrics(entity) &&
    query.granularity &&
    (query.granularity.value < 10 || query.granularity.value % 10 !== 0)
  ) {
    const message = 'The granularity of metrics is a multiple of 10 seconds.';
    problems.push(error('granularity', query.granularity, message, { entity: entity.name }));
  }
  return problems;
}

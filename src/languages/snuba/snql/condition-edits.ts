import { writeUtc, type TimeRange } from '@/lib/time';
import type { Entities } from '../entities';
import { applyEdits, inserting, type Edit } from '../problems';
import { conditionsOn, conjuncts, knownSources, timesCompared } from './conditions';
import { parseSnql } from './parse';
import { innermost, qualified, type Condition, type Snql } from './tree';

export function writeBound(column: string, operator: string, ms: number): string {
  return `${column} ${operator} toDateTime('${writeUtc(ms)}')`;
}

export function addingConditions(query: Snql, text: string, conditions: string[]): Edit[] {
  if (conditions.length === 0) return [];
  const multiline = text.slice(query.start, query.end).includes('\n');
  const and = multiline ? '\n  AND ' : ' AND ';
  const added = conditions.join(and);
  if (!query.where) {
    const { end } = query.arrayJoin ?? query.by ?? query.select;
    return [inserting(end, `${multiline ? '\n' : ' '}WHERE ${added}`)];
  }
  const { kind, start, end } = query.where.value;
  return kind === 'or'
    ? [inserting(start, '('), inserting(end, `)${and}${added}`)]
    : [inserting(end, and + added)];
}

/** Takes out conditions found by `conditionsOn`, and the WHERE with its last one. */
export function removingConditions(query: Snql, text: string, removed: Condition[]): Edit[] {
  if (!query.where || removed.length === 0) return [];
  const gone = new Set(removed);
  const kept = conjuncts(query.where.value).filter((term) => !gone.has(term));
  const { start, end, value } = query.where;
  if (kept.length === 0) return [{ start: text.slice(0, start).trimEnd().length, end, text: '' }];
  const and = text.slice(start, end).includes('\n') ? '\n  AND ' : ' AND ';
  return [{ start: value.start, end, text: kept.map((term) => text.slice(term.start, term.end)).join(and) }];
}

/** Rewrites the bounds that a column has, whatever their form, and adds those that it lacks. */
export function settingRange(query: Snql, text: string, columns: string[], { from, to }: TimeRange): Edit[] {
  const edits: Edit[] = [];
  const missing: string[] = [];
  for (const column of columns) {
    const [lower, upper] = [writeBound(column, '>=', from), writeBound(column, '<', to)];
    const replacements: Record<string, string[]> = {
      '>': [lower],
      '<': [upper],
      '=': [lower, upper],
      I: [lower, upper],
    };
    const written = new Set<string>();
    for (const { operator, start, end } of conditionsOn(query, column)) {
      const bounds = operator.startsWith('IS') ? undefined : replacements[operator.charAt(0)];
      if (bounds) edits.push({ start, end, text: bounds.join(' AND ') });
      bounds?.forEach((bound) => written.add(bound));
    }
    missing.push(...[lower, upper].filter((bound) => !written.has(bound)));
  }
  return [...edits, ...addingConditions(query, text, missing)];
}

function timedQuery(text: string, entities: Entities): { query: Snql; columns: string[] } | undefined {
  const { tree } = parseSnql(text);
  const query = tree && innermost(tree);
  const columns = (query ? knownSources(query, entities) : []).flatMap(({ source, entity }) =>
    entity.timeColumn ? [qualified(source, entity.timeColumn)] : [],
  );
  return query && columns.length > 0 ? { query, columns } : undefined;
}

export function readTimeRange(text: string, entities: Entities): TimeRange | undefined {
  const { query, columns: [column] = [] } = timedQuery(text, entities) ?? {};
  if (!query || !column) return undefined;
  const from = Math.max(...timesCompared(query, column, '>='));
  const to = Math.min(...timesCompared(query, column, '<'));
  return Number.isFinite(from) && Number.isFinite(to) ? { from, to } : undefined;
}

/** Nothing when the text does not parse, or reads no entity that has a time column. */
export function writeTimeRange(text: string, entities: Entities, range: TimeRange): string | undefined {
  const timed = timedQuery(text, entities);
  return timed && applyEdits(text, settingRange(timed.query, text, timed.columns, range));
}

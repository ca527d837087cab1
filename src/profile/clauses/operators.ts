/* Which clause an operator stands for. An engine says little of that, so only a match without a rival counts. */

import { group } from 'd3-array';
import type { Table } from '@/languages/clickhouse-grammar/tree';
import type { Span } from '@/languages/language';
import { clausesOf, type Clause, type ClauseKind } from '@/languages/outline/clauses';
import { identifiersIn, type Described } from '@/languages/outline/columns';
import { leavesOf } from '@/languages/outline/outline';
import { contains } from '@/languages/outline/spans';
import { oncePer } from '../findings/rule';
import type { Operator, Profile } from '../model';
import { queryOf, tablesOfReader } from './query';

/** An operator's tables. `isWhole` unless it also takes rows from elsewhere, or from one of several uses of a table. */
interface Inputs {
  tables: Set<Table>;
  isWhole: boolean;
  /** It reads a table that the query does not name, as through a view. */
  isForeign: boolean;
}

export interface Match {
  places: Span[];
  clause?: Clause;
}

const BY_NAME: [RegExp, ClauseKind][] = [
  [/^LimitBy/, 'limit-by'],
  [/^Limit$|LIMIT$/, 'limit'],
  [/^Distinct/, 'distinct'],
  [/^Window|WINDOW$/, 'window'],
  [/^(UnionAll|UNION|IntersectOrExcept)$/, 'union'],
  [/^CreatingSet$/, 'in'],
];
const BY_WORD: [RegExp, ClauseKind][] = [
  [/\b(PRE)?WHERE\b/, 'where'],
  [/\bHAVING\b/, 'having'],
  [/\bQUALIFY\b/, 'qualify'],
];
const CONDITIONS: ClauseKind[] = ['where', 'having', 'qualify'];
/** The steps of ClickHouse that have no other use. Other engines also group for DISTINCT and UNION. */
const ONLY_GROUPS = /Aggregat(ing|ed)/;

function kindsOf({ name, role, description = '' }: Operator): ClauseKind[] {
  const [words = ''] = description.split(/['"`]/);
  const said = BY_WORD.filter(([pattern]) => pattern.test(words)).map(([, kind]) => kind);
  if (role === 'join') return ['join'];
  if (role === 'filter') return said.length > 0 ? said : CONDITIONS;
  if (role === 'aggregate') return ONLY_GROUPS.test(name) ? ['group'] : ['group', 'distinct', 'union'];
  if (role === 'sort') {
    if (name === 'Sorting')
      return /ORDER BY/.test(words) ? ['order'] : /window/i.test(words) ? ['window'] : [];
    return ['order', 'window'];
  }
  if (name === 'Expression') return /\bProjection\b/.test(words) ? ['select', ...said] : said;
  return BY_NAME.filter(([pattern]) => pattern.test(name)).map(([, kind]) => kind);
}

function isSubset<Item>(some: Set<Item>, all: Set<Item>): boolean {
  return [...some].every((item) => all.has(item));
}

function inputsOf(query: Described, profile: Profile): Map<string, Inputs> {
  const byId = new Map(profile.operators.map((operator) => [operator.id, operator]));
  const known = new Map<string, Inputs>();
  // A plan can be thousands deep, which is too deep for recursion.
  const [stack, opened] = [[...profile.operators], new Set<Operator>()];
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (known.has(next.id)) continue;
    if (!opened.has(next)) {
      opened.add(next);
      stack.push(
        next,
        ...next.inputs.flatMap((id) => byId.get(id) ?? []).filter((input) => !opened.has(input)),
      );
      continue;
    }
    const below = next.inputs.flatMap((id) => known.get(id) ?? []);
    const read = next.role === 'scan' ? tablesOfReader(query, profile, next) : [];
    const isStored = /^(ReadFromMergeTree|TableScan)$/.test(next.name) && next.description !== undefined;
    known.set(next.id, {
      tables: new Set([...(read.length === 1 ? read : []), ...below.flatMap(({ tables }) => [...tables])]),
      isWhole: below.length > 0 ? below.every(({ isWhole }) => isWhole) : read.length === 1,
      isForeign: (isStored && read.length === 0) || below.some(({ isForeign }) => isForeign),
    });
  }
  return known;
}

const identifiersAround = oncePer(({ owner }: Clause) => identifiersIn(owner));

/** A filter that does not say which clause it is may be the optimiser's own, so its columns must be the clause's. */
function namesColumnsOf({ description = '', attributes = [] }: Operator, clause: Clause): boolean {
  const said = [description, ...attributes.map(({ value }) => value)].join(' ').toLowerCase();
  const words = new Set(said.replaceAll(/'[^']*'/g, '').match(/\w+(?![\w.(])/g));
  const names = identifiersAround(clause).filter(({ parts }) => words.has(parts.at(-1)!.toLowerCase()));
  const inClause = names.filter((name) => clause.places.some((place) => contains(place, name)));
  const own = new Set(inClause.map(({ parts }) => parts.at(-1)));
  return own.size > 0 && names.every(({ parts }) => own.has(parts.at(-1)));
}

export const operatorMatches = oncePer((profile: Profile): Map<string, Match> => {
  const query = queryOf(profile);
  if (!query || profile.operators.length === 0) return new Map();
  const clauses = group(clausesOf(query), ({ kind }) => kind);
  const inputs = inputsOf(query, profile);

  function fits(operator: Operator, clause: Clause): boolean {
    const { tables, isWhole } = inputs.get(operator.id)!;
    // A condition may be pushed down to one of its tables.
    if (clause.kind === 'where') return isSubset(tables, clause.from);
    if (!isSubset(tables, clause.all)) return false;
    if (!isWhole) return true;
    if (clause.owner.kind !== 'join') return isSubset(clause.from, tables);
    const right = leavesOf(query!, clause.owner.right);
    const sides = operator.inputs.flatMap((id) => inputs.get(id)?.tables ?? []);
    return isSubset(clause.from, tables) && sides.some((side) => side.size > 0 && isSubset(side, right));
  }

  function matchOf(operator: Operator): Match | undefined {
    const { tables, isForeign } = inputs.get(operator.id)!;
    if (operator.role === 'scan')
      return operator.inputs.length === 0 && tables.size === 1 ? { places: [...tables] } : undefined;
    const kinds = kindsOf(operator);
    const [clause, rival] = kinds
      .flatMap((kind) => clauses.get(kind) ?? [])
      .filter((one) => fits(operator, one));
    if (isForeign || !clause || rival || clause.places.length === 0) return undefined;
    return kinds === CONDITIONS && !namesColumnsOf(operator, clause)
      ? undefined
      : { places: clause.places, clause };
  }

  const matched = profile.operators.flatMap((operator) => {
    const match = matchOf(operator);
    return match ? [{ operator, match }] : [];
  });
  // Of two like operators for one join or grouping, one is for something that the text does not show.
  const isDoubled = (same: typeof matched): boolean =>
    same.length > 1 && ['join', 'group'].includes(same[0]!.match.clause?.kind ?? '');
  const sure = [...group(matched, ({ match }) => match.clause).values()].flatMap((all) =>
    [...group(all, ({ operator }) => `${operator.planId} ${operator.name}`).values()]
      .filter((same) => !isDoubled(same))
      .flat(),
  );
  return new Map(sure.map(({ operator, match }) => [operator.id, match]));
});

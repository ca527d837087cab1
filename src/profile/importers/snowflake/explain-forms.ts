import { isRecord } from '@/lib/json';
import { ImportError, type Row } from '../cells';
import { cellsOf, parentsIn, wholeNumberIn } from './columns';
import { inOrder, typeName, type Node } from './graph';

/** One operation of an EXPLAIN, the same from each of its three forms. */
export interface Operation extends Node {
  name: string;
  table?: string;
  alias?: string;
  expressions?: string;
  total?: number;
  assigned?: number;
  bytes?: number;
}

/** From the tabular form, with lower-case column names. */
export function operationsOfRows(rows: Row[]): Operation[] {
  const operations = cellsOf(rows).flatMap((cells): Operation[] => {
    const name = typeName(cells.text('operation'));
    if (name === undefined) throw cells.refuse('operation', 'an operation');
    if (name === 'GlobalStats') return [];
    return [
      {
        step: wholeNumberIn(cells, 'step'),
        id: wholeNumberIn(cells, 'id'),
        parents: parentsIn(cells, 'parentoperators', 'parent_operators', 'parent'),
        name,
        table: cells.text('objects'),
        alias: cells.text('alias'),
        expressions: cells.text('expressions') || undefined,
        total: cells.amount('partitionstotal'),
        assigned: cells.amount('partitionsassigned'),
        bytes: cells.amount('bytesassigned'),
      },
    ];
  });
  if (operations.length === 0) throw new ImportError('The plan has no operations.');
  return inOrder(operations);
}

function lowerCased(record: Row): Row {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key.toLowerCase(), value]));
}

export function isExplainJson(document: unknown): document is { Operations: unknown[] } {
  return isRecord(document) && Array.isArray(document.Operations);
}

export function operationsOfJson({ Operations: steps }: { Operations: unknown[] }): Operation[] {
  return operationsOfRows(
    steps.flatMap((step, index) =>
      [step]
        .flat()
        .filter(isRecord)
        .map((record) => ({ step: index + 1, ...lowerCased(record) })),
    ),
  );
}

export const EXPLAIN_TEXT_LINE = /^[\t ]*(\d+):(\d+) +->(.*)$/gm;

/** The text form nests by the place of each arrow, and parts an operation's details with two spaces. */
export function operationsOfText(text: string): Operation[] {
  const ancestors: { step: string; id: string; arrowAt: number }[] = [];
  const rows = Array.from(
    text.matchAll(EXPLAIN_TEXT_LINE),
    ([line, step = '', id = '', details = '']): Row => {
      const arrowAt = line.indexOf('->');
      while (
        ancestors.length > 0 &&
        (ancestors.at(-1)!.arrowAt >= arrowAt || ancestors.at(-1)!.step !== step)
      )
        ancestors.pop();
      const parent = ancestors.at(-1)?.id;
      ancestors.push({ step, id, arrowAt });
      const [operation, ...parts] = details.trim().split('  ');
      const counts = parts.at(-1)?.startsWith('{partitions') ? parts.pop()! : '';
      const [objects, alias] = counts ? (parts.shift() ?? '').split(' as ') : [];
      const figures = Array.from(counts.matchAll(/(\w{1,30})=(\d+)/g), ([, key, value]) => [key, value]);
      return {
        ...lowerCased(Object.fromEntries(figures)),
        step,
        id,
        parent,
        operation,
        objects,
        alias,
        expressions: parts.join('  '),
      };
    },
  );
  return operationsOfRows(rows);
}

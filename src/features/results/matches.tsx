import type { ReactNode } from 'react';
import { escapeRegExp } from '@/lib/text';
import { briefText } from '@/table/text';
import type { Value } from '@/table/types';
import styles from './matches.module.css';

const MAX_MARKS = 500;
/** How much of a cell is kept before a match that would be out of view. */
const LEAD = 8;

/** -1 without a match. Like the search itself, it ignores case. */
export function firstMatch(text: string, search: string): number {
  return search ? text.search(new RegExp(escapeRegExp(search), 'iu')) : -1;
}

export function markMatches(text: string, search: string): ReactNode {
  if (!search) return text;
  const parts = text.split(new RegExp(`(${escapeRegExp(search)})`, 'iu'), MAX_MARKS * 2);
  if (parts.length === 1) return text;
  const rest = text.slice(parts.join('').length);
  return [...parts, rest].map((part, index) =>
    index % 2 === 1 && part ? (
      <mark key={index} className={styles.match}>
        {part}
      </mark>
    ) : (
      part
    ),
  );
}

/** A cell's `text` with its matches marked. It starts near the first one if `room` characters would not reach it. */
export function markCell(search: string, text: string, value: Value, room: number): ReactNode {
  if (value === null || value === '') return text;
  if (typeof value !== 'string' || text.length <= room || !Number.isNaN(Number(value)))
    return markMatches(text, search);
  const at = firstMatch(value, search);
  if (at <= LEAD || at + search.length < room) return markMatches(text, search);
  // Half of a surrogate pair is no character.
  const near = value.slice(at - LEAD).replace(/^[\uDC00-\uDFFF]/, '');
  return markMatches(briefText(`…${near}`, { kind: 'text', label: '' }), search);
}

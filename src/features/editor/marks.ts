import { flattenErrors, positionAt, type TextPosition } from '@/backends/errors';
import type { Run } from '@/backends/runs';
import type { LastRun } from '@/data/draft-storage';

export interface Mark {
  start: TextPosition;
  end?: TextPosition;
  severity: 'error' | 'warning' | 'info';
  message: string;
}

/** A run's errors at their places in the draft, for as long as the part that was sent is still there. */
export function marksOf(run: Run | undefined, lastRun: LastRun | undefined, text: string): Mark[] {
  if (!run?.error || run.id !== lastRun?.id) return [];
  const prefixLength = run.text.length - lastRun.length;
  const sent = run.text.slice(prefixLength);
  const offset = text.startsWith(sent, lastRun.start) ? lastRun.start : text.indexOf(sent);
  if (offset < 0) return [];

  const from = positionAt(run.text, prefixLength);
  const to = positionAt(text, offset);
  const move = ({ line, column }: TextPosition): TextPosition => ({
    line: line - from.line + to.line,
    column: line === from.line ? column - from.column + to.column : column,
  });
  return flattenErrors(run.error).flatMap(({ start, end, severity = 'error', message }) => {
    if (!start || start.line < from.line || (start.line === from.line && start.column < from.column))
      return [];
    return { start: move(start), end: end && move(end), severity, message };
  });
}

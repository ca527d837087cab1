/** How much of a long line is shown on each side of the fault. */
const CONTEXT = 60;

/** The text on each side of `from`..`to` in a line. A cut falls between words, and is marked. */
export function contextOf(line: string, from: number, to: number): [before: string, after: string] {
  const [before, after] = [line.slice(0, from).trimStart(), line.slice(to).trimEnd()];
  return [
    before.length > CONTEXT ? `…${before.slice(-CONTEXT - 1).replace(/^\w+\b(?!$)/, '')}` : before,
    after.length > CONTEXT ? `${after.slice(0, CONTEXT + 1).replace(/(?!^)\b\w+$/, '')}…` : after,
  ];
}

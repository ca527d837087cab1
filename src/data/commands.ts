import { useEffect, useRef } from 'react';

/** Something that the palette offers and a shortcut may trigger. */
export interface Command {
  label: string;
  group: string;
  /** Such as `Mod+Enter` or `Alt+Shift+F`, where Mod is Ctrl or Cmd. */
  shortcut?: string;
  disabled?: boolean;
  run(): void;
}

/** The label of a command that the history runs too. */
export const GO_TO_RUN = 'Go to the result, or the open tab';

const sources = new Set<{ current: Command[] }>();

export function availableCommands(): Command[] {
  return [...sources].flatMap((source) => source.current);
}

/** Offers commands for as long as the component is on screen. */
export function useCommands(commands: Command[]): void {
  const source = useRef(commands);
  useEffect(() => {
    source.current = commands;
  });
  useEffect(() => {
    sources.add(source);
    return () => void sources.delete(source);
  }, []);
}

function matches(shortcut: string, event: KeyboardEvent): boolean {
  const parts = shortcut.split('+');
  const key = parts.at(-1) ?? '';
  // Alt and other layouts change `key`, so letters and digits go by their place on the keyboard.
  const byPlace = !/^[a-z]$/i.test(event.key) && event.code.replace(/^(Key|Digit)/, '') === key;
  return (
    (byPlace || event.key.toUpperCase() === key.toUpperCase()) &&
    parts.includes('Mod') === (event.ctrlKey || event.metaKey) &&
    parts.includes('Shift') === event.shiftKey &&
    parts.includes('Alt') === event.altKey
  );
}

/** The page's one key listener. Install it for the capture phase, so that it comes before the editor's. */
export function runShortcut(event: KeyboardEvent): void {
  if (event.target instanceof Element && event.target.closest('[role=dialog]')) return;
  const command = availableCommands().find(({ shortcut }) => shortcut && matches(shortcut, event));
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (!command.disabled && !event.repeat) command.run();
}

import { Command as List, defaultFilter } from 'cmdk';
import { useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { availableCommands, useAvailableCommands, type Command } from '@/data/commands';
import { Dialog } from '@/ui/dialog';
import { Input } from '@/ui/fields';
import { Shortcut } from '@/ui/shortcut';
import { byGroup } from './groups';
import styles from './palette.module.css';

/** Below this, the letters typed are merely scattered over a label. */
const MIN_SCORE = 0.1;

interface PaletteProps {
  restoreFocus(): void;
  onClose(): void;
}

export function Palette({ restoreFocus, onClose }: PaletteProps): ReactElement {
  const commands = useAvailableCommands().filter(
    ({ disabled, shortcut }) => !disabled && shortcut !== 'Mod+K',
  );
  const [search, setSearch] = useState('');
  const groups: [string, Command[]][] = search.trim()
    ? [['', ranked(commands, search.trim())]]
    : byGroup(commands);

  function close(then?: Command): void {
    flushSync(onClose);
    // After the dialog has let go of the focus, which the command may then move.
    setTimeout(() => {
      restoreFocus();
      const fresh = availableCommands();
      const command = fresh.find((same) => same === then) ?? fresh.find(({ label }) => label === then?.label);
      if (!command?.disabled) command?.run();
    });
  }

  return (
    <Dialog title="Commands" width={520} onClose={() => close()}>
      <List
        label="Search the commands"
        loop
        shouldFilter={false}
        vimBindings={false}
        className={styles.palette}
      >
        <List.Input asChild value={search} onValueChange={setSearch}>
          <Input placeholder="Type a command" />
        </List.Input>
        <List.List label="Commands" className={styles.list}>
          <List.Empty className={styles.empty}>No command matches.</List.Empty>
          {groups.map(([group, members]) => (
            <List.Group key={group} heading={group || undefined}>
              {members.map((command) => {
                // The choice stays on its command when others come or go.
                const namesakes = commands.filter(({ label }) => label === command.label);
                const value = `${command.label} ${namesakes.indexOf(command)}`;
                return (
                  <List.Item
                    key={value}
                    value={value}
                    className={styles.item}
                    onSelect={() => close(command)}
                  >
                    <span className="ellipsis">{command.label}</span>
                    {command.shortcut && <Shortcut keys={command.shortcut} />}
                  </List.Item>
                );
              })}
            </List.Group>
          ))}
        </List.List>
      </List>
    </Dialog>
  );
}

function ranked(commands: Command[], search: string): Command[] {
  return commands
    .map((command) => ({ command, score: defaultFilter(command.label, search, [command.group]) }))
    .filter(({ score }) => score >= MIN_SCORE)
    .toSorted((left, right) => right.score - left.score)
    .map(({ command }) => command);
}

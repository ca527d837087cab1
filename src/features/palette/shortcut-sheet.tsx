import type { ReactElement } from 'react';
import { useAvailableCommands } from '@/data/commands';
import { Dialog } from '@/ui/dialog';
import { Shortcut } from '@/ui/shortcut';
import { byGroup } from './groups';
import styles from './palette.module.css';

const onMac = navigator.userAgent.includes('Mac');

/** Monaco's own keys. They are not commands, and work only in the text. */
const TEXT_KEYS = [
  ['Suggest', 'Ctrl+Space'],
  ['Find', 'Mod+F'],
  ['Comment the lines', 'Mod+/'],
  ['Select the next match too', 'Mod+D'],
  ['Go to the next error', 'F8'],
  ['Let Tab leave the editor', onMac ? 'Ctrl+Shift+M' : 'Ctrl+M'],
].map(([label, shortcut]) => ({ group: 'In the text', label, shortcut }));

const GRID_KEYS = [
  ['Inspect a cell, or sort by a header', 'Enter'],
  ['Add a header to the sort', 'Shift+Enter'],
  ['Menu of the cell or header', 'Alt+Down'],
  ['Select the column', 'Ctrl+Space'],
  ['Select the row', 'Shift+Space'],
  ['Copy with column names', 'Mod+Shift+C'],
].map(([label, shortcut]) => ({ group: 'In the grid', label, shortcut }));

export function ShortcutSheet({ onClose }: { onClose(): void }): ReactElement {
  const groups = byGroup(
    [...useAvailableCommands(), ...TEXT_KEYS, ...GRID_KEYS].filter(({ shortcut }) => shortcut),
  );
  return (
    <Dialog title="Keyboard shortcuts" width={760} onClose={onClose}>
      <div className={styles.sheet}>
        {groups.map(([group, members]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {members.map(({ label, shortcut = '' }) => (
                <div key={shortcut}>
                  <dt>{label}</dt>
                  <dd>
                    <Shortcut keys={shortcut} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

import { ChevronDown, LogIn, LogOut, Stethoscope, UserRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useCommands } from '@/data/commands';
import { useConnection, useUser } from '@/data/connection';
import { setSessionState, signIn, signOut, useSessionState } from '@/data/session';
import { Button } from '@/ui/button';
import { lazyComponent } from '@/ui/lazy';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/ui/menu';
import { toastFailure } from '@/ui/toast';
import styles from './user-menu.module.css';

const CheckDialog = lazyComponent(async () => (await import('./check-dialog')).CheckDialog);

export function UserMenu(): ReactElement {
  const current = useConnection();
  const { connection, backend } = current;
  const { users = [] } = connection;
  const user = useUser();
  const isSignedOut = ['asking', 'put-off'].includes(useSessionState());
  const isAnonymous = user !== undefined && backend.isAnonymous?.();
  const [isChecking, setChecking] = useState(false);

  const switchTo = (token: string): void =>
    void signIn(connection, { token }, backend).catch((error) =>
      toastFailure('Could not switch user', error),
    );
  const leave = (): void => void signOut(current).catch((error) => toastFailure('Could not sign out', error));
  const actions = [
    { icon: Stethoscope, label: 'Check connection', run: () => setChecking(true), offered: backend.check },
    {
      icon: LogIn,
      label: 'Sign in as another user',
      run: () => setSessionState('offering'),
      offered: isAnonymous,
    },
    {
      icon: LogOut,
      label: 'Sign out',
      run: leave,
      offered: connection.signIn && user !== undefined && !isAnonymous,
    },
  ].filter((action) => action.offered);
  useCommands([
    ...actions.map(({ label, run }) => ({ group: 'Account', label, run })),
    ...users
      .filter((name) => name !== user?.toLowerCase())
      .map((name) => ({ group: 'Account', label: `Switch user to ${name}`, run: () => switchTo(name) })),
  ]);

  const trigger = (
    <Button
      variant="quiet"
      icon={UserRound}
      className={styles.user}
      aria-label={user ? `User: ${user}` : 'User'}
    >
      {user && <span className="ellipsis">{user}</span>}
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <>
      {isSignedOut && (
        <Button icon={LogIn} className={styles.signIn} onClick={() => setSessionState('asking')}>
          Sign in
        </Button>
      )}
      {users.length + actions.length === 0 ? (
        <span className="muted ellipsis">{user}</span>
      ) : (
        <Menu trigger={trigger}>
          {users.length > 0 && <MenuLabel>Switch user</MenuLabel>}
          {users.map((name) => (
            <MenuItem key={name} checked={name === user?.toLowerCase()} onSelect={() => switchTo(name)}>
              {name}
            </MenuItem>
          ))}
          {users.length > 0 && actions.length > 0 && <MenuSeparator />}
          {actions.map(({ icon, label, run }) => (
            <MenuItem key={label} icon={icon} onSelect={run}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      )}
      {isChecking && <CheckDialog onClose={() => setChecking(false)} />}
    </>
  );
}

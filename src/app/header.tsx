import { ChevronDown, Monitor, Moon, Sun } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { useCommands } from '@/data/commands';
import { useConnection } from '@/data/connection';
import { setPreference, usePreference } from '@/data/preferences';
import { basePath } from '@/data/routes';
import { UserMenu } from '@/features/sign-in/user-menu';
import { PaletteButton } from '@/features/palette/palette-button';
import { AfterPaint } from '@/ui/after-paint';
import { Button, IconButton } from '@/ui/button';
import { Badge } from '@/ui/feedback';
import { Spacer } from '@/ui/layout';
import { lazyComponent } from '@/ui/lazy';
import { Menu, MenuItem, MenuLabel } from '@/ui/menu';
import { Popover } from '@/ui/popover';
import styles from './header.module.css';
import { NetworkBadge } from './network-badge';

const SavedCommands = lazyComponent(
  async () => (await import('@/features/saved/saved-commands')).SavedCommands,
);

const THEMES = [
  { id: 'system', label: 'System', icon: Monitor },
  { id: 'light', label: 'Light', icon: Sun },
  { id: 'dark', label: 'Dark', icon: Moon },
] as const;

function ThemeMenu(): ReactElement {
  const theme = usePreference('theme');
  useCommands(
    THEMES.map(({ id, label }) => ({
      group: 'View',
      label: `${label} theme`,
      run: () => setPreference('theme', id),
    })),
  );
  const { icon } = THEMES.find(({ id }) => id === theme) ?? THEMES[0];
  return (
    <Menu trigger={<IconButton icon={icon} label="Theme" />}>
      {THEMES.map(({ id, label }) => (
        <MenuItem key={id} checked={id === theme} onSelect={() => setPreference('theme', id)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

function ConnectionMenu(): ReactElement {
  const { connection, connections } = useConnection();
  if (connections.length === 1)
    return <span className={`ellipsis ${styles.connection}`}>{connection.label}</span>;
  const trigger = (
    <Button variant="quiet" className={styles.connection} aria-label={`Connection: ${connection.label}`}>
      <span className="ellipsis">{connection.label}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>Connections</MenuLabel>
      {connections.map(({ name, label: other, badge }) => (
        <MenuItem
          key={name}
          checked={name === connection.name}
          onSelect={() => location.assign(`${basePath()}/${name}/queries`)}
        >
          {other} {badge && <span className="muted">{badge}</span>}
        </MenuItem>
      ))}
    </Menu>
  );
}

function ConnectionBadge(): ReactElement | undefined {
  const { badge, notice } = useConnection().connection;
  if (!badge) return undefined;
  const mark = <Badge tone="accent">{badge}</Badge>;
  if (!notice) return mark;
  const trigger = (
    <button type="button" className={styles.badge} title={notice}>
      {mark}
    </button>
  );
  return (
    <Popover trigger={trigger} label={`About the ${badge}`} width={340}>
      {notice}
    </Popover>
  );
}

function Navigation(): ReactElement {
  const { connection, backend } = useConnection();
  const [path, navigate] = useLocation();
  const queriesPath = `/${connection.name}/queries`;
  // Coming back from another page finds the run, its view and the stage as they were.
  const search = useLocationProperty(() => location.search);
  const [workbench, setWorkbench] = useState(queriesPath);
  if (path.startsWith(queriesPath) && workbench !== path + search) setWorkbench(path + search);
  // A saved query opens in the workbench.
  const place = path.startsWith(`/${connection.name}/saved`) ? queriesPath : path;
  const hrefOf = (pagePath: string): string => (pagePath === queriesPath ? workbench : pagePath);
  const pages = [
    { label: 'Queries', path: queriesPath, offered: true },
    { label: 'Workload', path: `/${connection.name}/workload`, offered: backend.workload !== undefined },
    {
      label: 'Subscriptions',
      path: `/${connection.name}/subscriptions`,
      offered: Boolean(backend.subscriptions),
    },
    { label: 'Profiles', path: '/profiles', offered: true },
  ].filter((page) => page.offered);
  useCommands(
    pages.map((page) => ({
      group: 'Go to',
      label: `Go to ${page.label}`,
      run: () => navigate(hrefOf(page.path)),
    })),
  );
  return (
    <nav aria-label="Pages" className={styles.pages}>
      {pages.map((page) => (
        <Link
          key={page.path}
          href={hrefOf(page.path)}
          aria-current={place.startsWith(page.path) ? 'page' : undefined}
        >
          {page.label}
        </Link>
      ))}
    </nav>
  );
}

export function Header(): ReactElement {
  return (
    <header className={styles.header}>
      <h1 className={styles.brand}>
        <img src="icon.svg" alt="" width={20} height={20} />
        <span>Querylight</span>
      </h1>
      <AfterPaint>
        <ConnectionMenu />
        <ConnectionBadge />
        <Navigation />
        <Spacer />
        <NetworkBadge />
        <PaletteButton>
          <SavedCommands />
        </PaletteButton>
        <ThemeMenu />
        <UserMenu />
      </AfterPaint>
    </header>
  );
}

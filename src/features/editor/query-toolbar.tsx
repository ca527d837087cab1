import { Bell, ChevronDown, Ellipsis, Play, Repeat, Settings2, Square, WandSparkles } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Engine } from '@/backends/engines';
import type { Query } from '@/backends/runs';
import { useCommands, type Command } from '@/data/commands';
import { useBackend } from '@/data/connection';
import { stageParams } from '@/data/page-params';
import { useParam } from '@/data/url-state';
import { countOf } from '@/lib/units';
import { Button, IconButton } from '@/ui/button';
import { Badge } from '@/ui/feedback';
import { Select } from '@/ui/fields';
import { handOnFocus } from '@/ui/focus';
import { Toolbar } from '@/ui/layout';
import { lazyComponent } from '@/ui/lazy';
import { Menu, MenuItem } from '@/ui/menu';
import { shortcutText } from '@/ui/shortcut';
import styles from './editor.module.css';
import { forSending } from './queries';
import { SettingPicker } from './setting-control';
import type { Actions } from './use-actions';

const TimeRangePicker = lazyComponent(async () => (await import('./time-range-picker')).TimeRangePicker);

interface QueryToolbarProps {
  query: Query;
  engine: Engine | undefined;
  actions: Actions;
  hasSelection: boolean;
  access: ReactNode;
  save: ReactNode;
  onChange(changes: Partial<Query>): void;
  onSwitchEngine(engine: Engine): void;
}

function hint({ label, shortcut }: Command): string {
  return shortcut ? `${label} (${shortcutText(shortcut)})` : label;
}

function menuItems(...commands: (Command | undefined)[]): ReactNode {
  return commands.map(
    (command) =>
      command && (
        <MenuItem
          key={command.label}
          shortcut={command.shortcut}
          disabled={command.disabled}
          onSelect={command.run}
        >
          {command.label}
        </MenuItem>
      ),
  );
}

const MAX_NAMED_LENGTH = 24;

/** What goes with the query though the toolbar does not show it. */
function describeExtras(query: Query, engine: Engine): string {
  const { settings, files = [], secrets = [] } = forSending(query, engine);
  const hidden = Object.keys(settings).filter(
    (name) => !engine.settings.some(({ key, prominent }) => prominent && key === name),
  );
  // Each run from the history has a cluster, and a bare count would not say so.
  const only = engine.settings.find(({ key, kind }) => kind === 'choice' && key === hidden[0]);
  const named = only && `${only.label}: ${String(settings[only.key])}`;
  if (named && named.length <= MAX_NAMED_LENGTH && hidden.length + files.length + secrets.length === 1)
    return named;
  return Object.entries({ setting: hidden, file: files, secret: secrets })
    .flatMap(([noun, { length }]) => (length > 0 ? countOf(length, noun) : []))
    .join(', ');
}

export function QueryToolbar(props: QueryToolbarProps): ReactElement {
  const { query, engine, actions, hasSelection, access, save, onChange, onSwitchEngine } = props;
  const { engines } = useBackend();
  const stage = useParam(stageParams, 'stage');
  const extras = engine && describeExtras(query, engine);
  useCommands(
    engines
      .filter((other) => other !== engine)
      .map((other) => ({
        group: 'Engine',
        label: `Switch to ${other.label}`,
        run: () => onSwitchEngine(other),
      })),
  );
  return (
    <Toolbar className={styles.toolbar}>
      <Button
        variant="primary"
        icon={Play}
        title={hint(actions.run)}
        disabled={!engine}
        onClick={actions.run.run}
      >
        Run
      </Button>
      <Menu align="start" trigger={<IconButton icon={ChevronDown} label="More ways to start" />}>
        {menuItems(actions.runStatement, actions.runAll, actions.explain, actions.validate, actions.save)}
      </Menu>
      {(engines.length > 1 || !engine) && (
        <Select
          aria-label="Engine"
          title="Engine"
          className={styles.engine}
          value={query.engine}
          onChange={(event) => onSwitchEngine(engines.find(({ id }) => id === event.target.value)!)}
        >
          {!engine && <option disabled>{query.engine}</option>}
          {engines.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
      )}
      {engine?.settings
        .filter(({ prominent }) => prominent)
        .map((field) => (
          <span key={field.key} className={styles.setting}>
            <SettingPicker
              engine={engine}
              field={field}
              settings={query.settings}
              onChange={(settings) => onChange({ settings })}
            />
          </span>
        ))}
      {engine?.timeRange && <TimeRangePicker control={engine.timeRange} query={query} onChange={onChange} />}
      {stage && <Badge tone="warning">Stage: {stage}</Badge>}
      {!actions.stop.disabled && (
        <Button ref={handOnFocus} icon={Square} title={hint(actions.stop)} onClick={actions.stop.run}>
          Stop
        </Button>
      )}
      {!actions.stop.disabled && actions.notify && (
        <IconButton ref={handOnFocus} icon={Bell} label={actions.notify.label} onClick={actions.notify.run} />
      )}
      {hasSelection && (
        <Badge tone="accent" title="Run sends only the selected text">
          Selection
        </Badge>
      )}
      <span className={styles.gap} />
      {access}
      {actions.subscribe && (
        <Button variant="quiet" icon={Repeat} onClick={actions.subscribe.run}>
          {actions.subscribe.label}
        </Button>
      )}
      <Button
        variant="quiet"
        icon={Settings2}
        aria-label={extras ? `Settings: ${extras}` : 'Settings'}
        title={hint(actions.settings)}
        className={extras ? styles.extras : undefined}
        onClick={actions.settings.run}
      >
        <span className="ellipsis">{extras || 'Settings'}</span>
      </Button>
      {save}
      {actions.format && (
        <IconButton
          icon={WandSparkles}
          label="Format"
          title={hint(actions.format)}
          onClick={actions.format.run}
        />
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="More for this query" />}>
        {menuItems(actions.wrap, actions.copyLink, actions.copyCurl, actions.editAsNew, actions.notify)}
      </Menu>
    </Toolbar>
  );
}

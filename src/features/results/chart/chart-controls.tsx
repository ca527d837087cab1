import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ChartSpec } from '@/backends/runs';
import type { Column } from '@/table/types';
import { isNumeric } from '@/table/values';
import { Button } from '@/ui/button';
import { Select } from '@/ui/fields';
import { Menu, MenuItem } from '@/ui/menu';
import styles from './chart.module.css';
import { CHART_TYPES, MAX_SERIES } from './spec';

interface ChartControlsProps {
  spec: ChartSpec;
  columns: Column[];
  onChange(spec: ChartSpec): void;
}

export function ChartControls({ spec, columns, onChange }: ChartControlsProps): ReactElement {
  const { type, x, y, split } = spec;
  function toggle(name: string): void {
    const added = type === 'pie' || split !== undefined ? [name] : [...y, name];
    onChange({ ...spec, y: y.includes(name) ? y.filter((other) => other !== name) : added });
  }
  const chosen = (
    <Button aria-label={`Values: ${y.join(', ')}`} className={styles.control}>
      <span className="ellipsis">{y.join(', ') || 'None'}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <>
      <Select
        aria-label="Chart type"
        value={type}
        onChange={(event) => onChange({ ...spec, type: event.target.value as ChartSpec['type'] })}
      >
        {CHART_TYPES.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <span className={styles.word}>of</span>
      <Menu align="start" trigger={chosen}>
        {columns
          .filter((column) => isNumeric(column.type))
          .map(({ name }) => (
            <MenuItem
              isToggle
              key={name}
              checked={y.includes(name)}
              disabled={y.length >= MAX_SERIES && !y.includes(name)}
              onSelect={() => toggle(name)}
            >
              {name}
            </MenuItem>
          ))}
      </Menu>
      <span className={styles.word}>by</span>
      <Select
        aria-label="X axis"
        className={styles.control}
        value={x}
        onChange={(event) => onChange({ ...spec, x: event.target.value })}
      >
        {columns.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </Select>
      {type !== 'pie' && columns.length > 2 && (
        <Select
          aria-label="Split into series"
          className={styles.control}
          value={split ?? ''}
          onChange={(event) => onChange({ ...spec, split: event.target.value || undefined })}
        >
          <option value="">No split</option>
          {columns
            .filter(({ name }) => name !== x)
            .map(({ name }) => (
              <option key={name} value={name}>
                Split by {name}
              </option>
            ))}
        </Select>
      )}
    </>
  );
}

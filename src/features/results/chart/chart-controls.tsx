import { ChevronDown, SlidersHorizontal } from 'lucide-react';
import type { ReactElement } from 'react';
import { isNumeric } from '@/table/values';
import { Button } from '@/ui/button';
import { Select } from '@/ui/fields';
import { Row } from '@/ui/layout';
import { Menu, MenuItem } from '@/ui/menu';
import { Popover } from '@/ui/popover';
import { MAX_SERIES } from '@/views/plot/plot';
import { withKind, withValueToggled, withX, type Kind } from './changes';
import { ChartOptions, type ChoosingProps } from './chart-options';
import styles from './chart.module.css';
import { takes } from './spec';

const KINDS: (Kind & { label: string })[] = [
  { type: 'line', label: 'Line' },
  { type: 'area', label: 'Area' },
  { type: 'area', stack: 'total', label: 'Stacked area' },
  { type: 'area', stack: 'percent', label: '100 % area' },
  { type: 'bar-x', label: 'Bars' },
  { type: 'bar-x', stack: 'total', label: 'Stacked bars' },
  { type: 'bar-x', stack: 'percent', label: '100 % bars' },
  { type: 'bar-y', label: 'Horizontal bars' },
  { type: 'bar-y', stack: 'total', label: 'Horizontal stacked' },
  { type: 'bar-y', stack: 'percent', label: 'Horizontal 100 %' },
  { type: 'scatter', label: 'Scatter' },
  { type: 'pie', label: 'Pie' },
  { type: 'heatmap', label: 'Heatmap' },
  { type: 'histogram', label: 'Histogram' },
  { type: 'number', label: 'Big number' },
];

function keyOf({ type, stack }: Kind): string {
  return stack ? `${type}-${stack}` : type;
}

function Values({ spec, columns, onChange }: ChoosingProps): ReactElement {
  const isCount = spec.aggregate === 'count';
  const y = isCount ? [] : spec.y;
  const text = isCount ? 'Count of rows' : y.join(', ');
  const chosen = (
    <Button aria-label={`Values: ${text}`} className={styles.control}>
      <span className="ellipsis">{text || 'None'}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu align="start" trigger={chosen}>
      {columns
        .filter((column) => isNumeric(column.type))
        .map(({ name }) => (
          <MenuItem
            isToggle
            key={name}
            checked={y.includes(name)}
            disabled={y.length >= MAX_SERIES && !y.includes(name)}
            onSelect={() => onChange(withValueToggled(spec, name))}
          >
            {name}
          </MenuItem>
        ))}
      {takes(spec, 'aggregate') && (
        <MenuItem
          isToggle
          checked={isCount}
          onSelect={() => onChange({ ...spec, aggregate: isCount ? undefined : 'count' })}
        >
          Count of rows
        </MenuItem>
      )}
    </Menu>
  );
}

export function ChartControls(props: ChoosingProps): ReactElement {
  const { spec, columns, onChange } = props;
  const { x, split } = spec;
  const hasSpare = columns.length > (spec.aggregate === 'count' ? 1 : 2);
  return (
    <>
      <Select
        aria-label="Chart type"
        className={styles.kind}
        value={keyOf(spec)}
        onChange={({ target }) => onChange(withKind(spec, KINDS[target.selectedIndex]!, columns))}
      >
        {KINDS.map((kind) => (
          <option key={kind.label} value={keyOf(kind)}>
            {kind.label}
          </option>
        ))}
      </Select>
      <span className={styles.word}>of</span>
      <Values {...props} />
      {takes(spec, 'x') && (
        <Row className={styles.axis}>
          <span className={styles.word}>by</span>
          <Select
            aria-label="X axis"
            className={styles.control}
            value={x}
            onChange={(event) => onChange(withX(spec, event.target.value, columns))}
          >
            {columns.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Row>
      )}
      {takes(spec, 'split') && (hasSpare || split !== undefined) && (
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
      <Popover
        label="Chart options"
        width={400}
        trigger={
          <Button variant="quiet" icon={SlidersHorizontal}>
            Options
          </Button>
        }
      >
        <ChartOptions {...props} />
      </Popover>
    </>
  );
}

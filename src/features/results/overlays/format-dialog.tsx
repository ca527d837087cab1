import { useState, type ReactElement } from 'react';
import {
  formatted,
  isZone,
  MAX_DECIMALS,
  NUMBER_STYLES,
  takesDecimals,
  takesZone,
  type ColumnFormat,
} from '@/table/formats';
import { briefText } from '@/table/text';
import { valueAt } from '@/table/values';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Checkbox, Field, Select } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { formatsOfSaved, readFormats, savedFormats, setFormat } from '../format-param';
import type { OpenResult } from '../result-frame';
import { useSaveView } from '../saved-view';

interface FieldsProps {
  format: ColumnFormat;
  onChange(format: ColumnFormat): void;
}

function NumberFields({ format, onChange }: FieldsProps): ReactElement {
  return (
    <>
      <Field label="Show as">
        <Select
          value={format.style ?? 'plain'}
          onChange={({ target }) => onChange({ ...format, style: target.value as ColumnFormat['style'] })}
        >
          {Object.entries(NUMBER_STYLES).map(([style, label]) => (
            <option key={style} value={style}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      {takesDecimals(format) && (
        <Field label="Decimals">
          <Select
            value={format.decimals ?? ''}
            onChange={({ target: { value } }) =>
              onChange({ ...format, decimals: value ? Number(value) : undefined })
            }
          >
            <option value="">All that it has</option>
            {Array.from({ length: MAX_DECIMALS + 1 }, (_, count) => (
              <option key={count}>{count}</option>
            ))}
          </Select>
        </Field>
      )}
    </>
  );
}

function ZoneField({ format, onChange }: FieldsProps): ReactElement {
  const zones = [
    ...new Set([
      'UTC',
      Intl.DateTimeFormat().resolvedOptions().timeZone,
      ...Intl.supportedValuesOf('timeZone'),
    ]),
  ];
  return (
    <Field label="Time zone">
      <Select
        value={format.zone && isZone(format.zone) ? format.zone : 'UTC'}
        onChange={({ target }) => onChange({ zone: target.value })}
      >
        {zones.map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </Select>
    </Field>
  );
}

interface FormatDialogProps {
  open: OpenResult;
  column: number;
  /** Whose value is the example. */
  row?: number;
  onClose(): void;
}

export function FormatDialog({ open, column: index, row = 0, onClose }: FormatDialogProps): ReactElement {
  const { columns } = open.result.table;
  const column = columns[index]!;
  const { view, save } = useSaveView(open);
  const saved = formatsOfSaved(view?.formats, columns);
  const [format, setDraft] = useState(() => readFormats()[index] ?? saved[index] ?? {});
  const [isForReport, setIsForReport] = useState(true);
  function apply(chosen: ColumnFormat | undefined): void {
    setFormat(index, chosen);
    if (isForReport) save?.({ formats: savedFormats({ ...saved, [index]: chosen }, columns) });
    onClose();
  }
  const example = [column, formatted(column, format)].map((each) =>
    briefText(valueAt(each, row), column.type),
  );
  const Fields = takesZone(column.type) ? ZoneField : NumberFields;
  const footer = (
    <>
      <Button onClick={() => apply(undefined)}>No format</Button>
      <Button variant="primary" type="submit">
        Apply
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Format ${column.name}`}
      width={400}
      onClose={onClose}
      footer={footer}
      onSubmit={() => apply(format)}
    >
      <Stack>
        <Fields format={format} onChange={setDraft} />
        <code role="status" aria-label="Example">
          {example.join(' → ')}
        </code>
        {save && (
          <Checkbox checked={isForReport} onChange={() => setIsForReport(!isForReport)}>
            In the report too
          </Checkbox>
        )}
        <p className="muted">Only what is drawn changes. Filters, copies and exports use the exact values.</p>
      </Stack>
    </Dialog>
  );
}

import { useState, type ReactElement } from 'react';
import { testOf } from '@/table/filter';
import { OPERATOR_LABELS, takesOperand, type Filter, type Operator } from '@/table/row-view';
import type { ColumnType } from '@/table/types';
import { isTemporal } from '@/table/values';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner } from '@/ui/feedback';
import { Field, Input, Select } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { MAX_OPERAND_LENGTH, setFilters } from '../view-params';
import type { Workspace } from '../workspace';

function usualOperator({ kind }: ColumnType): Operator {
  return kind === 'text' || kind === 'nested' ? 'contains' : 'eq';
}

function hintFor(type: ColumnType): string | undefined {
  if (!isTemporal(type)) return undefined;
  const zone = type.kind === 'timestamp' && !type.zoneless ? ', in UTC' : '';
  return `As much of 2023-07-24 20:37:30 as matters${zone}: “=\u00a02023-07” keeps the whole month.`;
}

interface FilterDialogProps {
  column: number;
  editing?: Filter;
  workspace: Workspace;
}

export function FilterDialog({ column, editing, workspace }: FilterDialogProps): ReactElement {
  const { view, result, showOverlay } = workspace;
  const { columns } = result.table;
  const [filter, setFilter] = useState(
    editing ?? { column, operator: usualOperator(columns[column]!.type), operand: '' },
  );
  const [opening, setOpening] = useState(true);
  const [problem, setProblem] = useState<string>();
  const { type } = columns[filter.column]!;
  const close = (): void => showOverlay(undefined);

  function change(changes: Partial<Filter>): void {
    setFilter({ ...filter, ...changes });
    setProblem(undefined);
    setOpening(false);
  }

  function chooseColumn(index: number): void {
    const isUsual = filter.operator === usualOperator(type);
    change({ column: index, operator: isUsual ? usualOperator(columns[index]!.type) : filter.operator });
  }

  function apply(): void {
    if (filter.operand.length > MAX_OPERAND_LENGTH)
      return setProblem(`A value can have at most ${MAX_OPERAND_LENGTH} characters.`);
    try {
      testOf(filter, type);
    } catch (error) {
      return setProblem((error as Error).message);
    }
    setFilters(
      editing ? view.filters.map((other) => (other === editing ? filter : other)) : [...view.filters, filter],
    );
    close();
  }

  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" type="submit">
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title="Filter rows" width={380} onClose={close} onSubmit={apply} footer={footer}>
      <Stack>
        <Field label="Column">
          <Select value={filter.column} onChange={(event) => chooseColumn(Number(event.target.value))}>
            {columns.map(({ name }, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Condition">
          <Select
            value={filter.operator}
            onChange={(event) => change({ operator: event.target.value as Operator })}
          >
            {Object.entries(OPERATOR_LABELS).map(([operator, label]) => (
              <option key={operator} value={operator}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        {takesOperand(filter.operator) && (
          <Field label="Value" hint={hintFor(type)}>
            <Input
              // oxlint-disable-next-line jsx-a11y/no-autofocus -- the column and the condition are filled in already
              autoFocus={opening}
              value={filter.operand}
              aria-invalid={problem !== undefined}
              onChange={(event) => change({ operand: event.target.value })}
            />
          </Field>
        )}
        {problem && <Banner tone="danger">{problem}</Banner>}
      </Stack>
    </Dialog>
  );
}

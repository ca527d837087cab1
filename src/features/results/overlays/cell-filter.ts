import type { Filter } from '@/table/row-view';
import { valueText } from '@/table/text';
import type { ColumnType, Value } from '@/table/types';
import { MAX_OPERAND_LENGTH } from '../view-params';

/** The filter that keeps, or drops, the rows with this value. Undefined for a value too long for one. */
export function filterOn(column: number, value: Value, type: ColumnType, keep: boolean): Filter | undefined {
  if (value === null) return { column, operator: keep ? 'null' : 'notNull', operand: '' };
  const operand = valueText(value, type);
  return operand.length > MAX_OPERAND_LENGTH ? undefined : { column, operator: keep ? 'eq' : 'ne', operand };
}

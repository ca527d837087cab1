import { compareDecimals, parseDecimal } from './decimal';
import { valueText } from './text';
import type { ColumnType, Value } from './types';
import { approximate, isNumeric } from './values';

export function compareNatively<Operand>(left: Operand, right: Operand): number {
  return left < right ? -1 : Number(left > right);
}

/** Numbers in any of their forms. Doubles settle most pairs, and exact digits the rest. NaN comes last. */
export function compareNumbers(left: Value, right: Value): number {
  const [nearLeft, nearRight] = [approximate(left), approximate(right)];
  if (nearLeft < nearRight) return -1;
  if (nearLeft > nearRight) return 1;
  if (nearLeft !== nearRight) return Number(Number.isNaN(nearLeft)) - Number(Number.isNaN(nearRight));
  if (left === right) return 0;
  const [exactLeft, exactRight] = [parseDecimal(String(left)), parseDecimal(String(right))];
  return exactLeft && exactRight ? compareDecimals(exactLeft, exactRight) : 0;
}

/** Orders values that are not null. Text goes by character code, as in ORDER BY, and not by a locale. */
export function comparatorOf(type: ColumnType): (left: Value, right: Value) => number {
  if (isNumeric(type)) return compareNumbers;
  const comparable = (value: Value): Value => (typeof value === 'object' ? valueText(value, type) : value);
  return (left, right) => compareNatively(comparable(left), comparable(right));
}

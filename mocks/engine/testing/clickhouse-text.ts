import { DuckDBDecimalValue, DuckDBListValue, type DuckDBValue } from '@duckdb/node-api';

/** A value as ClickHouse's `toString` writes it, with a truth as 1 or 0. */
export function clickHouseText(value: DuckDBValue, isItem = false): string {
  if (value === null) return 'NULL';
  if (value instanceof DuckDBListValue) return `[${value.items.map((item) => clickHouseText(item, true))}]`;
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (value instanceof DuckDBDecimalValue) return String(value.toDouble());
  return isItem && typeof value === 'string' ? `'${value}'` : String(value);
}

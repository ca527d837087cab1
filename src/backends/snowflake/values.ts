import { twoDigits } from '@/lib/time';
import { pack, unpack } from '@/table/storage';
import { timestampText } from '@/table/time-text';
import type { ColumnType, ResultTable, Value } from '@/table/types';
import { parseFloating, parseInteger } from '@/table/values';
import type { Statement, WireColumn } from './client';

const NANOSECONDS = 9;
/** A zone's offset in minutes travels with this added. */
const OFFSET_BIAS = 1440;

/** Seconds with a fraction, or whole nanoseconds, as a count of 10^-scale seconds. */
export function ticksOf(text: string, scale: number): bigint {
  const [seconds = '', fraction] = text.split('.');
  if (fraction === undefined && seconds.length > 15)
    return BigInt(seconds) / 10n ** BigInt(NANOSECONDS - scale);
  return BigInt(seconds + (fraction ?? '').padEnd(scale, '0').slice(0, scale));
}

export function isTrue(text: string | null | undefined): boolean {
  return /^(true|1)$/i.test(text ?? '');
}

/** Shown in its own zone, since the zone is part of the value. */
function zonedText(text: string, scale: number): string {
  const [instant = '', biased = OFFSET_BIAS] = text.split(' ');
  const minutes = Number(biased) - OFFSET_BIAS;
  const local = timestampText(ticksOf(instant, scale) + BigInt(minutes * 60) * 10n ** BigInt(scale), scale);
  return `${local}${minutes < 0 ? '-' : '+'}${twoDigits(Math.floor(Math.abs(minutes) / 60))}:${twoDigits(Math.abs(minutes) % 60)}`;
}

/** Without Snowflake's indentation, and without parsing, which would round long numbers. */
function compactJson(text: string): string {
  return text.replaceAll(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/gs, '$1');
}

function codecOf({ type, precision, scale: declared }: WireColumn): [ColumnType, (text: string) => Value] {
  const label = type.toUpperCase();
  const scale = declared ?? NANOSECONDS;
  const ticks = (text: string): Value => parseInteger(String(ticksOf(text, scale)));
  switch (type) {
    case 'fixed': {
      const number = `NUMBER(${precision ?? 38},${declared ?? 0})`;
      return declared
        ? [{ kind: 'decimal', label: number }, String]
        : [{ kind: 'integer', label: number }, parseInteger];
    }
    case 'real':
      return [{ kind: 'float', label: 'FLOAT' }, parseFloating];
    case 'decfloat':
      return [{ kind: 'decimal', label }, String];
    case 'boolean':
      return [{ kind: 'boolean', label }, isTrue];
    case 'date':
      return [{ kind: 'date', label }, Number];
    case 'time':
      return [{ kind: 'interval', label, scale }, ticks];
    case 'timestamp_ntz':
    case 'timestamp_ltz':
      return [{ kind: 'timestamp', label, scale, zoneless: type === 'timestamp_ntz' }, ticks];
    case 'timestamp_tz':
      return [{ kind: 'timestamp', label, scale }, (text) => zonedText(text, scale)];
    case 'variant':
    case 'object':
    case 'array':
    case 'map':
      return [{ kind: 'nested', label }, compactJson];
    default:
      return [{ kind: 'text', label }, String];
  }
}

export function toTable(columns: WireColumn[], data: Statement['data']): ResultTable {
  return {
    rowCount: data.length,
    columns: columns.map((column, index) => {
      const [type, decode] = codecOf(column);
      const values = data.map((cells) => (typeof cells[index] === 'string' ? decode(cells[index]) : null));
      return { name: column.name, type, values: unpack(pack(values)) };
    }),
  };
}

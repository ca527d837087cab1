/* DuckDB's values and types are instances of classes, and a message between processes keeps only their fields. */

import * as duck from '@duckdb/node-api';

type Packed = { of: string; fields: Record<string, unknown> };

const CLASSES = Object.entries(duck as Record<string, unknown>).flatMap(([name, value]) =>
  typeof value === 'function' && /^DuckDB.*(Value|Type)$/.test(name)
    ? [[name, value.prototype as object] as const]
    : [],
);
const PROTOTYPES = new Map<string, object>(CLASSES);
const NAMES = new Map<unknown, string>(CLASSES.map(([name, prototype]) => [prototype, name]));

function isPlain(value: unknown): boolean {
  return typeof value !== 'object' || value === null || value instanceof Uint8Array;
}

export function pack(value: unknown): unknown {
  if (isPlain(value)) return value;
  if (Array.isArray(value)) return value.map(pack);
  const fields: Packed['fields'] = { ...(value as object) };
  for (const key in fields) fields[key] = pack(fields[key]);
  return { of: NAMES.get(Object.getPrototypeOf(value)) ?? '', fields } satisfies Packed;
}

export function unpack<Value>(packed: unknown): Value {
  if (isPlain(packed)) return packed as Value;
  if (Array.isArray(packed)) return packed.map(unpack) as Value;
  const { of, fields } = packed as Packed;
  for (const key in fields) fields[key] = unpack(fields[key]);
  return (of ? Object.assign(Object.create(PROTOTYPES.get(of)!), fields) : fields) as Value;
}

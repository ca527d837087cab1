import { fromByteString, toByteString } from '@/lib/bytes';
import { isRecord, type Json, type JsonMap } from '@/lib/json';

/** Plain JSON output rounds 64-bit integers, and fails outright on one NaN in anybody's annotations. */
export const TYPED_JSON = { $value: 'json', $attributes: { stringify: true, annotate_with_types: true } };

/** The format's own keys, and real keys of the same name, keep their wire spelling on both sides. */
const MARKER_KEY = /^\$+(value|attributes|type|incomplete)$/;

function encodeKey(key: string): string {
  return toByteString(key.startsWith('$') && !MARKER_KEY.test(key) ? `$${key}` : key);
}

function decodeKey(key: string): string {
  return fromByteString(key.startsWith('$$') && !MARKER_KEY.test(key) ? key.slice(1) : key);
}

/** Prepares parameters for the proxy's default JSON input. Undefined members are left out. */
export function encodeWire(value: unknown): Json {
  if (typeof value === 'string') return toByteString(value);
  if (Array.isArray(value)) return value.map(encodeWire);
  if (!isRecord(value)) return value as Json;
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(entries.map(([key, member]) => [encodeKey(key), encodeWire(member)]));
}

/** Undefined for a number that JSON cannot hold exactly. */
function plainScalar(type: string, text: string): Json | undefined {
  if (type === 'string') return fromByteString(text);
  if (type === 'boolean') return text === 'true';
  const number = Number(text);
  return (type === 'double' ? Number.isFinite(number) : Number.isSafeInteger(number)) ? number : undefined;
}

/** Reads plain or typed JSON output. A number that JSON cannot hold stays `{$type, $value}`, which requests accept. */
export function decodeWire(value: Json): Json {
  if (typeof value === 'string') return fromByteString(value);
  if (Array.isArray(value)) return value.map(decodeWire);
  if (!isRecord(value)) return value;
  const { $type, $value, $attributes } = value;
  const scalar = typeof $type === 'string' ? plainScalar($type, String($value)) : undefined;
  if (scalar !== undefined)
    return $attributes ? { $attributes: decodeWire($attributes), $value: scalar } : scalar;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [decodeKey(key), decodeWire(member)]),
  );
}

/** Any node may carry attributes. This gives the node without them. */
export function bare(node: unknown): unknown {
  return isRecord(node) && '$value' in node && !('$type' in node) ? node.$value : node;
}

export function attributesOf(node: unknown): JsonMap {
  return isRecord(node) && isRecord(node.$attributes) ? (node.$attributes as JsonMap) : {};
}

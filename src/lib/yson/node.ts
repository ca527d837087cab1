import { isRecord, type JsonMap } from '../json';

/** Without the attributes and type annotations of YTsaurus's JSON. */
export function unwrap(node: unknown): unknown {
  return isRecord(node) && '$value' in node ? node.$value : node;
}

/** The node as a map, or an empty one: annotations, settings and progress are whatever their author sent. */
export function mapOf(node: unknown): JsonMap {
  const value = unwrap(node);
  return isRecord(value) ? (value as JsonMap) : {};
}

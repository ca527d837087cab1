import { isRecord } from '../json';
import type { Key } from './keys';
import { Scanner } from './scanner';
import { MAX_DEPTH, YsonError, type Yson, type YsonMap } from './value';

const END = -1;
const HASH = 0x23;
const SEMICOLON = 0x3b;
const OPEN_ATTRIBUTES = 0x3c;
const CLOSE_ATTRIBUTES = 0x3e;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_MAP = 0x7b;
const CLOSE_MAP = 0x7d;

export interface ParseOptions {
  /** A fragment is the inside of a list or a map, without the brackets. Table rows are a list fragment. */
  mode?: 'node' | 'list_fragment' | 'map_fragment';
  /** Loses nothing: each scalar is `{$type, $value}` with the value as text, and strings and keys are byte strings. */
  typed?: boolean;
}

function doubleText(value: number): string {
  if (Number.isFinite(value)) return Object.is(value, -0) ? '-0' : String(value);
  return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
}

class Parser extends Scanner {
  private readonly typed: boolean;

  constructor(input: Uint8Array | string, typed: boolean) {
    super(input, typed);
    this.typed = typed;
  }

  readWholeNode(): Yson {
    const node = this.readNode(0, this.keys.root);
    if (this.peek() !== END) throw this.unexpected('the end');
    return node;
  }

  /** `owner` is the key whose value is being read. */
  readList(closer: number, depth: number, owner = this.keys.root): Yson[] {
    const list: Yson[] = [];
    while (this.peek() !== closer) {
      list.push(this.readNode(depth, owner));
      this.passSeparator(closer);
    }
    this.position++;
    return list;
  }

  readMap(closer: number, depth: number, owner = this.keys.root): YsonMap {
    const map: YsonMap = {};
    let previous: Key | undefined;
    for (let next = this.peek(); next !== closer; next = this.peek()) {
      const key = this.readKey(next, previous ? previous.next : owner.first);
      if (previous) previous.next = key;
      else owner.first = key;
      previous = key;
      const { name } = key;
      const value = this.readNode(depth, key);
      if (name !== '__proto__') map[name] = value;
      else Object.defineProperty(map, name, { value, enumerable: true, writable: true, configurable: true });
      this.passSeparator(closer);
    }
    this.position++;
    return map;
  }

  private passSeparator(closer: number): void {
    const next = this.peek();
    if (next === SEMICOLON) this.position++;
    else if (next !== closer)
      throw this.unexpected(`“;” or ${closer === END ? 'the end' : `“${String.fromCharCode(closer)}”`}`);
  }

  private descend(depth: number): number {
    if (depth >= MAX_DEPTH) throw new YsonError(`nesting is deeper than ${MAX_DEPTH} levels`, this.position);
    this.position++;
    return depth + 1;
  }

  private readNode(depth: number, owner: Key): Yson {
    const first = this.peek();
    if (first !== OPEN_ATTRIBUTES) return this.readValue(first, depth, owner);
    const $attributes = this.readMap(CLOSE_ATTRIBUTES, this.descend(depth), owner);
    const $value = this.readValue(this.peek(), depth, owner);
    if (Object.keys($attributes).length === 0) return $value;
    return isRecord($value) && '$type' in $value ? { $attributes, ...$value } : { $attributes, $value };
  }

  private readValue(first: number, depth: number, owner: Key): Yson {
    if (first === OPEN_MAP) return this.readMap(CLOSE_MAP, this.descend(depth), owner);
    if (first === OPEN_LIST) return this.readList(CLOSE_LIST, this.descend(depth), owner);
    if (first === HASH) {
      this.position++;
      return null;
    }
    const scalar = this.readScalar(first);
    if (!this.typed) return scalar;
    if (typeof scalar === 'string' || typeof scalar === 'boolean')
      return { $type: typeof scalar, $value: String(scalar) };
    return {
      $type: this.numberType,
      $value: this.numberType === 'double' ? doubleText(Number(scalar)) : String(scalar),
    };
  }
}

/**
 * Reads text and binary YSON, mixed freely. Pass binary YSON as bytes: a string is taken as text.
 * Unless `typed`, strings are decoded as UTF-8. Throws a YsonError.
 */
export function parseYson(
  input: Uint8Array | string,
  { mode = 'node', typed = false }: ParseOptions = {},
): Yson {
  const parser = new Parser(input, typed);
  if (mode === 'node') return parser.readWholeNode();
  return mode === 'list_fragment' ? parser.readList(END, 0) : parser.readMap(END, 0);
}

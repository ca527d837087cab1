import { asciiOf, byteStringOf } from '../bytes';
import { unescapeBytes } from './escapes';
import { Marker, YsonError } from './value';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const KEY_SLOTS = 1024;
const LONGEST_CACHED_KEY = 64;
const DIGITS_THAT_FIT = 15;

function charSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const SPACE = charSet(/[ \t-\r]/);
const WORD_START = charSet(/[A-Za-z_]/);
const WORD = charSet(/[\w.%-]/);
const NUMBER = charSet(/[\w.+-]/);

const DOUBLE = /^[+-]?(?:(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)$/;
const INTEGER = /^([+-]?)0*(\d{1,20})(u?)$/;
const LITERALS = new Map<string, boolean | number>([
  ['%true', true],
  ['%false', false],
  ['%nan', NaN],
  ['%inf', Infinity],
  ['%+inf', Infinity],
  ['%-inf', -Infinity],
]);

const utf8Decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Keys repeat, and a string that the engine has seen as a key before is much quicker to use as one. */
const knownKeys = Array.from({ length: KEY_SLOTS }, () => '');

function narrow(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** Reads scalars, in text or binary form. */
export class Scanner {
  protected position = 0;
  /** The type of the last number read, which its value does not tell. */
  protected numberType: 'int64' | 'uint64' | 'double' = 'int64';
  private readonly bytes: Uint8Array;
  private readonly ascii: string;
  private readonly view: DataView;
  private readonly keepsBytes: boolean;

  constructor(bytes: Uint8Array, keepsBytes: boolean) {
    // A Node Buffer's own `subarray` is several times slower.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.ascii = asciiOf(this.bytes);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.keepsBytes = keepsBytes;
  }

  /** The first byte of the next token, or -1 at the end. */
  protected peek(): number {
    const { bytes } = this;
    while (this.position < bytes.length) {
      const byte = bytes[this.position]!;
      if (!SPACE[byte]) return byte;
      this.position++;
    }
    return -1;
  }

  protected unexpected(wanted: string): YsonError {
    const byte = this.peek();
    const printable = byte > 0x20 && byte < 0x7f;
    const found =
      byte < 0 ? 'the end' : printable ? `“${String.fromCharCode(byte)}”` : `byte 0x${byte.toString(16)}`;
    return new YsonError(`expected ${wanted}, found ${found}`, this.position);
  }

  protected readKey(first: number): string {
    if (first === QUOTE || first === Marker.string || WORD_START[first]) return this.readString(first, true);
    throw this.unexpected('a key');
  }

  protected readScalar(first: number): string | number | bigint | boolean {
    if ((first >= 0x30 && first <= 0x39) || first === 0x2d || first === 0x2b) return this.readNumber();
    if (first === QUOTE || first === Marker.string || WORD_START[first]) return this.readString(first, false);
    if (first === 0x25) return this.readLiteral();
    if (first < Marker.int64 || first > Marker.uint64) throw this.unexpected('a value');
    this.position++;
    if (first === Marker.false || first === Marker.true) return first === Marker.true;
    this.numberType = first === Marker.double ? 'double' : first === Marker.int64 ? 'int64' : 'uint64';
    if (first === Marker.double) return this.view.getFloat64(this.take(8), true);
    return first === Marker.int64 ? this.readZigzag() : this.readVarint();
  }

  /** Moves past a binary payload, and gives its start. */
  private take(length: number | bigint): number {
    const start = this.position;
    if (length < 0) throw new YsonError('a string has a negative length', start);
    if (length > this.bytes.length - start) throw new YsonError('a binary value runs past the end', start);
    this.position += Number(length);
    return start;
  }

  private readVarint(): number | bigint {
    const start = this.position;
    const first = this.bytes[start] ?? 128;
    if (first < 128) {
      this.position++;
      return first;
    }
    // Seven groups of seven bits fit in a number.
    for (let value = 0, scale = 1; scale < 2 ** 49; scale *= 128) {
      const byte = this.bytes[this.take(1)]!;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    this.position = start;
    for (let value = 0n, shift = 0n; shift < 64n; shift += 7n) {
      const byte = this.bytes[this.take(1)]!;
      value |= BigInt(byte & 127) << shift;
      if (byte < 128 && value >> 64n === 0n) return narrow(value);
    }
    throw new YsonError('an integer does not fit in 64 bits', start);
  }

  private readZigzag(): number | bigint {
    const code = this.readVarint();
    if (typeof code === 'bigint') return narrow((code >> 1n) ^ -(code & 1n));
    if (code < 2 ** 31) return (code >> 1) ^ -(code & 1);
    return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
  }

  private skip(set: Uint8Array): void {
    while (this.position < this.bytes.length && set[this.bytes[this.position]!]) this.position++;
  }

  private readLiteral(): boolean | number {
    const start = this.position++;
    this.skip(NUMBER);
    const value = LITERALS.get(this.ascii.slice(start, this.position));
    if (value === undefined) throw new YsonError('expected %true, %false, %nan, %inf or %-inf', start);
    this.numberType = 'double';
    return value;
  }

  private readNumber(): number | bigint {
    const { bytes } = this;
    const start = this.position;
    let end = start;
    let value = 0;
    for (; end < bytes.length && bytes[end]! >= 0x30 && bytes[end]! <= 0x39; end++)
      value = value * 10 + bytes[end]! - 0x30;
    const unsigned = bytes[end] === 0x75;
    this.position = unsigned ? end + 1 : end;
    this.numberType = unsigned ? 'uint64' : 'int64';
    if (end - start <= DIGITS_THAT_FIT && !NUMBER[bytes[this.position] ?? 0]) return value;
    this.skip(NUMBER);
    return this.parseNumber(this.ascii.slice(start, this.position), start);
  }

  private parseNumber(token: string, start: number): number | bigint {
    if (DOUBLE.test(token)) {
      this.numberType = 'double';
      return Number(token);
    }
    const [, sign, digits, suffix] = INTEGER.exec(token) ?? [];
    const value = digits === undefined ? undefined : BigInt(sign + digits);
    if (value === undefined || value !== (suffix ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value)))
      throw new YsonError(`“${token.slice(0, 40)}” is not a 64-bit number`, start);
    this.numberType = suffix ? 'uint64' : 'int64';
    return narrow(value);
  }

  private readString(first: number, isKey: boolean): string {
    const { bytes } = this;
    if (first === Marker.string) {
      this.position++;
      const start = this.take(this.readZigzag());
      return this.cut(start, this.position, isKey);
    }
    const start = this.position;
    if (first !== QUOTE) {
      this.skip(WORD);
      return this.cut(start, this.position, isKey);
    }
    let escaped = false;
    let end = start + 1;
    for (; end < bytes.length && bytes[end] !== QUOTE; end++) {
      if (bytes[end] !== BACKSLASH) continue;
      escaped = true;
      end++;
    }
    if (end >= bytes.length) throw new YsonError('a string has no closing quote', start);
    this.position = end + 1;
    return escaped ? this.decode(unescapeBytes(bytes, start + 1, end)) : this.cut(start + 1, end, isKey);
  }

  private cut(start: number, end: number, isKey: boolean): string {
    const { bytes } = this;
    const length = end - start;
    if (isKey && length > 0 && length <= LONGEST_CACHED_KEY) {
      const slot =
        (length * 961 + bytes[start]! * 97 + bytes[start + (length >> 1)]! * 31 + bytes[end - 1]!) %
        KEY_SLOTS;
      const known = knownKeys[slot]!;
      let same = known.length === length;
      for (let index = 0; same && index < length; index++)
        same = known.charCodeAt(index) === bytes[start + index];
      if (same) return known;
      // Built from the bytes, because a slice would keep the whole input alive.
      if (this.isAscii(start, end)) return (knownKeys[slot] = byteStringOf(bytes.subarray(start, end)));
    }
    return this.isAscii(start, end) ? this.ascii.slice(start, end) : this.decode(bytes.subarray(start, end));
  }

  private isAscii(start: number, end: number): boolean {
    for (let index = start; index < end; index++) if (this.bytes[index]! > 127) return false;
    return true;
  }

  private decode(bytes: Uint8Array): string {
    return this.keepsBytes ? byteStringOf(bytes) : utf8Decoder.decode(bytes);
  }
}

import { asciiOf, byteStringOf } from '../bytes';
import { unescapeBytes } from './escapes';
import { Keys, type Key } from './keys';
import { Marker, YsonError } from './value';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const EQUALS = 0x3d;
const DIGITS_THAT_FIT = 15;

function charSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const SPACE = charSet(/[ \t-\r]/);
const WORD_START = charSet(/[A-Za-z_]/);
const WORD = charSet(/[\w.%-]/);
const JSON_ESCAPE = charSet(/["\\bfnrt]/);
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

/** A key beyond ASCII has another name as a byte string. */
const [textKeys, byteKeys] = [new Keys(), new Keys()];

/** A log has thousands of short texts, and making a buffer for each takes as long as parsing it. */
const scratch = new Uint8Array(2 ** 16);
const utf8Encoder = new TextEncoder();

/** The bytes hold only until the next call. */
function utf8Of(text: string): Uint8Array {
  if (text.length * 3 > scratch.length) return utf8Encoder.encode(text);
  return scratch.subarray(0, utf8Encoder.encodeInto(text, scratch).written);
}

function narrow(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** Reads scalars, in text or binary form. */
export class Scanner {
  protected position = 0;
  /** The type of the last number read, which its value does not tell. */
  protected numberType: 'int64' | 'uint64' | 'double' = 'int64';
  protected readonly keys: Keys;
  private readonly bytes: Uint8Array;
  private readonly ascii: string;
  private readonly view: DataView;
  private readonly keepsBytes: boolean;

  constructor(input: Uint8Array | string, keepsBytes: boolean) {
    const bytes = typeof input === 'string' ? utf8Of(input) : input;
    // A Node Buffer's own `subarray` is several times slower.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.ascii = typeof input === 'string' && input.length === bytes.length ? input : asciiOf(this.bytes);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.keepsBytes = keepsBytes;
    this.keys = keepsBytes ? byteKeys : textKeys;
  }

  /** The first byte of the next token, or -1 at the end. */
  protected peek(): number {
    const byte = this.bytes[this.position] ?? -1;
    if (byte > 0x20) return byte;
    this.skip(SPACE);
    return this.bytes[this.position] ?? -1;
  }

  protected unexpected(wanted: string): YsonError {
    const byte = this.peek();
    const printable = byte > 0x20 && byte < 0x7f;
    const found =
      byte < 0 ? 'the end' : printable ? `“${String.fromCharCode(byte)}”` : `byte 0x${byte.toString(16)}`;
    return new YsonError(`expected ${wanted}, found ${found}`, this.position);
  }

  /** Also moves past the “=”. */
  protected readKey(first: number, guess: Key | undefined): Key {
    const start = this.position;
    if (guess?.isAt(this.view, start, this.bytes.length)) {
      this.position += guess.size;
      return guess;
    }
    if (first !== QUOTE && first !== Marker.string && !WORD_START[first]) throw this.unexpected('a key');
    const key = this.keys.named(this.readString(first));
    if (this.peek() !== EQUALS) throw this.unexpected('“=”');
    key.remember(this.view, start, ++this.position);
    return key;
  }

  protected readScalar(first: number): string | number | bigint | boolean {
    if ((first >= 0x30 && first <= 0x39) || first === 0x2d || first === 0x2b) return this.readNumber();
    if (first === QUOTE || first === Marker.string || WORD_START[first]) return this.readString(first);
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
    let byte = bytes[end]!;
    for (; byte >= 0x30 && byte <= 0x39; byte = bytes[++end] ?? 0) value = value * 10 + byte - 0x30;
    const unsigned = byte === 0x75;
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

  private readString(first: number): string {
    const { bytes } = this;
    if (first === Marker.string) {
      this.position++;
      const start = this.take(this.readZigzag());
      return this.cut(start, this.position);
    }
    const start = this.position;
    if (first !== QUOTE) {
      this.skip(WORD);
      return this.cut(start, this.position);
    }
    let end = start + 1;
    let isEscaped = false;
    let isJson = true;
    for (; end < bytes.length; end++) {
      const byte = bytes[end]!;
      if (byte === QUOTE) break;
      if (byte === BACKSLASH) {
        isEscaped = true;
        if (!JSON_ESCAPE[bytes[++end]!]) isJson = false;
      } else if (byte < 0x20 || byte > 127) isJson = false;
    }
    if (end >= bytes.length) throw new YsonError('a string has no closing quote', start);
    this.position = end + 1;
    if (!isJson) return this.decode(unescapeBytes(bytes, start + 1, end));
    // Most strings are ASCII that JSON would write the same way, and its parser is far quicker.
    return isEscaped
      ? (JSON.parse(this.ascii.slice(start, end + 1)) as string)
      : this.ascii.slice(start + 1, end);
  }

  private cut(start: number, end: number): string {
    const { bytes } = this;
    for (let index = start; index < end; index++)
      if (bytes[index]! > 127) return this.decode(bytes.subarray(start, end));
    return this.ascii.slice(start, end);
  }

  private decode(bytes: Uint8Array): string {
    return this.keepsBytes ? byteStringOf(bytes) : utf8Decoder.decode(bytes);
  }
}

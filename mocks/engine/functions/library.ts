import type { Token } from '../tokens';

/**
 * DuckDB's text for a call, in which `$1` stands for the first argument, or nothing to leave the call as it is.
 * Each argument is used at most once, so that nested calls do not multiply.
 */
export type Form = (args: Token[][]) => string | undefined;

/** Functions of an engine that DuckDB can express with the same meaning. Times are in UTC. */
export interface Library {
  /** Each as `name(x) AS body`. A body may call another macro. */
  macros?: string[];
  /** Macros for names that mean something else in DuckDB. A body calls one of these as `overriding__name`. */
  overrides?: string[];
  /** For what a macro cannot take: lambdas, types and any number of arguments. */
  forms?: Record<string, Form>;
}

/** A form with one text for each number of arguments. */
export function byCount(texts: Record<number, string>): Form {
  return (args) => texts[args.length];
}

/** A form that puts any number of arguments between two texts. */
export function joining(before: string, between: string, after: string): Form {
  return (args) => before + args.map((_, index) => `$${index + 1}`).join(between) + after;
}

/** A form for `CAST(x AS type)`, whose type arrives as a second argument, in lower case and without spaces. */
export function casting(textFor: (type: string) => string | undefined): Form {
  return ([, type]) => type && textFor(type.map(({ value }) => value.toLowerCase()).join(''));
}

/** `length` bytes of a text, after the first `skipped`. A character that is cut in two becomes `?`. */
export function byteSlice(text: string, skipped: string, length: string): string {
  return `decode(encode(${text})[CAST(${skipped} AS BIGINT) + 1:CAST(${skipped} AS BIGINT) + CAST(${length} AS BIGINT)], 'replace')`;
}

/** The bytes before the first `needle`, or NULL. */
export function bytesBefore(text: string, needle: string): string {
  return `strlen(left(${text}, nullif(strpos(${text}, ${needle}), 0) - 1))`;
}

/** Changes the case of ASCII letters alone. */
export function asciiCase(text: string, to: 'lower' | 'upper'): string {
  const letters = ["'abcdefghijklmnopqrstuvwxyz'", "'ABCDEFGHIJKLMNOPQRSTUVWXYZ'"];
  return `translate(${text}, ${(to === 'upper' ? letters : letters.toReversed()).join(', ')})`;
}

/** Drops the fraction, where DuckDB's cast would round. With `orNull`, what is no whole number gives NULL. */
export function wholeNumber(name: string, type: string, orNull = false): string {
  const cast = orNull ? 'TRY_CAST' : 'CAST';
  const refusal = String.raw`WHEN typeof(x) = 'VARCHAR' AND NOT regexp_full_match(CAST(x AS VARCHAR), '[-+]?\d+') THEN NULL`;
  // Overloads by type would be shorter, but DuckDB cannot choose among them for an aggregate.
  return `${name}(x) AS CASE ${orNull ? refusal : ''}
    WHEN typeof(x) IN ('DOUBLE', 'FLOAT') THEN ${cast}(trunc(TRY_CAST(x AS DOUBLE)) AS ${type})
    WHEN typeof(x) LIKE 'DECIMAL%' THEN ${cast}(trunc(CAST(x AS DECIMAL(38, 18))) AS ${type})
    ELSE ${cast}(x AS ${type}) END`;
}

/** DuckDB's `concat` skips a NULL. */
export const strictConcat: Form = (args) =>
  args.length > 1 ? joining('((', ') || (', '))')(args) : undefined;

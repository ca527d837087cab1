import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api';
import { sqlString } from '../engine/quote';
import { LOOKS_CODED, SPELLINGS, type Spelling } from './spellings';

export interface TypedColumn {
  sql: string;
  /** Why a column that looks like numbers or dates stays text. */
  note?: string;
}

export interface RawColumn {
  name: string;
  /** SQL for its text, over the table `raw`. */
  text: string;
  kinds: Spelling['kind'][];
  /** Plain numbers such as 1.234 may then be grouped thousands. */
  mayUseDecimalComma?: boolean;
  /** `text` gives a list of texts, and the type is found for its items. */
  isList?: boolean;
}

type Ask = (expressions: string[]) => Promise<DuckDBValue[]>;

const DOUBLE_DIGITS = 17;
/** Misfits are strays if they are rare, or are a few marks such as "unknown". Otherwise the column is plainly text. */
const STRAY_SHARE = 0.05;
const STRAY_MARKS = 3;
/** How R, spreadsheets and database dumps write a missing value. A column of text keeps them: NA is also Namibia. */
const MISSING = String.raw`^(?i:na|#?n/a|null|\\n)$`;

/** The narrowest type that holds every digit. */
async function numberType(ask: Ask, plain: string): Promise<string | undefined> {
  const mantissa = `regexp_extract(${plain}, '[\\d.]+')`;
  const answers = await ask([
    `max(length(split_part(${mantissa}, '.', 1)))`,
    `max(length(split_part(${mantissa}, '.', 2)))`,
    `max(length(ltrim(replace(${mantissa}, '.', ''), '0')))`,
    `count_if(regexp_matches(${plain}, '[a-zA-Z]'))`,
    `count_if(TRY_CAST(${plain} AS BIGINT) IS NULL)`,
    `count_if(TRY_CAST(${plain} AS UBIGINT) IS NULL)`,
    `count_if(TRY_CAST(split_part(${mantissa}, '.', 1) AS DOUBLE) >= 9007199254740992)`,
  ]);
  const [whole = 0, scale = 0, digits = 0, lettered, beyondSigned, beyondUnsigned, beyondDouble] =
    answers.map(Number);
  const fitsDouble = digits <= DOUBLE_DIGITS && !beyondDouble;
  // Exponents, NaN and infinity.
  if (lettered) return fitsDouble ? 'DOUBLE' : undefined;
  if (scale === 0 && !beyondSigned) return 'BIGINT';
  if (scale === 0 && !beyondUnsigned) return 'UBIGINT';
  // Long fractions are measurements that were printed from doubles.
  if (scale > 6 && fitsDouble) return 'DOUBLE';
  return whole + scale <= 38 ? `DECIMAL(${whole + scale <= 18 ? 18 : 38}, ${scale})` : undefined;
}

function fits({ pattern, normalize }: Spelling, value: string): string {
  return `CASE WHEN regexp_full_match(${value}, ${sqlString(pattern)}) THEN ${normalize(value)} IS NOT NULL ELSE false END`;
}

/** Gives a column a type only when every value has one meaning in it. */
export async function typeColumn(connection: DuckDBConnection, column: RawColumn): Promise<TypedColumn> {
  const trimmed = (text: string): string =>
    `nullif(regexp_replace(trim(${text}, ' \u00a0'), ${sqlString(MISSING)}, ''), '')`;
  const value = trimmed(column.isList ? `unnest(${column.text})` : column.text);
  await connection.run(
    `CREATE OR REPLACE TEMP TABLE spelled AS SELECT v, count(*) AS n FROM (SELECT ${value} AS v FROM raw) WHERE v IS NOT NULL GROUP BY v`,
  );
  const ask: Ask = async (expressions) =>
    (await connection.runAndReadAll(`SELECT ${expressions.join(', ')} FROM spelled`)).getRows()[0] ?? [];
  const staysText = (why: string): TypedColumn => ({
    sql: column.text,
    note: `column "${column.name}" stays text, because ${why}`,
  });

  const spellings = SPELLINGS.filter(({ kind }) => column.kinds.includes(kind));
  const [total = 0, coded = 0, ...counts] = (
    await ask([
      'sum(n)',
      `sum(n) FILTER (regexp_full_match(v, ${sqlString(LOOKS_CODED)}))`,
      ...spellings.map((spelling) => `sum(n) FILTER (${fits(spelling, 'v')})`),
    ])
  ).map(Number);
  const [chosen, rival] = spellings.filter((_, index) => total > 0 && counts[index] === total);
  if (!chosen) {
    const fitting = Math.max(...counts);
    const nearest = spellings[counts.indexOf(fitting)];
    if (!nearest || coded > 0 || fitting <= total / 2) return { sql: column.text };
    const [misfit, marks] = await ask(
      ['min(left(v, 60))', 'count(*)'].map((call) => `${call} FILTER (NOT ${fits(nearest, 'v')})`),
    );
    if (Number(marks) > STRAY_MARKS && total - fitting > total * STRAY_SHARE) return { sql: column.text };
    return staysText(
      `of the value "${String(misfit)}". Write numbers as 1234.5, dates as 2024-12-31, and missing values as nothing`,
    );
  }
  if (rival) {
    const doubt = chosen.kind === 'number' && !column.mayUseDecimalComma ? "contains(v, ',')" : 'true';
    const [ambiguous] = await ask([
      `min(v) FILTER (${doubt} AND ${chosen.normalize('v')} != ${rival.normalize('v')})`,
    ]);
    const advice =
      chosen.kind === 'time'
        ? 'Write dates as 2024-12-31'
        : 'Write numbers as 1234.5, and separate fields with commas';
    if (ambiguous) return staysText(`"${String(ambiguous)}" can be read in two ways. ${advice}`);
  }

  const cast = (type: string): TypedColumn => {
    const typed = (text: string): string => `CAST(${chosen.normalize(trimmed(text))} AS ${type})`;
    return {
      sql: column.isList
        ? `list_transform(${column.text}, lambda item: ${typed('item')})`
        : typed(column.text),
    };
  };
  if (chosen.kind === 'boolean') return cast('BOOLEAN');
  if (chosen.kind === 'time')
    return cast((await ask(["bool_or(contains(v, ':'))"]))[0] ? 'TIMESTAMP' : 'DATE');
  const type = await numberType(ask, chosen.normalize('v'));
  return type ? cast(type) : staysText('no number type holds all of its digits');
}

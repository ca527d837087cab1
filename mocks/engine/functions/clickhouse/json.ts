import type { Form, Library } from '../library';

const MAX_STEPS = 3;

/** A step is a key, or a place in a list that counts from 1, or from the end if it is negative. */
function stepInto(json: string, step: string): string {
  const place = `TRY_CAST(${step} AS BIGINT)`;
  return `CASE
    WHEN typeof(${step}) = 'VARCHAR'
      THEN json_extract(${json}, '/' || replace(replace(CAST(${step} AS VARCHAR), '~', '~0'), '/', '~1'))
    WHEN json_type(${json}) = 'OBJECT' THEN error('The sandbox finds the members of an object only by key.')
    WHEN ${place} != 0 THEN list_extract(json_extract(${json}, '$[*]'), ${place})
  END`;
}

/** SQL that reads the text YSON of the sandbox's logs, whose keys are quoted and whose strings hold no `;` or `%`. */
export function ysonAsJson(column: string): string {
  return `CAST(replace(replace(replace(replace(${column}, '"=', '":'), ';}', '}'), ';', ','), '%', '') AS JSON)`;
}

/** One overload for each number of steps. */
function stepping(name: string, body: (steps: string[]) => string): string {
  const overloads = Array.from({ length: MAX_STEPS + 1 }, (_, length) => {
    const steps = Array.from({ length }, (_step, index) => `step${index}`);
    return `(${['x', ...steps].join(', ')}) AS ${body(steps)}`;
  });
  return name + overloads.join(', ');
}

/** What is missing gives the type's default, as in ClickHouse. */
function macro(name: string, read: (found: string) => string, missing: string): string {
  return stepping(
    name,
    (steps) => `if(x IS NULL, NULL, coalesce(${read(`jsonAt(${['x', ...steps].join(', ')})`)}, ${missing}))`,
  );
}

const textOf = (found: string): string => `json_extract_string(${found}, '$')`;
// A decimal, so that a fraction is dropped and a long integer keeps its digits.
const integer =
  (type: string) =>
  (found: string): string =>
    `TRY_CAST(trunc(TRY_CAST(${textOf(found)} AS DECIMAL(38, 18))) AS ${type})`;

const SCALARS: [name: string, read: (found: string) => string, missing: string][] = [
  ['String', textOf, "''"],
  ['Int', integer('BIGINT'), '0'],
  ['UInt', integer('UBIGINT'), '0'],
  ['Float', (found) => `TRY_CAST(${textOf(found)} AS DOUBLE)`, '0'],
  ['Bool', (found) => `regexp_full_match(CAST(${found} AS VARCHAR), 'true|-?[1-9]\\d*')`, 'false'],
];

/** The last argument names a plain type, which may be inside `Nullable` or `Array`. */
const JSONExtract: Form = (args) => {
  const [, wrapper, name] =
    /^(?:(Array|Nullable)\()?(String|Int(?=64|32)|UInt(?=64|32)|Float(?=64))\d*\)?$/.exec(
      args.at(-1)?.[0]?.value ?? '',
    ) ?? [];
  const [, read, missing] = SCALARS.find(([scalar]) => scalar === name) ?? [];
  if (!read) return undefined;
  const path = args
    .slice(0, -1)
    .map((_, index) => `$${index + 1}`)
    .join(', ');
  if (wrapper === 'Array')
    return `list_transform(JSONExtractArrayRaw(${path}), lambda _item: coalesce(${read('_item')}, ${missing}))`;
  return wrapper ? read(`jsonAt(${path})`) : `JSONExtract${name}(${path})`;
};

const ypath = (name: string, type: string, missing: string): string =>
  `YPath${name}(x, path) AS coalesce(CAST(json_extract_string(${ysonAsJson('x')}, path) AS ${type}), ${missing})`;

export const JSON_FUNCTIONS: Library = {
  macros: [
    stepping('jsonAt', (steps) => steps.reduce(stepInto, 'TRY_CAST(x AS JSON)')),
    ...SCALARS.map(([name, read, missing]) => macro(`JSONExtract${name}`, read, missing)),
    macro('JSONExtractRaw', (found) => `CAST(json(${found}) AS VARCHAR)`, "''"),
    macro('JSONExtractArrayRaw', (found) => `CAST(json_extract(${found}, '$[*]') AS VARCHAR[])`, '[]'),
    macro('JSONExtractKeys', (found) => `json_keys(${found})`, '[]'),
    macro('JSONHas', (found) => `${found} IS NOT NULL`, 'false'),
    macro(
      'JSONLength',
      (found) => `CAST(json_array_length(${found}) AS BIGINT) + len(json_keys(${found}))`,
      '0',
    ),
    'isValidJSON(x) AS json_valid(x)',
    'toJSONString(x) AS CAST(to_json(x) AS VARCHAR)',
    "ConvertYson(x, format) AS CASE WHEN format = 'text' THEN x ELSE error('The sandbox converts YSON only to text.') END",
    ypath('Int64', 'BIGINT', '0'),
    ypath('Double', 'DOUBLE', '0'),
    ypath('String', 'VARCHAR', "''"),
  ],
  overrides: [
    "JSON_VALUE(x, path) AS if(x IS NULL, NULL, coalesce(if(json_type(TRY_CAST(x AS JSON), path) IN ('OBJECT', 'ARRAY'), '', json_extract_string(TRY_CAST(x AS JSON), path)), ''))",
  ],
  forms: { JSONExtract },
};

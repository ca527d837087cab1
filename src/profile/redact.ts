import { isRecord } from '@/lib/json';
import { escapeRegExp } from '@/lib/text';
import { buildProfile } from './build';
import { factsOf } from './files/profile-file';
import { maskLiterals } from './fingerprint';
import type { Failure, Profile, ProfileFacts } from './model';
import type { Counter, Fact } from './model-counters';

export interface Redaction {
  literals: boolean;
  names: boolean;
}

/** A number or a switch says how a query ran, not what it was about. */
const HARMLESS_SETTING = /^(-?\d{1,12}(\.\d+)?|true|false)$/i;
/** These hold the user's own values, even as numbers. */
const VALUE_SETTING = /^(param_|SQL_|custom_|log_comment$|Query tag$)/;
const MQL_VALUE = /:\s*(?:\[[^\]]*\]?|[^\s,()]*)/g;
/** A host that no record lists still shows in a URL, as an IP address, or as a dotted name with a port. */
const ADDRESS =
  /(?<=\bhttps?:\/\/)[^\s/'"`]+|(?<![\w.])(?<!version )(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)|\[[\da-f]*:[\da-f]*:[\da-f:.]*\]|(?<![\w.-])[a-z][\w-]*\.[\w.-]+(?=:\d{2,5}\b)/gi;
/** Fields whose values come from a fixed list, or name a counter. Ids are changed alike wherever they stand. */
const STRUCTURE = new Set(['source', 'status', 'kind', 'role', 'state', 'unit', 'path', 'version']);

function withoutLiterals(facts: ProfileFacts): ProfileFacts {
  const mask = (sql: string): string => maskLiterals(sql, facts.source);
  const maskIfAny = (sql: string | undefined): string | undefined => sql && mask(sql);
  // MQL writes a tag's value without quotes.
  const maskQuery = (sql: string | undefined): string | undefined =>
    facts.source === 'snuba'
      ? maskIfAny(sql)?.replaceAll(/\{[^{}]*/g, (filter) => filter.replaceAll(MQL_VALUE, ':?'))
      : maskIfAny(sql);
  const maskFacts = (list: Fact[] | undefined): Fact[] | undefined =>
    list?.map((fact) => ({ ...fact, value: mask(fact.value) }));
  const onlyFigures = (list: Counter[] | undefined): Counter[] | undefined =>
    list?.filter(({ value }) => typeof value === 'number');
  // A message may repeat a value in any spelling, so none of it can stay.
  const onlyCode = (error: Failure | undefined): Failure | undefined =>
    error && { code: error.code, message: 'The message was removed.' };
  return {
    ...facts,
    text: maskQuery(facts.text),
    error: onlyCode(facts.error),
    secondaries: facts.secondaries?.map((secondary) => ({
      ...secondary,
      text: maskIfAny(secondary.text),
      error: onlyCode(secondary.error),
    })),
    operators: facts.operators?.map((operator) => ({
      ...operator,
      description: maskIfAny(operator.description),
      attributes: maskFacts(operator.attributes),
      counters: onlyFigures(operator.counters),
    })),
    scans: facts.scans?.map((scan) => ({
      ...scan,
      name: mask(scan.name),
      caveat: scan.caveat?.split('\n')[0],
    })),
    counters: onlyFigures(facts.counters),
    variables: facts.variables?.map((fact) =>
      HARMLESS_SETTING.test(fact.value) ? fact : { ...fact, value: mask(fact.value) },
    ),
    settings: facts.settings?.map((fact) =>
      HARMLESS_SETTING.test(fact.value) && !VALUE_SETTING.test(fact.name) ? fact : { ...fact, value: '?' },
    ),
    quotas: facts.quotas?.map((quota) => ({ ...quota, about: undefined })),
    generated: facts.generated?.map((sql) => ({ ...sql, text: mask(sql.text) })),
  };
}

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key,
      STRUCTURE.has(key) ? member : mapTexts(member, change),
    ]),
  );
}

/** A name also turns up in paths, messages and settings, so it is replaced wherever it stands as a word. */
function withoutNames(facts: ProfileFacts): ProfileFacts {
  const hosts = new Set([facts, ...(facts.secondaries ?? [])].flatMap(({ host }) => host?.name || []));
  const aliases = new Map(
    [...hosts].flatMap((name, index) => {
      // Messages often leave the domain out. A bare word might as well be a column.
      const short = /^[a-z][\w-]*\d[\w-]*(?=\.)/i.exec(name) ?? [];
      return [name, ...short].map((form) => [form.toLowerCase(), `host-${index + 1}`]);
    }),
  );
  if (facts.user) aliases.set(facts.user.toLowerCase(), 'someone');
  // Links name the cluster's own host.
  const unlinked = {
    ...facts,
    links: [],
    operators: facts.operators?.map((operator) => ({ ...operator, link: undefined })),
  };
  const names = [...aliases.keys()].toSorted((left, right) => right.length - left.length).map(escapeRegExp);
  const pattern = new RegExp(`(?<![a-z0-9])(?:${names.join('|')})(?![a-z0-9])`, 'gi');
  const unnamed = (text: string): string =>
    names.length === 0 ? text : text.replace(pattern, (name) => aliases.get(name.toLowerCase()) ?? '?');
  return mapTexts(unlinked, (text) => unnamed(text).replace(ADDRESS, 'a-host')) as ProfileFacts;
}

/** A copy that is safe to send on. Findings quote the facts, so they are worked out again. */
export function redact(profile: Profile, { literals, names }: Redaction): Profile {
  const facts = factsOf(profile);
  const unnamed = names ? withoutNames(facts) : facts;
  return buildProfile(literals ? withoutLiterals(unnamed) : unnamed);
}

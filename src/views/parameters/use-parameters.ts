import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Engine } from '@/backends/engines';
import type { Query } from '@/backends/runs';
import { valueParams } from '@/data/page-params';
import { cleared, setParams, useParams } from '@/data/url-state';
import type { Language, Parameter } from '@/languages/language';

export interface ParameterField extends Parameter {
  /** As the service takes it. */
  value: string | undefined;
  /** Shown at the field. A missing value is a fault only once a run has been tried. */
  fault?: string;
}

export interface Parameters {
  fields: ParameterField[];
  /** The field that kept the last run from starting. It is a new object each time. */
  refused?: { name: string };
  set(parameter: Parameter, typed: string): void;
  /** Whether each parameter of this part of the text has a value that fits. */
  allow(text: string): boolean;
}

function faultOf(
  { expected, toTyped, isOptional }: Parameter,
  value: string | undefined,
): string | undefined {
  if (value === undefined) return isOptional ? undefined : 'Needs a value.';
  const wanted = expected(toTyped?.(value) ?? value);
  return wanted && `Must be ${wanted}.`;
}

/** What the service gets for the text of a field. */
export function valueOfTyped({ kind, isOptional, toValue }: Parameter, typed: string): string | undefined {
  // Only a text can be empty on purpose.
  if (kind === 'text' && (typed || !isOptional)) return typed;
  return typed.trim() === '' ? undefined : (toValue?.(typed) ?? typed.trim());
}

/** What holds a query, such as the editor's tab in view. */
interface Holder {
  id: string;
  query: Query;
  change(update: (query: Query) => Query): void;
  /** Takes a link's values where they would replace some that the user has given. */
  changeCopy?(update: (query: Query) => Query): void;
}

/** A query's parameters. Their values are among its settings, where the service takes them. */
export function useParameters(
  { id, query, change, changeCopy = change }: Holder,
  engine: Engine | undefined,
  language: Language | undefined,
): Parameters {
  const find = engine?.parameters && language?.parameters;
  const found = useMemo(() => find?.(query.text) ?? [], [find, query.text]);
  const values = new Map(Object.entries(engine?.parameters?.read(query) ?? {}));
  const [refusal, setRefusal] = useState<{ id: string; name: string }>();
  const refused = refusal?.id === id ? refusal : undefined;
  const faultIn = (parameter: Parameter): string | undefined =>
    values.has(parameter.name) || !engine?.parameters?.isGiven?.(query, parameter.name)
      ? faultOf(parameter, values.get(parameter.name))
      : undefined;
  const withTyped = (held: Query, parameter: Parameter, typed: string): Query => ({
    ...held,
    settings: engine!.parameters!.write(held, parameter.name, valueOfTyped(parameter, typed)),
  });

  const page = useMemo(() => valueParams(found), [found]);
  const linked = useParams(page);
  const fill = useEffectEvent((): void => {
    const given = found.filter(({ name }) => linked[`p.${name}`] !== undefined);
    // A link's own text is still on its way into a tab of its own.
    if (given.length === 0 || location.hash.includes('text=')) return;
    const filled = (held: Query): Query =>
      given.reduce((each, parameter) => withTyped(each, parameter, linked[`p.${parameter.name}`]!), held);
    const after = new Map(Object.entries(engine!.parameters!.read(filled(query))));
    const replaces = given.some(({ name }) => values.has(name) && values.get(name) !== after.get(name));
    (replaces ? changeCopy : change)(filled);
    // Otherwise each reload would undo what was typed since.
    setParams(page, cleared(page), { replace: true });
  });
  useEffect(() => fill(), [linked, id]);

  return {
    fields: found.map((parameter) => {
      const value = values.get(parameter.name);
      return {
        ...parameter,
        value,
        fault: value !== undefined || refused ? faultIn(parameter) : undefined,
      };
    }),
    refused,
    set: (parameter, typed) => change((held) => withTyped(held, parameter, typed)),
    allow(text) {
      const faulty = find?.(text).find(faultIn);
      setRefusal(faulty && { id, name: faulty.name });
      return faulty === undefined;
    },
  };
}

import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useId, type ReactElement } from 'react';
import type { Engine, SettingField } from '@/backends/engines';
import { useBackend } from '@/data/connection';
import type { Json, JsonMap } from '@/lib/json';
import { ChoiceSelect } from '@/ui/choice-select';
import { Input } from '@/ui/fields';

export interface SettingProps {
  engine: Engine;
  field: SettingField;
  settings: JsonMap;
  onChange(settings: JsonMap): void;
}

/** An empty value is left out, so that the service uses its default. */
export function withSetting(settings: JsonMap, key: string, value: Json | undefined): JsonMap {
  const { [key]: _old, ...rest } = settings;
  return value === undefined || value === '' ? rest : { ...settings, [key]: value };
}

export function textOf(value: Json | undefined): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function useChoices({ engine, field, settings }: SettingProps): UseQueryResult<string[]> {
  const others = Object.entries(settings).filter(
    ([key, value]) => key !== field.key && typeof value === 'string',
  );
  return useQuery({
    queryKey: [useBackend().key, 'choices', engine.id, field.key, others],
    queryFn: async ({ signal }) => (await field.choices?.(settings, signal)) ?? [],
    enabled: field.choices !== undefined,
  });
}

/** Takes any value, since a service may accept more than it lists. */
function FreeInput({
  field,
  settings,
  onChange,
  choices,
}: SettingProps & { choices?: string[] }): ReactElement {
  const listId = useId();
  const isInteger = field.kind === 'integer';
  return (
    <>
      <Input
        aria-label={field.label}
        title={field.label}
        type={isInteger ? 'number' : 'text'}
        list={choices && listId}
        placeholder={field.placeholder}
        value={textOf(settings[field.key])}
        onChange={({ target: { value } }) =>
          onChange(withSetting(settings, field.key, isInteger && value ? Math.trunc(Number(value)) : value))
        }
      />
      {choices && (
        <datalist id={listId}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </datalist>
      )}
    </>
  );
}

export function SettingInput(props: SettingProps): ReactElement {
  return <FreeInput {...props} choices={useChoices(props).data} />;
}

/** For the toolbar: a list where the service gives one. */
export function SettingPicker(props: SettingProps): ReactElement {
  const { field, settings, onChange } = props;
  const { data: choices, isError } = useChoices(props);
  // A field that asked for the choices as it mounted would clear the failure, and so replace itself, without end.
  if (field.kind !== 'choice' || isError) return <FreeInput {...props} choices={choices} />;
  return (
    <ChoiceSelect
      aria-label={field.label}
      title={field.label}
      value={textOf(settings[field.key])}
      choices={choices ?? []}
      fallback={field.placeholder ?? field.label}
      onChange={(event) => onChange(withSetting(settings, field.key, event.target.value))}
    />
  );
}

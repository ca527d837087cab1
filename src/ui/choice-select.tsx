import type { ComponentProps, ReactElement } from 'react';
import { Select } from './fields';

interface ChoiceSelectProps extends Omit<ComponentProps<typeof Select>, 'children' | 'value'> {
  value: string;
  choices: string[];
  /** What the empty value stands for. */
  fallback?: string;
}

/** Offers the default once, and keeps a value that is not among the choices. */
export function ChoiceSelect({ value, choices, fallback, ...rest }: ChoiceSelectProps): ReactElement {
  const offered = new Set([...choices, value].filter((choice) => choice && choice !== fallback));
  return (
    <Select value={value === fallback ? '' : value} {...rest}>
      <option value="">{fallback}</option>
      {[...offered].map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  );
}

import { useLayoutEffect, useRef, type ComponentProps, type ReactElement } from 'react';
import { SearchInput } from './fields';
import styles from './fields.module.css';

/** A panel's search. Whoever loads the panel holds it, so that typing need not wait for the panel's code. */
export interface Search {
  label: string;
  placeholder: string;
  text: string;
  /** Each rise moves the focus to the field. */
  focusRequests: number;
  setText(text: string): void;
}

export function PanelSearch({ search, ...rest }: { search: Search } & ComponentProps<'input'>): ReactElement {
  const { label, placeholder, text, focusRequests, setText } = search;
  const field = useRef<HTMLInputElement>(null);
  const requestsAtFirst = useRef(focusRequests);
  useLayoutEffect(() => {
    if (focusRequests === 0) return;
    const { length } = field.current!.value;
    field.current!.focus();
    // A field that takes another's place carries on where the typing was.
    field.current!.setSelectionRange(focusRequests === requestsAtFirst.current ? length : 0, length);
  }, [focusRequests]);
  return (
    <SearchInput
      {...rest}
      ref={field}
      aria-label={label}
      placeholder={placeholder}
      className={styles.wide}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

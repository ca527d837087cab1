import clsx from 'clsx';
import { ChevronDown, Search } from 'lucide-react';
import { useId, type ComponentProps, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import styles from './fields.module.css';

export function Input({ className, ...rest }: ComponentProps<'input'>): ReactElement {
  return (
    <input className={clsx(styles.control, className)} spellCheck={false} autoComplete="off" {...rest} />
  );
}

export function TextArea({
  isCode,
  className,
  ...rest
}: ComponentProps<'textarea'> & { isCode?: boolean }): ReactElement {
  return (
    <textarea
      className={clsx(styles.control, styles.area, isCode && styles.code, className)}
      spellCheck={false}
      {...rest}
    />
  );
}

export function SearchInput({ className, ...rest }: ComponentProps<'input'>): ReactElement {
  return (
    <span className={clsx(styles.adorned, styles.search, className)}>
      <Search aria-hidden />
      <Input type="search" {...rest} />
    </span>
  );
}

export function Select({ className, ...rest }: ComponentProps<'select'>): ReactElement {
  return (
    <span className={clsx(styles.adorned, styles.select, className)}>
      <select className={styles.control} {...rest} />
      <ChevronDown aria-hidden />
    </span>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: ReactNode;
}

/** A label above one control. */
export function Field({ label, hint, children }: FieldProps): ReactElement {
  return (
    <div className={styles.field}>
      <label className={styles.field}>
        <span className={styles.caption}>{label}</span>
        {children}
      </label>
      {hint && <span className={styles.caption}>{hint}</span>}
    </div>
  );
}

export function Checkbox({ children, ...rest }: ComponentProps<'input'>): ReactElement {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" {...rest} />
      {children}
    </label>
  );
}

interface SegmentsProps<Option extends string> {
  label: string;
  value: Option;
  options: readonly { value: Option; label: string }[];
  onChange(value: NoInfer<Option>): void;
}

/** A few exclusive choices, all in view. */
export function Segments<Option extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentsProps<Option>): ReactElement {
  const name = useId();
  function jump(event: KeyboardEvent<HTMLElement>): void {
    if (event.key !== 'Home' && event.key !== 'End') return;
    event.preventDefault();
    const target = document.getElementsByName(name)[event.key === 'Home' ? 0 : options.length - 1];
    target?.focus();
    target?.click();
  }
  return (
    <div role="radiogroup" aria-label={label} className={styles.segments}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            onKeyDown={jump}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

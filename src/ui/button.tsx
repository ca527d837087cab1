import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import styles from './button.module.css';

interface ButtonProps extends ComponentProps<'button'> {
  /** Run is the only `primary` button on a page; a dialog may have one of its own. `danger` is for what cannot be undone. */
  variant?: 'primary' | 'outline' | 'quiet' | 'danger';
  icon?: LucideIcon;
}

export function Button({
  variant = 'outline',
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={clsx(styles.button, styles[variant], className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, className, ...rest }: IconButtonProps): ReactElement {
  return (
    <Button
      variant="quiet"
      aria-label={label}
      title={label}
      className={clsx(styles.square, className)}
      {...rest}
    />
  );
}

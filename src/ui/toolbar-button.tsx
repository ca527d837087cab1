import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { Button } from './button';
import styles from './toolbar-button.module.css';

interface ToolbarButtonProps extends Omit<ComponentProps<'button'>, 'children' | 'className'> {
  icon: LucideIcon;
  label: string;
}

/** Shows only its icon where its CSS container is narrow. */
export function ToolbarButton({ label, ...rest }: ToolbarButtonProps): ReactElement {
  return (
    <Button variant="quiet" aria-label={label} title={label} {...rest}>
      <span className={styles.label}>{label}</span>
    </Button>
  );
}

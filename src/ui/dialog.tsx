import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { IconButton } from './button';
import { rememberFocus } from './focus';
import styles from './overlay.module.css';

interface DialogProps {
  title: string;
  width?: number;
  /** Without it the dialog cannot be dismissed. */
  onClose?(): void;
  /** Makes the content and the footer a form, whose `submit` button and Enter call this. */
  onSubmit?(form: HTMLFormElement): void;
  footer?: ReactNode;
  children: ReactNode;
}

/** Open for as long as it is mounted, so that its owner can load it lazily. */
export function Dialog({
  title,
  width = 480,
  onClose,
  onSubmit,
  footer,
  children,
}: DialogProps): ReactElement {
  const [restoreFocus] = useState(rememberFocus);
  const content = (
    <>
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.footer}>{footer}</div>}
    </>
  );
  return (
    <Primitive.Root open onOpenChange={() => onClose?.()}>
      <Primitive.Portal>
        <Primitive.Overlay className={styles.backdrop} />
        <Primitive.Content
          aria-describedby={undefined}
          className={styles.dialog}
          style={{ width }}
          onCloseAutoFocus={restoreFocus}
        >
          <Primitive.Title className={styles.title}>{title}</Primitive.Title>
          {onSubmit ? (
            <form
              className={styles.form}
              onSubmit={(event) => (event.preventDefault(), onSubmit(event.currentTarget))}
            >
              {content}
            </form>
          ) : (
            content
          )}
          {/* Last, so that focus starts on the dialog's own first control. */}
          {onClose && <IconButton icon={X} label="Close" className={styles.close} onClick={onClose} />}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

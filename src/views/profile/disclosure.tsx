import { ChevronRight } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import styles from './profile-view.module.css';

/** Its content is built only while it is open. */
export function Disclosure({ title, children }: { title: ReactNode; children(): ReactNode }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <details className={styles.disclosure} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        <span>{title}</span>
      </summary>
      {open && <div>{children()}</div>}
    </details>
  );
}

import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { createContext, use, useRef, useState, type ReactElement, type ReactNode } from 'react';
import styles from './overlay.module.css';
import { Shortcut } from './shortcut';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

/** Takes the focus out of the menu before an item acts, so that the item can move it on, to a dialog for one. */
const LeaveMenu = createContext<() => void>(() => undefined);

/** Screen readers that move by landmark would miss a menu outside of one. */
function mainLandmark(): Element | null {
  return document.querySelector('[role=main]');
}

export function Menu({ trigger, align = 'end', children }: MenuProps): ReactElement {
  const [container, setContainer] = useState<Element | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <DropdownMenu.Root modal={false} onOpenChange={() => setContainer(mainLandmark())}>
      <DropdownMenu.Trigger ref={button} asChild>
        {trigger}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={container}>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={clsx(styles.floating, styles.menu)}
        >
          <LeaveMenu value={() => button.current?.focus()}>{children}</LeaveMenu>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuAtProps {
  label: string;
  x: number;
  y: number;
  /** Must move the focus, since there is no trigger for it to return to. */
  onClose(): void;
  children: ReactNode;
}

/** A menu at a point of the window. Open for as long as it is mounted, so that its owner can load it lazily. */
export function MenuAt({ label, x, y, onClose, children }: MenuAtProps): ReactElement {
  // Closing a second time would take the focus back from what an item opened.
  const hasClosed = useRef(false);
  function close(): void {
    if (hasClosed.current) return;
    hasClosed.current = true;
    onClose();
  }
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={close}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden style={{ position: 'fixed', left: x, top: y }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={mainLandmark()}>
        <DropdownMenu.Content
          aria-label={label}
          aria-labelledby={undefined}
          align="start"
          collisionPadding={8}
          className={clsx(styles.floating, styles.menu)}
          onCloseAutoFocus={(event) => event.preventDefault()}
          // The menu may open under the pointer, where letting go of the button would choose an item.
          onPointerUpCapture={(event) => event.preventDefault()}
        >
          <LeaveMenu value={close}>{children}</LeaveMenu>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Makes the item one of a set of choices, with a tick on the chosen one. */
  checked?: boolean;
  /** Several of the set can be chosen, so the menu stays open. */
  isToggle?: boolean;
  shortcut?: string;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({
  icon,
  checked,
  isToggle,
  shortcut,
  disabled,
  onSelect,
  children,
}: MenuItemProps): ReactElement {
  const Icon = checked ? Check : icon;
  const role = isToggle ? 'menuitemcheckbox' : 'menuitemradio';
  const choice = checked === undefined ? {} : { role, 'aria-checked': checked };
  const leave = use(LeaveMenu);
  function choose(chosen: Event): void {
    if (isToggle) chosen.preventDefault();
    else leave();
    onSelect();
  }
  return (
    <DropdownMenu.Item className={styles.item} disabled={disabled} onSelect={choose} {...choice}>
      <span className={styles.icon}>{Icon && <Icon aria-hidden />}</span>
      <span className={clsx('ellipsis', styles.text)}>{children}</span>
      {shortcut && <Shortcut keys={shortcut} />}
    </DropdownMenu.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactElement {
  return <DropdownMenu.Label className={styles.label}>{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactElement {
  return <DropdownMenu.Separator className={styles.separator} />;
}

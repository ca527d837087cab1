import type { CSSProperties, ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { toast, Toaster } from 'sonner';
import { useIsNarrow } from './media';

export interface ToastOptions {
  tone?: 'success' | 'danger';
  description?: string;
  action?: { label: string; onClick(): void };
}

const look = {
  fontFamily: 'var(--font)',
  '--normal-bg': 'var(--surface-raised)',
  '--normal-text': 'var(--text)',
  '--normal-border': 'var(--border-strong)',
} as CSSProperties;

/** The foot of a phone's screen has the parameter fields, or the keyboard. */
function Toasts(): ReactElement {
  return (
    <Toaster
      style={look}
      position={useIsNarrow() ? 'top-center' : 'bottom-right'}
      offset={{ top: 4, right: 40, bottom: 40 }}
      mobileOffset={{ top: 4 }}
      toastOptions={{ descriptionClassName: 'toast-description' }}
    />
  );
}

const root = createRoot(document.body.appendChild(document.createElement('div')));
flushSync(() => root.render(<Toasts />));

export function showToast(message: string, { tone, ...rest }: ToastOptions): void {
  if (tone === 'danger') toast.error(message, { ...rest, duration: 10_000 });
  else if (tone === 'success') toast.success(message, rest);
  else toast(message, rest);
}

import { useDeferredValue, type ReactNode } from 'react';

/** Draws its children just after the screen that it first appears on, so that they do not hold that screen up. */
export function AfterPaint({ children }: { children: ReactNode }): ReactNode {
  return useDeferredValue(true, false) && children;
}

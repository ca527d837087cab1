import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Divider, type DividerProps } from './divider';
import styles from './split.module.css';

interface SplitProps extends Pick<
  DividerProps,
  'label' | 'size' | 'usualSize' | 'minSize' | 'canShut' | 'onResize'
> {
  /** The first pane's edge that meets the second. */
  edge: 'right' | 'bottom';
  children: [ReactNode, ReactNode];
}

/** Two panes with a divider. The first keeps its size while the window has room, and stays mounted when shut. */
export function Split({ children, onResize, ...divider }: SplitProps): ReactElement {
  const first = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<number>();
  const size = dragged ?? divider.size;
  function resize(to: number): void {
    setDragged(undefined);
    onResize(to);
  }
  return (
    <div className={styles.split} data-edge={divider.edge}>
      <div ref={first} inert={size === 0} className={styles.panel} style={{ flex: `0 1 ${size}px` }}>
        {children[0]}
      </div>
      <Divider
        {...divider}
        pane={first}
        size={size}
        minRest={divider.minSize}
        onDrag={setDragged}
        onResize={resize}
      />
      <div className={styles.panel} style={{ flex: `1 0 ${divider.minSize}px` }}>
        {children[1]}
      </div>
    </div>
  );
}

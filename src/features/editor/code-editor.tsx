import { useEffect, useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { pause } from '@/lib/async';
import { Banner } from '@/ui/feedback';
import styles from './editor.module.css';
import { loadMonaco } from './load-editor';
import type { Handover, MonacoEditor } from './monaco/monaco-editor';
import { PlainEditor } from './plain-editor';
import type { TextEditorProps } from './text-editor';

let Loaded: typeof MonacoEditor | undefined;

/** A plain field that takes typing at once, then Monaco, which takes over its cursor and focus. */
export function CodeEditor(props: TextEditorProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<{ Editor?: typeof MonacoEditor; from?: Handover; failed?: boolean }>({
    Editor: Loaded,
  });
  useEffect(() => {
    loadMonaco().then(
      async (module) => {
        // Running Monaco's code and making the editor are each a long task.
        await pause(0);
        Loaded = module.MonacoEditor;
        const field = frame.current?.querySelector<HTMLTextAreaElement>(':scope > textarea');
        if (!field) return;
        const from = {
          start: field.selectionStart,
          end: field.selectionEnd,
          hasFocus: field === document.activeElement,
        };
        // At once, so that no key falls between the two.
        flushSync(() => setState({ Editor: Loaded, from }));
      },
      () => setState({ failed: true }),
    );
  }, []);
  return (
    <div ref={frame} data-field data-entry className={styles.frame}>
      {state.failed && (
        <Banner tone="warning">Highlighting and completion did not load. Reload the page to get them.</Banner>
      )}
      {state.Editor ? <state.Editor {...props} from={state.from} /> : <PlainEditor {...props} />}
    </div>
  );
}

import { useImperativeHandle, useLayoutEffect, useRef, type ReactElement } from 'react';
import styles from './editor.module.css';
import { EDITOR_LABEL, type TextEditorProps } from './text-editor';

export function PlainEditor({
  ref,
  documentId,
  text,
  readOnly,
  wrapsLines,
  onChange,
  onSelect,
}: TextEditorProps): ReactElement {
  const field = useRef<HTMLTextAreaElement>(null);
  // Another text would leave the cursor at its end, and its start out of view.
  useLayoutEffect(() => field.current!.setSelectionRange(0, 0), [documentId]);
  useImperativeHandle(ref, () => {
    const area = field.current!;
    return {
      read: () => ({ text: area.value, start: area.selectionStart, end: area.selectionEnd }),
      apply: ({ start, end, text: replacement, selection }) => {
        area.setRangeText(replacement, start, end, 'end');
        if (selection) area.setSelectionRange(selection.start, selection.end);
        onChange(area.value);
      },
      focus: () => area.focus(),
    };
  });
  return (
    <textarea
      ref={field}
      aria-label={EDITOR_LABEL}
      className={styles.plain}
      wrap={wrapsLines ? 'soft' : 'off'}
      spellCheck={false}
      value={text}
      readOnly={readOnly}
      onChange={(event) => onChange(event.target.value)}
      onSelect={({ currentTarget: area }) =>
        onSelect(area.value.slice(area.selectionStart, area.selectionEnd))
      }
    />
  );
}

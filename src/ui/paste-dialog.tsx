import { useState, type ReactElement } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { Banner } from './feedback';
import { TextArea } from './fields';
import { Stack } from './layout';

interface PasteDialogProps {
  title: string;
  hint: string;
  /** The label of the button that takes the text. */
  action: string;
  error?: Error | null;
  onSubmit(text: string): void;
  onClose(): void;
}

export function PasteDialog({
  title,
  hint,
  action,
  error,
  onSubmit,
  onClose,
}: PasteDialogProps): ReactElement {
  const [text, setText] = useState('');
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!text.trim()} onClick={() => onSubmit(text)}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} width={620} footer={footer} onClose={onClose}>
      <Stack>
        <p className="muted">{hint}</p>
        <TextArea
          aria-label="Pasted text"
          rows={12}
          isCode
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {error && <Banner tone="danger">{error.message}</Banner>}
      </Stack>
    </Dialog>
  );
}

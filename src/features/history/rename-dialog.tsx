import { useState, type ReactElement } from 'react';
import type { Run } from '@/backends/runs';
import { useChangeRun } from '@/data/runs';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Field, Input } from '@/ui/fields';

export function RenameDialog({ run, onClose }: { run: Run; onClose(): void }): ReactElement {
  const change = useChangeRun(run.id);
  const [title, setTitle] = useState(run.title ?? '');

  function save(): void {
    change.mutate({ title: title.trim() }, { onSuccess: onClose });
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={change.isPending}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Rename this run" onClose={onClose} onSubmit={save} footer={footer}>
      <Field
        label="Title"
        hint="Everyone who can open the run sees it. Without one, the history shows the SQL."
      >
        <Input value={title} onChange={(event) => setTitle(event.target.value)} />
      </Field>
    </Dialog>
  );
}

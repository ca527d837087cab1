import { useMutation } from '@tanstack/react-query';
import { useId, useState, type ReactElement } from 'react';
import { showingWrite } from '@/data/archive';
import type { KeptProfile } from '@/profile/files/profile-file';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner } from '@/ui/feedback';
import { Field, Input, TextArea } from '@/ui/fields';
import { Stack } from '@/ui/layout';

export type Remarks = Pick<KeptProfile, 'title' | 'tags' | 'note'>;

interface EntryDialogProps {
  title: string;
  action: string;
  initial: Remarks;
  save(remarks: Remarks): Promise<unknown>;
  onClose(): void;
}

/** Edits a profile's title, tags and note. If saving fails, it stays open with what was typed. */
export function EntryDialog({
  title: heading,
  action,
  initial,
  save,
  onClose,
}: EntryDialogProps): ReactElement {
  const formId = useId();
  const [title, setTitle] = useState(initial.title ?? '');
  const [tags, setTags] = useState(initial.tags.join(', '));
  const [note, setNote] = useState(initial.note);
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => {
      // A query tag may hold commas, so tags that were not touched are not split again.
      const typed =
        tags === initial.tags.join(', ') ? initial.tags : tags.split(',').map((tag) => tag.trim());
      return showingWrite(
        save({ title: title.trim() || undefined, tags: [...new Set(typed.filter(Boolean))], note }),
      );
    },
    onSuccess: onClose,
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={heading} onClose={onClose} footer={footer}>
      <form id={formId} onSubmit={(event) => (event.preventDefault(), mutate())}>
        <Stack>
          <Field label="Title">
            <Input value={title} onChange={(event) => setTitle(event.target.value)} />
          </Field>
          <Field label="Tags" hint="Separate them with commas.">
            <Input value={tags} onChange={(event) => setTags(event.target.value)} />
          </Field>
          <Field label="Note">
            <TextArea rows={3} value={note} onChange={(event) => setNote(event.target.value)} />
          </Field>
          {error && <Banner tone="danger">{error.message}</Banner>}
        </Stack>
      </form>
    </Dialog>
  );
}

import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { showingWrite } from '@/data/archive';
import type { Remarks } from '@/data/archive-entry';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner } from '@/ui/feedback';
import { Field, Input, TextArea } from '@/ui/fields';
import { Stack } from '@/ui/layout';

interface EntryDialogProps {
  title: string;
  action: string;
  initial: Remarks;
  save(remarks: Remarks): Promise<unknown>;
  onClose(): void;
}

/** A query tag may hold anything, such as JSON with commas, or over several lines. */
function lineOf(tag: string): string {
  return tag.replaceAll(/[\r\n]+/g, ' ').trim();
}

/** Edits a profile's title, tags and note. If saving fails, it stays open with what was typed. */
export function EntryDialog({
  title: heading,
  action,
  initial,
  save,
  onClose,
}: EntryDialogProps): ReactElement {
  const [title, setTitle] = useState(initial.title ?? '');
  const [tags, setTags] = useState(initial.tags.map(lineOf).join('\n'));
  const [note, setNote] = useState(initial.note);
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => {
      const typed = tags
        .split('\n')
        .map((line) => initial.tags.find((tag) => lineOf(tag) === line.trim()) ?? line.trim());
      return showingWrite(
        save({ title: title.trim() || undefined, tags: [...new Set(typed.filter(Boolean))], note }),
      );
    },
    onSuccess: onClose,
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={heading} onClose={onClose} onSubmit={() => mutate()} footer={footer}>
      <Stack>
        <Field label="Title">
          <Input value={title} onChange={(event) => setTitle(event.target.value)} />
        </Field>
        <Field label="Tags" hint="One on each line.">
          <TextArea rows={2} value={tags} onChange={(event) => setTags(event.target.value)} />
        </Field>
        <Field label="Note">
          <TextArea rows={3} value={note} onChange={(event) => setNote(event.target.value)} />
        </Field>
        {error && <Banner tone="danger">{error.message}</Banner>}
      </Stack>
    </Dialog>
  );
}

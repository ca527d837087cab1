import { useState, type ReactElement } from 'react';
import type { SavedContent, SavedQuery } from '@/backends/saved/model';
import { useConnection } from '@/data/connection';
import { useEngineLanguage } from '@/data/language';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner } from '@/ui/feedback';
import { Field, Input, TextArea } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { ParameterBar } from '@/views/parameters/parameter-bar';
import { useParameters } from '@/views/parameters/use-parameters';
import styles from './saved.module.css';
import { nameVersions, READ_ONLY, useSave, whyNotChanged, type Saved } from './use-save';
import { countViews } from './views';

interface SaveDialogProps {
  initial: SavedContent;
  /** The saved query that this is a change to, and the version that the change started from. */
  target?: { saved: SavedQuery; versionId: string };
  runId?: string;
  /** Why the query is no longer a change to the one that it came from. */
  caveat?: string;
  onSaved(outcome: Saved): void;
  onClose(): void;
}

/** If saving fails, it stays open with what was typed. */
export function SaveDialog({
  initial,
  target: origin,
  runId,
  caveat,
  onSaved,
  onClose,
}: SaveDialogProps): ReactElement {
  const { connection, backend } = useConnection();
  const isReadOnly = origin?.saved.isReadOnly;
  const target = isReadOnly ? undefined : origin;
  const [name, setName] = useState(initial.name);
  const [description, setDescription] = useState(initial.description);
  const [typedTags, setTypedTags] = useState<string>();
  const { mutateAsync, error, isPending } = useSave();
  const versions = target?.saved.versions ?? [];
  const unseen = versions.slice(
    0,
    Math.max(
      versions.findIndex(({ id }) => id === target?.versionId),
      0,
    ),
  );
  const [query, setQuery] = useState(initial.query);
  const engine = backend.engines.find(({ id }) => id === query.engine);
  const parameters = useParameters(
    { id: 'defaults', query, change: setQuery },
    engine,
    useEngineLanguage(backend, engine),
  );
  const views = countViews(query.views);

  function save(form: HTMLFormElement, isCopy = false): void {
    if (isPending || !form.reportValidity()) return;
    // A default may be missing, but not wrong.
    if (parameters.fields.some(({ fault }) => fault))
      return form.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    const typed = typedTags?.split(',').map((tag) => tag.trim());
    const tags = typed ? [...new Set(typed.filter(Boolean))] : initial.tags;
    const content = { query, name: name.trim(), description: description.trim(), tags };
    const after = target && !isCopy ? { id: target.saved.id, versionId: target.versionId } : undefined;
    mutateAsync({ content, after, runId }).then(
      (outcome) => (onSaved(outcome), onClose()),
      () => undefined,
    );
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      {target && (
        <Button disabled={isPending} onClick={({ currentTarget }) => save(currentTarget.form!, true)}>
          Save as a copy
        </Button>
      )}
      <Button variant="primary" type="submit" disabled={isPending}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      title={target ? 'Save a new version' : isReadOnly ? 'Save a copy' : 'Save this query'}
      width={520}
      onClose={onClose}
      onSubmit={save}
      footer={footer}
    >
      <Stack>
        {isReadOnly && <Banner>{READ_ONLY} This makes a copy of your own.</Banner>}
        <Field label="Name">
          <Input
            required
            pattern=".*\S.*"
            maxLength={200}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field label="Description">
          <TextArea
            rows={3}
            spellCheck
            value={description}
            onChange={(event) => setDescription(event.target.value)}
          />
        </Field>
        <Field label="Tags" hint="With commas between them.">
          <Input
            value={typedTags ?? initial.tags.join(', ')}
            onChange={(event) => setTypedTags(event.target.value)}
          />
        </Field>
        {parameters.fields.length > 0 && (
          <div>
            <small className="muted">Default values</small>
            {/* Enter submits the form by itself. */}
            <ParameterBar {...parameters} className={styles.defaults} onRun={() => undefined} />
          </div>
        )}
        <small className="muted">
          {views && `It is saved with ${views}. `}
          {backend.saved
            ? !target && 'Only you can open it until you share it.'
            : `${connection.label} cannot store it, so it stays in this browser. Send it as a link or a file.`}
        </small>
        {caveat && <Banner tone="warning">{caveat}</Banner>}
        {unseen.length > 0 && (
          <Banner tone="warning">
            Yours lacks the changes of {nameVersions(unseen)}. It becomes the newest, and every version is
            kept.
          </Banner>
        )}
        {error && <Banner tone="danger">{whyNotChanged(error)}</Banner>}
      </Stack>
    </Dialog>
  );
}

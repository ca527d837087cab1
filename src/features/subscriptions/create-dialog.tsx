import { ChartLine } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import type { SubscriptionDraft, Subscriptions } from '@/backends/subscriptions';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner, Notice } from '@/ui/feedback';
import { Field, Input, TextArea } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { toast } from '@/ui/toast';
import { describeCadence } from './cadence';
import { Preview } from './preview';
import styles from './subscriptions.module.css';
import { useListChange } from './use-subscriptions';

const NUMBER_FIELDS = [
  ['project', 'Project'],
  ['organization', 'Organization'],
  ['window', 'Time window (seconds)'],
  ['resolution', 'Resolution (seconds)'],
] as const;

interface CreateDialogProps {
  service: Subscriptions;
  initial: SubscriptionDraft;
  onClose(): void;
}

export function CreateDialog({ service, initial, onClose }: CreateDialogProps): ReactElement {
  const id = useId();
  const [draft, setDraft] = useState(initial);
  const [previewed, setPreviewed] = useState<SubscriptionDraft>();
  const problems = new Map(service.check(draft).map(({ field, message }) => [field, message]));
  const create = useListChange(
    () => service.create({ ...draft, title: draft.title?.trim() || undefined }),
    () => {
      toast('Subscription created', { tone: 'success' });
      onClose();
    },
  );

  function edit(changes: Partial<SubscriptionDraft>): void {
    setDraft({ ...draft, ...changes });
    if (!('title' in changes)) setPreviewed(undefined);
  }

  const validity = (field: keyof SubscriptionDraft): object =>
    problems.has(field) ? { 'aria-invalid': true, 'aria-describedby': `${id}-${field}` } : {};
  const problem = (field: keyof SubscriptionDraft): ReactElement | false =>
    problems.has(field) && (
      <p id={`${id}-${field}`} className={styles.problem}>
        {problems.get(field)}
      </p>
    );

  const footer = (
    <>
      <Button disabled={create.isPending} onClick={onClose}>
        Cancel
      </Button>
      <Button
        variant="primary"
        disabled={problems.size > 0 || create.isPending}
        onClick={() => create.mutate()}
      >
        {create.isPending ? 'Creating…' : 'Create'}
      </Button>
    </>
  );
  const askForPreview = (
    <Button disabled={problems.size > 0} onClick={() => setPreviewed(draft)}>
      Preview
    </Button>
  );

  return (
    <Dialog
      title="New subscription"
      width={760}
      footer={footer}
      onClose={create.isPending ? undefined : onClose}
    >
      <Stack>
        {create.error && <Banner tone="danger">{create.error.message}</Banner>}
        <Field label="Name">
          <Input
            placeholder="Shown in the list"
            value={draft.title ?? ''}
            onChange={(event) => edit({ title: event.target.value })}
          />
        </Field>
        <div>
          <Field label="Query, without a time range">
            <TextArea
              rows={4}
              isCode
              value={draft.text}
              onChange={(event) => edit({ text: event.target.value })}
              {...validity('text')}
            />
          </Field>
          {problem('text')}
        </div>
        <div className={styles.numbers}>
          {NUMBER_FIELDS.map(([field, label]) => (
            <div key={field}>
              <Field label={label}>
                <Input
                  type="number"
                  placeholder={field === 'organization' ? 'For metrics' : undefined}
                  value={Number.isFinite(draft[field]) ? draft[field] : ''}
                  onChange={({ target }) =>
                    edit({ [field]: target.value ? Number(target.value) : undefined })
                  }
                  {...validity(field)}
                />
              </Field>
              {problem(field)}
            </div>
          ))}
        </div>
        {!problems.has('window') && !problems.has('resolution') && (
          <p className="muted">{describeCadence(draft)}</p>
        )}
        <section aria-label="Preview" className={styles.preview}>
          {previewed ? (
            <Preview service={service} draft={previewed} />
          ) : (
            <Notice icon={ChartLine} title="See what it would have returned" action={askForPreview}>
              A preview runs the query once for each of the last evaluations.
            </Notice>
          )}
        </section>
      </Stack>
    </Dialog>
  );
}

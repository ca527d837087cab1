import { ChartLine, Copy, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Subscription, Subscriptions } from '@/backends/subscriptions';
import { useBackend } from '@/data/connection';
import { formatMoment } from '@/lib/time';
import { Button, IconButton } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner } from '@/ui/feedback';
import { Row, Spacer, Stack } from '@/ui/layout';
import { copyText, toast } from '@/ui/toast';
import { SqlViewer } from '@/views/sql-viewer/sql-viewer';
import { describeCadence } from './cadence';
import { Preview } from './preview';
import styles from './subscriptions.module.css';
import { useListChange } from './use-subscriptions';

interface CardProps {
  service: Subscriptions;
  subscription: Subscription;
}

function nameOf({ title, source, project }: Subscription): string {
  return title ?? `${source} in project ${project}`;
}

function DeleteDialog({ service, subscription, onClose }: CardProps & { onClose(): void }): ReactElement {
  const remove = useListChange(
    () => service.remove(subscription.id),
    () => toast('Subscription deleted', { tone: 'success' }),
  );
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="danger" disabled={remove.isPending} onClick={() => remove.mutate()}>
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title="Delete the subscription?" footer={footer} onClose={onClose}>
      <Stack>
        <p>“{nameOf(subscription)}” will stop, and whatever reads its results will get no more.</p>
        {remove.error && <Banner tone="danger">{remove.error.message}</Banner>}
      </Stack>
    </Dialog>
  );
}

export function SubscriptionCard({ service, subscription, now }: CardProps & { now: number }): ReactElement {
  const engine = useBackend().engines.find(({ id }) => id === service.engine);
  const [isPreviewing, setIsPreviewing] = useState(false);
  const [isDeleting, setIsDeleting] = useState(false);
  const { id, text, project, organization, createdAt } = subscription;
  return (
    <li aria-label={nameOf(subscription)} className={styles.card}>
      <Row>
        <h3 className="ellipsis">{nameOf(subscription)}</h3>
        <Spacer />
        <Button
          variant="quiet"
          icon={ChartLine}
          aria-expanded={isPreviewing}
          onClick={() => setIsPreviewing(!isPreviewing)}
        >
          Preview
        </Button>
        <IconButton icon={Trash2} label="Delete" onClick={() => setIsDeleting(true)} />
      </Row>
      <SqlViewer label="the query" sql={text} language={engine?.language} />
      <dl>
        <dt>Scope</dt>
        <dd>
          Project {project}
          {organization !== undefined && `, organization ${organization}`}
        </dd>
        <dt>Schedule</dt>
        <dd>{describeCadence(subscription)}</dd>
        <dt>Next due</dt>
        <dd>{formatMoment(service.nextEvaluation(subscription, now))}</dd>
        <dt>Created</dt>
        <dd>{formatMoment(createdAt)}</dd>
        <dt>Id</dt>
        <dd className={styles.id}>
          <code>{id}</code>
          <IconButton icon={Copy} label="Copy the id" onClick={() => void copyText(id, 'Id copied')} />
        </dd>
      </dl>
      {isPreviewing && (
        <div className={styles.preview}>
          <Preview service={service} draft={subscription} />
        </div>
      )}
      {isDeleting && (
        <DeleteDialog service={service} subscription={subscription} onClose={() => setIsDeleting(false)} />
      )}
    </li>
  );
}

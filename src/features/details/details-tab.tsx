import { Copy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Run } from '@/backends/runs';
import { useBackend } from '@/data/connection';
import type { Json } from '@/lib/json';
import { formatMoment } from '@/lib/time';
import { formatBytes, formatCount } from '@/lib/units';
import { Button, IconButton } from '@/ui/button';
import { Row } from '@/ui/layout';
import { copyText } from '@/ui/toast';
import { JsonTree } from '@/views/json-tree/json-tree';
import { Elapsed } from '@/views/run-state/elapsed';
import { StateMark } from '@/views/run-state/state-mark';
import styles from './details.module.css';

type Fact = [name: string, value: ReactNode];

function Facts({ title, facts }: { title: string; facts: Fact[] }): ReactElement | undefined {
  const known = facts.filter(([, value]) => value !== undefined);
  if (known.length === 0) return undefined;
  return (
    <section>
      <h2>{title}</h2>
      <dl className={styles.facts}>
        {known.map(([name, value], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function factsOf(map: Record<string, Json> = {}): Fact[] {
  return Object.entries(map).map(([name, value]) => [name, <JsonTree key={name} value={value} />]);
}

function ifKnown(value: number | undefined, format: (value: number) => ReactNode): ReactNode {
  return value === undefined ? undefined : format(value);
}

export function DetailsTab({ run }: { run: Run }): ReactElement {
  const { engines, sharing } = useBackend();
  const id = (
    <Row className={styles.id}>
      <code>{run.id}</code>
      <IconButton icon={Copy} label="Copy the id" onClick={() => copyText(run.id, 'Id copied')} />
    </Row>
  );
  const summary: Fact[] = [
    ['Id', id],
    ['Title', run.title],
    ['State', <StateMark key="state" state={run.state} />],
    ['Engine', engines.find((engine) => engine.id === run.engine)?.label ?? run.engine],
    ['User', run.user],
    ['Started', formatMoment(run.startedAt)],
    ['Finished', ifKnown(run.finishedAt, formatMoment)],
    ['Duration', ifKnown(run.finishedAt, () => <Elapsed run={run} />)],
    ['Results', run.resultCount],
    ['Rows read', ifKnown(run.progress?.rowsRead, formatCount)],
    ['Bytes read', ifKnown(run.progress?.bytesRead, formatBytes)],
    ['Shared with', sharing && (run.access?.join(', ') || 'Nobody')],
  ];
  return (
    <div className={styles.details}>
      <Facts title="Run" facts={summary} />
      <div className={styles.column}>
        <Facts title="Settings" facts={factsOf(run.settings)} />
        <Facts title="Annotations" facts={factsOf(run.annotations)} />
        <Facts
          title="Files"
          facts={(run.files ?? []).map(({ name, content }) => [
            name,
            <JsonTree key={name} value={content} />,
          ])}
        />
        <Facts
          title="Secrets"
          facts={(run.secrets ?? []).map((secret) => [secret.id, <code key={secret.id}>{secret.path}</code>])}
        />
      </div>
      <section className={styles.record}>
        <Row>
          <h2>The service’s record</h2>
          <Button
            variant="quiet"
            icon={Copy}
            onClick={() => copyText(JSON.stringify(run.record, null, 2), 'Record copied')}
          >
            Copy as JSON
          </Button>
        </Row>
        <JsonTree value={run.record} />
      </section>
    </div>
  );
}

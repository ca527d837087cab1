import { FileSearch } from 'lucide-react';
import { useState, type ChangeEvent, type ReactElement } from 'react';
import { useSearch } from 'wouter/use-browser-location';
import type { ProfileLookup } from '@/backends/profiling';
import { useLookedUpReport } from '@/data/profiles';
import { setUrlParams } from '@/data/url-state';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/feedback';
import { Field, Input } from '@/ui/fields';
import { Pane } from '@/ui/layout';
import { lookupParams, readLookup, type LookupFields } from './lookup';
import styles from './query-logs.module.css';
import { ReportView, type ProfileActions } from './report-view';
import { statementParams } from './statement-picker';

function LookupForm({ initial }: { initial: LookupFields }): ReactElement {
  const [fields, setFields] = useState(initial);
  const bind = (
    name: keyof LookupFields,
  ): { value: string; onChange(event: ChangeEvent<HTMLInputElement>): void } => ({
    value: fields[name],
    onChange: (event) => setFields({ ...fields, [name]: event.target.value }),
  });
  return (
    <form
      aria-label="Look up a query"
      className={styles.lookup}
      onSubmit={(event) => {
        event.preventDefault();
        setUrlParams({ ...lookupParams(fields), ...statementParams(undefined) });
      }}
    >
      <h2>Query Logs by id</h2>
      <Field label="Query id">
        <Input required placeholder="9f3c21a-7be04d11-c2-5a6e8f90" {...bind('id')} />
      </Field>
      <Field label="Clique">
        <Input placeholder="The default one" {...bind('clique')} />
      </Field>
      <Field label="Cluster">
        <Input placeholder="This one" {...bind('cluster')} />
      </Field>
      <Field label="Day, if known">
        <Input type="date" {...bind('day')} />
      </Field>
      <Button type="submit">Look up</Button>
    </form>
  );
}

function Found({ lookup, actions }: { lookup: ProfileLookup; actions?: ProfileActions }): ReactElement {
  return <ReportView query={useLookedUpReport(lookup)} settings={lookup.settings} actions={actions} />;
}

/** The profile of any query in a clique's log, whether or not it went through the tracker. */
export function LookupPage({ actions }: { actions?: ProfileActions }): ReactElement {
  const { fields, lookup } = readLookup(useSearch());
  return (
    <Pane>
      <title>Query Logs · Querylight</title>
      <LookupForm key={JSON.stringify(fields)} initial={fields} />
      {lookup ? (
        <Found lookup={lookup} actions={actions} />
      ) : (
        <Notice icon={FileSearch} title="Look up any query of a clique">
          A query sent by a dashboard or a script is in the log too. Its id is in the X-ClickHouse-Query-Id
          header of the answer. The log has no index, so naming the day makes the search much faster.
        </Notice>
      )}
    </Pane>
  );
}

import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { CatalogQueries } from '@/data/catalog';
import { countOf } from '@/lib/units';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Loading, Notice } from '@/ui/feedback';
import { TableView } from '@/views/grid/table-view';
import styles from './catalog.module.css';

interface PreviewProps {
  path: string;
  /** Which rows are read, when not all are. */
  scope?: string;
  catalog: CatalogQueries;
}

function Preview({ path, scope, catalog }: PreviewProps): ReactElement {
  const { data, error, refetch } = useQuery({ ...catalog.preview(path), structuralSharing: false });
  if (!data && error) {
    const retry = <Button onClick={() => void refetch()}>Try again</Button>;
    return (
      <Notice tone="danger" title="The rows could not be read" action={retry}>
        {error.message}
      </Notice>
    );
  }
  if (!data) return <Loading label="Reading the first rows" />;
  if (data.rowCount === 0) return <Notice title={scope ? `No rows ${scope}` : 'The table is empty'} />;
  return (
    <>
      <p className="muted">
        The first {countOf(data.rowCount, 'row')} {scope}
      </p>
      <div className={styles.previewGrid}>
        <TableView takesFocus table={data} label={`First rows of ${path}`} />
      </div>
    </>
  );
}

export function PreviewDialog({ onClose, ...props }: PreviewProps & { onClose(): void }): ReactElement {
  return (
    <Dialog title={props.path} width={1200} onClose={onClose}>
      <div className={styles.preview}>
        <Preview {...props} />
      </div>
    </Dialog>
  );
}

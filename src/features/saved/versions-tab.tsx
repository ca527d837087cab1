import { Download, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SavedQuery, SavedVersion } from '@/backends/saved/model';
import { toSqlFile } from '@/backends/saved/sql-file';
import { overtakenBy } from '@/backends/saved/versions';
import { setParams, useParam } from '@/data/url-state';
import { formatMoment } from '@/lib/time';
import { Button } from '@/ui/button';
import { Badge, Banner } from '@/ui/feedback';
import { Row, Spacer, Stack } from '@/ui/layout';
import { stepThrough } from '@/ui/list-keys';
import { SqlDiff } from '@/views/sql-viewer/sql-diff';
import { exportFile } from './files';
import { savedParams } from './params';
import { SavedSql } from './saved-sql';
import styles from './saved.module.css';
import { nameVersions, useSave, whyNotChanged } from './use-save';

/** All of a version but its SQL, a fact to a line. */
function factsOf(version: SavedVersion): string[] {
  const [header = ''] = toSqlFile(version).split('\n\n', 1);
  return header.split('\n').map((line) => line.slice('-- '.length));
}

function Changes({ before, after }: { before: SavedVersion; after: SavedVersion }): ReactElement {
  const [old, current] = [factsOf(before), factsOf(after)];
  const gone = old.filter((line) => !current.includes(line)).join('\n');
  const added = current.filter((line) => !old.includes(line)).join('\n');
  const isSameSql = before.query.text === after.query.text;
  return (
    <section aria-label="Changes" className={styles.changes}>
      <p className="muted">
        Changes from version {before.number}.{isSameSql && ' The SQL is the same.'}
      </p>
      {(gone || added) && <SqlDiff before={gone} after={added} />}
      {isSameSql ? (
        <SavedSql content={after} />
      ) : (
        <SqlDiff before={before.query.text} after={after.query.text} />
      )}
    </section>
  );
}

export function VersionsTab({ saved }: { saved: SavedQuery }): ReactElement {
  const { versions } = saved;
  const [newest] = versions;
  const wanted = useParam(savedParams, 'version');
  const shown = versions.find(({ number }) => number === wanted) ?? newest;
  const previous = versions[versions.indexOf(shown) + 1];
  const overtaken = overtakenBy(saved, shown);
  const { mutate, error, isPending } = useSave();
  const choose = (version: SavedVersion): void =>
    setParams(savedParams, { version: version === newest ? undefined : version.number }, { replace: true });
  const restore = (): void =>
    mutate(
      { content: shown, after: { id: saved.id, versionId: newest.id } },
      { onSuccess: () => choose(newest) },
    );
  return (
    <div className={styles.versions}>
      <div role="listbox" aria-label="Versions" className={styles.list}>
        {versions.map((version) => (
          <div
            key={version.id}
            role="option"
            aria-selected={version === shown}
            tabIndex={version === shown ? 0 : -1}
            className={styles.row}
            onFocus={() => choose(version)}
            onKeyDown={stepThrough}
          >
            <Row className={styles.version}>
              Version {version.number} <span className="muted ellipsis">{version.author}</span>
              <Spacer />
              {version === newest && <Badge>Newest</Badge>}
            </Row>
            <span className={styles.facts}>{formatMoment(version.savedAt)}</span>
          </div>
        ))}
      </div>
      <Stack className={styles.sheet}>
        <Row>
          <h3>Version {shown.number}</h3>
          <Spacer />
          <Button variant="quiet" icon={Download} onClick={() => exportFile(shown)}>
            Export
          </Button>
          {shown !== newest && !saved.isReadOnly && (
            <Button
              icon={Undo2}
              title="Adds it again, as the newest version"
              disabled={isPending}
              onClick={restore}
            >
              Restore
            </Button>
          )}
        </Row>
        {error && <Banner tone="danger">{whyNotChanged(error)}</Banner>}
        {overtaken.length > 0 && (
          <Banner tone="warning">It was saved without the changes of {nameVersions(overtaken)}.</Banner>
        )}
        {previous ? <Changes before={previous} after={shown} /> : <SavedSql content={shown} />}
      </Stack>
    </div>
  );
}

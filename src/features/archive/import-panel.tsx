import { ClipboardPaste, FolderOpen, Upload } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { formatBytes } from '@/lib/units';
import { MAX_FILE_MIB } from '@/profile/files/profile-file';
import { Button } from '@/ui/button';
import { Banner, Spinner } from '@/ui/feedback';
import { FileInput } from '@/ui/file-input';
import { Row } from '@/ui/layout';
import { PasteDialog } from '@/ui/paste-dialog';
import styles from './archive.module.css';
import { pastedFile, useImport } from './use-import';

export function ImportPanel(): ReactElement {
  const { start, cancel, reading, problems } = useImport();
  const picker = useRef<HTMLInputElement>(null);
  const [isPasting, setIsPasting] = useState(false);
  const [isHovered, setIsHovered] = useState(false);
  const leave = (): void => setIsHovered(false);
  return (
    <section aria-label="Import" className={styles.import}>
      <div
        className={styles.dropZone}
        data-hovered={isHovered || undefined}
        onDragOver={() => setIsHovered(true)}
        onDragLeave={leave}
        onDrop={leave}
      >
        {reading ? <Spinner /> : <Upload aria-hidden />}
        <div role="status">
          <strong>
            {reading
              ? `Reading ${reading.map(({ name }) => name).join(', ')} (${formatBytes(reading.reduce((sum, { size }) => sum + size, 0))})`
              : 'Drop or paste a profile'}
          </strong>
          <p className="muted">
            Snowflake operator statistics and EXPLAIN, CHYT and ClickHouse logs and plans, a Snuba response,
            or a Querylight file.
          </p>
          <p className="muted">
            Files of one query combine. Each may be up to {MAX_FILE_MIB} MiB. Nothing leaves this browser.
          </p>
        </div>
        {reading ? (
          <Button onClick={cancel}>Cancel</Button>
        ) : (
          <Row>
            <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
              Choose files
            </Button>
            <Button icon={ClipboardPaste} onClick={() => setIsPasting(true)}>
              Paste
            </Button>
          </Row>
        )}
        <FileInput ref={picker} aria-label="Profile files" onFiles={start} />
      </div>
      {problems.map((problem) => (
        <Banner key={problem} tone="danger">
          {problem}
        </Banner>
      ))}
      {isPasting && (
        <PasteDialog
          title="Paste a profile"
          hint="Operator statistics, log rows, a plan or a response, just as your tool printed it."
          action="Import"
          onClose={() => setIsPasting(false)}
          onSubmit={(text) => {
            setIsPasting(false);
            start([pastedFile(text)]);
          }}
        />
      )}
    </section>
  );
}

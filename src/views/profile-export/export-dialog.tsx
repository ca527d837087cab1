import { Copy, Download } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { writeProfileFiles, type KeptProfile } from '@/profile/files/profile-file';
import { redact } from '@/profile/redact';
import { toMarkdown } from '@/profile/summary';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { download } from '@/ui/download';
import { Checkbox, Field, TextArea } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { copyText, toast } from '@/ui/toast';

export function downloadProfiles(entries: KeptProfile[], name: string): void {
  const files = writeProfileFiles(entries);
  for (const [index, file] of files.entries())
    download(file, `${name}${files.length > 1 ? `-${index + 1}-of-${files.length}` : ''}.querylight.json`);
  if (files.length > 1)
    toast(`Exported as ${files.length} files`, { description: 'If the browser asks, allow them all.' });
}

export function ExportDialog({ kept, onClose }: { kept: KeptProfile; onClose(): void }): ReactElement {
  const [literals, setLiterals] = useState(false);
  const [names, setNames] = useState(false);
  // A title, tags and a note are free text, which may hold anything.
  const sent = useMemo(
    () =>
      literals || names
        ? { id: kept.id, tags: [], note: '', profile: redact(kept.profile, { literals, names }) }
        : kept,
    [kept, literals, names],
  );
  const summary = useMemo(() => toMarkdown(sent.profile), [sent]);
  const footer = (
    <>
      <Button icon={Copy} onClick={() => copyText(summary, 'Summary copied')}>
        Copy the summary
      </Button>
      <Button variant="primary" icon={Download} onClick={() => downloadProfiles([sent], sent.profile.id)}>
        Download the file
      </Button>
    </>
  );
  return (
    <Dialog title="Export this profile" width={620} onClose={onClose} footer={footer}>
      <Stack>
        <p className="muted">
          The file opens in any Querylight, with no access to the service. It holds no result rows.
        </p>
        <div>
          <Checkbox checked={literals} onChange={(event) => setLiterals(event.target.checked)}>
            Remove literals, comments and error messages
          </Checkbox>
          <Checkbox checked={names} onChange={(event) => setNames(event.target.checked)}>
            Remove the names of its user and hosts
          </Checkbox>
          <small className="muted">
            Either one also leaves out your title, tags and note. Names of tables and columns always stay.
          </small>
        </div>
        <Field label="Summary in Markdown">
          <TextArea isCode readOnly rows={12} value={summary} />
        </Field>
      </Stack>
    </Dialog>
  );
}

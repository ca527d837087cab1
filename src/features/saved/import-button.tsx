import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useCommands } from '@/data/commands';
import { useConnection } from '@/data/connection';
import { showSaved } from '@/data/saved';
import { IconButton } from '@/ui/button';
import { FileInput } from '@/ui/file-input';
import { toast } from '@/ui/toast';
import { importFiles } from './files';
import { openSaved } from './links';

export function ImportButton({ onFailures }: { onFailures(reasons: string[]): void }): ReactElement {
  const { connection, backend } = useConnection();
  const picker = useRef<HTMLInputElement>(null);
  const { mutate, isPending } = useMutation({
    mutationFn: (files: File[]) => importFiles(files, backend),
    onError: ({ message }) => onFailures([`Nothing was imported. ${message}`]),
    onSuccess({ imported, failures }, files) {
      onFailures(failures);
      void showSaved(backend);
      if (imported.length === 0) return;
      const counts = (['added', 'updated', 'unchanged'] as const).flatMap((name) => {
        const { length } = imported.filter(({ outcome }) => outcome === name);
        return length > 0 ? `${length} ${name}` : [];
      });
      toast(`Imported: ${counts.join(', ')}`, { tone: 'success', description: 'Nothing was run.' });
      if (files.length === 1) openSaved(connection.name, imported[0]!.saved.id, { tab: 'versions' });
    },
  });
  const pick = (): void => picker.current!.click();
  useCommands([{ group: 'Saved', label: 'Import .sql files', disabled: isPending, run: pick }]);
  return (
    <>
      <IconButton icon={Upload} label="Import .sql files" disabled={isPending} onClick={pick} />
      <FileInput ref={picker} accept=".sql,.yql,.txt" onFiles={mutate} />
    </>
  );
}

import { useMutation } from '@tanstack/react-query';
import { ClipboardPaste } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Catalog } from '@/backends/catalog';
import { useCommands } from '@/data/commands';
import { IconButton } from '@/ui/button';
import { PasteDialog } from '@/ui/paste-dialog';
import { toast } from '@/ui/toast';

interface PasteProps {
  paste: NonNullable<Catalog['paste']>;
  onAdded(): void;
}

/** For a catalog that the service cannot supply itself. */
export function PasteButton({ paste, onAdded }: PasteProps): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const add = useMutation({
    mutationFn: (text: string) => paste.add(text),
    onSuccess: (confirmation) => {
      toast(confirmation, { tone: 'success' });
      onAdded();
      setIsOpen(false);
    },
  });
  const open = (): void => {
    add.reset();
    setIsOpen(true);
  };
  useCommands([{ group: 'Tables', label: paste.title, run: open }]);
  return (
    <>
      <IconButton icon={ClipboardPaste} label={paste.title} onClick={open} />
      {isOpen && (
        <PasteDialog
          title={paste.title}
          hint={paste.hint}
          action="Add"
          error={add.error}
          onSubmit={add.mutate}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}

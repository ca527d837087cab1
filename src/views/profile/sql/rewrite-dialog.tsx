import type { ReactElement } from 'react';
import type { OfferedRewrite } from '@/profile/rewrites';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Stack } from '@/ui/layout';
import { copyText } from '@/ui/toast';
import { SqlDiff } from '@/views/sql-viewer/sql-diff';

interface RewriteDialogProps {
  rewrite: OfferedRewrite;
  /** Absent for a profile that belongs to no connection. */
  onOpen?(rewrite: OfferedRewrite): void;
  onClose(): void;
}

export function RewriteDialog({ rewrite, onOpen, onClose }: RewriteDialogProps): ReactElement {
  const open = (): void => {
    onClose();
    onOpen?.(rewrite);
  };
  return (
    <Dialog
      title={rewrite.title}
      width={720}
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => void copyText(rewrite.after, 'SQL copied')}>Copy the new SQL</Button>
          {onOpen && (
            <Button variant="primary" onClick={open}>
              Open in a new tab
            </Button>
          )}
        </>
      }
    >
      <Stack>
        <p>{rewrite.reason}</p>
        <SqlDiff byLines before={rewrite.before} after={rewrite.after} />
        {onOpen && <p className="muted">Nothing runs until you press Run.</p>}
      </Stack>
    </Dialog>
  );
}

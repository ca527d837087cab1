import { ClipboardList, Download, Link2 } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { linkedId } from '@/data/linked-profiles';
import { basePath } from '@/data/routes';
import { readParams, searchFor, type Changes } from '@/data/url-state';
import { proofAsMarkdown } from '@/profile/compare/report';
import type { KeptProfile } from '@/profile/files/profile-file';
import { ROWS_TITLES } from '@/table/diff/verdict';
import { Button } from '@/ui/button';
import { copyText } from '@/ui/toast';
import { ToolbarButton } from '@/ui/toolbar-button';
import { CleaningDialog } from '@/views/profile-export/cleaning-dialog';
import { downloadProfiles } from '@/views/profile-export/export-dialog';
import { pageParams, type RowCounts } from './params';
import type { RowComparison } from './rows/compare-rows';
import type { Side } from './sides';

interface SendButtonsProps {
  before: Side;
  after: Side;
  /** Undefined while they are being compared. */
  rows?: RowComparison;
}

/** Only a definite verdict travels, and only one that these counts state in full. */
function countsOf(rows: RowComparison | undefined): RowCounts | undefined {
  if (!rows?.compared || rows.outcome === 'unproved') return undefined;
  const { equalCount, changed, removed, added } = rows.compared.diff;
  const differing = changed.after.length + removed.length + added.length;
  if (differing > 0 || rows.outcome === 'same') return { equal: equalCount, differing };
  return { equal: 0, differing: equalCount };
}

/** A link or a summary of the comparison. Profiles that are only in this browser leave through the export's cleaning. */
export function SendButtons({ before, after, rows }: SendButtonsProps): ReactElement {
  const [isCleaning, setIsCleaning] = useState(false);
  const entries = useMemo(() => [before, after], [before, after]);
  const isLocal = before.isLocal || after.isLocal;

  function pathWith(changes: Changes<typeof pageParams> = {}): string {
    const now = readParams(pageParams);
    const found = { ...now, find: undefined, measure: false, rows: countsOf(rows) ?? now.rows };
    return `/compare${searchFor(pageParams, { ...found, ...changes })}`;
  }
  const link = (): string => location.origin + basePath() + pathWith();
  const summaryOf = ([was, is]: KeptProfile[]): string =>
    proofAsMarkdown({
      before: was!.profile,
      after: is!.profile,
      timings: readParams(pageParams).times,
      rows: rows ? [`${ROWS_TITLES[rows.outcome]}.`, rows.text, ...rows.notes].join(' ') : 'Not compared.',
      link: isLocal ? undefined : link(),
    });
  const send = (copy: () => Promise<void>) => (): void => (isLocal ? setIsCleaning(true) : void copy());

  return (
    <>
      <ToolbarButton
        label="Copy summary"
        icon={ClipboardList}
        onClick={send(() => copyText(summaryOf(entries), 'Summary copied'))}
      />
      <ToolbarButton
        label="Copy link"
        icon={Link2}
        onClick={send(() =>
          copyText(link(), 'Link copied', { description: 'It opens for those who can open both runs.' }),
        )}
      />
      {isCleaning && (
        <CleaningDialog
          title="Send this comparison"
          about="The link holds both profiles, so it opens in any browser, with no access to the service. It holds no result rows."
          entries={entries}
          summaryOf={summaryOf}
          pathOf={() =>
            pathWith({
              before: { kind: 'archive', id: linkedId(0) },
              after: { kind: 'archive', id: linkedId(1) },
            })
          }
          download={(sent) => (
            <Button icon={Download} onClick={() => downloadProfiles(sent, 'comparison')}>
              Download the file
            </Button>
          )}
          onClose={() => setIsCleaning(false)}
        />
      )}
    </>
  );
}

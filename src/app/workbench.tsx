import { useEffect, useState, type ReactElement } from 'react';
import { editorWanted } from '@/data/drafts';
import { DEFAULTS, setPreference, usePreference } from '@/data/preferences';
import { useOpenRunId } from '@/data/routes';
import { Boundary } from '@/ui/boundary';
import { useIsNarrow } from '@/ui/media';
import { Split } from '@/ui/split';
import { EditorSlot } from './editor-slot';
import { leaveReport, setEditorHidden, useIsEditorHidden, useShowsReport } from './editor-toggle';
import { NarrowWorkbench } from './narrow-workbench';
import { RunPane } from './run-pane';
import { SideSlot } from './side-slot';
import { useAfterRows } from './use-after-rows';

interface WorkbenchProps {
  linkedRun?: Promise<void>;
  /** Takes the place of the editor and the run. */
  page?: ReactElement;
}

/** The editor and the side panel are most of the app's code, so a link's first rows are painted before they are asked for. */
export function Workbench({ linkedRun, page }: WorkbenchProps): ReactElement {
  const runId = useOpenRunId();
  const isDue = useAfterRows(linkedRun);
  const [isSideShut, setIsSideShut] = useState(false);
  const sideWidth = usePreference('sideWidth');
  const editorHeight = usePreference('editorHeight');
  const isEditorHidden = useIsEditorHidden() && runId !== undefined;
  const showsReport = useShowsReport() && runId !== undefined;
  useEffect(() => editorWanted.subscribe(leaveReport), []);
  const resizeEditor = (size: number): void => {
    if (size > 0) setPreference('editorHeight', size);
    setEditorHidden(size === 0);
  };
  const resizeSide = (size: number): void => {
    if (size > 0) setPreference('sideWidth', size);
    setIsSideShut(size === 0);
  };
  const editor = !showsReport && (
    <Boundary>
      <EditorSlot isDue={isDue} />
    </Boundary>
  );
  const run = (
    <Boundary resetKey={runId}>
      <RunPane />
    </Boundary>
  );
  if (useIsNarrow()) return page ?? <NarrowWorkbench isDue={isDue} editor={editor} run={run} />;
  return (
    <Split
      label="Side panel width"
      edge="right"
      size={isSideShut ? 0 : sideWidth}
      usualSize={DEFAULTS.sideWidth}
      minSize={220}
      canShut
      onResize={resizeSide}
    >
      <SideSlot isDue={isDue} />
      {page ?? (
        <Split
          label="Editor height"
          edge="bottom"
          size={isEditorHidden ? 0 : editorHeight}
          usualSize={DEFAULTS.editorHeight}
          minSize={110}
          canShut={runId !== undefined}
          onResize={resizeEditor}
        >
          {editor}
          {run}
        </Split>
      )}
    </Split>
  );
}

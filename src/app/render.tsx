import '@/ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { runShortcut } from '@/data/commands';
import { queryClient } from '@/data/query-client';
import { pause } from '@/lib/async';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/feedback';
import { Pane } from '@/ui/layout';
import { App } from './app';
import type { Booted } from './boot';

/** A link's answers have often arrived by now. Reading them first saves drawing the page twice. */
const ANSWERS_WAIT_MS = 25;

export async function render(booting: Promise<Booted>): Promise<void> {
  const root = createRoot(document.getElementById('root')!);
  addEventListener('keydown', runShortcut, { capture: true });
  const page = await booting.then(
    async (booted) => {
      await Promise.race([booted.linkedRun, pause(ANSWERS_WAIT_MS)]);
      return (
        <QueryClientProvider client={queryClient}>
          <App booted={booted} />
        </QueryClientProvider>
      );
    },
    (error: Error) => (
      <Pane role="main">
        <Notice
          tone="danger"
          title="Querylight could not start"
          action={<Button onClick={() => location.reload()}>Try again</Button>}
        >
          {error.message}
        </Notice>
      </Pane>
    ),
  );
  flushSync(() => root.render(page));
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { startConsole } from '../../e2e/support/server';
import { findChromium } from '../../scripts/chromium.js';
import { measureClients } from './clients';
import { measureHeap } from './heap';
import { lengthenHistory, measureHistory } from './history';
import { measurePolling } from './polling';
import { clientOf, report, timed } from './support';

/* The built console under load, on the sandbox. docs/limits.md explains each figure. */

const dataDir = mkdtempSync(join(tmpdir(), 'querylight-scale-'));
const flags = ['--data', dataDir, ...process.argv.slice(2)];
const first = await startConsole(flags);
// The history answers once the demo's runs are in it.
await clientOf(first.url).list({ order: 'newest' }, undefined);
await first.stop();
lengthenHistory(dataDir);
const [server, startMs] = await timed(() => startConsole(flags));
try {
  report('Server start with the long history', startMs, 'ms');
  await measureHistory(server.url);
  const runIds = await measureClients(server.url);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    await measureHeap(browser, server.url, runIds);
    await measurePolling(browser, server.url);
  } finally {
    await browser.close();
  }
} finally {
  await server.stop();
  rmSync(dataDir, { recursive: true });
}

import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { chunks } from './scripts/chunks.ts';
import { editorPreload } from './scripts/editor-preload.ts';
import { firstDownload } from './scripts/first-download.ts';
import { grammars } from './scripts/grammars.ts';
import { precompress } from './scripts/precompress.ts';

export default defineConfig({
  // Relative asset paths let the server choose the path prefix through <base>.
  base: './',
  cacheDir: '.cache/vite',
  plugins: [react(), grammars(), chunks(), firstDownload(), editorPreload(), precompress()],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  // Found late, a worker's dependencies would make the development server reload the page.
  optimizeDeps: { entries: ['index.html', 'src/**/*worker.ts'] },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    // Monaco is one large chunk. The byte budget guards the first download.
    chunkSizeWarningLimit: Infinity,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
  },
});

import type { Plugin } from 'vite';

/**
 * The app's larger files, each by the modules that it starts from. Each takes in all that those import and no file above
 * it has, so none depends on a later one. Left alone, the bundler cuts a page into forty files or more, and each six of
 * them cost a round trip.
 */
const CHUNKS: Record<string, string[]> = {
  boot: ['src/app/boot.ts'],
  shell: ['src/app/render.tsx'],
  'side-panel': ['src/app/side-panel.tsx'],
  'editor-pane': ['src/features/editor/editor-pane.tsx'],
  'monaco-editor': ['src/features/editor/monaco/monaco-editor.tsx'],
  common: [
    'node_modules/(d3-array/|lucide-react/dist/esm/icons/)',
    'src/lib/(sets|digest|python-json|sorted-json|sql/)',
    'src/ui/(download|toolbar-button)',
    'src/table/(compare|decimal|formats|totals|pivot/aggregates).ts',
    'src/languages/(only-reads|outline/spans|sql/(common|language|signature|sources)).ts',
    'src/profile/(figures|format-counter|importers/clickhouse/stack-trace).ts',
    'src/backends/(check|profiling|workload|clickhouse-core/(sql|log-conditions|log-report)).ts',
    'src/backends/ytsaurus/logs/(clique|log-tables|notices).ts',
    'src/data/workload-links.ts',
    'src/views/profile/(log-notice|charts/(chart-frame|data-table|legend|series|show-more|time-window|tip)).ts',
    'src/views/(json-tree/json-tree|sql-viewer/sql-viewer).tsx',
  ],
  overlays: ['src/ui/(dialog|paste-dialog|menu-at|popover-at).tsx'],
  profile: [
    'src/profile/(build|identity|importers/(cells|statistics)|glossary/terms|trends/(timing|slowdown)).ts',
    'src/backends/table-facts.ts',
  ],
  'clickhouse-logs': [
    'src/profile/importers/clickhouse/(query-log|processors).ts',
    'src/backends/clickhouse-core/explain.ts',
  ],
  recharts: [
    'node_modules/recharts/es6/chart/(Bar|Composed)Chart',
    'node_modules/recharts/es6/(cartesian|component)/',
  ],
  'profile-view': ['src/views/profile/profile-view.tsx'],
  'query-logs': ['src/app/query-logs.tsx'],
};

/** Most of these runs as soon as it is wanted, so Chromium is told to compile all of it off the main thread. */
const COMPILED_AHEAD = /^(boot|shell|common|profile|clickhouse-logs|recharts|profile-view|query-logs)$/;

export function chunks(): Plugin {
  const groups = Object.entries(CHUNKS).map(([name, paths]) => {
    const pattern = new RegExp(`/(${paths.join('|')})`);
    return { name, test: (id: string): boolean => pattern.test(id.replaceAll('\\', '/')) };
  });
  return {
    name: 'chunks',
    apply: 'build',
    config: () => ({ build: { rolldownOptions: { output: { codeSplitting: { groups } } } } }),
    generateBundle: {
      // The comment must be the first line, and Vite puts one of its own there.
      order: 'post',
      handler(_options, bundle) {
        for (const file of Object.values(bundle))
          if (file.type === 'chunk' && COMPILED_AHEAD.test(file.name))
            file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      },
    },
  };
}

import type { Plugin } from 'vite';

/** Asks for the `shell` from the HTML, beside `boot`, which sets up the backend while the shell still loads. */
export function firstDownload(): Plugin {
  return {
    name: 'first-download',
    apply: 'build',
    config: () => ({ build: { modulePreload: { polyfill: false } } }),
    transformIndexHtml: (_html, { bundle = {} }) =>
      Object.keys(bundle)
        .filter((file) => /^assets\/shell-[\w-]{8}\.(js|css)$/.test(file))
        .map((file) => ({
          tag: 'link',
          injectTo: 'head',
          attrs: {
            href: `./${file}`,
            crossorigin: true,
            ...(file.endsWith('.js') ? { rel: 'modulepreload' } : { rel: 'stylesheet' }),
          },
        })),
  };
}

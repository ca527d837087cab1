import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { knownHostsOnly, sameOriginOnly, securityHeaders } from './guards';
import { contentSecurityPolicy, renderPage } from './page';
import { proxyRoutes } from './proxy';
import type { Service } from './services';
import { sessionRoutes } from './session';
import type { Settings } from './settings';

export interface Frontend {
  /** The text of index.html. */
  template(): Promise<string>;
  /** The built app. Absent when Vite serves the files. */
  root?: string;
}

function fileRoutes(root: string, prefix: string): Hono {
  return new Hono().get(
    '*',
    async (context, next) => {
      await next();
      if (!context.res.ok) return;
      // A worker runs under the policy of its own script.
      context.header('Content-Security-Policy', contentSecurityPolicy());
      const isHashed = context.req.path.startsWith(`${prefix}/assets/`);
      context.header('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'max-age=3600');
    },
    serveStatic({ root, precompressed: true, rewriteRequestPath: (path) => path.slice(prefix.length) }),
  );
}

export function createApp(settings: Settings, services: Service[], frontend: Frontend): Hono {
  const { prefix, hosts } = settings;
  const config = { connections: services.map(({ connection }) => connection) };
  const app = new Hono();
  app.use(securityHeaders);
  // Ahead of the Host check: load balancers ask by address.
  app.get(`${prefix}/health`, (context) => context.json({ status: 'ok' }));
  app.use(knownHostsOnly(hosts));

  for (const [path, routes] of Object.entries({ proxy: proxyRoutes, session: sessionRoutes })) {
    app.use(`${prefix}/${path}/*`, sameOriginOnly);
    app.route(`${prefix}/${path}`, routes(services, settings));
    app.all(`${prefix}/${path}/*`, (context) => context.notFound());
  }

  app.get(`${prefix}/config.json`, (context) => context.json(config));
  if (prefix) app.on('GET', ['/', prefix], (context) => context.redirect(`${prefix}/`));

  // A missing file must not get the page: a script that is gone after an upgrade has to fail as such.
  const files = frontend.root === undefined ? new Hono() : fileRoutes(frontend.root, prefix);
  const isFile = (path: string): boolean =>
    /^\/(assets\/|(?!index\.html$)[^/]+\.\w+$)/.test(path.slice(prefix.length));
  app.get(`${prefix}/*`, async (context, next) => {
    if (isFile(context.req.path)) return next();
    const html = renderPage(await frontend.template(), new URL(context.req.url), prefix, config);
    context.header('Content-Security-Policy', contentSecurityPolicy(html));
    context.header('Cache-Control', 'no-cache');
    return context.html(html);
  });
  app.route(prefix || '/', files);
  return app;
}

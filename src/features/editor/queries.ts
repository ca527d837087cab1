import { settingsKnownTo, type Engine } from '@/backends/engines';
import { isOwnRun, type Query, type Run } from '@/backends/runs';
import type { Draft } from '@/data/draft-storage';

/** A run's title is about its text, so it holds for a draft only while that has this very text. */
export function titled(query: Query, run: Run | undefined): Query {
  return { ...query, title: query.title ?? (run?.text === query.text ? run.title : undefined) };
}

/** Someone else's choice of audience is not the viewer's, whose default applies instead. */
export function queryOfRun(run: Run, viewer: string | undefined): Query {
  const { engine, text, settings, annotations, files, secrets, access } = run;
  const views = Object.keys(run.views ?? {}).length > 0 ? run.views : undefined;
  const isOwn = isOwnRun(run, viewer);
  return { engine, text, settings, annotations, files, secrets, views, access: isOwn ? access : undefined };
}

/** Settings that both engines know come along. The rest wait for the draft to be switched back. */
export function switchEngine(draft: Draft, from: Engine | undefined, to: Engine): Draft {
  const { query, parked } = draft;
  const shared = to.settings.filter(({ key }) => from?.settings.some((field) => field.key === key));
  const own = Object.entries(parked?.[to.id] ?? to.initialSettings ?? {}).filter(
    ([name]) => !shared.some(({ key }) => key === name),
  );
  const carried = settingsKnownTo({ ...to, settings: shared }, query.settings);
  return {
    ...draft,
    query: { ...query, engine: to.id, settings: { ...Object.fromEntries(own), ...carried } },
    parked: { ...parked, [query.engine]: query.settings },
  };
}

/** A draft keeps its files and secrets under any engine, but only one that takes them is sent them. */
export function forSending(query: Query, engine: Engine): Query {
  return {
    ...query,
    title: query.title?.trim() || undefined,
    files: engine.takesFiles ? query.files?.filter(({ name, content }) => name || content) : undefined,
    secrets: engine.takesSecrets ? query.secrets?.filter(({ id, path }) => id || path) : undefined,
  };
}

/** Whether starting a query would only double the viewer's own run. A service may add settings to those that it is sent. */
export function isRunningAs(
  run: Run,
  { engine, text, settings }: Query,
  viewer: string | undefined,
): boolean {
  const isRunning =
    (run.state === 'pending' || run.state === 'running') && !run.onlyValidated && !run.onlyPlanned;
  const isSame = Object.keys(settings).every(
    (name) => JSON.stringify(settings[name]) === JSON.stringify(run.settings[name]),
  );
  return isRunning && isSame && isOwnRun(run, viewer) && run.engine === engine && run.text === text;
}

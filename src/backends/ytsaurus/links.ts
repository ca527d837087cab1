import type { RunLocation } from '../backend';
import { isGuid } from './names';

const OFFICIAL_TABS = new Map([
  ['result', 'result'],
  ['chart-tab', 'chart'],
  ['progress', 'logs'],
  ['statistic', 'logs'],
  ['error', 'result'],
  ['meta', 'details'],
]);

/** The official UI's `activeTabId`, such as `chart-tab/1`, in our parameters. */
function officialView(activeTabId: string): Record<string, string> {
  const [name = '', index] = activeTabId.split('/');
  const tab = OFFICIAL_TABS.get(name);
  return { ...(tab && { tab }), ...(Number(index) > 0 && { result: String(index) }) };
}

/** Our links and the official UI's have the same path: /<cluster>/queries/<id>. */
export function locateRun(text: string): RunLocation | undefined {
  const trimmed = text.trim();
  if (isGuid(trimmed.toLowerCase())) return { id: trimmed.toLowerCase(), view: {} };
  const [, id = '', search] = /^\S*\/queries\/([0-9a-f-]+)\/?(?:\?([^#\s]*))?(?:#\S*)?$/.exec(trimmed) ?? [];
  if (!isGuid(id)) return undefined;
  const {
    activeTabId = '',
    listMode: _list,
    navCluster: _cluster,
    navPath: _path,
    ...view
  } = Object.fromEntries(new URLSearchParams(search));
  return { id, view: { ...view, ...officialView(activeTabId) } };
}

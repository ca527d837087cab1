import * as v from 'valibot';
import type { JsonMap } from '@/lib/json';
import { childPath } from './names';
import type { Transport } from './transport';
import { attributesOf, bare } from './wire-json';

export const ACO_NAMESPACES = '//sys/access_control_object_namespaces';

/** The most children that a Cypress node can hold by default, so that a list is never cut. */
const MAX_CHILDREN = 50_000;

const Wrapped = v.object({ value: v.unknown() });
const Verdict = v.object({ action: v.string() });
const Listing = v.object({ value: v.pipe(v.unknown(), v.transform(bare), v.array(v.unknown())) });

export interface CypressChild {
  name: string;
  attributes: JsonMap;
}

/** Sorted by name, with numbers in numeric order. */
export async function listNode(
  cluster: Transport,
  path: string,
  attributes: string[],
  signal?: AbortSignal,
): Promise<CypressChild[]> {
  const { value } = await cluster.call('list', { path, attributes, max_size: MAX_CHILDREN }, Listing, signal);
  const { compare } = new Intl.Collator('en', { numeric: true });
  return value
    .map((child) => ({ name: String(bare(child)), attributes: attributesOf(child) }))
    .toSorted((left, right) => compare(left.name, right.name));
}

/** For several attributes at once, end the path with `/@` and name them. */
export async function getNode(
  cluster: Transport,
  path: string,
  attributes?: string[],
  signal?: AbortSignal,
): Promise<unknown> {
  return (await cluster.call('get', { path, attributes }, Wrapped, signal)).value;
}

/** Whether an access control object gives the user a permission. This is the check that the tracker makes. */
export async function isGranted(
  cluster: Transport,
  {
    namespace,
    name,
    ...asked
  }: { namespace: 'chyt' | 'queries'; name: string; user: string; permission: string },
  signal?: AbortSignal,
): Promise<boolean> {
  const path = `${childPath(`${ACO_NAMESPACES}/${namespace}`, name)}/principal`;
  return (await cluster.call('check_permission', { ...asked, path }, Verdict, signal)).action === 'allow';
}

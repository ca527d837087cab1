import { isRecord } from '@/lib/json';
import { mapOf } from '@/lib/yson/node';
import { BackendError, flattenErrors, type ErrorNode, type FailureKind } from '../errors';

export const ErrorCode = {
  timeout: 3,
  transport: 100,
  unavailable: 105,
  queueFull: 108,
  badCsrfToken: 110,
  badCredentials: 111,
  unresolvedPath: 500,
  accessDenied: 901,
  rateLimited: 904,
  queryNotFound: 3901,
  resultNotFound: 3902,
} as const;

/** From an error in decoded JSON. */
export function toErrorNode(wire: unknown): ErrorNode {
  const { message, code, attributes, inner_errors: causes } = mapOf(wire);
  const details = mapOf(attributes);
  return {
    message: typeof message === 'string' ? message : 'Unknown error',
    code: typeof code === 'number' ? String(code) : undefined,
    severity: details.severity === 'Warning' ? 'warning' : details.severity === 'Info' ? 'info' : 'error',
    attributes: details,
    causes: Array.isArray(causes) ? causes.map(toErrorNode) : [],
  };
}

export function isWireError(value: unknown): boolean {
  return (
    isRecord(value) && typeof value.message === 'string' && typeof value.code === 'number' && value.code !== 0
  );
}

/** The top code is often the generic 1, so this searches the whole tree. */
export function hasCode(error: unknown, ...codes: number[]): boolean {
  return error instanceof BackendError && treeHasCode(error.tree, ...codes);
}

function treeHasCode(tree: ErrorNode, ...codes: number[]): boolean {
  return flattenErrors(tree).some((node) => codes.includes(Number(node.code)));
}

/** Every failed command is HTTP 400, whatever the cause, so the codes decide. */
export function classifyFailure(status: number, tree: ErrorNode): FailureKind {
  const { accessDenied, queryNotFound, resultNotFound, unresolvedPath, unavailable, queueFull, rateLimited } =
    ErrorCode;
  if (status === 401) return 'signed-out';
  if (status === 403 || treeHasCode(tree, accessDenied)) return 'denied';
  if (treeHasCode(tree, queryNotFound, resultNotFound, unresolvedPath)) return 'not-found';
  if (status === 429 || status >= 500 || treeHasCode(tree, unavailable, queueFull, rateLimited))
    return 'unavailable';
  return 'rejected';
}

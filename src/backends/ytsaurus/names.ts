const GUID = /^[0-9a-f]{1,8}(-[0-9a-f]{1,8}){3}$/;

/** Four hex groups without padding; not a UUID. */
export function isGuid(text: string): boolean {
  return GUID.test(text);
}

/** The Cypress path of a folder's child. The root is `/`. */
export function childPath(parent: string, name: string): string {
  return `${parent}/${name.replaceAll(/[\\/@&*[{]/g, '\\$&')}`;
}

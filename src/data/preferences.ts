import { useSyncExternalStore } from 'react';
import * as v from 'valibot';
import { Listeners } from '@/lib/listeners';

const STORAGE_KEY = 'querylight.preferences';

/** A value that does not fit falls back by itself. Keys of a later release are kept. */
const PreferencesSchema = v.looseObject({
  version: v.fallback(v.number(), 1),
  theme: v.fallback(v.picklist(['system', 'light', 'dark']), 'system'),
  sideWidth: v.fallback(v.number(), 300),
  editorHeight: v.fallback(v.number(), 350),
  wrapsLines: v.fallback(v.boolean(), false),
  inspectorWidth: v.fallback(v.number(), 370),
  /** How the columns of results were arranged, the latest first, each under its columns' names and types. */
  columnLayouts: v.fallback(v.array(v.tuple([v.string(), v.unknown()])), []),
  lastConnection: v.fallback(v.string(), ''),
  /** The latest runs that were started here and not seen to end. */
  unfinishedRuns: v.fallback(v.array(v.string()), []),
  /** By the backend's key, who was signed in when the service last answered. */
  lastUsers: v.fallback(v.record(v.string(), v.string()), {}),
  /** By `accessKey`, the access groups that a new query starts with. */
  defaultAccess: v.fallback(v.record(v.string(), v.array(v.string())), {}),
});

type Preferences = {
  [Key in keyof typeof PreferencesSchema.entries]: v.InferOutput<(typeof PreferencesSchema.entries)[Key]>;
};

export const DEFAULTS: Preferences = v.parse(PreferencesSchema, {});

function load(): Preferences {
  try {
    return v.parse(PreferencesSchema, JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'));
  } catch {
    return DEFAULTS;
  }
}

let preferences = load();
const listeners = new Listeners();

function publish(next: Preferences): void {
  preferences = next;
  listeners.notify();
}

addEventListener('storage', (event) => event.key === STORAGE_KEY && publish(load()));

export function getPreference<Key extends keyof Preferences>(key: Key): Preferences[Key] {
  return preferences[key];
}

export function setPreference<Key extends keyof Preferences>(key: Key, value: Preferences[Key]): void {
  publish({ ...preferences, [key]: value });
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(preferences));
  } catch {
    // With storage full or blocked, the choice lasts as long as the page.
  }
}

export function usePreference<Key extends keyof Preferences>(key: Key): Preferences[Key] {
  return useSyncExternalStore(listeners.subscribe, () => preferences[key]);
}

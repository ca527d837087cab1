import { expect, test, vi } from 'vitest';

vi.stubGlobal('addEventListener', () => undefined);
const { pickPrevious } = await import('./previous-run');

const TEXT = "SELECT day, sum(total) FROM orders WHERE channel = 'web' GROUP BY day ORDER BY day";
const same = { text: TEXT.replace('web', 'app').toLowerCase() };
const edited = { text: TEXT.replace('sum(total)', 'sum(total), count()') };
const other = { text: 'SELECT name FROM products ORDER BY name' };

test('the same query with other literals wins over a later edit, and an edit over nothing', () => {
  expect(pickPrevious(TEXT, [other, edited, same])).toBe(same);
  expect(pickPrevious(TEXT, [other, edited])).toBe(edited);
  expect(pickPrevious(TEXT, [other])).toBeUndefined();
});

test('double quotes hold a literal in YQL, and a name in CHYT', () => {
  const earlier = { text: 'SELECT "app"' };
  expect(pickPrevious('SELECT "web"', [earlier], 'yql')).toBe(earlier);
  expect(pickPrevious('SELECT "web"', [earlier], 'chyt')).toBeUndefined();
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, tableOf, valuesOf } from '@/table/testing/tables';
import { openPages } from './read-ahead';

/** Pages of one row, which holds its own number. */
function pagesOf(wait = async (_start, _signal) => {}) {
  const asked = [];
  const pageAt = (start) => ({
    end: start + 1,
    async read(signal) {
      asked.push({ start, signal });
      await wait(start, signal);
      return tableOf(column('integer', [start]));
    },
  });
  return { asked, pageAt };
}

test('pages come in order and are read once, at most two ahead, whenever their answers arrive', async () => {
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.array(fc.boolean(), { minLength: 1 }), async (scheduler, toEnd) => {
      const { asked, pageAt } = pagesOf(() => scheduler.schedule(Promise.resolve()));
      const rows = [];
      let load = (signal, wantsAll) => openPages(pageAt, toEnd.length, signal, wantsAll);
      while (load) {
        const { table, more } = await scheduler.waitFor(load(undefined, toEnd[rows.length]));
        rows.push(...valuesOf(table.columns[0]));
        expect(asked.length - rows.length).toBeLessThanOrEqual(toEnd.includes(true) ? 2 : 0);
        load = more?.load;
      }
      expect(rows).toEqual([...toEnd.keys()]);
      expect(asked.map(({ start }) => start)).toEqual(rows);
    }),
  );
});

test('a page that failed ahead of its turn is read again', async () => {
  const failures = [new Error('Lost')];
  const { pageAt } = pagesOf(async (start) => {
    if (start === 1 && failures.length > 0) throw failures.pop();
  });
  const { more } = await openPages(pageAt, 2, undefined, true);
  expect(valuesOf((await more.load()).table.columns[0])).toEqual([1]);
});

test('cancelling stops every read in flight, and the pages can be followed later', async () => {
  const controller = new AbortController();
  const { asked, pageAt } = pagesOf(async (start, signal) => {
    if (start > 0 && signal && !controller.signal.aborted)
      await new Promise((_, reject) => signal.addEventListener('abort', reject));
    signal?.throwIfAborted();
  });
  const { more } = await openPages(pageAt, 9, undefined, true);
  const second = more.load(controller.signal, true);
  controller.abort();
  await expect(second).rejects.toMatchObject({ name: 'AbortError' });
  expect(asked.slice(1, 4).map(({ signal }) => signal.aborted)).toEqual([true, true, true]);
  expect(valuesOf((await more.load()).table.columns[0])).toEqual([1]);
});

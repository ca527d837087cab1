import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { markCell, markMatches } from './matches';

const shown = (node) => renderToStaticMarkup(node).replaceAll(/<\/?mark[^>]*>/g, '|');

test('matches are marked in any case, and a search is no pattern', () => {
  expect(shown(markMatches('C++ and c++, cc', 'c++'))).toBe('|C++| and |c++|, cc');
  expect(shown(markMatches('a'.repeat(2000), 'a')).replaceAll('|', '')).toHaveLength(2000);
});

test('a cell starts near a match that it would hide, and NULL matches nothing', () => {
  const long = `${'x'.repeat(400)} the needle`;
  expect(shown(markCell('needle', long.slice(0, 300), long, 30))).toBe('…xxx the |needle|');
  expect(shown(markCell('null', 'NULL', null, 30))).toBe('NULL');
});

import { TENFOLD, type Sample } from './scenario';

/** A figure may be at most `limit` times its reference, or without one, `limit` itself. */
type Target = [label: string, figure: string, limit?: number, reference?: string];

const GRID_FIGURES = {
  paint: 'from JSON text to a grid that holds them all',
  scroll: 'scroll cost per frame',
  'number sort': 'sort by a number',
  'text sort': 'sort by a text',
  'heap MB': 'heap',
};

const GRIDS = Object.entries({ grid: '10,000', million: '1,000,000' });

function firstRow(label: string, figure: string, limit: number, unit = 'M'): Target[] {
  return [
    [label, figure, limit, unit],
    ['… longest task of the next second', `${figure} task`, 0.15, unit],
  ];
}

/** What a ratio is of, by the name of its reference. */
const UNITS: [RegExp, string][] = [
  [/M$/, 'M'],
  [/^json$| parse$/, '× JSON.parse'],
  [/^AG /, '× AG Grid'],
  [/CSV$/, '× CSV'],
  [/querylight profile/, '× the command'],
];

const TARGETS: Target[] = [
  ['M: bare Monaco accepts typing', 'M'],
  ['M on the slow link', 'slow M'],
  ...firstRow('Link → first row, slow link', 'link', 0.45, 'slow M'),
  ['The same link on a second visit', 'second link', 0.3, 'slow M'],
  ['Script and style for that row, gzipped', 'link KB', 200],
  ['Monaco accepts typing, slow link', 'editor', 1.2, 'slow M'],
  ['The plain field before it does', 'plain field', undefined, 'slow M'],
  ...firstRow('Click in history → first row, after a hover', 'history', 0.15),
  ...firstRow('Click in history → first row, with no hover', 'unhovered', 0.2),
  ...firstRow('Run → first row, beyond 200 ms', 'run', 0.3),
  ...firstRow('Open 10,000 × 20', 'long', 0.3),
  ...firstRow('Open 1,000 × 500', 'wide', 0.4),
  ['Run → first row of 10,000 × 20 on ClickHouse', 'clickhouse', 0.2, '/play'],
  ...GRIDS.flatMap(([name, rows]): Target[] => [
    ...Object.entries(GRID_FIGURES).map(([figure, label]): Target => [
      `${rows} rows: ${label}`,
      `${name} ${figure}`,
      0.5,
      `AG ${name} ${figure}`,
    ]),
    ...['scrolling', 'sorting', 'export'].map((action): Target => [
      `${rows} rows: longest task, ${action}`,
      `${name} ${action} task`,
      0.15,
      'M',
    ]),
    [`${rows} rows: search all columns`, `${name} search`, 1.5, 'M'],
  ]),
  ['Load all of 1,000,000 × 20', 'million paint', 1.3, 'AG million parse'],
  ['Longest task, typing', 'typing task', 0.15, 'M'],
  ['Click on Query Logs → drawn, 2,000 secondaries', 'secondaries', 1, 'M'],
  ['… its longest task', 'secondaries task', 0.15, 'M'],
  ['What that downloads', 'secondaries MB'],
  ['Click on Query Logs → drawn, 1,000 operators', 'operators', 1, 'M'],
  ['… its longest task', 'operators task', 0.15, 'M'],
  ['Parse 10 MB of YSON', 'yson', 2, 'json'],
  [
    'Export 100,000 × 20 as XLSX',
    `${TENFOLD}Export 10,000 × 20 as XLSX`,
    2,
    `${TENFOLD}Export 10,000 × 20 as CSV`,
  ],
  [
    'Import a 100 MB log in the browser',
    `${TENFOLD}Import a 10 MB log on /profiles`,
    1.3,
    `${TENFOLD}\`querylight profile\`, a 10 MB log`,
  ],
  ['Compare two results of 100,000 × 20', `${TENFOLD}Compare 10,000 × 20 rows in memory`, 2, 'M'],
  [
    'The same from a link, with reading both',
    `${TENFOLD}Link to that comparison, with reading both`,
    undefined,
    'M',
  ],
  ['Pivot 100,000 × 20', `${TENFOLD}Sum a column in that pivot`, 1, 'M'],
];

function amount(value: number, figure = ''): string {
  const digits = value < 10 ? 1 : 0;
  return `${value.toLocaleString('en', { maximumFractionDigits: digits })} ${/[KM]B$/.exec(figure) ?? 'ms'}`;
}

function markdown(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const widths = head.map((_, index) => Math.max(...[head, ...rows].map((row) => row[index]!.length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, index) => cell.padEnd(widths[index]!)).join(' | ')} |\n`)
    .join('');
}

function targetRow([label, figure, limit, reference]: Target, medians: Sample): string[] {
  const value = medians[figure]!;
  const base = reference === undefined ? 1 : medians[reference]!;
  const unit = UNITS.find(([name]) => name.test(reference ?? ''))?.[1] ?? `× ${reference}`;
  const ratio = reference ? `${(value / base).toFixed(2)} ${unit}` : '';
  const cells = [label, amount(value, figure), reference ? amount(base, figure) : '', ratio];
  if (limit === undefined) return [...cells, '', ''];
  return [
    ...cells,
    reference ? String(limit) : amount(limit, figure),
    value / base <= limit ? 'met' : 'MISSED',
  ];
}

/** Two tables in Markdown, of the figures that were measured. */
export function report(medians: Sample): string {
  const targets = TARGETS.filter(([, figure]) => figure in medians).map((target) =>
    targetRow(target, medians),
  );
  const chores = Object.keys(medians)
    .filter((name) => TENFOLD + name in medians)
    .map((name) => [name, amount(medians[name]!), amount(medians[TENFOLD + name]!)]);
  return [
    markdown(['Measure', 'Median', 'Reference', 'Ratio', 'Target', 'Verdict'], targets),
    markdown(['Action, at its usual size', 'Usual', 'Ten times'], chores),
  ].join('\n');
}

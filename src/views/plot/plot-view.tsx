import type { ReactElement } from 'react';
import { Swatch } from '@/ui/swatch';
import { Cartesian } from './cartesian';
import { Heatmap } from './heatmap';
import { colorOf } from './colors';
import { measureName } from './labels';
import styles from './plot.module.css';
import type { Look, Plot } from './plot';
import type { Drawn } from './point-tip';
import { Slices } from './slices';
import { numberText, shortNumberText } from './wording';

const PLAIN: Look = {};

function Numbers({ plot, look }: Drawn): ReactElement {
  return (
    <dl className={styles.numbers}>
      {plot.series.map((measure, index) => {
        const value = plot.points[0]!.exact[index] ?? null;
        // A decimal's places were chosen. Those of a float or an average are only what division left.
        const write =
          measure.type.kind === 'float' || measure.aggregate === 'average' ? shortNumberText : numberText;
        return (
          <div key={index}>
            <dt>{measureName(measure)}</dt>
            <dd title={numberText(value, undefined)}>
              {write(value, { ...look.format, style: look.format?.style ?? 'grouped' })}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function Legend({ plot, look }: Drawn): ReactElement {
  const { x, series, type, split, stack, log } = plot;
  const zone = x.type.kind === 'timestamp' && !x.type.zoneless ? ' (UTC)' : '';
  const measure = split && measureName({ ...series[0], name: split.measure });
  const isReferenceLost = log && type !== 'histogram' && type !== 'heatmap' && (look.reference ?? 1) <= 0;
  return (
    <>
      {!(type === 'heatmap' && split) &&
        series.map((one, index) => (
          <span key={index}>
            {type !== 'pie' && type !== 'heatmap' && <Swatch color={colorOf(plot, index)} />}
            {split ? one.name : measureName(one)}
            {one.isRight && ' (right axis)'}
          </span>
        ))}
      <span className="muted">
        {stack === 'percent' && 'share of '}
        {measure ?? (stack === 'percent' && 'their total')} by {x.name + zone}
        {split && ` and ${split.by}`}
        {log && `, ${series.some(({ isRight }) => isRight) ? 'with the left axis ' : ''}on a log scale`}
        {isReferenceLost && `, which has no place for a line at ${look.reference}`}
      </span>
    </>
  );
}

const BODIES: Partial<Record<Plot['type'], typeof Slices>> = {
  pie: Slices,
  heatmap: Heatmap,
  number: Numbers,
};

interface PlotViewProps {
  plot: Plot;
  look?: Look;
  /** Starts a line or a scatter from zero too. */
  fromZero?: boolean;
}

/** For a plot that has points. It fills a column that has a height. */
export function PlotView({ plot, look = PLAIN, fromZero }: PlotViewProps): ReactElement {
  const { x, series, type } = plot;
  const Body = BODIES[type];
  const names = series.map(({ name }) => name).join(', ');
  const hasAxes = type !== 'pie' && type !== 'number';
  // Titles of upright axes stand above them, where they read without a turn of the head.
  const [above, aboveRight, below] =
    type === 'bar-y'
      ? [look.xLabel, look.yLabel]
      : [look.yLabel, series.some(({ isRight }) => isRight) && look.rightLabel, look.xLabel];
  return (
    <figure
      aria-label={look.title ?? (type === 'number' ? names : `${names} by ${x.name}`)}
      className={styles.figure}
    >
      <figcaption>
        {look.title && <span className={styles.title}>{look.title}</span>}
        {type !== 'number' && <Legend plot={plot} look={look} />}
      </figcaption>
      {hasAxes && (above || aboveRight) && (
        <div className={styles.axisTitles}>
          <span>{above}</span>
          <span>{aboveRight}</span>
        </div>
      )}
      <div data-canvas className={styles.canvas}>
        {Body ? <Body plot={plot} look={look} /> : <Cartesian plot={plot} look={look} fromZero={fromZero} />}
      </div>
      {hasAxes && below && <div className={styles.bottomTitle}>{below}</div>}
    </figure>
  );
}

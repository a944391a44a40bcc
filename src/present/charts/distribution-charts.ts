// Charts of probability mass functions and cumulative distributions.
import { formatThousands } from '../../base/limits.js';
import type { PlotKind, Metric } from '../../language/index.js';
import { createBins, roundUpStep } from '../bins.js';
import { formatValue, formatPercent, formatRange } from '../format.js';
import { CumulativeDistribution } from '../cumulative-distribution.js';
import { createCountChannel, createUniqueLabels, createSeriesChannel, createValueChannel, addTooltips } from './channels.js';
import { secondaryColor } from './colors.js';
import { roundForChart, height, width, type SpecFragment } from './theme.js';

export type DistributionMode = 'chance' | 'atLeast' | 'atMost';

export const modeByPlotKind: Partial<Record<PlotKind, DistributionMode>> = {
  distribution: 'chance',
  atLeast: 'atLeast',
  atMost: 'atMost',
  cumulative: 'atMost',
};

const modeLabels: Record<DistributionMode, { title: string; axis: string }> = {
  chance: { title: 'the chance of each outcome', axis: 'Chance' },
  atLeast: { title: 'the chance of at least N', axis: 'Chance of that or more' },
  atMost: { title: 'the chance of at most N', axis: 'Chance of that or less' },
};

const [maxBars, maxPoints] = [80, 120];

export function formatDistributionTitle(name: string, mode: DistributionMode): string {
  return `${name}: ${modeLabels[mode].title}`;
}

function createProbabilityChannel(mode: DistributionMode): SpecFragment {
  return createValueChannel('value', modeLabels[mode].axis, 'percent', mode !== 'chance');
}

function formatBinnedTitle(name: string, binWidth: number): string {
  return binWidth > 1 ? `${name}, in bins of ${formatThousands(binWidth)}` : name;
}

/** Draws one bar per outcome or bin and marks the mean. A bar is faded if `isHighlighted` rejects both of its bounds. */
export function createHistogramChart(
  metric: Metric,
  name: string,
  mode: DistributionMode,
  isHighlighted?: (outcome: number) => boolean,
): SpecFragment {
  const { bins, width: binWidth } = createBins(new CumulativeDistribution(metric), maxBars);
  const rows = bins.map(bin => {
    const center = (bin.low + bin.high) / 2;
    const halfWidth = 0.44 * (bin.low === bin.high ? binWidth : bin.high - bin.low + 1);
    return {
      from: center - halfWidth,
      to: center + halfWidth,
      value: roundForChart(bin[mode]),
      ...(isHighlighted && { faded: !isHighlighted(bin.low) && !isHighlighted(bin.high) }),
      outcome: formatRange(bin.low, bin.high),
      chance: formatPercent(bin.chance),
      atLeast: formatPercent(bin.atLeast),
      atMost: formatPercent(bin.atMost),
    };
  });
  const { data, tooltipChannels } = addTooltips(rows, {
    outcome: name,
    chance: 'Chance',
    atLeast: 'At least',
    atMost: 'At most',
  });
  const margin = binWidth * (rows.length < 3 ? 1 : 0.2);
  const [low, high] = [rows[0].from - margin, rows.at(-1)!.to + margin];
  const x = createCountChannel('from', formatBinnedTitle(name, bins.some(bin => bin.low < bin.high) ? binWidth : 1), low, high, [
    bins[0].low,
    bins.at(-1)!.high,
  ]);
  const opacity = isHighlighted && { opacity: { condition: { test: 'datum.faded', value: 0.35 }, value: 1 } };
  const encoding = {
    x,
    x2: { field: 'to' },
    y: createProbabilityChannel(mode),
    y2: { datum: 0 },
    ...tooltipChannels,
    ...opacity,
  };
  const mean = { values: [{ from: metric.mean, text: `mean ${formatValue(metric.mean, 'number')}` }] };
  const meanLayers = [
    { data: mean, mark: { type: 'rule', color: secondaryColor, strokeWidth: 2 }, encoding: { x } },
    { data: mean, mark: { type: 'text', y: -8, fontWeight: 600 }, encoding: { x, text: { field: 'text' } } },
  ];
  return {
    width,
    height,
    layer: [{ data, mark: 'rect', encoding }, ...(metric.mean >= low && metric.mean <= high ? meanLayers : [])],
  };
}

/** Draws one line per distribution. */
export function createDistributionLineChart(
  namedMetrics: readonly { name: string; metric: Metric }[],
  name: string,
  legend: string,
  mode: DistributionMode,
): SpecFragment {
  const distributions = namedMetrics.map(({ metric }) => new CumulativeDistribution(metric));
  const ranges = distributions.map(({ centralRange }) => centralRange);
  const [low, high] = [Math.min(...ranges.map(([first]) => first)), Math.max(...ranges.map(([, last]) => last))];
  const step = roundUpStep((high - low + 1) / maxPoints);
  const outcomes = Array.from({ length: Math.ceil((high - low) / step) + 1 }, (_, i) => low + i * step);

  const labels = createUniqueLabels(namedMetrics.map(entry => entry.name));
  const rows = namedMetrics.flatMap(({ name }, i) =>
    outcomes.map(outcome => {
      const probability =
        mode === 'chance'
          ? distributions[i].getProbabilityBetween(outcome, outcome + step - 1)
          : mode === 'atLeast'
            ? distributions[i].getProbabilityAtLeast(outcome)
            : distributions[i].getProbabilityAtMost(outcome);
      return { name: labels.get(name), outcome, value: roundForChart(probability), text: formatPercent(probability) };
    }),
  );
  const { data, tooltipChannels } = addTooltips(rows, { name: legend, outcome: name, text: modeLabels[mode].axis });
  const x = createCountChannel(
    'outcome',
    formatBinnedTitle(name, mode === 'chance' ? step : 1),
    low - 0.2,
    outcomes.at(-1)! + 0.2,
    [low, high],
  );
  return {
    width,
    height,
    data,
    encoding: { x, y: createProbabilityChannel(mode), color: createSeriesChannel('name', legend) },
    layer: [{ mark: 'line' }, { mark: { type: 'circle', size: outcomes.length > 40 ? 14 : 40 }, encoding: tooltipChannels }],
  };
}

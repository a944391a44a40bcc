// Charts for a sweep or a comparison of matchups.
import { formatThousands } from '../../base/limits.js';
import type { Plot, Question, Result } from '../../language/index.js';
import {
  formatAxisNames,
  createFacets,
  isRanked,
  getNamedResults,
  parseNumericAxis,
  rankResults,
  downsample,
  type NamedResult,
} from '../sweep-layout.js';
import {
  getStatisticByKey,
  listStatistics,
  selectPrimaryStatistic,
  formatStatisticTitle,
  type Statistic,
} from '../statistics.js';
import { uncapitalize } from '../format.js';
import { killByRoundLabel, formatStageName } from '../result-view.js';
import { seriesColors } from './colors.js';
import { createHeatmap } from './heatmap.js';
import {
  createDistributionLineChart,
  modeByPlotKind,
  formatDistributionTitle,
  type DistributionMode,
} from './distribution-charts.js';
import { createBarChart, createLineChart, type Point, type PointSet } from './point-charts.js';
import { funnelTitle, roundsTitle, defineChart } from './result-charts.js';
import type { SpecFragment, ChartDefinition } from './theme.js';

const [maxBars, maxPoints] = [40, 200];

function defineSweepChart(
  question: Question,
  title: string,
  body: SpecFragment,
  visibleCount: number,
  caption?: string,
): ChartDefinition {
  const { length } = question.results;
  const truncationNotice =
    visibleCount < length ? `Shows ${formatThousands(visibleCount)} of the ${formatThousands(length)} results.` : undefined;
  return defineChart(question, title, body, [caption, truncationNotice].filter(Boolean).join(' '));
}

/** The spread is the interquartile range for a metric, and the 95% confidence interval for other sampled statistics. */
function createPoint(statistic: Statistic, result: Result, name: string, series?: string): Point[] {
  const value = statistic.getValue(result);
  const quartiles = result.metrics[statistic.key]?.percentiles;
  return value === undefined
    ? []
    : [{ name, series, value, spread: quartiles ? [quartiles[25], quartiles[75]] : statistic.getInterval(result) }];
}

function createPointSet(statistic: Statistic, points: readonly Point[], name: string, series?: string): PointSet {
  const [spread, spreadFormat] =
    statistic.kind === 'metric' ? (['Middle half', 'count'] as const) : ['95% interval', statistic.format];
  return {
    points,
    format: statistic.format,
    spreadFormat,
    titles: { name, series, value: formatStatisticTitle(statistic), spread },
  };
}

function formatSpreadCaption({ points, titles }: PointSet, markDescription: string): string | undefined {
  return points.some(({ spread }) => spread) ? `${markDescription} the ${titles.spread!.toLowerCase()}.` : undefined;
}

function createSweepBarChart(question: Question, statistic: Statistic): ChartDefinition {
  const visibleResults = rankResults(question, statistic).slice(0, maxBars);
  const points = createPointSet(
    statistic,
    visibleResults.flatMap(({ name, result }) => createPoint(statistic, result, name)),
    formatAxisNames(question),
  );
  return defineSweepChart(
    question,
    `${statistic.label} by ${uncapitalize(formatAxisNames(question))}`,
    createBarChart(points),
    visibleResults.length,
    formatSpreadCaption(points, 'Each line spans'),
  );
}

/** Uses the longest numeric axis as x, with one line per combination of the other axes. */
function createSweepLineChart(question: Question, statistic: Statistic): ChartDefinition {
  const { axes, positions, results } = question;
  const lengths = axes.map(axis => parseNumericAxis(axis)?.length ?? 0);
  const xAxisIndex = lengths.lastIndexOf(Math.max(...lengths));
  const seriesAxisIndices = axes.flatMap((_, axis) => (axis === xAxisIndex ? [] : [axis]));
  const getSeriesName = (i: number): string => seriesAxisIndices.map(axis => axes[axis].values[positions[i][axis]]).join(', ');
  const visibleSeries = new Set(downsample([...new Set(results.map((_, i) => getSeriesName(i)))], seriesColors.length));
  const visibleNames = new Set(downsample(axes[xAxisIndex].values, maxPoints));
  const getXLabel = (i: number): string => axes[xAxisIndex].values[positions[i][xAxisIndex]];
  const visibleIndices = results.flatMap((_, i) =>
    visibleNames.has(getXLabel(i)) && visibleSeries.has(getSeriesName(i)) ? [i] : [],
  );
  const legend = seriesAxisIndices.map(axis => axes[axis].name).join(', ');
  const points = createPointSet(
    statistic,
    visibleIndices.flatMap(i => createPoint(statistic, results[i], getXLabel(i), getSeriesName(i))),
    axes[xAxisIndex].name,
    legend,
  );
  const numbers = parseNumericAxis(axes[xAxisIndex]);
  const isEvenlySpaced =
    numbers?.every((number, i) => i < 2 || number - numbers[i - 1] === numbers[1] - numbers[0]) && numbers.length <= 30;
  const xByName = numbers && !isEvenlySpaced ? new Map(axes[xAxisIndex].values.map((name, i) => [name, numbers[i]])) : undefined;
  const caption = visibleSeries.size === 1 ? formatSpreadCaption(points, 'The band is') : undefined;
  return defineSweepChart(
    question,
    `${statistic.label} by ${uncapitalize(axes[xAxisIndex].name)}`,
    createLineChart(points, xByName),
    visibleIndices.length,
    caption,
  );
}

function createHeatmapChart(question: Question, statistic: Statistic, primary: Statistic): ChartDefinition {
  const { body, visibleCount } = createHeatmap(question, createFacets(question, primary), statistic);
  return defineSweepChart(question, formatStatisticTitle(statistic), body, visibleCount);
}

/** Downsamples the results to at most one per series color. */
function downsampleToPalette(question: Question): readonly NamedResult[] {
  return downsample(getNamedResults(question), seriesColors.length);
}

function createDistributionsChart(question: Question, key: string, mode: DistributionMode): ChartDefinition {
  const { label } = getStatisticByKey(question, key);
  const visibleResults = downsampleToPalette(question).flatMap(({ name, result }) =>
    result.metrics[key] ? { name, metric: result.metrics[key] } : [],
  );
  return defineSweepChart(
    question,
    formatDistributionTitle(label, mode),
    createDistributionLineChart(visibleResults, label, formatAxisNames(question), mode),
    visibleResults.length,
  );
}

function createRoundsChart(question: Question): ChartDefinition {
  const visibleResults = downsampleToPalette(question);
  const points = visibleResults.flatMap(({ name, result }) =>
    (result.killByRound ?? []).map((value, round) => ({ name: String(round + 1), series: name, value })),
  );
  const body = createLineChart({
    points,
    format: 'percent',
    titles: { name: 'Round', value: killByRoundLabel, series: formatAxisNames(question) },
  });
  return defineSweepChart(question, roundsTitle, body, visibleResults.length);
}

function createFunnelChart(question: Question): ChartDefinition {
  const visibleResults = downsampleToPalette(question);
  const points = visibleResults.flatMap(({ name, result }) =>
    Object.entries(result.stages).map(([key, value]) => ({ name: formatStageName(key), series: name, value })),
  );
  const body = createBarChart({
    points,
    format: 'number',
    titles: { name: 'Stage', value: 'Mean', series: formatAxisNames(question) },
  });
  return defineSweepChart(question, funnelTitle, body, visibleResults.length);
}

function getPrimaryMetricKey(question: Question): string {
  const { metrics } = question.results[0];
  return metrics[question.figure] ? question.figure : Object.keys(metrics)[0];
}

export function createSweepCharts(question: Question, plot: Plot): ChartDefinition[] {
  const { kind } = plot;
  const mode = kind && modeByPlotKind[kind];
  if (mode) return [createDistributionsChart(question, plot.figure ?? getPrimaryMetricKey(question), mode)];
  if (kind === 'funnel' && Object.keys(question.results[0].stages).length > 0) return [createFunnelChart(question)];
  if (kind === 'rounds' && downsampleToPalette(question).some(({ result }) => result.killByRound))
    return [createRoundsChart(question)];
  const primary = selectPrimaryStatistic(question, listStatistics(question));
  const statistic = plot.figure ? getStatisticByKey(question, plot.figure) : primary;
  if (kind === 'bar') return [createSweepBarChart(question, statistic)];
  if (kind === 'line') return [createSweepLineChart(question, statistic)];
  if (question.axes.length > 1) return [createHeatmapChart(question, statistic, primary)];
  return [
    isRanked(question) || question.results.length < 3
      ? createSweepBarChart(question, statistic)
      : createSweepLineChart(question, statistic),
  ];
}

export function createExtraSweepCharts(question: Question): ChartDefinition[] {
  const { axes, results } = question;
  const [maxAxisLength] = axes.map(axis => parseNumericAxis(axis)?.length ?? 0).sort((a, b) => b - a);
  const suitsLineChart = axes.length > 1 && maxAxisLength >= 5 && results.length / maxAxisLength <= seriesColors.length;
  if (results.length > seriesColors.length) return suitsLineChart ? createSweepCharts(question, { kind: 'line' }) : [];
  const rounds = question.results.every(({ killByRound }) => killByRound) ? [createRoundsChart(question)] : [];
  return [createDistributionsChart(question, getPrimaryMetricKey(question), 'atLeast'), ...rounds];
}

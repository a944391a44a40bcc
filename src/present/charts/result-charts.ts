// Charts for a single matchup or roll.
import type { Plot, Question } from '../../language/index.js';
import type { Table } from '../../rulesets/api/solution.js';
import { parseThreshold } from '../answers.js';
import { getStatisticByKey, listStatistics } from '../statistics.js';
import type { Format } from '../format.js';
import { killByRoundLabel, listStages, selectHistogramMetrics } from '../result-view.js';
import { createHistogramChart, modeByPlotKind, formatDistributionTitle, type DistributionMode } from './distribution-charts.js';
import { createBarChart, createColumnChart, createLineChart, createStackedBarChart, type Point } from './point-charts.js';
import type { SpecFragment, ChartDefinition } from './theme.js';

export const funnelTitle = 'Stage by stage';
export const roundsTitle = 'The chance that the target is destroyed by each round';
const intervalTitle = '95% interval';

export function defineChart(
  { label, source, results }: Question,
  title: string,
  body: SpecFragment,
  caption?: string,
): ChartDefinition {
  const warning = results.every(({ complete }) => complete) ? undefined : 'Incomplete: some abilities are left out.';
  return { title, subtitle: [source && (label ?? source.replace(/ ?\| ?plot\b[^|]*/gi, '')), caption, warning], body };
}

function createDistributionChart(question: Question, key: string, mode: DistributionMode): ChartDefinition {
  const [{ metrics, answers }] = question.results;
  const { label } = getStatisticByKey(question, key);
  const threshold = answers
    .map(answer => parseThreshold(question.game, answer.question))
    .find(candidate => candidate?.key === key);
  const isHighlighted = mode === 'chance' ? threshold?.matches : undefined;
  return defineChart(
    question,
    formatDistributionTitle(label, mode),
    createHistogramChart(metrics[key], label, mode, isHighlighted),
  );
}

function createFunnelCharts(question: Question): ChartDefinition[] {
  const points = listStages(question.results[0]).map(({ name, roll, mean }) => ({
    name: roll ? `${name} (${roll})` : name,
    value: mean,
  }));
  if (points.length === 0) return [];
  return [
    defineChart(question, funnelTitle, createBarChart({ points, format: 'number', titles: { name: 'Stage', value: 'Mean' } })),
  ];
}

function createRoundCharts(question: Question): ChartDefinition[] {
  const points = question.results[0].killByRound?.map((value, round) => ({ name: String(round + 1), value }));
  if (!points) return [];
  return [
    defineChart(
      question,
      roundsTitle,
      createColumnChart({ points, format: 'percent', titles: { name: 'Round', value: killByRoundLabel } }),
    ),
  ];
}

/** Charts all named probabilities if `key` is one of them; otherwise charts only that efficiency statistic. */
function createStatisticChart(question: Question, key: string): ChartDefinition {
  const [result] = question.results;
  const { kind, format, label } = getStatisticByKey(question, key);
  const relatedStatistics = listStatistics(question).filter(statistic =>
    kind === 'chance' ? statistic.kind === kind : statistic.key === key,
  );
  const points = relatedStatistics.map(statistic => ({
    name: statistic.label,
    value: statistic.getValue(result)!,
    spread: statistic.getInterval(result),
  }));
  const titles = { name: 'Figure', value: kind === 'chance' ? 'Chance' : label, spread: intervalTitle };
  return defineChart(question, kind === 'chance' ? 'Chances' : label, createBarChart({ points, format, titles }));
}

function createTableCharts(question: Question, { title, columns: tableColumns, rows, chart: hint }: Table): ChartDefinition[] {
  if (!hint || rows.length === 0) return [];
  const columnIndices = hint.columns.map(name => tableColumns.findIndex(column => column.name === name));
  const points = rows.flatMap(row =>
    columnIndices.flatMap((column): Point[] => {
      const cell = row[column];
      if (typeof cell === 'string') return [];
      const pointValue = typeof cell === 'number' ? { value: cell } : { value: cell.value, spread: cell.interval };
      return [{ name: String(row[0]), series: tableColumns[column].name, ...pointValue }];
    }),
  );
  const titles = { name: tableColumns[0].name, value: hint.axis, spread: intervalTitle };
  const createChart = { bars: createBarChart, stacked: createStackedBarChart, columns: createColumnChart, line: createLineChart }[
    hint.kind
  ];
  return [defineChart(question, title, createChart({ points, format: tableColumns[columnIndices[0]].format as Format, titles }))];
}

function selectMetricKeys(question: Question): string[] {
  const varyingKeys = selectHistogramMetrics(question).map(({ key }) => key);
  return varyingKeys.length > 0 ? varyingKeys : Object.keys(question.results[0].metrics).slice(0, 1);
}

/**
 * Returns the charts of the result's tables and rounds, or else the distribution of the primary metric.
 * If the primary statistic is a probability, the probabilities and that distribution come first.
 */
function createDefaultCharts(question: Question): ChartDefinition[] {
  const specificCharts = [
    ...question.results[0].tables.flatMap(table => createTableCharts(question, table)),
    ...createRoundCharts(question),
  ];
  const distribution = createDistributionChart(question, selectMetricKeys(question)[0], 'chance');
  if (question.figure in question.results[0].chances)
    return [createStatisticChart(question, question.figure), distribution, ...specificCharts];
  return specificCharts.length > 0 ? specificCharts : [distribution];
}

export function createResultCharts(question: Question, plot: Plot): ChartDefinition[] {
  const { kind } = plot;
  if (kind === 'funnel' || kind === 'rounds') {
    const requestedCharts = kind === 'funnel' ? createFunnelCharts(question) : createRoundCharts(question);
    return requestedCharts.length > 0 ? requestedCharts : createDefaultCharts(question);
  }
  if (plot.figure === undefined && kind === undefined) return createDefaultCharts(question);
  const key = plot.figure ?? selectMetricKeys(question)[0];
  if (!question.results[0].metrics[key]) return [createStatisticChart(question, key)];
  return [createDistributionChart(question, key, modeByPlotKind[kind ?? 'distribution']!)];
}

export function createExtraResultCharts(question: Question): ChartDefinition[] {
  const keys = selectMetricKeys(question);
  return [
    ...createDefaultCharts(question),
    createDistributionChart(question, keys[0], 'chance'),
    ...keys.map(key => createDistributionChart(question, key, 'atLeast')),
    ...createFunnelCharts(question),
  ];
}

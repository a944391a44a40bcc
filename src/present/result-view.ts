// Builds the view of a single matchup or roll.
import { formatThousands } from '../base/limits.js';
import { splitCamelCase, type Question, type Metric, type Result } from '../language/index.js';
import { errorBudget } from '../probability/error-budget.js';
import type { Answer } from '../rulesets/api/solution.js';
import { createAdviceHighlight } from './advice.js';
import { createRoundHighlights } from './round-highlights.js';
import { findChanceKey, getAnswerFormat, parseThreshold } from './answers.js';
import { createBins } from './bins.js';
import { getStatisticByKey, listStatistics, duplicatesProbability, formatStatistic, type Statistic } from './statistics.js';
import { capitalize, formatValue, formatPercent, formatRange, formatWithInterval } from './format.js';
import { normalizeBarLengths, formatTable, createNumberColumn, createTextColumn, type TextTable } from './text-table.js';
import { CumulativeDistribution } from './cumulative-distribution.js';
import type { ViewContent, Highlight } from './view-model.js';

const maxHistogramRows = 20;
/** A longer printed matchup moves below the tables, if names make the source much shorter. */
const maxHeadingLength = 300;

export function createResultView(question: Question): ViewContent {
  const [result] = question.results;
  const resultStatistics = listStatistics(question).filter(
    statistic => statistic.kind !== 'answer' && !duplicatesProbability(statistic, result),
  );
  const metrics = resultStatistics.filter(({ kind }) => kind === 'metric');
  const chanceKeys = result.answers.map(answer => findChanceKey(question.game, answer.question));
  const roundHighlights = createRoundHighlights(result);
  const roundKeys = roundHighlights.length > 0 ? [question.game.objective.destructionChance] : [];
  const leadingStatistics = [...chanceKeys, ...roundKeys, question.figure].flatMap(key =>
    resultStatistics.filter(statistic => statistic.key === key),
  );
  // An allocation sums over unlike targets, so the spread of its totals is left out, and its source is shorter than its matchup.
  const showsSpread = !result.allocation && metrics.length > 0;
  const isAbbreviated = !result.allocation && result.matchup.length > Math.max(maxHeadingLength, 2 * question.source.length);
  return {
    matchup: result.allocation || isAbbreviated ? question.source : result.matchup,
    answers: result.answers
      .filter((_, i) => !chanceKeys[i])
      .map(answer => createAdviceHighlight(answer) ?? createAnswerHighlight(answer)),
    highlights: [...new Set([...leadingStatistics, ...resultStatistics])]
      .map(statistic => createHighlight(statistic, result))
      .toSpliced(new Set(chanceKeys.filter(Boolean)).size, 0, ...roundHighlights),
    inactiveRules: describeInactiveRules(result),
    tables: [
      ...createRoundTables(result),
      ...createStageTables(result),
      ...result.tables.map((table, index) => ({ ...formatTable(table), isSecondary: result.allocation && index > 0 })),
      ...(showsSpread ? [createSpreadTable(metrics, result)] : []),
    ],
    histograms: (result.allocation ? [] : selectHistogramMetrics(question)).map(({ key, label }) =>
      createHistogramTable(label, result.metrics[key]),
    ),
    resolvedMatchups: isAbbreviated ? [{ matchup: result.matchup }] : [],
    notes: result.notes,
  };
}

export function describeInactiveRules({ idle }: Result): string[] {
  return idle.map(({ rule, reason }) => `${rule} is idle: ${reason}.`);
}

function createAnswerHighlight(answer: Answer): Highlight {
  return {
    label: /^allocate\b/.test(answer.question) ? 'Best plan' : capitalize(answer.question),
    value: formatWithInterval(answer.value, answer.interval, getAnswerFormat(answer)),
    detail: answer.text,
  };
}

function createHighlight(statistic: Statistic, result: Result): Highlight {
  const metric = result.metrics[statistic.key];
  return {
    label: statistic.label,
    value: formatStatistic(statistic, result),
    detail: metric && describeSpread(metric, result.exact),
  };
}

/** Describes the interquartile range and its actual probability, which exceeds 50% because outcomes are discrete. */
function describeSpread(metric: Metric, exact: boolean): string {
  if (metric.min !== null && metric.min === metric.max) return exact ? 'always' : 'in every run';
  const { 25: low, 75: high } = metric.percentiles;
  const probabilityInRange = new CumulativeDistribution(metric).getProbabilityBetween(low, high);
  return `on average; ${formatRange(low, high)} in ${formatPercent(probabilityInRange, 0)} of cases`;
}

export function formatStageName(key: string): string {
  return capitalize(splitCamelCase(key));
}

/** With overkill, the last stage exceeds the damage that the target takes, so it is relabeled and an overkill row is added. */
export function listStages({ stages, rolls, overkill = 0 }: Result): { name: string; roll: string; mean: number }[] {
  const stageRows = Object.entries(stages).map(([key, mean]) => ({ name: formatStageName(key), roll: rolls[key] ?? '', mean }));
  if (stageRows.length === 0 || overkill < 0.0005) return stageRows;
  stageRows.at(-1)!.name += ' before overkill';
  return [...stageRows, { name: 'Lost to overkill', roll: '', mean: overkill }];
}

function createStageTables(result: Result): TextTable[] {
  const stageRows = listStages(result);
  if (stageRows.length === 0) return [];
  return [
    {
      columns: [createTextColumn('Stage'), createTextColumn('Roll'), createNumberColumn('Mean')],
      rows: stageRows.map(({ name, roll, mean }) => [name, roll, formatValue(mean, 'number')]),
      bars: normalizeBarLengths(stageRows.map(({ mean }) => mean)),
    },
  ];
}

export const killByRoundLabel = 'Destroyed by then';

function createRoundTables({ killByRound }: Result): TextTable[] {
  if (!killByRound) return [];
  const rows = killByRound.map((probability, round) => [String(round + 1), formatPercent(probability)]);
  return [{ columns: [createNumberColumn('Round'), createNumberColumn(killByRoundLabel)], rows, bars: killByRound }];
}

function createSpreadTable(metrics: readonly Statistic[], result: Result): TextTable {
  return {
    columns: [
      createTextColumn('Spread'),
      ...['Std dev', 'Min', '25%', 'Median', '75%', '95%', 'Max', 'Mode'].map(createNumberColumn),
    ],
    rows: metrics.map(({ key, label }) => {
      const { stdDev, min, max, mode, percentiles } = result.metrics[key];
      const quantiles = Object.values(percentiles).map(formatThousands);
      const [minText, maxText] = [min === null ? '-∞' : formatThousands(min), max === null ? '∞' : formatThousands(max)];
      return [label, formatValue(stdDev, 'number'), minText, ...quantiles, maxText, formatThousands(mode)];
    }),
  };
}

/** Returns the metrics that steps reference, or else the first two non-constant metrics with distinct means. */
export function selectHistogramMetrics(question: Question): Statistic[] {
  const {
    game,
    plots,
    results: [result],
  } = question;
  const metrics = Object.keys(result.metrics).map(key => getStatisticByKey(question, key));
  const keys = [...plots.map(plot => plot.figure), ...result.answers.map(answer => parseThreshold(game, answer.question)?.key)];
  const requestedMetrics = metrics.filter(({ key }) => keys.includes(key));
  if (requestedMetrics.length > 0) return requestedMetrics;
  const varyingMetrics = metrics.filter(
    statistic => result.metrics[statistic.key].stdDev > 0 && !duplicatesProbability(statistic, result),
  );
  const findFirstWithSameMean = ({ getValue }: Statistic): Statistic =>
    varyingMetrics.find(other => Math.abs(other.getValue(result)! - getValue(result)!) < errorBudget)!;
  return varyingMetrics.filter(statistic => findFirstWithSameMean(statistic) === statistic).slice(0, 2);
}

/** The first and last rows include the trimmed tails, so that the probabilities sum to 1. */
function createHistogramTable(label: string, metric: Metric): TextTable {
  const cumulative = new CumulativeDistribution(metric);
  const bins = createBins(cumulative, maxHistogramRows).bins.filter(({ chance }) => chance > 0);
  const rows = bins.map(({ low, high, chance, atLeast, atMost }, i) => {
    const isOnlyBin = bins.length === 1;
    if (!isOnlyBin && i === 0 && cumulative.getProbabilityAtMost(low - 1) > 0)
      return { name: `≤ ${formatThousands(high)}`, chance: atMost, atLeast: 1 };
    if (!isOnlyBin && i === bins.length - 1 && cumulative.getProbabilityAtLeast(high + 1) > 0)
      return { name: `≥ ${formatThousands(low)}`, chance: atLeast, atLeast };
    return { name: formatRange(low, high), chance, atLeast };
  });
  return {
    columns: [label, 'At least', 'Chance'].map(createNumberColumn),
    rows: rows.map(({ name, chance, atLeast }) => [name, formatPercent(atLeast), formatPercent(chance)]),
    bars: normalizeBarLengths(rows.map(({ chance }) => chance)),
  };
}

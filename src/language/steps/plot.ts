// `plot slain line`: the statistic and the kind of a chart.
import { createIdentitySpellings } from '../../rulesets/api/definitions.js';
import type { Game } from '../../rulesets/api/ruleset.js';
import { plotKinds, type Plot, type PlotKind } from '../results/layout.js';
import {
  createKeySpellings,
  createStatisticSpellings,
  formatKeys,
  splitCamelCase,
  validateQualifierCount,
  validateStatistic,
} from './statistic-keys.js';
import { requireAxes, throwStepError, type Step, type StepClause, type ValidationContext } from './step.js';

const distributionKinds: readonly (PlotKind | undefined)[] = ['distribution', 'atLeast', 'atMost', 'cumulative'];
const minAxisCounts: Partial<Record<PlotKind, number>> = { bar: 1, line: 1, heatmap: 2 };

/** A qualifier that is both one of `metricKeys` and a kind, as `rounds` can be, denotes the metric. */
function parsePlot({ qualifiers }: StepClause, metricKeys: readonly string[]): Plot {
  const isKind = (qualifier: string): qualifier is PlotKind =>
    plotKinds.includes(qualifier as PlotKind) && !metricKeys.includes(qualifier);
  return { figure: qualifiers.find(qualifier => !isKind(qualifier)), kind: qualifiers.find(isKind) };
}

function validatePlot(clause: StepClause, context: ValidationContext): void {
  const { matchup, metricKeys } = context;
  const { figure, kind } = parsePlot(clause, metricKeys.metrics);
  validateQualifierCount(clause, Number(figure !== undefined) + Number(kind !== undefined));
  if (figure !== undefined) validateStatistic(clause, figure, context);
  if (kind === 'rounds' && !matchup?.steps.rounds)
    throwStepError(clause, 'There are no rounds to plot.', 'Add a step such as `| rounds 3`.');
  if (kind === 'funnel' && !matchup) throwStepError(clause, 'A roll has no stages to plot.', 'Use `plot distribution`.');
  if (distributionKinds.includes(kind) && figure !== undefined && !metricKeys.metrics.includes(figure)) {
    const cause = `\`${splitCamelCase(figure)}\` is one figure, so it has no distribution.`;
    throwStepError(clause, cause, `Plot one of ${formatKeys(metricKeys.metrics)}.`);
  }
}

export function createPlotStep(game: Game): Step {
  const metricKeys = Object.keys(game.metrics);
  return {
    key: 'plot',
    name: 'Plot',
    spellings: ['plot @', 'plot'],
    combine: 'list',
    qualifiers: {
      ...createKeySpellings(plotKinds),
      ...createIdentitySpellings(['bar', 'line']),
      distribution: ['distribution', 'histogram'],
      funnel: ['funnel', 'stages'],
      ...createStatisticSpellings(game),
    },
    help: `Chooses the chart: a figure as for \`sort\`, a kind (${plotKinds.map(splitCamelCase).join(', ')}), or both.`,
    example: `plot ${metricKeys[0]} at least`,
    validate: validatePlot,
    validateSweep(clause, sweep) {
      const { kind } = parsePlot(clause, metricKeys);
      if (kind) requireAxes(clause, sweep, minAxisCounts[kind] ?? 0, `plot ${kind}`);
    },
    updateLayout: (clause, layout, resultMetricKeys) => ({
      ...layout,
      plots: [...layout.plots, parsePlot(clause, resultMetricKeys)],
    }),
  };
}

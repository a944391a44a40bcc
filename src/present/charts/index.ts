// Selects the charts of a question and builds their vega-lite specs. Does not load vega.
import type { Question } from '../../language/index.js';
import { isComparison } from '../comparison.js';
import { createExtraResultCharts, createResultCharts } from './result-charts.js';
import { createExtraSweepCharts, createSweepCharts } from './sweep-charts.js';
import { createSpec, type ChartDefinition, type Spec } from './theme.js';

export type { Spec } from './theme.js';

export interface Chart {
  readonly title: string;
  readonly spec: Spec;
}

export interface ChartOptions {
  /** Target width in pixels, about 600 by default. Long labels and many columns can exceed it. */
  readonly width?: number;
}

function selectCharts(question: Question): ChartDefinition[] {
  if (isComparison(question)) return [...createSweepCharts(question, {}), ...createExtraSweepCharts(question).slice(0, 1)];
  const plots = question.plots.length > 0 ? question.plots : [{}];
  return plots.flatMap(plot => (question.axes.length === 0 ? createResultCharts : createSweepCharts)(question, plot));
}

function buildCharts(definitions: readonly ChartDefinition[], { width }: ChartOptions): Chart[] {
  return definitions.map(definition => ({ title: definition.title, spec: createSpec(definition, width) }));
}

/** Returns the charts that `plot` steps request, or else the defaults for the result. Never empty. */
export function createCharts(question: Question, options: ChartOptions = {}): Chart[] {
  return buildCharts(selectCharts(question), options);
}

/** Returns supplementary charts, such as "at least" and the stages, excluding those from `createCharts`. */
export function createExtraCharts(question: Question, options: ChartOptions = {}): Chart[] {
  const seenTitles = new Set(selectCharts(question).map(({ title }) => title));
  const extraCharts = (question.axes.length === 0 ? createExtraResultCharts : createExtraSweepCharts)(question);
  return buildCharts(
    extraCharts.filter(({ title }) => !seenTitles.has(title) && seenTitles.add(title)),
    options,
  );
}

// The contents of a report (a script and its results) and their size limits.
import { DiagnosticCollector } from '../base/diagnostic.js';
import { checkLimit } from '../base/limits.js';
import type { Block, Question, Plan, Sweep } from '../language/index.js';
import { createCharts, createExtraCharts, type Chart } from '../present/charts/index.js';
import { isCheapestSweep } from '../present/cheapest-view.js';
import { isArmyMatrix } from '../present/sweep-layout.js';
import type { PortableScript } from './portable-script.js';

export interface ReportContents {
  readonly script: PortableScript;
  readonly blocks: readonly Block[];
  /** True if the script was edited in the page. */
  readonly edited: boolean;
}

/** Every question has charts, and rendering them takes far longer than solving. */
const maxQuestions = 200;
/** A page renders only the first results of a large sweep. */
const [maxVisibleResults, maxVisibleResultsPerSweep] = [30_000, 5_000];

/** Bounded because `verify` holds two pages in memory at once. */
export const maxReportBytes = 20_000_000;
export const reportLimitDescription = '20 MB in a report';

export function getSweeps({ planned }: Plan): Sweep[] {
  return planned.filter((item): item is Sweep => !('kind' in item));
}

/** Throws a `WcalcError`, before anything is solved, if `plan` exceeds `maxQuestions` or `maxVisibleResults`. */
export function checkReportSize(plan: Plan): Plan {
  const diagnostics = new DiagnosticCollector();
  let visibleCount = 0;
  diagnostics.tryRun(() =>
    getSweeps(plan).forEach(({ points, statement: { span } }, index) => {
      visibleCount += Math.min(points.length, maxVisibleResultsPerSweep);
      checkLimit(index + 1, maxQuestions, 'matchups and rolls in a report', span, 'Split the script.');
      checkLimit(visibleCount, maxVisibleResults, 'displayed results in a report', span, 'Split the script, or write CSV.');
    }),
  );
  diagnostics.throwIfAny();
  return plan;
}

export function getQuestions(blocks: readonly Block[]): Question[] {
  return blocks.filter(block => block.kind === 'question');
}

export function findTitle(blocks: readonly Block[]): string | undefined {
  return blocks.flatMap(block => (block.kind === 'title' ? [block.text] : []))[0];
}

/** True if the page's table already shows what the default chart would: a shaded army matrix, or a ranked list of costs. */
export function isChartRedundant(question: Question): boolean {
  return question.plots.length === 0 && (isArmyMatrix(question) || isCheapestSweep(question));
}

/** A page fits two charts per row, so a single default chart is paired with an extra one. `width` is in pixels. */
export function selectReportCharts(question: Question, width?: number): Chart[] {
  const charts = createCharts(question, { width });
  return charts.length > 1 || question.plots.length > 0 || question.results[0].allocation
    ? charts
    : [...charts, ...createExtraCharts(question, { width }).slice(0, 1)];
}

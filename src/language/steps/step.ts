// The interface of a step: its syntax, its validation and its evaluation.
import { throwDiagnostic } from '../../base/diagnostic.js';
import type { Clause, ClauseDefinition } from '../../rulesets/api/definitions.js';
import type { Matchup } from '../../rulesets/api/matchup.js';
import type { Game, MetricKeys } from '../../rulesets/api/ruleset.js';
import type { Answer, Solution, Table } from '../../rulesets/api/solution.js';
import { formatClause } from '../../rulesets/api/clause-format.js';
import type { CandidateSet } from '../execution/optimizer.js';
import type { Solver } from '../execution/solver.js';
import type { QuestionLayout } from '../results/layout.js';

export type StepClause = Clause<Step>;

/** One sweep point, before it is solved. */
export interface ValidationContext {
  readonly game: Game;
  /** Undefined for a roll. */
  readonly matchup: Matchup | undefined;
  readonly metricKeys: MetricKeys;
}

export interface SweepShape {
  /** Alternatives that advance together are one axis. */
  readonly axisCount: number;
  getAxis(index: number): { readonly name: string; readonly valueCount: number };
}

/** One sweep point, after the optimisers have run. */
export interface EvaluationContext {
  /** Undefined for a roll. */
  readonly matchup: Matchup | undefined;
  /** `matchup` before any optimiser changed it. */
  readonly writtenMatchup: Matchup | undefined;
  readonly solution: Solution;
  readonly solver: Solver;
}

export interface StepResult {
  readonly answer?: Answer;
  readonly table?: Table;
  /** Instead of `answer`: its key in the `answers` of the solution's explanation, which is computed lazily. */
  readonly answerKey?: string;
}

/** Every hook is optional. A step without any only passes its value to the engine, in `matchup.steps`. */
export interface Step extends ClauseDefinition {
  /** Throws a diagnostic if the step does not apply to one point. Runs for every point before any is solved. */
  validate?(clause: StepClause, context: ValidationContext): void;
  /** Throws a diagnostic if the step does not apply to the statement as a whole. */
  validateSweep?(clause: StepClause, sweep: SweepShape): void;
  /** For an optimiser: false if `matchup` leaves nothing to choose. A sweep then skips the step for that point. */
  hasChoice?(matchup: Matchup): boolean;
  /** Makes the step an optimiser: each candidate is solved and the best is chosen. The first must be the matchup as written. */
  searchCandidates?(matchup: Matchup, solver: Solver): CandidateSet;
  evaluate?(clause: StepClause, context: EvaluationContext): StepResult;
  /** For a step that arranges or charts the results. The printed matchup omits such a step. */
  updateLayout?(clause: StepClause, layout: QuestionLayout, metricKeys: readonly string[]): QuestionLayout;
}

export function formatStep({ definition, value, qualifiers }: StepClause): string {
  return formatClause(definition, value!, qualifiers);
}

export function throwStepError({ span }: StepClause, cause: string, fix: string): never {
  return throwDiagnostic('step', span, cause, fix);
}

/** Throws unless `sweep` has at least `minAxisCount` axes. `stepText` names the step in the message. */
export function requireAxes(clause: StepClause, sweep: SweepShape, minAxisCount = 1, stepText = clause.definition.key): void {
  if (sweep.axisCount >= minAxisCount) return;
  const [quantity, example] =
    minAxisCount === 1 ? ['something', '{1..5} x'] : ['two things', '{bolter, melta} vs {infantry, tank}'];
  throwStepError(clause, `\`${stepText}\` needs ${quantity} varied.`, `Put alternatives in braces, as in \`${example}\`.`);
}

import type { Dice } from '../../../grammar/ast.js';
import { formatDice } from '../../../grammar/dice-format.js';
import type { Matchup } from '../../rulesets/api/matchup.js';
import type { Candidate, Game, MetricKeys, Ruleset } from '../../rulesets/api/ruleset.js';
import { printMatchup } from '../printer.js';
import type { ResultSource } from '../results/result.js';
import { bestModesStep } from '../steps/best-modes.js';
import { formatStep, type StepClause } from '../steps/step.js';

/** The fields that the points of a statement share. */
export interface SweepHeader {
  readonly game: Game;
  readonly label: string | undefined;
  readonly axisNames: readonly string[];
  getDataSources(): readonly string[];
}

/** One combination of a statement, validated and ready to solve: a matchup or a dice roll. */
export class SweepPoint implements ResultSource {
  constructor(
    private readonly header: SweepHeader,
    /** The label of the selected alternative on each axis. */
    readonly labels: readonly string[],
    readonly steps: readonly StepClause[],
    readonly matchup: Matchup | undefined,
    readonly dice: Dice | undefined,
    /** With `best modes`: one for each combination of the left side's modes. The first has `matchup`. */
    readonly modeCandidates?: readonly Candidate<Matchup>[],
  ) {}

  /** The same point with its modes chosen. */
  withMatchup(matchup: Matchup): SweepPoint {
    return new SweepPoint(this.header, this.labels, this.steps, matchup, undefined);
  }

  /** Every matchup that solving this point may evaluate. */
  listMatchups(): Matchup[] {
    return this.modeCandidates?.map(({ matchup }) => matchup) ?? (this.matchup ? [this.matchup] : []);
  }

  get game(): Game {
    return this.header.game;
  }
  get label(): string | undefined {
    return this.header.label;
  }

  getDataSources(): readonly string[] {
    return this.header.getDataSources();
  }

  printMatchup(): string {
    const subject = this.matchup ? printMatchup(this.matchup, this.game as Ruleset) : `roll ${formatDice(this.dice!)}`;
    const printedSteps = this.steps.filter(
      step => !step.definition.updateLayout && step.definition !== bestModesStep && !this.isSkipped(step),
    );
    return [subject, ...printedSteps.map(formatStep)].join(' | ');
  }

  /** In a sweep, an optimiser with nothing to choose at this point is skipped. Elsewhere it is an error. */
  isSkipped({ definition }: StepClause): boolean {
    return this.labels.length > 0 && definition.hasChoice?.(this.matchup!) === false;
  }

  /** Throws a diagnostic for the first step that does not apply to a result with these `metricKeys`. */
  validateSteps(metricKeys: MetricKeys): void {
    for (const step of this.steps)
      if (!this.isSkipped(step)) step.definition.validate?.(step, { game: this.game, matchup: this.matchup, metricKeys });
  }

  getVaried(): Record<string, string> | undefined {
    return this.labels.length === 0
      ? undefined
      : Object.fromEntries(this.header.axisNames.map((name, i) => [name, this.labels[i]]));
  }
}

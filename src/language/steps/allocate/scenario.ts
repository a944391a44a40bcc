// The validated input of an allocation: its units, and what each attacker can do to each target.
import type { Group, Matchup } from '../../../rulesets/api/matchup.js';
import type { StepClause } from '../step.js';

/** An attacker with one combination of its modes selected. */
export interface Mode {
  /** Empty if the attacker has no modes. */
  readonly label: string;
  readonly groups: readonly Group[];
}

export interface Attacker {
  readonly label: string;
  readonly points: number | undefined;
  /** As written, before any distance from a step is applied. */
  readonly modes: readonly Mode[];
}

/** What is assigned to one target: a whole attacker, or part of the weapons of a split attacker. */
export interface Item {
  readonly attackerIndex: number;
  /** Absent for a whole attacker. */
  readonly weapons?: string;
}

/** One way for an attacker to attack a target. */
export interface AttackOption extends Mode {
  /** The bit set of the indices of its items. */
  readonly mask: number;
}

export interface Target {
  readonly label: string;
  readonly groups: readonly Group[];
  readonly points: number | undefined;
  readonly priority: number;
  /** For each attacker. Empty if it cannot reach this target. */
  readonly options: readonly (readonly AttackOption[])[];
}

export interface Scenario {
  readonly attackers: readonly Attacker[];
  readonly items: readonly Item[];
  readonly targets: readonly Target[];
  /** The goal and the constraints on these units. */
  readonly steps: readonly StepClause[];
  createMatchup(left: readonly Group[], right: readonly Group[]): Matchup;
}

/** Undefined unless every group has points. */
export function sumPoints(groups: readonly Group[]): number | undefined {
  return groups.every(({ points }) => points !== undefined) ? groups.reduce((sum, { points }) => sum + points!, 0) : undefined;
}

/** The groups of `options` as one side, joined by `then`. */
export function chainOptions(options: readonly Mode[]): Group[] {
  return options.flatMap(({ groups }, index) => (index === 0 ? groups : groups.with(0, { ...groups[0], newActivation: true })));
}

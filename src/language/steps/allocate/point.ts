// The sweep point of an allocation, which has many matchups and one result.
import { quoteString } from '../../../base/source.js';
import type { Group, Matchup } from '../../../rulesets/api/matchup.js';
import type { Ruleset } from '../../../rulesets/api/ruleset.js';
import type { Solver } from '../../execution/solver.js';
import { SweepPoint, type SweepHeader } from '../../planning/sweep-point.js';
import { printGroups } from '../../printer.js';
import type { LazyResult } from '../../results/result.js';
import { formatStep, type StepClause } from '../step.js';
import { findCheapestAttackers } from './cheapest.js';
import { allocateStep, type AllocationObjective } from './definitions.js';
import { optimizeAllocation } from './optimize.js';
import { reportAllocation } from './report.js';
import { AllocationResult } from './result.js';
import type { Attacker, Scenario } from './scenario.js';

function printList<T extends { readonly label: string }>(entries: readonly T[], printEntry: (entry: T) => string): string {
  return `{${entries.map(entry => `${quoteString(entry.label)}: ${printEntry(entry)}`).join(', ')}}`;
}

export class AllocationPoint extends SweepPoint {
  /** `goal` is the `allocate` or `cheapest` clause. */
  constructor(
    header: SweepHeader,
    labels: readonly string[],
    steps: readonly StepClause[],
    private readonly goal: StepClause,
    private readonly scenario: Scenario,
  ) {
    super(header, labels, steps, undefined, undefined);
  }

  override listMatchups(): Matchup[] {
    const { attackers, targets, createMatchup } = this.scenario;
    return attackers
      .flatMap(({ modes }) => modes)
      .flatMap(mode => targets.map(({ groups }) => createMatchup(mode.groups, groups)));
  }

  override printMatchup(): string {
    const { attackers, targets, createMatchup } = this.scenario;
    const printSide = (side: 'left' | 'right', left: readonly Group[], right: readonly Group[]): string => {
      const matchup = createMatchup(left, right);
      return printGroups(matchup[side], side, matchup, this.game as Ruleset);
    };
    const printMode = ({ groups }: Attacker['modes'][number]): string => printSide('left', groups, targets[0].groups);
    const left = printList(attackers, ({ modes }) =>
      modes.length > 1 ? `modes ${printList(modes, printMode)}` : printMode(modes[0]),
    );
    const right = printList(targets, ({ groups }) => printSide('right', attackers[0].modes[0].groups, groups));
    return [`${left} vs ${right}`, ...this.scenario.steps.map(formatStep)].join(' | ');
  }

  solve(solver: Solver): LazyResult {
    const { goal, scenario } = this;
    if (goal.definition !== allocateStep) {
      const [outcome, report] = findCheapestAttackers(goal, scenario, solver);
      return new AllocationResult(this, [outcome], report, scenario);
    }
    const objective = goal.value as AllocationObjective;
    const plan = optimizeAllocation(scenario, objective, solver);
    return new AllocationResult(this, plan.outcomes, reportAllocation(plan, scenario, objective, formatStep(goal)), scenario);
  }
}

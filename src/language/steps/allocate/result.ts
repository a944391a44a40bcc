// The result of an allocation: its figures are summed over the targets, and its abilities are those of every attack in it.
import { partitionBy } from '../../../base/collections.js';
import type { Objective } from '../../../rulesets/api/objective.js';
import type { Solution } from '../../../rulesets/api/solution.js';
import { reportAbilities, type AbilityReport } from '../../results/abilities.js';
import { LazyResult, type ResultSource } from '../../results/result.js';
import type { AllocationReport } from './report.js';
import { chainOptions, type Scenario } from './scenario.js';
import { getKillProbability, sumOverTargets, type TargetOutcome } from './target-model.js';

/** An ability's status in the whole plan is the first of these that it has against any target. */
const statusPrecedence: readonly AbilityReport['status'][] = ['unsupported', 'applied', 'available', 'inactive'];

function createSolution(
  outcomes: readonly TargetOutcome[],
  { tables, allocation, notes }: AllocationReport,
  objective: Objective,
): Solution {
  return {
    metrics: {
      [objective.casualtyMetric!]: sumOverTargets(outcomes, 'slain'),
      [objective.damageMetric!]: sumOverTargets(outcomes, 'damage'),
    },
    chances: outcomes.length === 1 ? { [objective.destructionChance!]: getKillProbability(outcomes[0]) } : {},
    explain: () => ({ tables, allocation, notes }),
  };
}

export class AllocationResult extends LazyResult {
  private readonly listAbilities: () => AbilityReport[];
  private cachedAbilities?: readonly AbilityReport[];

  constructor(source: ResultSource, outcomes: readonly TargetOutcome[], report: AllocationReport, { createMatchup }: Scenario) {
    super(
      source,
      createSolution(outcomes, report, source.game.objective),
      report.answers.map(answer => ({ answer })),
    );
    const matchups = outcomes.map(({ model, actions }) =>
      createMatchup(chainOptions(actions.map(({ option }) => option)), model.target.groups),
    );
    this.listAbilities = () =>
      matchups.flatMap((matchup, index) =>
        matchup.left.length > 0
          ? reportAbilities(matchup, () => outcomes[index].model.inactiveRules)
          : reportAbilities(matchup, () => []).map(ability =>
              ability.status === 'applied' ? { ...ability, status: 'inactive' } : ability,
            ),
      );
  }

  override get abilities(): readonly AbilityReport[] {
    return (this.cachedAbilities ??= partitionBy(
      this.listAbilities(),
      ({ name, side, optional, status }) => `${side} ${optional} ${status === 'unsupported'} ${name}`,
    ).map(reports => ({
      ...reports[0],
      status: statusPrecedence.find(status => reports.some(report => report.status === status))!,
      clauses: [...new Set(reports.flatMap(({ clauses }) => clauses))],
    })));
  }

  override get complete(): boolean {
    return this.abilities.every(({ status }) => status !== 'unsupported');
  }
}

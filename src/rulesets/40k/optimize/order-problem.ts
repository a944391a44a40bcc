// What a search over weapon orders needs from a matchup: its weapons, and the activation for each state and round.
import { countPermutations } from '../../../probability/permutations.js';
import { StepCounter } from '../../../probability/sparse-matrix.js';
import type { TargetUnit } from '../allocation/unit.js';
import type { ModelGroup, Wh40kMatchup } from '../rules/profiles.js';
import { AttackingUnit, type Activation } from '../solver/activation.js';
import { getAttackRoundProbabilities } from '../solver/charge.js';
import type { TargetContext } from '../solver/target-context.js';
import { ActivationModel } from './activation-model.js';

export class OrderProblem {
  readonly counter = new StepCounter();
  readonly unit: TargetUnit;
  readonly roundCount: number;
  /** For each count of rounds with attacks, from 0, its probability. Only a charge makes it random. */
  readonly roundWeights: readonly number[];
  /** The groups at each position of the written order. In a single round, the groups of a pool share a position. */
  readonly weapons: readonly (readonly ModelGroup[])[];
  /** False if the model of some activation is only an approximation. */
  readonly isExact: boolean;
  /** For each weapon, the bit set of those that may follow it. Adjacent weapons that commute keep their written order. */
  readonly successorMasks: readonly number[];
  /** The number of orders that `successorMasks` allows. */
  readonly orderCount: number;
  private readonly attackers: AttackingUnit;
  private readonly models = new Map<Activation, ActivationModel>();
  /** For the first round and for later ones. */
  private readonly modelsByState: ActivationModel[][] = [[], []];

  constructor(
    matchup: Wh40kMatchup,
    private readonly targetContext: TargetContext,
  ) {
    this.unit = targetContext.unit;
    this.roundCount = matchup.steps.rounds ?? 1;
    this.roundWeights = getAttackRoundProbabilities(matchup, this.roundCount);
    this.attackers = new AttackingUnit(matchup.left, targetContext);
    const pools = this.attackers.getActivation(0, 0).resolvedAttacks.map(({ groups }) => groups);
    this.weapons = this.roundCount === 1 ? pools : pools.flat().map(group => [group]);
    this.getModel(0, 0);
    if (this.roundCount > 1) for (let state = 0; state < this.unit.stateCount; state++) this.getModel(state, 1);
    const models = [...this.models.values()];
    this.isExact = models.every(model => model.isExact);
    this.successorMasks = this.weapons.map((_, weapon) =>
      this.weapons.reduce(
        (mask, _groups, next) =>
          next < weapon && models.every(model => model.doWeaponsCommute(weapon, next)) ? mask : mask | (1 << next),
        0,
      ),
    );
    this.orderCount = countPermutations(this.successorMasks);
  }

  get modelCount(): number {
    return this.models.size;
  }

  /** The activation against the unit in `state`. `round` is zero-based. */
  getModel(state: number, round: number): ActivationModel {
    return (this.modelsByState[Math.min(round, 1)][state] ??= this.findModel(this.attackers.getActivation(state, round)));
  }

  private findModel(activation: Activation): ActivationModel {
    const { models, weapons, targetContext, counter } = this;
    if (!models.has(activation)) {
      const firstGroups = weapons.map(([group]) => group);
      models.set(activation, new ActivationModel(activation.resolvedAttacks, firstGroups, targetContext, counter));
    }
    return models.get(activation)!;
  }
}

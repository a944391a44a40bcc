// Hit point ranges within which every requirement, such as `when target bloodied`, has one value. A mass stays within one range.
import type { Distribution } from '../../../probability/distribution.js';
import type { Combatants } from '../rules/combatants.js';
import type { Creature } from '../rules/creature.js';
import { listHpThresholds } from '../rules/requirements.js';
import { slicePartialDistribution } from './state-mass.js';

export class HpClasses {
  /** By creature index: the hit points lost at which each class after the first begins, in ascending order. */
  private readonly boundaries: readonly number[][];
  /** The largest number of classes of any creature. */
  readonly maxClassCount: number;

  constructor({ creatures, actions }: Combatants) {
    const featureActions = actions.filter(({ owner }) => owner.hasFeatures);
    this.boundaries = creatures.map(creature => listHpThresholds(featureActions, creature).map(hp => creature.effectiveHp - hp));
    this.maxClassCount = 1 + Math.max(...this.boundaries.map(({ length }) => length));
  }

  /** Sets the creature's `hp` for the rules to read, and returns the index of its class. */
  selectClass(creature: Creature, hpLost: number): number {
    if (creature.maxHp !== Infinity) creature.hp = Math.min(creature.initialHp, creature.effectiveHp - hpLost);
    return this.boundaries[creature.index].filter(boundary => boundary <= hpLost).length;
  }

  splitByClass(creature: Creature, lost: Distribution): Distribution[] {
    const starts = [lost.min, ...this.boundaries[creature.index].filter(boundary => boundary > lost.min && boundary <= lost.max)];
    return starts.map((start, i) => slicePartialDistribution(lost, start, (starts[i + 1] ?? lost.max + 1) - 1));
  }
}

// Evaluates the attack sequence one die at a time, for single-use rules whose effect depends on which die comes first.
// An outcome is a function of the unspent rules (a state monad over their bit set), memoised for each set.
import { partitionBy } from '../../../base/collections.js';
import { computeDistribution } from '../../../probability/dice.js';
import { Distribution } from '../../../probability/distribution.js';
import { computeD6Probabilities, type D6Test } from '../../shared/d6.js';
import type { OutcomeAlgebra, RollStage } from '../rules/attack-sequence.js';
import { singleRerollBits, substitutionBits, type ResolvedAttack } from '../rules/resolved-attack.js';
import {
  checkStepLimit,
  convolveJointWounds,
  estimateConvolutionCost,
  mixJointWounds,
  noWounds,
  toJointWounds,
  type WoundOutcome,
  type JointWoundDistribution,
} from './joint-wounds.js';

type OrderedOutcome = (availableBits: number) => JointWoundDistribution;

function memoize(outcome: OrderedOutcome): OrderedOutcome {
  const cache: JointWoundDistribution[] = [];
  return availableBits => (cache[availableBits] ??= outcome(availableBits));
}

function markSpent(distribution: JointWoundDistribution, bit: number): JointWoundDistribution {
  return distribution.map(row => ({ ...row, spentBits: row.spentBits | bit }));
}

/** Adds `next` to `previous`, with the rules of `availableBits` that each row of `previous` has not spent. */
function appendOutcome(previous: JointWoundDistribution, next: OrderedOutcome, availableBits: number): JointWoundDistribution {
  return mixJointWounds(
    partitionBy(previous, ({ spentBits }) => spentBits).map(rows => [
      1,
      convolveJointWounds(rows, next(availableBits & ~rows[0].spentBits)),
    ]),
  );
}

function repeatOutcome(outcome: OrderedOutcome, count: Distribution, availableBits: number): JointWoundDistribution {
  const components: [number, JointWoundDistribution][] = [[count.getProbability(0), noWounds]];
  for (let copies = 1, sum = noWounds; copies <= count.lastOutcome; copies++) {
    checkStepLimit(count.lastOutcome * estimateConvolutionCost(sum, outcome(0)));
    sum = appendOutcome(sum, outcome, availableBits);
    if (count.getProbability(copies) > 0) components.push([count.getProbability(copies), sum]);
  }
  return mixJointWounds(components);
}

function createRoll(stage: RollStage, test: D6Test, onNormal: OrderedOutcome, onCritical: OrderedOutcome): OrderedOutcome {
  const [substitutionBit, rerollBit] = [substitutionBits[stage], singleRerollBits[stage]];
  const rollDie = (rolledTest: D6Test, availableBits: number): JointWoundDistribution => {
    const { fail, firstFail, normal, critical } = computeD6Probabilities(rolledTest);
    const rerollProbability = availableBits & rerollBit ? firstFail : 0;
    const reroll = rerollProbability ? rollDie({ ...test, reroll: undefined }, availableBits & ~rerollBit) : noWounds;
    return mixJointWounds([
      [fail - rerollProbability, noWounds],
      [normal, onNormal(availableBits)],
      [critical, onCritical(availableBits)],
      [rerollProbability, markSpent(reroll, rerollBit)],
    ]);
  };
  return memoize(availableBits =>
    availableBits & substitutionBit
      ? markSpent(onCritical(availableBits & ~substitutionBit), substitutionBit)
      : rollDie(test, availableBits),
  );
}

/** The joint distribution of all of `attack`'s attacks. `leafAlgebra` supplies the distributions of single wounds. */
export function computeInDiceOrder(
  attack: ResolvedAttack,
  woundTest: D6Test,
  leafAlgebra: OutcomeAlgebra<WoundOutcome>,
  availableBits: number,
): JointWoundDistribution {
  const perAttack = attack.sequence<OrderedOutcome>({
    ordinaryWound: variant => () => toJointWounds(leafAlgebra.ordinaryWound(variant)),
    devastatingWound: variant => () => toJointWounds(leafAlgebra.devastatingWound(variant)),
    mortalWounds: count => () => toJointWounds(leafAlgebra.mortalWounds(count)),
    hit: outcome => outcome,
    add: (first, second) => memoize(bits => appendOutcome(first(bits), second, bits)),
    repeat: (outcome, count) => memoize(bits => repeatOutcome(outcome, computeDistribution(count), bits)),
    roll: (stage, onNormal, onCritical) => createRoll(stage, stage === 'hit' ? attack.hit! : woundTest, onNormal, onCritical),
  });
  const attackCount = attack.sources.reduce(
    (sum, { modelCount, attacks }) => sum.convolve(attacks.convolvePower(modelCount)),
    Distribution.zero,
  );
  return repeatOutcome(perAttack, attackCount, availableBits);
}

// Evaluates the attack sequence as a joint distribution of wound counts, before saves.
import type { Dice } from '../../../../grammar/ast.js';
import { computeDistribution } from '../../../probability/dice.js';
import { Distribution } from '../../../probability/distribution.js';
import { computeD6Probabilities, type D6Probabilities, type D6Test } from '../../shared/d6.js';
import type { OutcomeAlgebra, RollStage } from '../rules/attack-sequence.js';
import { anySubstitutionBits, hasCriticalMortalWounds, singleRerollBits, type ResolvedAttack } from '../rules/resolved-attack.js';
import { maxAutomaticWoundsAlgebra } from '../rules/sequence-queries.js';
import {
  noWounds,
  checkAttackLimit,
  mixJointWounds,
  createMortalWounds,
  convolveJointWounds,
  compoundJointWounds,
  compoundPerModel,
  toJointWounds,
  type WoundOutcome,
  splitDevastatingWounds,
  createJointWounds,
  createVariantWound,
  variantPlaceValues,
  type JointWoundDistribution,
} from './joint-wounds.js';
import { computeInDiceOrder } from './ordered-dice.js';

/** Options that keep the joint distribution as small as the target allows. */
export interface CountingOptions {
  /** Binomial thinning probability for ordinary wounds: saves that every model would pass are applied here. */
  readonly keptFraction: number;
  /** The same for each variant, if the attack has variants. */
  readonly variantKeptFractions?: readonly number[];
  /** Whether Devastating Wounds are counted separately from ordinary wounds. */
  readonly separatesDevastating: boolean;
}

const oneDevastatingWound = createJointWounds(Distribution.zero, 1);

/**
 * A failed die scores nothing, so a single re-roll is equivalent to one extra die in the rows that contain a failure.
 * `roll` marks those rows with the bit of the re-roll, and records the extra die in `extraDice`.
 */
class DistributionAlgebra implements OutcomeAlgebra<WoundOutcome> {
  readonly extraDice: [bit: number, outcome: JointWoundDistribution][] = [];

  constructor(
    private readonly hitTest: D6Test | undefined,
    private readonly woundTest: D6Test,
    private readonly options: CountingOptions,
    private readonly availableBits: number,
  ) {}

  ordinaryWound(variant: number): WoundOutcome {
    const { keptFraction, variantKeptFractions } = this.options;
    return variant ? createVariantWound(variantPlaceValues[variant - 1], variantKeptFractions![variant]) : keptFraction;
  }
  devastatingWound(variant: number): WoundOutcome {
    if (variant) return createVariantWound(variantPlaceValues[3], 1);
    return this.options.separatesDevastating ? oneDevastatingWound : 1;
  }
  mortalWounds(count: Dice): WoundOutcome {
    return createMortalWounds(computeDistribution(count));
  }
  hit(outcome: WoundOutcome): WoundOutcome {
    return outcome;
  }
  add(first: WoundOutcome, second: WoundOutcome): WoundOutcome {
    return convolveJointWounds(toJointWounds(first), toJointWounds(second));
  }
  repeat(outcome: WoundOutcome, count: Dice): WoundOutcome {
    return count === 1 ? outcome : compoundJointWounds(toJointWounds(outcome), computeDistribution(count));
  }
  roll(stage: RollStage, onNormal: WoundOutcome, onCritical: WoundOutcome): WoundOutcome {
    const test = stage === 'hit' ? this.hitTest! : this.woundTest;
    const bit = this.availableBits && this.availableBits & singleRerollBits[stage];
    if (bit) this.extraDice.unshift([bit, toJointWounds(mixRollOutcomes(getOddsWithoutReroll(test), 0, onNormal, onCritical))]);
    return mixRollOutcomes(computeD6Probabilities(test), bit, onNormal, onCritical);
  }
}

/** `availableBits` is the bit set of unspent single-use rules. Each row's `spentBits` are those that it spends. */
export function computeWoundDistribution(
  attack: ResolvedAttack,
  options: CountingOptions,
  availableBits: number,
): JointWoundDistribution {
  const { woundRolls } = attack;
  if (woundRolls.length === 1) return computeForWoundTest(woundRolls[0].test, attack, options, availableBits);
  return mixJointWounds(
    woundRolls.map(({ probability, test }) => [probability, computeForWoundTest(test, attack, options, availableBits)]),
  );
}

function computeForWoundTest(
  woundTest: D6Test,
  attack: ResolvedAttack,
  options: CountingOptions,
  availableBits: number,
): JointWoundDistribution {
  // A substituted die is the first of its roll, and a re-rolled die keeps its variant, so both depend on the order of the dice.
  if (availableBits & anySubstitutionBits || (availableBits && attack.variants)) {
    const algebra = new DistributionAlgebra(attack.hit, woundTest, options, 0);
    return computeInDiceOrder(attack, woundTest, algebra, availableBits);
  }
  if (options.separatesDevastating && areWoundsExchangeable(woundTest, attack, availableBits)) {
    for (const { modelCount, attacks } of attack.sources) checkAttackLimit(modelCount * attacks.mean, false);
    const { normal, critical } = computeD6Probabilities(woundTest);
    return splitDevastatingWounds(
      computeForWoundTest(woundTest, attack, { ...options, separatesDevastating: false }, availableBits),
      critical && critical / (critical + normal * options.keptFraction),
    );
  }
  const algebra = new DistributionAlgebra(attack.hit, woundTest, options, availableBits);
  const perAttack = attack.sequence(algebra);
  let distribution = noWounds;
  for (const { modelCount, attacks } of attack.sources)
    distribution = convolveJointWounds(distribution, compoundPerModel(perAttack, attacks, modelCount));
  for (const [bit, extraDie] of algebra.extraDice) distribution = convolveMarkedRows(distribution, bit, extraDie);
  return distribution;
}

/** True if all wounds have the same critical probability. Counting them together and splitting binomially is then much faster. */
function areWoundsExchangeable({ reroll }: D6Test, attack: ResolvedAttack, availableBits: number): boolean {
  return (
    !attack.variants &&
    attack.sequence(maxAutomaticWoundsAlgebra) === 0 &&
    !hasCriticalMortalWounds(attack) &&
    !(availableBits & singleRerollBits.wound && reroll)
  );
}

function getOddsWithoutReroll(test: D6Test): D6Probabilities {
  return computeD6Probabilities({ ...test, reroll: undefined });
}

function convolveMarkedRows(
  distribution: JointWoundDistribution,
  bit: number,
  extraDie: JointWoundDistribution,
): JointWoundDistribution {
  const markedRows = distribution.filter(({ spentBits }) => spentBits & bit);
  return markedRows.length === 0
    ? distribution
    : mixJointWounds([
        [1, convolveJointWounds(markedRows, extraDie)],
        ...distribution.filter(({ spentBits }) => !(spentBits & bit)).map(row => [1, [row]] as const),
      ]);
}

function mixRollOutcomes(
  { fail, firstFail, normal, critical }: D6Probabilities,
  rerollBit: number,
  onNormal: WoundOutcome,
  onCritical: WoundOutcome,
): WoundOutcome {
  if (!rerollBit && typeof onNormal === 'number' && typeof onCritical === 'number')
    return normal * onNormal + critical * onCritical;
  const rerollableFailure = rerollBit ? firstFail : 0;
  const components: [number, JointWoundDistribution][] = [
    [fail - rerollableFailure, noWounds],
    [normal, toJointWounds(onNormal)],
    [critical, toJointWounds(onCritical)],
  ];
  if (rerollBit) components.push([rerollableFailure, createJointWounds(Distribution.zero, 0, rerollBit)]);
  return mixJointWounds(components);
}

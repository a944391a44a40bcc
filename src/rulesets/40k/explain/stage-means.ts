// The mean at each stage of the attack sequence, against the unit's first group and ignoring its size.
import { createPointMass } from '../../../probability/markov-chain.js';
import { Distribution } from '../../../probability/distribution.js';
import { computeD6Probabilities } from '../../shared/d6.js';
import { Activation } from '../solver/activation.js';
import { getTotalAttacks } from '../rules/attacks.js';
import { getFeelNoPainFailureProbability } from '../rules/damage.js';
import { TargetContext } from '../solver/target-context.js';
import { TargetUnit } from '../allocation/unit.js';
import {
  getWoundEffect,
  singleRerollBits,
  substitutionBits,
  type ResolvedAttack,
  type WoundEffect,
} from '../rules/resolved-attack.js';
import { computeMean } from '../../../probability/dice.js';
import type { AttackSequence, OutcomeAlgebra } from '../rules/attack-sequence.js';
import { createCountingAlgebra, type EventWeights } from '../rules/sequence-queries.js';

export const stageNames = ['attacks', 'hits', 'wounds', 'unsaved', 'damage'] as const;
export type StageMeans = Record<(typeof stageNames)[number], number>;

/** By linearity of expectation, each stage's mean is a weighted count of the events of one attack. */
function computeClosedFormMeans(attack: ResolvedAttack, { unit }: TargetContext): StageMeans {
  const group = unit.firstGroup;
  const attacks = getTotalAttacks(attack.sources, 'mean');
  const computeMeanCount = (weights: EventWeights): number =>
    attack.woundRolls.reduce((sum, { probability, test }) => {
      const algebra = createCountingAlgebra(weights, computeMean, (stage, onNormal, onCritical) => {
        const { normal, critical } = computeD6Probabilities(stage === 'hit' ? attack.hit! : test);
        return normal * onNormal + critical * onCritical;
      });
      return sum + probability * attacks * attack.sequence(algebra);
    }, 0);
  const getSaveFailure = (variant: number): number => computeD6Probabilities(getWoundEffect(attack, variant).saves[group]).fail;
  const mortal = getFeelNoPainFailureProbability(attack.context.targetModels[group], attack.context.weapon, true);
  const attackDamage = computeMeanCount({
    ordinary: variant => getSaveFailure(variant) * getWoundEffect(attack, variant).damageProfiles[group].distribution.mean,
    devastating: variant => getWoundEffect(attack, variant).devastating![group].distribution.mean,
    mortal,
  });
  return {
    attacks,
    hits: computeMeanCount({ hit: 1 }),
    wounds: computeMeanCount({ ordinary: 1, devastating: 1 }),
    unsaved: computeMeanCount({ ordinary: getSaveFailure, devastating: 1 }),
    damage: attackDamage + attack.mortals.mean * mortal,
  };
}

/** Returns `sequence` with some operations of the algebra replaced. */
function overrideOperations(
  sequence: AttackSequence,
  getOverrides: <T>(algebra: OutcomeAlgebra<T>) => Partial<OutcomeAlgebra<T>>,
): AttackSequence {
  return <T>(algebra: OutcomeAlgebra<T>): T => sequence<T>(Object.assign(Object.create(algebra), getOverrides(algebra)));
}

function mapWoundEffects(attack: ResolvedAttack, transform: (effect: WoundEffect) => Partial<WoundEffect>): ResolvedAttack {
  return { ...attack, ...transform(attack), variants: attack.variants?.map(effect => ({ ...effect, ...transform(effect) })) };
}

/**
 * A single-use rule makes the dice dependent, so each mean is computed by applying the attacks, truncated at that stage, to an
 * empty unit. All damage is then overkill, whose mean the state space accumulates without a state for each amount.
 */
function computeMeansByPropagation(
  activations: readonly (readonly ResolvedAttack[])[],
  targetContext: TargetContext,
): StageMeans {
  const group = targetContext.unit.firstGroup;
  const modelGroup = targetContext.unit.groups[group];
  const emptyUnit = new TargetUnit(
    [{ ...modelGroup, count: 0, model: { ...modelGroup.model, wounds: 1, woundsLost: undefined } }],
    false,
    false,
    0,
    targetContext.edition,
  );
  const emptyContext = new TargetContext(targetContext.edition, emptyUnit, targetContext.charged);
  const computeMeanDamage = (truncate: (attack: ResolvedAttack) => ResolvedAttack): number =>
    activations
      .reduce(
        (states, attacks) => new Activation(attacks.map(truncate), emptyContext, true).apply(states),
        createPointMass(0, 2 ** emptyUnit.roundDefences.length + 1),
      )
      .at(-1)!;

  const unitDamage = [{ distribution: Distribution.constant(1) }];
  const truncateAtDamage = (attack: ResolvedAttack): ResolvedAttack =>
    mapWoundEffects(attack, effect => {
      const damageProfiles = [effect.damageProfiles[group]];
      const devastating =
        effect.devastating === effect.damageProfiles ? damageProfiles : effect.devastating && [effect.devastating[group]];
      return { saves: [effect.saves[group]], damageProfiles, devastating };
    });
  const truncateAtSaves = (attack: ResolvedAttack): ResolvedAttack => ({
    ...mapWoundEffects(attack, ({ saves, devastating }) => ({
      saves: [saves[group]],
      damageProfiles: unitDamage,
      devastating: devastating && unitDamage,
    })),
    mortals: Distribution.zero,
    sequence: overrideOperations(attack.sequence, algebra => ({
      mortalWounds: () => algebra.mortalWounds(0),
      devastatingWound: () => algebra.devastatingWound(0),
    })),
  });
  const truncateAtWounds = (attack: ResolvedAttack): ResolvedAttack =>
    mapWoundEffects(truncateAtSaves(attack), ({ saves }) => ({
      saves: [{ ...saves[0], need: 7, canRerollOne: false, canSubstitute: false }],
    }));
  const truncateAtHits = (attack: ResolvedAttack): ResolvedAttack => {
    const truncated = truncateAtWounds(attack);
    return {
      ...truncated,
      sequence: overrideOperations(truncated.sequence, algebra => ({ hit: () => algebra.ordinaryWound(0) })),
      singleUseBits: attack.singleUseBits & (singleRerollBits.hit | substitutionBits.hit),
    };
  };
  return {
    attacks: activations.flat().reduce((sum, { sources }) => sum + getTotalAttacks(sources, 'mean'), 0),
    hits: computeMeanDamage(truncateAtHits),
    wounds: computeMeanDamage(truncateAtWounds),
    unsaved: computeMeanDamage(truncateAtSaves),
    damage: computeMeanDamage(truncateAtDamage),
  };
}

export function sumStageMeans(parts: readonly StageMeans[], scale = 1): StageMeans {
  return Object.fromEntries(
    stageNames.map(name => [name, scale * parts.reduce((sum, part) => sum + part[name], 0)]),
  ) as StageMeans;
}

/** `activations` holds the resolved attacks of each activation of one round. */
export function computeStageMeans(activations: readonly (readonly ResolvedAttack[])[], targetContext: TargetContext): StageMeans {
  const { unit } = targetContext;
  const resolvedAttacks = activations.flat();
  const hasSingleUse =
    unit.roundDefences.length > 0 ||
    resolvedAttacks.some(({ saves }) => saves[unit.firstGroup].canRerollOne) ||
    resolvedAttacks.some(
      ({ singleUseBits, damageProfiles: [damage] }) => singleUseBits || damage.singleReroll || damage.substituted,
    );
  return hasSingleUse
    ? computeMeansByPropagation(activations, targetContext)
    : sumStageMeans(resolvedAttacks.map(attack => computeClosedFormMeans(attack, targetContext)));
}

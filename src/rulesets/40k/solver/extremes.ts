// Exact bounds of the support. The Markov chains prune negligible probabilities, so they may not reach these states.
import type { Dice } from '../../../../grammar/ast.js';
import { computeDistribution } from '../../../probability/dice.js';
import { Distribution } from '../../../probability/distribution.js';
import { createPointMass, type StateVector } from '../../../probability/markov-chain.js';
import { getExtremeHealedState } from '../allocation/healing.js';
import type { RoundDefence, TargetUnit } from '../allocation/unit.js';
import type { OutcomeAlgebra, RollStage } from '../rules/attack-sequence.js';
import { getTotalAttacks } from '../rules/attacks.js';
import { getFeelNoPainFailureProbability } from '../rules/damage.js';
import {
  anySubstitutionBits,
  defersDevastatingWounds,
  defersMortalWounds,
  getWoundEffect,
  hasPrecisionMortalWounds,
  substitutionBits,
  type ResolvedAttack,
} from '../rules/resolved-attack.js';
import { getMaxRoll } from '../rules/sequence-queries.js';
import { Activation, type AttackingUnit } from './activation.js';
import type { TargetContext } from './target-context.js';

function applyFixedDamage(
  state: number,
  count: number,
  damage: (group: number) => number,
  spillsOver: boolean,
  attack: ResolvedAttack,
  unit: TargetUnit,
): number {
  const { group, woundsRemaining, stride } = unit.getAllocationTable(
    spillsOver ? hasPrecisionMortalWounds(attack) : attack.context.weapon.precision === true,
  );
  while (count > 0 && woundsRemaining[state] > 0) {
    const damagePerWound = damage(group[state]);
    if (damagePerWound === 0) break;
    const woundsUsed = Math.min(count, spillsOver ? woundsRemaining[state] : Math.ceil(woundsRemaining[state] / damagePerWound));
    state += Math.min(woundsRemaining[state], woundsUsed * damagePerWound) * stride[state];
    count -= woundsUsed;
  }
  return state;
}

/** The counts of ordinary wounds by variant, then of Devastating Wounds by variant, then of mortal wounds. */
type WoundCounts = readonly number[];
const devastatingIndex = 4;
const mortalIndex = 6;

function createCounts(index: number, count: number): WoundCounts {
  return [0, 0, 0, 0, 0, 0, 0].with(index, count);
}

const singleWounds = Array.from({ length: mortalIndex }, (_, index) => createCounts(index, 1));

/** Evaluates the attack sequence with the best rolls. It takes a critical only if that helps or is unavoidable. */
class BestCaseAlgebra implements OutcomeAlgebra<WoundCounts> {
  constructor(private readonly attack: ResolvedAttack) {}

  ordinaryWound(variant: number): WoundCounts {
    return singleWounds[variant];
  }
  devastatingWound(variant: number): WoundCounts {
    return singleWounds[devastatingIndex + variant];
  }
  mortalWounds(count: Dice): WoundCounts {
    return createCounts(mortalIndex, computeDistribution(count).max);
  }
  hit(outcome: WoundCounts): WoundCounts {
    return outcome;
  }
  add(first: WoundCounts, second: WoundCounts): WoundCounts {
    return first.map((count, index) => count + second[index]);
  }
  repeat(outcome: WoundCounts, count: Dice): WoundCounts {
    const copies = getMaxRoll(count);
    return outcome.map(woundCount => woundCount && woundCount * copies);
  }
  roll(stage: RollStage, onNormal: WoundCounts, onCritical: WoundCounts): WoundCounts {
    if (onNormal === onCritical) return onNormal;
    const { hit, woundRolls, singleUseBits } = this.attack;
    const { need, critical = 7 } = stage === 'hit' ? hit! : woundRolls[0].test;
    const isUnavoidable = need >= critical || singleUseBits & substitutionBits[stage];
    return isUnavoidable || this.getMaxDamage(onCritical) > this.getMaxDamage(onNormal) ? onCritical : onNormal;
  }

  private getMaxDamage(counts: WoundCounts): number {
    let sum = counts[mortalIndex];
    for (let index = 0; index < mortalIndex; index++) {
      if (counts[index] === 0) continue;
      const { damageProfiles, devastating } = getWoundEffect(this.attack, index % devastatingIndex);
      sum += counts[index] * (index < devastatingIndex ? damageProfiles : devastating!)[0].distribution.max;
    }
    return sum;
  }
}

/** Applies `count` unsaved wounds of the kind at `index` with maximum damage. Removes the defences that it spends from `unspent`. */
function applyBestCaseWounds(
  state: number,
  count: number,
  index: number,
  attack: ResolvedAttack,
  unit: TargetUnit,
  unspent: Set<RoundDefence> | undefined,
): number {
  const allowsSave = index < devastatingIndex;
  const { saves, damageProfiles, devastating } = getWoundEffect(attack, index % devastatingIndex);
  const profiles = allowsSave ? damageProfiles : devastating!;
  const { weapon, edition } = attack.context;
  for (let isFirst = true; unspent?.size && count > 0; count--, isFirst = false) {
    const table = unit.getAllocationTable(weapon.precision === true);
    if (table.woundsRemaining[state] <= 0) break;
    const [group, previousState, previousSize] = [table.group[state], state, unspent.size];
    const spendDefence = (key: RoundDefence): boolean =>
      (key === 'substituteSave' || profiles[group][key] !== undefined) && unspent.delete(key);
    const isSaved =
      allowsSave && (isFirst || !edition.poolsAttacks) && saves[group].canSubstitute && spendDefence('substituteSave');
    // In a pool the substituted 6 is resolved last, so it is not the first attack.
    if (isSaved && edition.poolsAttacks && count > 1) continue;
    let damage = profiles[group].distribution;
    if (spendDefence('firstAttackDamage')) damage = profiles[group].firstAttackDamage!;
    else if (allowsSave && !isSaved && spendDefence('firstFailedSaveDamage')) damage = profiles[group].firstFailedSaveDamage!;
    if (!isSaved) state = applyFixedDamage(state, 1, () => damage.max, false, attack, unit);
    // `count` can be infinite, so stop at a fixed point.
    if (state === previousState && unspent.size === previousSize) break;
  }
  return applyFixedDamage(state, count, group => profiles[group].distribution.max, false, attack, unit);
}

function computeBestCaseState(
  state: number,
  resolvedAttacks: readonly ResolvedAttack[],
  unit: TargetUnit,
  unspent: Set<RoundDefence> | undefined,
): number {
  const countsPerAttack = resolvedAttacks.map(attack => attack.sequence(new BestCaseAlgebra(attack)));
  /** Applies the wounds of the kinds from `from` to below `to`. */
  const applyWounds = (attackIndex: number, from: number, to: number): void => {
    const attack = resolvedAttacks[attackIndex];
    const attackCount = getTotalAttacks(attack.sources, 'max');
    for (let index = from; index < to; index++) {
      // With exploding dice either factor can be infinite, and its product with 0 must be 0.
      const countPerAttack = countsPerAttack[attackIndex][index];
      const count =
        (attackCount && countPerAttack && attackCount * countPerAttack) + (index === mortalIndex ? attack.mortals.max : 0);
      if (count === 0) continue;
      if (index === mortalIndex) state = applyFixedDamage(state, count, () => 1, true, attack, unit);
      else state = applyBestCaseWounds(state, count, index, attack, unit, unspent);
    }
  };
  resolvedAttacks.forEach((attack, index) => {
    applyWounds(index, 0, defersDevastatingWounds(attack) ? devastatingIndex : mortalIndex);
    if (!defersMortalWounds(attack)) applyWounds(index, mortalIndex, mortalIndex + 1);
  });
  resolvedAttacks.forEach(
    (attack, index) => defersDevastatingWounds(attack) && applyWounds(index, devastatingIndex, mortalIndex),
  );
  resolvedAttacks.forEach((attack, index) => defersMortalWounds(attack) && applyWounds(index, mortalIndex, mortalIndex + 1));
  return state;
}

/** In the worst case every attack misses, and only unconditional mortal wounds without Feel No Pain apply. */
function computeWorstCaseState(state: number, resolvedAttacks: readonly ResolvedAttack[], targetContext: TargetContext): number {
  const { unit } = targetContext;
  if (resolvedAttacks.some(({ singleUseBits }) => singleUseBits & anySubstitutionBits)) {
    // A substituted die cannot miss. With one attack for each weapon nothing is pruned, so the lowest state can be read off.
    const firstAttacks = resolvedAttacks.map(attack => ({
      ...attack,
      sources: [{ modelCount: 1, attacks: Distribution.constant(Math.sign(attack.sources[0].attacks.min)) }],
      mortals: Distribution.constant(attack.mortals.min),
    }));
    const states = new Activation(firstAttacks, targetContext, false).apply(createPointMass(state, unit.stateCount));
    return states.findIndex(probability => probability > 0);
  }
  for (const attack of resolvedAttacks) {
    if (attack.mortals === Distribution.zero) continue;
    const getDamage = (group: number): number =>
      Math.floor(getFeelNoPainFailureProbability(attack.context.targetModels[group], attack.context.weapon, true));
    state = applyFixedDamage(state, attack.mortals.min, getDamage, true, attack, unit);
  }
  return state;
}

/** The target's state after one round of `activations` from `state`, with the attackers' worst or best possible rolls. */
export function computeExtremeRound(
  activations: readonly AttackingUnit[],
  state: number,
  round: number,
  extreme: 'worst' | 'best',
): number {
  const [{ targetContext }] = activations;
  const { unit } = targetContext;
  const unspent = unit.roundDefences.length > 0 ? new Set(unit.roundDefences) : undefined;
  for (const attackers of activations) {
    const { resolvedAttacks } = attackers.getActivation(state, round);
    state =
      extreme === 'best'
        ? computeBestCaseState(state, resolvedAttacks, unit, unspent)
        : computeWorstCaseState(state, resolvedAttacks, targetContext);
  }
  return state;
}

export type ExtremeStates = readonly [worst: number, best: number];

/** The unit's state after the attackers' worst and best possible rolls. The ends that `finalStates` reaches need no search. */
export function computeExtremeStates(
  activations: readonly AttackingUnit[],
  rounds: number,
  unit: TargetUnit,
  finalStates: StateVector,
): ExtremeStates {
  const computeFinalState = (extreme: 'worst' | 'best'): number => {
    let state = 0;
    for (let round = 0; round < rounds; round++) {
      if (round > 0) state = getExtremeHealedState(unit, state, extreme === 'best' ? 'min' : 'max');
      state = computeExtremeRound(activations, state, round, extreme);
    }
    return state;
  };
  const lastState = unit.stateCount - 1;
  return [
    finalStates[0] > 0 ? 0 : computeFinalState('worst'),
    finalStates[lastState] > 0 ? lastState : computeFinalState('best'),
  ];
}

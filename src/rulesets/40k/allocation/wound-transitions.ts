// What one wound does to one model: its save, its damage, and the single-use rules that it spends.
import { Distribution } from '../../../probability/distribution.js';
import type { DamageProfile } from '../rules/damage.js';
import type { RoundDefence } from './unit.js';

/** The single-use rules of the save and damage stages, by their profile keys. */
export type SingleUseKey = RoundDefence | 'rerollOneSave' | 'rerollOneDamage' | 'substituteDamage';

/** The save probabilities of one wound against one model group. */
export interface SaveFailure {
  readonly failureProbability: number;
  /** False for a wound that allows no save. */
  readonly isSavingThrow: boolean;
  /** The group can substitute a 6, and a 6 saves. */
  readonly canSubstitute?: boolean;
  /** For a single save re-roll: the probability of a failure that may be re-rolled, and the probability that the re-roll fails. */
  readonly singleReroll?: { readonly eligibleProbability: number; readonly failureProbability: number };
}

export const noSavingThrow: SaveFailure = { failureProbability: 1, isSavingThrow: false };

export interface WoundTransition {
  readonly probability: number;
  readonly spentBits: number;
  readonly damage: Distribution;
}

/** `getUnspentBit` returns the state bit of a rule, or 0 if the rule is absent or spent. */
export function createWoundTransitions(
  { failureProbability, isSavingThrow, canSubstitute, singleReroll }: SaveFailure,
  profile: DamageProfile,
  getUnspentBit: (key: SingleUseKey) => number,
): WoundTransition[] {
  // Spent on allocation, whether or not the save then fails.
  const allocationBit = profile.firstAttackDamage ? getUnspentBit('firstAttackDamage') : 0;
  const createSaved = (probability: number, spentBits: number): WoundTransition => ({
    probability,
    spentBits,
    damage: Distribution.zero,
  });
  const createUnsaved = (probability: number, spentBits: number): WoundTransition[] => {
    if (allocationBit) return [{ probability, spentBits, damage: profile.firstAttackDamage! }];
    const failedSaveBit = isSavingThrow && profile.firstFailedSaveDamage ? getUnspentBit('firstFailedSaveDamage') : 0;
    if (failedSaveBit) return [{ probability, spentBits: spentBits | failedSaveBit, damage: profile.firstFailedSaveDamage! }];
    const substitutionBit = profile.substituted ? getUnspentBit('substituteDamage') : 0;
    if (substitutionBit) return [{ probability, spentBits: spentBits | substitutionBit, damage: profile.substituted! }];
    const rerollBit = profile.singleReroll ? getUnspentBit('rerollOneDamage') : 0;
    if (!rerollBit) return [{ probability, spentBits, damage: profile.distribution }];
    const { probability: rerollProbability, withoutReroll, afterReroll } = profile.singleReroll!;
    return [
      { probability: probability * (1 - rerollProbability), spentBits, damage: withoutReroll },
      { probability: probability * rerollProbability, spentBits: spentBits | rerollBit, damage: afterReroll },
    ];
  };

  const substitutionBit = canSubstitute ? getUnspentBit('substituteSave') : 0;
  if (substitutionBit) return [createSaved(1, allocationBit | substitutionBit)];
  const rerollBit = singleReroll ? getUnspentBit('rerollOneSave') : 0;
  const eligibleProbability = rerollBit ? singleReroll!.eligibleProbability : 0;
  const transitions = createUnsaved(failureProbability - eligibleProbability, allocationBit);
  if (failureProbability < 1) transitions.push(createSaved(1 - failureProbability, allocationBit));
  if (eligibleProbability > 0) {
    const refailProbability = eligibleProbability * singleReroll!.failureProbability;
    transitions.push(
      ...createUnsaved(refailProbability, allocationBit | rerollBit),
      createSaved(eligibleProbability - refailProbability, allocationBit | rerollBit),
    );
  }
  return transitions;
}

// Stage 3: the wound roll.
import { computeDistribution } from '../../../probability/dice.js';
import type { D6Test } from '../../shared/d6.js';
import type { AttackContext } from './attacks.js';
import { clampModifier, clampThreshold } from './hit.js';
import { meetsKeywordCondition } from '../words/keywords.js';
import { splitModifier } from '../../api/definitions.js';

export interface WoundRoll {
  readonly probability: number;
  readonly test: D6Test;
}

function getWoundThreshold(strength: number, toughness: number): number {
  if (strength >= 2 * toughness) return 2;
  if (strength > toughness) return 3;
  if (strength === toughness) return 4;
  return 2 * strength <= toughness ? 6 : 5;
}

/** The net modifier to the wound roll, before its cap. */
export function getWoundModifier({ weapon, charged, targetProfile }: AttackContext, ignoresPenalties: boolean): number {
  const lanceBonus = weapon.lance && charged ? 1 : 0;
  return ignoresPenalties
    ? lanceBonus + splitModifier(weapon.toWound, weapon.toWoundCancelled)[0] + targetProfile.woundBonus
    : lanceBonus + (weapon.toWound ?? 0) + targetProfile.toBeWounded;
}

/** Returns one test, or a mixture of tests if Strength is random. */
export function getWoundRolls(context: AttackContext): WoundRoll[] {
  const { weapon, targetProfile } = context;
  const { toughness, minWoundRoll } = targetProfile;
  const { strength = 1, extraStrength = 0, rerollWounds } = weapon;
  const modifier = clampModifier(getWoundModifier(context, weapon.ignoreWoundModifiers === true));
  let critical = weapon.criticalWounds ?? 6;
  if (weapon.anti)
    for (const { value, qualifiers } of weapon.anti)
      if (meetsKeywordCondition(qualifiers, targetProfile.keywords)) critical = Math.min(critical, value);
  critical = Math.max(critical, minWoundRoll);
  const reroll = weapon.twinLinked && rerollWounds !== 'non-crits' ? 'fails' : rerollWounds;
  const getModifiedThreshold = (rolledStrength: number): number =>
    Math.max(minWoundRoll, clampThreshold(getWoundThreshold(Math.max(1, rolledStrength + extraStrength), toughness) - modifier));
  if (typeof strength === 'number') return [{ probability: 1, test: { need: getModifiedThreshold(strength), critical, reroll } }];
  const rolls: WoundRoll[] = [];
  computeDistribution(strength)
    .map(getModifiedThreshold)
    .forEach((need, probability) => rolls.push({ probability, test: { need, critical, reroll } }));
  return rolls;
}

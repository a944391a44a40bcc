// The thresholds and success probabilities of an attack's rolls against a model.
import { describeD6 } from '../shared/d6.js';
import type { AttackProfile, Model, RerollMode, Rerolls, Threshold } from './profiles.js';

export interface ResolvedRoll {
  readonly need: Threshold;
  readonly rerolls: readonly RerollMode[];
  /** The probability of success, and of success with a natural 6. */
  readonly successProbability: number;
  readonly naturalSixProbability: number;
  /** The probability of each single successful face below 6. Re-rolls treat those faces alike. */
  readonly lowerFaceProbability: number;
}

const noRerolls: Rerolls = [];

function resolveRoll(need: Threshold, declaredRerolls = noRerolls, forcedReroll?: RerollMode): ResolvedRoll {
  if (typeof need !== 'number')
    return { need, rerolls: [], successProbability: need === 'auto' ? 1 : 0, naturalSixProbability: 0, lowerFaceProbability: 0 };
  const hasReroll = (reroll: RerollMode): boolean =>
    reroll === forcedReroll || declaredRerolls.some(({ value }) => value === reroll);
  const ofFails = hasReroll('fails') ? 'fails' : hasReroll('ones') ? 'ones' : undefined;
  const ofSuccesses = hasReroll('successes') ? 'successes' : hasReroll('sixes') ? 'sixes' : undefined;
  const rerolledFaceCount =
    (ofFails === 'fails' ? need - 1 : ofFails ? 1 : 0) + (ofSuccesses === 'successes' ? 7 - need : ofSuccesses ? 1 : 0);
  // A face is final if it is rolled first and kept, or if it is the result of a re-roll.
  const lowerFaceProbability = ((ofSuccesses === 'successes' ? 0 : 6) + rerolledFaceCount) / 36;
  const naturalSixProbability = ((ofSuccesses ? 0 : 6) + rerolledFaceCount) / 36;
  const rerolls: RerollMode[] = [];
  if (ofFails) rerolls.push(ofFails);
  if (ofSuccesses) rerolls.push(ofSuccesses);
  const successProbability = (6 - need) * lowerFaceProbability + naturalSixProbability;
  return { need, rerolls, successProbability, naturalSixProbability, lowerFaceProbability };
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function applyModifier(need: Threshold, modifier = 0): Threshold {
  return typeof need === 'number' ? clamp(need - modifier, 2, 6) : need;
}

function getHitThreshold(skillDifference: number): number {
  return skillDifference >= 4 ? 2 : skillDifference >= 1 ? 3 : skillDifference >= -3 ? 4 : skillDifference >= -7 ? 5 : 6;
}

export function getHitModifier({ toHit = 0, lightningReflexes }: AttackProfile, { toBeHit = 0 }: Model): number {
  return toHit + (lightningReflexes ? 1 : 0) + toBeHit;
}

function getSkillDifference({ offence, extraOffence = 0 }: AttackProfile, { defence, extraDefence = 0, parry }: Model): number {
  const difference = Math.max(0, offence! + extraOffence) - Math.max(0, defence! + extraDefence);
  return parry ? Math.min(0, difference - 1) : difference;
}

export function getHitRoll(attack: AttackProfile, model: Model): ResolvedRoll {
  const need = attack.hit ?? getHitThreshold(getSkillDifference(attack, model));
  return resolveRoll(applyModifier(need, getHitModifier(attack, model)), attack.rerollHits, attack.hatred && 'fails');
}

export function getWoundRoll(
  { wound, strength, extraStrength = 0, toWound = 0, rerollWounds }: AttackProfile,
  { resilience, extraResilience = 0, toBeWounded = 0 }: Model,
): ResolvedRoll {
  const need = wound ?? clamp(4 - Math.max(0, strength! + extraStrength) + Math.max(0, resilience! + extraResilience), 2, 6);
  return resolveRoll(applyModifier(need, toWound + toBeWounded), rerollWounds);
}

export function getArmourRoll(
  { ap = 0, extraAp = 0 }: AttackProfile,
  { save, armour = 0, extraArmour = 0, rerollSaves }: Model,
): ResolvedRoll {
  if (save === 'auto') return resolveRoll(save);
  const need = (typeof save === 'number' ? save : 7 - armour) - extraArmour + clamp(ap + extraAp, 0, 10);
  return resolveRoll(need > 6 ? 'none' : Math.max(2, need), rerollSaves);
}

/** A special save of no stated kind, which no attack attribute affects. */
export function getPlainSpecialRoll(_attack: AttackProfile, { specialSave = 'none', rerollSpecialSaves }: Model): ResolvedRoll {
  return resolveRoll(specialSave, rerollSpecialSaves);
}

export function getAegisRoll({ divine }: AttackProfile, { aegis = 'none', rerollSpecialSaves }: Model): ResolvedRoll {
  return resolveRoll(aegis, rerollSpecialSaves, divine && 'successes');
}

export function getRegenerationRoll(
  { flaming }: AttackProfile,
  { regeneration = 'none', rerollSpecialSaves }: Model,
): ResolvedRoll {
  return resolveRoll(flaming ? 'none' : regeneration, rerollSpecialSaves);
}

const rerollNames: Partial<Record<RerollMode, string>> = { ones: '1s', sixes: '6s' };

export function describeRoll({ need, rerolls }: ResolvedRoll): string {
  if (typeof need !== 'number') return need === 'auto' ? 'automatic' : 'none';
  const names = rerolls.map(reroll => rerollNames[reroll] ?? reroll);
  return describeD6({ need }) + (names.length > 0 ? `, re-rolling ${names.join(' and ')}` : '');
}

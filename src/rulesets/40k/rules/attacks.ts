// Stage 1: the number of attacks and the weapon abilities that apply.
import type { Dice } from '../../../../grammar/ast.js';
import { computeDistribution } from '../../../probability/dice.js';
import { Distribution } from '../../../probability/distribution.js';
import type { Edition } from './edition.js';
import { rollsAttacks, type Model, type Weapon } from './profiles.js';
import type { TargetProfile } from '../allocation/unit.js';
import { meetsKeywordCondition } from '../words/keywords.js';
import { meanEpsilon } from '../../../probability/error-budget.js';

/** One weapon and its target: the input to every stage of the attack sequence. */
export interface AttackContext {
  readonly edition: Edition;
  readonly weapon: Weapon;
  readonly bearer: Model;
  readonly charged: boolean;
  readonly targetProfile: TargetProfile;
  /** The profile of any target group. Use it only for rules that apply to the whole side. */
  readonly target: Model;
  /** The profile of each target group, with the conditional defences that hold against this weapon. */
  readonly targetModels: readonly Model[];
}

/** Models and the attack count of each. Kept per model, since a convolution power of one model's wounds is much cheaper. */
export interface AttackSource {
  readonly modelCount: number;
  readonly attacks: Distribution;
}

export function getTotalAttacks(sources: readonly AttackSource[], statistic: 'mean' | 'max'): number {
  return sources.reduce((sum, { modelCount, attacks }) => sum + modelCount * attacks[statistic], 0);
}

export function ignoresAttacksModifier({ weapon, edition }: AttackContext): boolean {
  return weapon.extraAttacksAbility === true && !edition.modifiesExtraAttacks;
}

/** The attacks that a weapon's abilities add for each model: a roll, and a constant. */
export function getBonusAttacks(weapon: Weapon, isHalfRange: boolean, targetModelCount: number): [rolled: Dice, flat: number] {
  const { rapidFire = 0, blast = 0, cleave = 0 } = weapon;
  return [isHalfRange ? rapidFire : 0, (blast + cleave) * Math.floor(targetModelCount / 5)];
}

/** False for a Hunter profile against a unit without its keywords. */
export function canTarget({ weapon: { hunter }, targetProfile }: AttackContext): boolean {
  return !hunter || hunter.some(({ qualifiers }) => meetsKeywordCondition(qualifiers, targetProfile.keywords));
}

function rerollBelowMean(roll: Distribution): Distribution {
  return roll.flatMap(result => (result < roll.mean - meanEpsilon ? roll : Distribution.constant(result)));
}

export function computeAttacksPerModel(context: AttackContext): Distribution {
  const { weapon, bearer, targetProfile } = context;
  if (!rollsAttacks(weapon) || !canTarget(context)) return Distribution.zero;
  const [rolled, flat] = getBonusAttacks(weapon, bearer.halfRange === true, targetProfile.modelCount);
  const modifier = ignoresAttacksModifier(context) ? 0 : (weapon.extraAttacks ?? 0);
  const roll = computeDistribution(weapon.attacks ?? 1);
  const baseAttacks = weapon.rerollAttacks ? rerollBelowMean(roll) : roll;
  return (rolled === 0 ? baseAttacks : baseAttacks.convolve(computeDistribution(rolled)))
    .shift(flat + modifier)
    .clampMin(Math.min(1, baseAttacks.min));
}

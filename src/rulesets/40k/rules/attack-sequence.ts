// The attack sequence from the hit roll to the wounds scored. This is its only definition: it is written against an abstract
// algebra, and distributions, stage means, extremes and bounds are each one implementation of that algebra.
import type { Dice } from '../../../../grammar/ast.js';
import { hasHitRoll, type Weapon } from './profiles.js';

/** The operations that build an outcome. `T` is what an implementation computes for it: a distribution, a mean or a maximum. */
export interface OutcomeAlgebra<T> {
  /** One wound that allows a saving throw. `variant` is the set of `criticalBits` that modify its AP or damage. */
  ordinaryWound(variant: number): T;
  /** It is always a critical wound, so `variant` holds only the bit of a critical hit. */
  devastatingWound(variant: number): T;
  mortalWounds(count: Dice): T;
  /** Counts one hit, which results in `outcome`. */
  hit(outcome: T): T;
  /** Both outcomes, which are independent. */
  add(first: T, second: T): T;
  /** `count` independent copies of `outcome`. */
  repeat(outcome: T, count: Dice): T;
  /** A failed roll scores nothing. */
  roll(stage: RollStage, onNormal: T, onCritical: T): T;
}

export type RollStage = 'hit' | 'wound';

/** The outcome of one attack, under any algebra. */
export type AttackSequence = <T>(algebra: OutcomeAlgebra<T>) => T;

export function hasLethalHits(weapon: Weapon): boolean {
  return weapon.lethalHits === true && !weapon.declineLethalHits;
}

export const criticalBits = { hit: 1, wound: 2 } as const;

/** The set of `criticalBits` for which `weapon` has an AP or damage modifier. */
export function getCriticalModifierBits(weapon: Weapon): number {
  return (
    (weapon.apOnCriticalHit || weapon.damageOnCriticalHit ? criticalBits.hit : 0) |
    (weapon.apOnCriticalWound || weapon.damageOnCriticalWound ? criticalBits.wound : 0)
  );
}

/** Returns `weapon` as it is for a wound of `variant`. */
export function applyCriticalModifiers(weapon: Weapon, variant: number): Weapon {
  const sumModifiers = (base = 0, onHit = 0, onWound = 0): number =>
    base + (variant & criticalBits.hit ? onHit : 0) + (variant & criticalBits.wound ? onWound : 0);
  return {
    ...weapon,
    extraAp: sumModifiers(weapon.extraAp, weapon.apOnCriticalHit, weapon.apOnCriticalWound),
    extraDamage: sumModifiers(weapon.extraDamage, weapon.damageOnCriticalHit, weapon.damageOnCriticalWound),
  };
}

function evaluateWoundRoll<T>(weapon: Weapon, algebra: OutcomeAlgebra<T>, modifierBits: number, hitVariant: number): T {
  const onNormal = algebra.ordinaryWound(hitVariant);
  let onCritical = onNormal;
  if (weapon.mortalsInsteadOnWound !== undefined) onCritical = algebra.mortalWounds(weapon.mortalsInsteadOnWound);
  else if (weapon.devastatingWounds) onCritical = algebra.devastatingWound(weapon.damageOnCriticalHit ? hitVariant : 0);
  else if (modifierBits & criticalBits.wound) onCritical = algebra.ordinaryWound(hitVariant | criticalBits.wound);
  if (weapon.mortalsOnWound) onCritical = algebra.add(onCritical, algebra.mortalWounds(weapon.mortalsOnWound));
  return algebra.roll('wound', onNormal, onCritical);
}

/** The outcome of one attack with `weapon`. */
export function evaluateAttack<T>(weapon: Weapon, algebra: OutcomeAlgebra<T>): T {
  const modifierBits = getCriticalModifierBits(weapon);
  const onNormal = algebra.hit(evaluateWoundRoll(weapon, algebra, modifierBits, 0));
  if (!hasHitRoll(weapon)) return onNormal;
  const variant = modifierBits & criticalBits.hit;
  let onCritical = onNormal;
  if (weapon.mortalsInsteadOnHit !== undefined) onCritical = algebra.hit(algebra.mortalWounds(weapon.mortalsInsteadOnHit));
  else if (hasLethalHits(weapon)) onCritical = algebra.hit(algebra.ordinaryWound(variant));
  else if (variant) onCritical = algebra.hit(evaluateWoundRoll(weapon, algebra, modifierBits, variant));
  if (weapon.sustainedHits) onCritical = algebra.add(onCritical, algebra.repeat(onNormal, weapon.sustainedHits));
  if (weapon.mortalsOnHit) onCritical = algebra.add(onCritical, algebra.mortalWounds(weapon.mortalsOnHit));
  return algebra.roll('hit', onNormal, onCritical);
}

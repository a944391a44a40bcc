// Stage 2: the hit roll.
import type { D6Test } from '../../shared/d6.js';
import { splitModifier } from '../../api/definitions.js';
import type { AttackContext } from './attacks.js';
import { hasHitRoll, isDamaged, isMelee } from './profiles.js';

export function firesIndirectly({ weapon, bearer }: AttackContext): boolean {
  return weapon.indirectFire === true && bearer.unseen === true;
}

export function targetHasCover(context: AttackContext): boolean {
  const { weapon, target, targetProfile, edition } = context;
  const hasCover = target.cover || firesIndirectly(context) || (targetProfile.stealth && edition.coverWorsensSkill);
  return hasCover === true && !isMelee(weapon) && !weapon.ignoresCover;
}

export function firesOverwatch({ weapon, bearer }: AttackContext): boolean {
  return bearer.overwatch !== undefined && !isMelee(weapon);
}

export function canRerollHits(context: AttackContext): boolean {
  const { allowsIndirectRerolls, allowsOverwatchRerolls } = context.edition;
  return (allowsIndirectRerolls || !firesIndirectly(context)) && (allowsOverwatchRerolls || !firesOverwatch(context));
}

export function hasHeavyBonus({ weapon, bearer, edition }: AttackContext): boolean {
  return weapon.heavy === true && bearer.stationary === true && !(bearer.engaged && edition.heavyRequiresUnengaged);
}

export function hasEngagedPenalty({ weapon, bearer }: AttackContext): boolean {
  return bearer.engaged === true && !isMelee(weapon) && !weapon.pistol && !weapon.closeQuarters;
}

/** The sums of the bonuses and of the penalties to the hit roll. */
export function getHitModifiers(context: AttackContext): [bonus: number, penalty: number] {
  const { weapon, bearer, targetProfile, edition } = context;
  const [bonus, penalty] = splitModifier(weapon.toHit, weapon.toHitCancelled);
  const hasStealthPenalty = targetProfile.stealth && !edition.coverWorsensSkill && !isMelee(weapon);
  return [
    bonus + targetProfile.hitBonus + Number(hasHeavyBonus(context)),
    penalty +
      targetProfile.hitPenalty +
      (firesIndirectly(context) ? edition.indirectHitModifier : 0) -
      Number(hasStealthPenalty) -
      Number(hasEngagedPenalty(context)) -
      Number(isDamaged(bearer)),
  ];
}

/** The sums of the improvements (positive) and of the penalties to BS or WS. */
export function getSkillModifiers(context: AttackContext): [bonus: number, penalty: number] {
  const { weapon, edition } = context;
  if (isMelee(weapon)) return splitModifier(weapon.extraWeaponSkill, weapon.extraWeaponSkillCancelled);
  const [bonus, penalty] = splitModifier(weapon.extraBallisticSkill, weapon.extraBallisticSkillCancelled);
  return [bonus, penalty - Number(edition.coverWorsensSkill && targetHasCover(context))];
}

/** True if the attack ignores the penalties that `key` names. Bonuses are always kept. */
export function ignoresPenalties(
  { weapon, edition }: AttackContext,
  key: 'ignoreHitModifiers' | 'ignoreSkillModifiers',
): boolean {
  return weapon[key] === true || (weapon.psychic === true && edition.psychicIgnoresModifiers);
}

/** An unmodified 1 always fails, and an unmodified 6 always succeeds. */
export function clampThreshold(threshold: number): number {
  return Math.max(2, Math.min(6, threshold));
}

export function clampModifier(modifier: number): number {
  return Math.max(-1, Math.min(1, modifier));
}

/** Returns undefined if the weapon hits automatically. */
export function getHitTest(context: AttackContext): D6Test | undefined {
  const { weapon, bearer, edition } = context;
  if (!hasHitRoll(weapon)) return undefined;

  const [bonus, penalty] = getHitModifiers(context);
  const modifier = clampModifier(bonus + (penalty === 0 || ignoresPenalties(context, 'ignoreHitModifiers') ? 0 : penalty));
  const [skillBonus, skillPenalty] = getSkillModifiers(context);
  const skillModifier = skillBonus + (skillPenalty === 0 || ignoresPenalties(context, 'ignoreSkillModifiers') ? 0 : skillPenalty);
  const skill = clampThreshold(((weapon.ballisticSkill ?? weapon.weaponSkill) as number) - skillModifier);

  const isOverwatch = firesOverwatch(context);
  const minRoll = Math.max(
    firesIndirectly(context) ? edition.indirectMinHitRoll[bearer.stationary && bearer.spotted ? 1 : 0] : 2,
    isOverwatch ? bearer.overwatch! : 2,
  );
  const need = isOverwatch ? minRoll : Math.max(minRoll, clampThreshold(skill - modifier));
  const conversionThreshold = weapon.conversion && bearer.longRange ? Math.max(4, need) : 6;
  const critical = Math.max(minRoll, Math.min(weapon.criticalHits ?? 6, conversionThreshold));
  return { need, critical, reroll: canRerollHits(context) ? weapon.rerollHits : undefined };
}

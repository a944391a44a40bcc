// The profile types that binding produces from the 40k rule definitions.
import type { Dice } from '../../../../grammar/ast.js';
import type { Reroll } from '../../shared/d6.js';
import { hasWeapon, type ConditionalProfile, type Group, type Matchup } from '../../api/matchup.js';
import type { QualifiedValue } from '../../api/definitions.js';

export interface Weapon extends ConditionalProfile {
  readonly attacks?: Dice;
  readonly ballisticSkill?: number | 'auto';
  readonly weaponSkill?: number | 'auto';
  readonly strength?: Dice;
  /** Never negative: AP-2 is 2. */
  readonly ap?: number;
  readonly damage?: Dice;

  /** In inches. */
  readonly range?: number;
  /** Set from the group's `distance`, where the group as a whole is not at half range. */
  readonly isHalfRange?: true;

  readonly torrent?: true;
  readonly lethalHits?: true;
  readonly sustainedHits?: Dice;
  readonly devastatingWounds?: true;
  readonly twinLinked?: true;
  readonly rapidFire?: Dice;
  readonly melta?: Dice;
  readonly lance?: true;
  readonly ignoresCover?: true;
  readonly anti?: readonly QualifiedValue<number>[];
  readonly blast?: number;
  readonly cleave?: number;
  readonly heavy?: true;
  readonly indirectFire?: true;
  readonly precision?: true;
  readonly hazardous?: true;
  readonly conversion?: true;
  readonly oneShot?: true;
  readonly psychic?: true;
  readonly declineLethalHits?: true;
  readonly extraAttacksAbility?: true;
  readonly pistol?: true;
  readonly closeQuarters?: true;
  readonly hunter?: readonly QualifiedValue<true>[];

  readonly toHit?: number;
  readonly toHitCancelled?: number;
  readonly toWound?: number;
  readonly criticalHits?: number;
  readonly criticalWounds?: number;
  readonly extraAttacks?: number;
  readonly extraStrength?: number;
  readonly extraAp?: number;
  readonly extraDamage?: number;
  readonly mortalWounds?: Dice;
  readonly unitMortalWounds?: Dice;
  readonly mortalsOnHit?: Dice;
  readonly mortalsOnWound?: Dice;
  readonly rerollHits?: Reroll;
  readonly rerollWounds?: Reroll;
  readonly rerollDamage?: 'ones' | 'low';
  readonly rerollOneHit?: true;
  readonly rerollOneWound?: true;
  readonly rerollOneDamage?: true;
  readonly rerollAttacks?: true;

  readonly toWoundCancelled?: number;
  readonly extraBallisticSkill?: number;
  readonly extraBallisticSkillCancelled?: number;
  readonly extraWeaponSkill?: number;
  readonly extraWeaponSkillCancelled?: number;
  readonly ignoreHitModifiers?: true;
  readonly ignoreWoundModifiers?: true;
  readonly ignoreSkillModifiers?: true;
  readonly apOnCriticalHit?: number;
  readonly apOnCriticalWound?: number;
  readonly damageOnCriticalHit?: number;
  readonly damageOnCriticalWound?: number;
  readonly mortalsInsteadOnHit?: Dice;
  readonly mortalsInsteadOnWound?: Dice;
  readonly substituteHit?: true;
  readonly substituteWound?: true;
  readonly substituteDamage?: true;
}

export interface Model extends ConditionalProfile {
  /** In inches. */
  readonly distance?: number;
  readonly belowStartingStrength?: true;
  readonly belowHalfStrength?: true;
  readonly halfRange?: true;
  readonly longRange?: true;
  readonly unseen?: true;
  readonly stationary?: true;
  readonly charged?: true;
  readonly spotted?: true;
  readonly engaged?: true;
  /** The lowest unmodified roll that hits. */
  readonly overwatch?: number;
  readonly cover?: true;
  readonly stealth?: true;
  readonly groupStealth?: true;

  readonly toughness?: number;
  readonly save?: number;
  readonly wounds?: number;
  readonly woundsLost?: number;
  readonly invulnerable?: number;
  readonly invulnerableRanged?: number;
  readonly invulnerableMelee?: number;
  readonly feelNoPain?: number;
  readonly feelNoPainMortal?: number;
  readonly feelNoPainPsychic?: number;
  readonly damageReduction?: number;
  readonly damageTaken?: number;
  readonly damageFloor?: number;
  readonly halfDamage?: true;
  readonly toBeHit?: number;
  readonly toBeHitCancelled?: number;
  readonly toBeWounded?: number;
  readonly worsenAp?: number;
  readonly toSave?: number;
  readonly rerollSaves?: Reroll;
  readonly rerollOneSave?: true;
  readonly deadlyDemise?: Dice;
  readonly extraToughness?: number;
  readonly extraWounds?: number;
  readonly extraSave?: number;
  readonly toBeWoundedCancelled?: number;
  readonly minWoundRoll?: number;
  readonly firstFailedSaveDamage?: number;
  readonly firstAttackDamage?: number;
  readonly substituteSave?: true;
  readonly heals?: Dice;
  readonly damagedThreshold?: number;
  readonly fightsFirst?: true;
  readonly groupFightsFirst?: true;
  /** The lowest roll with which a slain model fights. 1 needs no roll. */
  readonly fightsOnDeath?: number;
  readonly keywords?: readonly QualifiedValue<true>[];
}

/** The weapon rules that a group or unit can use once in an activation. */
export const singleUseKeys = [
  'rerollOneHit',
  'rerollOneWound',
  'rerollOneDamage',
  'substituteHit',
  'substituteWound',
  'substituteDamage',
] as const;

export interface Steps {
  /** The distance in inches, and 1 if the roll may be re-rolled. */
  readonly charge?: readonly [distance: number, reroll: number];
}

export type ModelGroup = Group<Model, Weapon>;
export type Wh40kMatchup = Matchup<Model, Weapon, Steps>;

export function hasKeyword({ keywords }: Model, keyword: string): boolean {
  return keywords !== undefined && keywords.some(({ qualifiers }) => qualifiers.includes(keyword));
}

/** False for a weapon profile that has only mortal wounds. */
export function rollsAttacks(weapon: Weapon): boolean {
  return (
    (weapon.mortalWounds ?? weapon.unitMortalWounds) === undefined ||
    (weapon.strength ??
      weapon.attacks ??
      weapon.ballisticSkill ??
      weapon.weaponSkill ??
      weapon.torrent ??
      weapon.damage ??
      weapon.ap) !== undefined
  );
}

export function hasHazardousWeapon(groups: readonly ModelGroup[]): boolean {
  return hasWeapon(groups, ({ hazardous }) => hazardous);
}

/** False for a weapon that hits automatically. */
export function hasHitRoll(weapon: Weapon): boolean {
  return !weapon.torrent && typeof (weapon.ballisticSkill ?? weapon.weaponSkill) === 'number';
}

/** True if the group's most wounded model has at most `damagedThreshold` wounds remaining. */
export function isDamaged({ damagedThreshold, wounds = Infinity, woundsLost = 0 }: Model): boolean {
  return damagedThreshold !== undefined && wounds - woundsLost <= damagedThreshold;
}

export function hasFightsFirst({ fightsFirst, groupFightsFirst }: Model): boolean {
  return (fightsFirst ?? groupFightsFirst) === true;
}

export function isMelee(weapon: Weapon): boolean {
  return weapon.weaponSkill !== undefined;
}

export function dependsOnModelCount({ blast, cleave }: Weapon): boolean {
  return blast !== undefined || cleave !== undefined;
}

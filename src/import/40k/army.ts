// The typed model of a 40k army: the stage between a roster's selection tree and the script model.
import type { Effect, Scope, WeaponFilter } from './abilities/index.js';
import type { ParsedWeapon } from './datasheet.js';

/** One miniature. Five identical models are five objects. */
export interface UnitModel {
  readonly name: string;
  /** Bound clauses: stats, saves, defensive rules and its own keywords. Undefined on all models if any lacks a valid profile. */
  readonly profile?: readonly string[];
  /** Its share of the unit's cost, unrounded. */
  readonly points: number;
}

export interface WeaponMode extends ParsedWeapon {
  readonly name: string;
  /** The name without the weapon's own: "supercharge" for "Plasma gun - supercharge". */
  readonly label: string;
  /** The datasheet's weapon keywords, in lower case. */
  readonly keywords: readonly string[];
}

/** A weapon with one or more mutually exclusive modes, which are all ranged or all melee. */
export interface Weapon<Bearer = UnitModel> {
  readonly name: string;
  readonly modes: readonly WeaponMode[];
  /** The number of copies on each model that has any. */
  readonly copies: ReadonlyMap<Bearer, number>;
}

/** One part of an ability of a datasheet, of wargear or of the army. Its name is unique in the unit. */
export interface Ability<Bearer = UnitModel> {
  readonly name: string;
  readonly status: 'automatic' | 'optional' | 'unsupported';
  /** Any scope but `model` also reaches models of an attached unit. */
  readonly scope: Scope['kind'];
  /** Present if it applies to only some weapons. */
  readonly weapons?: WeaponFilter;
  readonly effects: readonly Effect[];
  /** The models of this unit that it reaches. */
  readonly bearers: readonly Bearer[];
  /** It is written only on the definitions that join this unit with another. */
  readonly isForLedUnit?: boolean;
  /** It stands for a weapon or a weapon keyword that was left out, which does not concern the unit as a target. */
  readonly isAttackOnly?: boolean;
}

export interface Unit {
  readonly name: string;
  readonly points: number;
  /** `points` as a bound clause. Undefined if the cost is 0 or invalid. */
  readonly costClause?: string;
  /** In allocation order. */
  readonly models: readonly UnitModel[];
  readonly weapons: readonly Weapon[];
  /** Bound clauses for the keywords of the whole unit. */
  readonly keywords: readonly string[];
  /** The abilities that change dice, other than the core rules in each model's `profile`. */
  readonly abilities: readonly Ability[];
  /** The indices in `Army.units` of the units that this one is attached to. */
  readonly bodyguardIndices: readonly number[];
  /** Descriptions of the content that is not modelled. */
  readonly unsupported: readonly string[];
}

export interface Army {
  /** Empty if the roster has no name. */
  readonly name: string;
  readonly points: number;
  readonly rulesetName: string;
  /** True if the roster is labelled 10th edition, but its profiles are of the 11th. */
  readonly isMislabeled: boolean;
  /** Descriptions of the content outside any unit that is not modelled. */
  readonly unsupported?: readonly string[];
  readonly units: readonly Unit[];
}

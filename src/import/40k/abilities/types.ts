export interface AbilityText {
  readonly name: string;
  readonly text: string;
}

export type AbilitySource = 'unit' | 'leader' | 'wargear' | 'enhancement' | 'army' | 'detachment';

/** The datasheet that an ability is read for. Names and keywords are compared without regard to case or a plural ending. */
export interface AbilityContext {
  readonly source: AbilitySource;
  /** Keywords and faction keywords, without a `Faction:` prefix. */
  readonly keywords?: readonly string[];
  readonly unitName?: string;
  readonly modelNames?: readonly string[];
  readonly weaponNames?: readonly string[];
  /** The entry of `weaponNames` that "this weapon" means, when the ability belongs to a weapon. */
  readonly weaponName?: string;
  /** The holder's profile as the roster gives it. "Has a Wounds characteristic of 4" is read as the difference from it. */
  readonly profile?: Readonly<Partial<Record<'T' | 'W' | 'Sv', number>>>;
}

/** Selects some of the weapons in a scope. A weapon must satisfy every field that is present. */
export interface WeaponFilter {
  /** Entries of `AbilityContext.weaponNames`. */
  readonly names?: readonly string[];
  /** Lower-case weapon keywords, of which the weapon has at least one. */
  readonly keywords?: readonly string[];
  readonly excludedKeywords?: readonly string[];
}

export interface Scope {
  /**
   * `model`: the holder of the ability. `unit`: its whole unit, attached models included. `character` and `bodyguard`: the models of
   * that unit with and without the Character keyword.
   */
  readonly kind: 'model' | 'unit' | 'character' | 'bodyguard';
  /** Entries of `AbilityContext.modelNames`, where only these models benefit. */
  readonly modelNames?: readonly string[];
  /** Entries of `AbilityContext.modelNames`, where all models but these benefit. */
  readonly excludedModelNames?: readonly string[];
  readonly weapons?: WeaponFilter;
}

export type Role = 'attack' | 'defence';

export type Characteristic = 'A' | 'BS' | 'WS' | 'S' | 'AP' | 'D' | 'T' | 'W' | 'Sv' | 'InSv';

/** A change that a roster may already have written into a model's or a weapon's profile. */
export type ProfileChange =
  | { readonly kind: 'modifier'; readonly characteristic: Characteristic; readonly amount: number }
  | { readonly kind: 'value'; readonly characteristic: Characteristic; readonly value: number }
  | { readonly kind: 'weaponKeyword'; readonly keyword: string };

export interface Effect {
  readonly role: Role;
  /** One clause of wcalc source, such as `+1 to hit`. */
  readonly clause: string;
  /** Conditions in wcalc source, such as `if melee` and `against vehicle`. All must hold. */
  readonly conditions: readonly string[];
  readonly profileChange?: ProfileChange;
}

export interface AbilityPart {
  /** Distinct among the parts of one ability. The first part has the ability's name. */
  readonly name: string;
  readonly isOptional: boolean;
  /** The choices and unknown facts that make the part optional, in the text's normalised words. */
  readonly requirements: readonly string[];
  readonly scope: Scope;
  readonly effects: readonly Effect[];
}

export interface AbilityReading {
  readonly parts: readonly AbilityPart[];
  /** Normalised sentences that change dice and are in no part. The ability is unsupported when there are any. */
  readonly unsupported: readonly string[];
  /** The text changes the dice of friendly units whose keywords this unit lacks. */
  readonly affectsOtherUnits: boolean;
}

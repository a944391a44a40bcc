/** The rule differences between the 10th and 11th editions. */
export interface Edition {
  readonly number: 10 | 11;
  /** Cover worsens the shooter's skill, not the save, and Stealth gives cover instead of -1 to hit. */
  readonly coverWorsensSkill: boolean;
  /** The lowest unmodified roll that can hit an unseen target: normally, and when stationary with a spotter. */
  readonly indirectMinHitRoll: readonly [number, number];
  readonly indirectHitModifier: number;
  readonly allowsIndirectRerolls: boolean;
  readonly psychicIgnoresModifiers: boolean;
  /** Identical attacks form a pool, whose saves resolve from the lowest die up, and then its Devastating and mortal wounds. */
  readonly poolsAttacks: boolean;
  readonly addsBeforeHalving: boolean;
  readonly hazardousFailureFaces: number;
  /** A failed Hazardous test wounds one bearer with no spill-over, instead of the unit. */
  readonly hazardousWoundsBearer: boolean;
  readonly modifiesExtraAttacks: boolean;
  /** Non-characters with equal Wounds, Save and invulnerable save are allocated to together. */
  readonly hasAllocationGroups: boolean;
  readonly mortalWoundsFollowPrecision: boolean;
  readonly allowsOverwatchRerolls: boolean;
  readonly heavyRequiresUnengaged: boolean;
  /** A unit that charged strikes before an enemy with Fights First. */
  readonly chargerWinsFightsFirstTie: boolean;
}

export const tenthEdition: Edition = {
  number: 10,
  coverWorsensSkill: false,
  indirectMinHitRoll: [4, 4],
  indirectHitModifier: -1,
  allowsIndirectRerolls: true,
  psychicIgnoresModifiers: false,
  poolsAttacks: false,
  addsBeforeHalving: false,
  hazardousFailureFaces: 1,
  hazardousWoundsBearer: true,
  modifiesExtraAttacks: false,
  hasAllocationGroups: false,
  mortalWoundsFollowPrecision: true,
  allowsOverwatchRerolls: true,
  heavyRequiresUnengaged: false,
  chargerWinsFightsFirstTie: false,
};

export const eleventhEdition: Edition = {
  number: 11,
  coverWorsensSkill: true,
  indirectMinHitRoll: [6, 4],
  indirectHitModifier: 0,
  allowsIndirectRerolls: false,
  psychicIgnoresModifiers: true,
  poolsAttacks: true,
  addsBeforeHalving: true,
  hazardousFailureFaces: 2,
  hazardousWoundsBearer: false,
  modifiesExtraAttacks: true,
  hasAllocationGroups: true,
  mortalWoundsFollowPrecision: false,
  allowsOverwatchRerolls: false,
  heavyRequiresUnengaged: true,
  chargerWinsFightsFirstTie: true,
};

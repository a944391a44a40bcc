// Builds the definitions of one unit: its target profile, each weapon, its shooting and its melee.
import { limits } from '../../base/limits.js';
import { checkImportLimit } from '../io/text.js';
import type { ScriptBuilder } from '../script-builder.js';
import { createReference, type AbilityClause, type ClauseSequence, type Group } from '../script-model.js';
import {
  createAbilityClauses,
  hasSingleReroll,
  isForWeapon,
  requiresLeading,
  requiresProfile,
  type Usage,
} from './ability-script.js';
import type { Ability, Unit, UnitModel, Weapon, WeaponMode } from './army.js';

/** The names defined for a unit. A field is undefined if the unit has no such definition. */
export interface UnitDefinitionNames {
  readonly target?: string;
  readonly shooting?: string;
  readonly melee?: string;
}

/** Models with equal attacks and profile. */
interface ModelPartition {
  readonly group: Group;
  count: number;
  points: number;
}

/** Partitions `models` by structural equality of `getGroup(model)`, in order of first occurrence. */
function partitionModels(models: readonly UnitModel[], getGroup: (model: UnitModel) => Group): ModelPartition[] {
  const partitions = new Map<string, ModelPartition>();
  for (const model of models) {
    const group = getGroup(model);
    const key = JSON.stringify(group);
    const partition = partitions.get(key) ?? { group, count: 0, points: 0 };
    partition.count++;
    partition.points += model.points;
    partitions.set(key, partition);
  }
  return [...partitions.values()];
}

/** Rounds to two decimals by cumulative rounding, which preserves the total. */
function roundShares(shares: readonly number[]): number[] {
  let total = 0;
  return shares.map(share => {
    const previousTotal = total;
    total += share;
    return (Math.round(total * 100) - Math.round(previousTotal * 100)) / 100;
  });
}

function countCopies({ copies }: Weapon, model: UnitModel): number {
  return copies.get(model) ?? 0;
}

/** The highest fixed Strength among the modes, or 0 if it is rolled. */
function getStrength({ modes }: Weapon): number {
  return Math.max(0, ...modes.flatMap(({ clauses }) => clauses.map(clause => Number(/^S(\d+)$/.exec(clause)?.[1] ?? 0))));
}

function hasRuleInAllModes({ modes }: Weapon, ...keys: readonly string[]): boolean {
  return modes.every(({ ruleKeys }) => keys.some(key => ruleKeys.has(key)));
}

export function isCharacter({ keywords }: Unit, { profile }: UnitModel): boolean {
  return keywords.includes('character') || profile?.includes('character') === true;
}

export class UnitScriptBuilder {
  private readonly names = new Map<Weapon | WeaponMode | string, string>();
  private readonly hasProfiles: boolean;
  private readonly costClauses: ClauseSequence;
  /** The abilities that are not limited to some weapons, of all models and of only some. */
  private readonly commonAbilities: readonly Ability[];
  private readonly modelAbilities: readonly Ability[];

  /** `name` is the allocated name of the target definition, and the prefix of the others. */
  constructor(
    private readonly unit: Unit,
    private readonly name: string,
    private readonly builder: ScriptBuilder,
  ) {
    this.hasProfiles = unit.models.some(({ profile }) => profile);
    this.costClauses = unit.costClause ? [unit.costClause] : [];
    const abilities = unit.abilities.filter(({ weapons, isForLedUnit }) => !weapons && !isForLedUnit);
    this.commonAbilities = abilities.filter(({ bearers }) => bearers.length === unit.models.length);
    this.modelAbilities = abilities.filter(({ bearers }) => bearers.length < unit.models.length);
  }

  addDefinitions(): UnitDefinitionNames {
    const target = this.hasProfiles ? this.defineProfiles(this.name, 'target', () => undefined) : undefined;
    for (const weapon of this.unit.weapons) this.defineWeapon(weapon);
    return {
      target,
      shooting: this.defineShooting(),
      melee: this.defineAttacker('melee', 'melee', model => this.listMeleeAttacks(model)),
    };
  }

  private allocateName(suffix: string): string {
    return this.builder.allocateName(this.name, suffix);
  }

  private listModelAbilities(model: UnitModel, usage: Usage): AbilityClause[] {
    return createAbilityClauses(
      this.modelAbilities.filter(({ bearers }) => bearers.includes(model)),
      usage,
    );
  }

  /** Defines a side in which every model has its profile. */
  private defineProfiles(name: string, usage: Usage, getAttacks: (model: UnitModel) => Group['attacks']): string {
    const { models, keywords, costClause } = this.unit;
    checkImportLimit(keywords.length, limits.groups, 'keywords in a unit');
    const partitions = partitionModels(models, model => ({
      attacks: getAttacks(model),
      profile: model.profile,
      abilities: this.listModelAbilities(model, usage),
    }));
    // A cost after the parentheses is divided equally among the models.
    const isUniform = !costClause || new Set(partitions.map(({ points, count }) => (points / count).toFixed(6))).size === 1;
    const shares = roundShares(partitions.map(({ points }) => points));
    const groups = partitions.map(({ group, count }, index): Group => ({
      ...group,
      count,
      profile: isUniform ? group.profile : [...group.profile!, { kind: 'points', value: shares[index] }],
    }));
    return this.builder.defineSide(
      name,
      groups,
      [...keywords.map(keyword => [keyword]), isUniform ? this.costClauses : []],
      createAbilityClauses(this.commonAbilities, usage),
    );
  }

  defineWeapon(weapon: Weapon): void {
    const { builder, names } = this;
    const count = [...weapon.copies.values()].reduce((sum, copyCount) => sum + copyCount, 0);
    checkImportLimit(count, limits.dice, 'weapons of a kind in a unit');
    for (const mode of weapon.modes)
      names.set(
        mode,
        builder.defineSide(
          this.allocateName(mode.name),
          [{ count, attacks: [mode.clauses] }],
          this.listWeaponAbilities(weapon, mode).map(clause => [clause]),
        ),
      );
    const alternatives = weapon.modes.map(mode => ({ label: mode.label, name: names.get(mode)! }));
    names.set(
      weapon,
      alternatives.length > 1 ? builder.defineChoice(this.allocateName(weapon.name), alternatives, true) : alternatives[0].name,
    );
  }

  /** The abilities of one weapon, and those of its carriers, so that the weapon's name gives the right result by itself. */
  private listWeaponAbilities({ copies }: Weapon, mode: WeaponMode): AbilityClause[] {
    const abilities = this.unit.abilities.flatMap((ability): Ability[] => {
      const carrierCount = ability.bearers.filter(model => copies.has(model)).length;
      if (ability.isAttackOnly && !ability.name.endsWith(` ${mode.name}`)) return [];
      const isRelevant = ability.weapons ? isForWeapon(ability, mode) : !requiresLeading(ability) && !requiresProfile(ability);
      if (!isRelevant || carrierCount === 0 || ability.isForLedUnit) return [];
      if (carrierCount === copies.size) return [ability];
      return ability.weapons ? [{ ...ability, status: 'unsupported', effects: [] }] : [];
    });
    return createAbilityClauses(abilities, mode.isMelee ? 'melee' : 'ranged');
  }

  /** A model fires either its pistols or its other ranged weapons, unless it is a monster or vehicle. */
  private defineShooting(): string | undefined {
    const rangedWeapons = this.unit.weapons.filter(({ modes }) => !modes[0].isMelee);
    // A single re-roll is spent on the first die that it helps, so the strongest weapon fires first.
    if (this.unit.abilities.some(hasSingleReroll)) rangedWeapons.sort((a, b) => getStrength(b) - getStrength(a));
    const isMonsterOrVehicle = ['monster', 'vehicle'].some(keyword => this.unit.keywords.includes(keyword));
    const pistols = isMonsterOrVehicle
      ? []
      : rangedWeapons.filter(weapon => hasRuleInAllModes(weapon, 'pistol', 'closeQuarters'));
    const otherWeapons = rangedWeapons.filter(weapon => !pistols.includes(weapon));
    const hasOtherWeapon = (model: UnitModel): boolean => otherWeapons.some(({ copies }) => copies.has(model));
    const listAttacks = (weapons: readonly Weapon[], model: UnitModel): ClauseSequence[] =>
      this.listCopyAttacks(weapons, model, limits.groups, 'ranged weapons on a model');
    const name = this.defineAttacker('shooting', 'ranged', model =>
      listAttacks(hasOtherWeapon(model) ? otherWeapons : pistols, model),
    );
    if (pistols.some(({ copies }) => [...copies.keys()].some(hasOtherWeapon)))
      this.defineAttacker('pistols', 'ranged', model => listAttacks(pistols, model));
    return name;
  }

  /** Returns one attack for each copy of `weapons` on `model`. Throws a `FileError` above `maxCount` copies. */
  private listCopyAttacks(
    weapons: readonly Weapon[],
    model: UnitModel,
    maxCount: number,
    limitDescription: string,
  ): ClauseSequence[] {
    const copyCount = weapons.reduce((sum, weapon) => sum + countCopies(weapon, model), 0);
    checkImportLimit(copyCount, maxCount, limitDescription);
    return weapons.flatMap(weapon =>
      Array<ClauseSequence>(countCopies(weapon, model)).fill([createReference(this.names.get(weapon)!)]),
    );
  }

  /**
   * Partitions the models by loadout, so that a group's count is its number of models. Omits models without attacks. The groups have
   * their profiles if all models attack, and either `fights` or an ability needs them.
   */
  private defineAttacker(
    suffix: string,
    usage: 'ranged' | 'melee',
    getAttacks: (model: UnitModel) => readonly ClauseSequence[],
  ): string | undefined {
    const { unit } = this;
    const attacksByModel = new Map(unit.models.map(model => [model, getAttacks(model)]));
    const attackers = unit.models.filter(model => attacksByModel.get(model)!.length > 0);
    if (attackers.length === 0) return undefined;
    const name = this.allocateName(suffix);
    if (
      this.hasProfiles &&
      attackers.length === unit.models.length &&
      (usage === 'melee' || unit.abilities.some(requiresProfile))
    )
      return this.defineProfiles(name, usage === 'melee' ? 'fight' : usage, model => attacksByModel.get(model));
    const groups = partitionModels(attackers, model => ({
      attacks: attacksByModel.get(model),
      // `if leading` looks for a character group.
      profile: isCharacter(unit, model) ? ['character'] : [],
      abilities: this.listModelAbilities(model, usage),
    })).map(({ group, count }) => ({ ...group, count }));
    return this.builder.defineSide(name, groups, [this.costClauses], createAbilityClauses(this.commonAbilities, usage));
  }

  /** A model attacks with one melee weapon, plus every weapon that has Extra Attacks. */
  private listMeleeAttacks(model: UnitModel): ClauseSequence[] {
    const meleeWeapons = this.unit.weapons.filter(({ modes, copies }) => modes[0].isMelee && copies.has(model));
    const extraWeapons = meleeWeapons.filter(weapon => hasRuleInAllModes(weapon, 'extraAttacksAbility'));
    const mainWeapons = meleeWeapons.filter(weapon => !extraWeapons.includes(weapon));
    const extraAttacks = this.listCopyAttacks(extraWeapons, model, 20, 'weapons with Extra Attacks on a model');
    return mainWeapons.length > 0 ? [[createReference(this.defineWeaponChoice(mainWeapons))], ...extraAttacks] : extraAttacks;
  }

  private defineWeaponChoice(weapons: readonly Weapon[]): string {
    const { builder, names } = this;
    if (weapons.length === 1) return names.get(weapons[0])!;
    const key = weapons.map(weapon => names.get(weapon)).join();
    const alternatives = weapons.flatMap(({ modes }) => modes.map(mode => ({ label: mode.name, name: names.get(mode)! })));
    if (!names.has(key)) names.set(key, builder.defineChoice(this.allocateName('melee weapon'), alternatives, true));
    return names.get(key)!;
  }
}

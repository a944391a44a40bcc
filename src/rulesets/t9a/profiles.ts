// The profile types that binding produces from the rule definitions of The 9th Age.
import type { Dice } from '../../../grammar/ast.js';
import type { Reroll } from '../shared/d6.js';
import type { Group, Matchup } from '../api/matchup.js';
import type { QualifiedValue } from '../api/definitions.js';

export type Threshold = number | 'auto' | 'none';
export type RerollMode = Reroll | 'sixes';
export type Rerolls = readonly QualifiedValue<RerollMode>[];

export interface AttackProfile {
  readonly attacks?: Dice;
  readonly hit?: Threshold;
  readonly wound?: Threshold;
  readonly offence?: number;
  readonly strength?: number;
  readonly ap?: number;
  readonly poison?: true;
  readonly poisonThreshold?: number;
  readonly hatred?: true;
  readonly lightningReflexes?: true;
  readonly fury?: true;
  readonly lethalStrike?: true;
  readonly divine?: true;
  readonly flaming?: true;
  readonly multipleWounds?: Dice;
  readonly rerollHits?: Rerolls;
  readonly rerollWounds?: Rerolls;
  readonly toHit?: number;
  readonly toWound?: number;
  readonly extraAttacks?: number;
  readonly extraStrength?: number;
  readonly extraAp?: number;
  readonly extraOffence?: number;
  readonly agility?: number;
  readonly extraAgility?: number;
  readonly extraRanks?: number;
  readonly harnessed?: true;
  readonly impactHits?: Dice;
  readonly stomp?: Dice;
  /** Set on the profiles that `resolveMatchup` derives from `impactHits` and `stomp`. */
  readonly specialAttack?: 'impactHits' | 'stomp';
}

export interface Model {
  readonly defence?: number;
  readonly resilience?: number;
  readonly armour?: number;
  readonly save?: Threshold;
  readonly aegis?: Threshold;
  readonly regeneration?: Threshold;
  readonly health?: number;
  readonly rerollSaves?: Rerolls;
  readonly rerollSpecialSaves?: Rerolls;
  readonly single?: string;
  readonly specialSave?: Threshold;
  readonly parry?: true;
  readonly toBeHit?: number;
  readonly toBeWounded?: number;
  readonly extraDefence?: number;
  readonly extraResilience?: number;
  readonly extraArmour?: number;
  readonly height?: 'standard' | 'large' | 'gigantic';
  readonly width?: number;
  readonly contactWidth?: number;
  readonly charged?: true;
  readonly discipline?: number;
  readonly extraDiscipline?: number;
  readonly standardBearer?: true;
  readonly battleStandard?: true;
  readonly rerollDiscipline?: true;
  readonly stubborn?: true;
  readonly unbreakable?: true;
  readonly extraCombatScore?: number;
}

export type ModelGroup = Group<Model, AttackProfile>;
export type NinthAgeMatchup = Matchup<Model, AttackProfile, object>;

/** A rule of the whole unit, which may be written on any of its groups. */
export function getUnitRule<Key extends keyof Model>(unit: readonly ModelGroup[], key: Key): Model[Key] {
  return unit.find(({ model }) => model[key] !== undefined)?.model[key];
}

export function getUnitHealth(unit: readonly ModelGroup[], isFight: boolean): number {
  return unit.reduce((sum, group) => sum + getTotalHealth(group, isFight), 0);
}

/** The models slain in each group when the unit has lost `lost` Health Points. Groups lose them in order. */
export function getSlainByGroup(groups: readonly ModelGroup[], lost: number, isFight: boolean): number[] {
  return groups.map(group => {
    const taken = Math.min(lost, getTotalHealth(group, isFight));
    lost -= taken;
    return Math.floor(taken / group.model.health!);
  });
}

/** The group's total Health Points. Infinity if it has no `HP` or an unbounded model count. */
export function getTotalHealth({ count, model }: ModelGroup, isFight = false): number {
  if (model.health === undefined) return Infinity;
  return model.health * (count ?? (model.single || isFight ? 1 : Infinity));
}

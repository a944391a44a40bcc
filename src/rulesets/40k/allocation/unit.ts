// The target unit's state space: the wounds lost by its bodyguards and by its characters.
import { splitModifier } from '../../api/definitions.js';
import { mapArray } from '../../../base/collections.js';
import { assumeAllConditions } from '../conditions/upper-bound.js';
import type { Edition } from '../rules/edition.js';
import { AllocationOrder, type AllocationTable } from './order.js';
import { hasKeyword, type Model, type ModelGroup } from '../rules/profiles.js';

/** The unit-level properties that attacks depend on. Constant during one activation. */
export interface TargetProfile {
  readonly toughness: number;
  readonly modelCount: number;
  readonly keywords: readonly string[];
  readonly hitBonus: number;
  readonly hitPenalty: number;
  /** Every living model has Stealth. */
  readonly stealth: boolean;
  readonly toBeWounded: number;
  /** The part of `toBeWounded` that is a bonus. */
  readonly woundBonus: number;
  /** The lowest unmodified wound roll that can succeed. */
  readonly minWoundRoll: number;
}

/** The defences that a unit can use once in each round, by their keys in `Model`. */
const roundDefenceKeys = ['firstFailedSaveDamage', 'firstAttackDamage', 'substituteSave'] as const;
export type RoundDefence = (typeof roundDefenceKeys)[number];

export function findRoundDefences(models: readonly Model[]): RoundDefence[] {
  if (models.every(model => (model.firstFailedSaveDamage ?? model.firstAttackDamage ?? model.substituteSave) === undefined))
    return [];
  return roundDefenceKeys.filter(key => models.some(model => model[key] !== undefined));
}

/** A living model: its group, its remaining wounds, and the index stride of one wound. */
export interface Allocation {
  readonly group: number;
  readonly woundsRemaining: number;
  readonly stride: number;
}

/** `pool` has no Wounds value and `endless` has no model count. Both get a capacity just above the attack bounds. */
export type UnitSizeKind = 'counted' | 'endless' | 'pool';

export function getSizeKind({ model, count }: ModelGroup, isFight: boolean): UnitSizeKind {
  if (model.wounds === undefined) return 'pool';
  return count !== undefined || isFight || ['vehicle', 'monster', 'character'].some(keyword => hasKeyword(model, keyword))
    ? 'counted'
    : 'endless';
}

export class TargetUnit {
  readonly models: Model[] = [];
  readonly counts: number[] = [];
  readonly size: UnitSizeKind;
  readonly stateCount: number;
  /** True if the wounds lost do not depend on the order of the attacks. */
  readonly isOrderIndependent: boolean;
  readonly hasCharacter: boolean;
  readonly roundDefences: readonly RoundDefence[];
  private readonly allocationOrder: AllocationOrder;
  /** With Precision a state is a mixed-radix pair of bodyguard and character wounds lost. Otherwise it is a position in the order. */
  private readonly usesPairStates: boolean;
  private readonly tableCache: AllocationTable[] = [];
  private profileCache: Map<string, TargetProfile> | undefined = undefined;
  private profilesByState: (TargetProfile | undefined)[] | undefined = undefined;
  private initialProfile: TargetProfile | undefined = undefined;

  /** `capacity` is the wounds of a `pool` or the models of an `endless` unit. Both kinds have exactly one group. */
  constructor(
    readonly groups: readonly ModelGroup[],
    isFight: boolean,
    precision: boolean,
    capacity: number,
    edition: Edition,
  ) {
    this.size = getSizeKind(groups[0], isFight);
    for (const { model, count = 1 } of groups) {
      this.models.push(model);
      this.counts.push(this.size === 'counted' ? count : this.size === 'endless' ? capacity : 1);
    }
    this.allocationOrder = new AllocationOrder(this.models, this.counts, capacity, edition.hasAllocationGroups);
    const { bodyguardWounds, wounds } = this.allocationOrder;
    this.roundDefences = findRoundDefences(mapArray(this.models, assumeAllConditions));
    this.hasCharacter = wounds > bodyguardWounds;
    this.usesPairStates = precision && bodyguardWounds > 0 && this.hasCharacter;
    this.stateCount = this.usesPairStates ? (bodyguardWounds + 1) * (wounds - bodyguardWounds + 1) : wounds + 1;
    this.isOrderIndependent = groups.length === 1 && (this.counts[0] <= 1 || this.models[0].wounds === 1);
  }

  get wounds(): number {
    return this.allocationOrder.wounds;
  }

  /** The index of the group to which attacks without Precision are allocated first. */
  get firstGroup(): number {
    return this.allocationOrder.group[0];
  }

  /** The position in the allocation order that the bodyguards' losses have reached. */
  private getBodyguardPosition(state: number): number {
    return this.usesPairStates
      ? state % (this.allocationOrder.bodyguardWounds + 1)
      : Math.min(state, this.allocationOrder.bodyguardWounds);
  }

  private getCharacterPosition(state: number): number {
    const { bodyguardWounds } = this.allocationOrder;
    return this.usesPairStates ? bodyguardWounds + Math.floor(state / (bodyguardWounds + 1)) : Math.max(state, bodyguardWounds);
  }

  getWoundsLost(state: number): number {
    return this.usesPairStates
      ? this.getBodyguardPosition(state) + this.getCharacterPosition(state) - this.allocationOrder.bodyguardWounds
      : state;
  }

  getModelsSlain(state: number): number {
    return this.usesPairStates
      ? this.allocationOrder.slain[this.getBodyguardPosition(state)] + this.getCharactersSlain(state)
      : this.allocationOrder.slain[state];
  }

  getCharactersSlain(state: number): number {
    return (
      this.allocationOrder.slain[this.getCharacterPosition(state)] -
      this.allocationOrder.slain[this.allocationOrder.bodyguardWounds]
    );
  }

  /** The number of surviving models in each group. */
  getSurvivorCounts(state: number): number[] {
    const survivors = [...this.counts];
    this.allocationOrder.subtractSlain(survivors, 0, this.getBodyguardPosition(state));
    this.allocationOrder.subtractSlain(survivors, this.allocationOrder.bodyguardWounds, this.getCharacterPosition(state));
    return survivors;
  }

  /** The living models that attacks can have wounded in `state`. There is at most one in each group. */
  getCurrentModels(state: number): Allocation[] {
    return [false, true]
      .map(precision => {
        const { group, woundsRemaining, stride } = this.getAllocationTable(precision);
        return { group: group[state], woundsRemaining: woundsRemaining[state], stride: stride[state] };
      })
      .filter(({ group, woundsRemaining }, index, [first]) => woundsRemaining > 0 && (index === 0 || group !== first.group));
  }

  getAllocationTable(precision: boolean): AllocationTable {
    return this.usesPairStates
      ? (this.tableCache[Number(precision)] ??= this.buildAllocationTable(precision))
      : this.allocationOrder;
  }

  private buildAllocationTable(precision: boolean): AllocationTable {
    const { allocationOrder } = this;
    const table = { group: [] as number[], woundsRemaining: [] as number[], stride: [] as number[] };
    for (let state = 0; state < this.stateCount; state++) {
      const onCharacter =
        this.getBodyguardPosition(state) === allocationOrder.bodyguardWounds ||
        (precision && this.getCharacterPosition(state) < allocationOrder.wounds);
      const position = onCharacter ? this.getCharacterPosition(state) : this.getBodyguardPosition(state);
      table.group.push(allocationOrder.group[position]);
      table.woundsRemaining.push(allocationOrder.woundsRemaining[position]);
      table.stride.push(onCharacter ? allocationOrder.bodyguardWounds + 1 : 1);
    }
    return table;
  }

  /** A view of this unit with the same states, in which each group has its profile from `models`. */
  withModels(models: readonly Model[]): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, {
      models,
      profileCache: undefined,
      profilesByState: undefined,
      initialProfile: undefined,
    });
  }

  /** Equivalent states share one profile object. The model count distinguishes them only if `dependsOnModelCount` is true. */
  getTargetProfile(state: number, dependsOnModelCount: boolean): TargetProfile {
    if (state === 0 || (this.models.length === 1 && (!dependsOnModelCount || this.size === 'pool')))
      return (this.initialProfile ??= this.computeTargetProfile(this.counts));
    this.profilesByState ??= new Array<TargetProfile | undefined>(2 * this.stateCount);
    return (this.profilesByState[2 * state + Number(dependsOnModelCount)] ??= this.findTargetProfile(state, dependsOnModelCount));
  }

  private findTargetProfile(state: number, dependsOnModelCount: boolean): TargetProfile {
    const survivors = this.getSurvivorCounts(state);
    const getProfileKey = (counts: readonly number[]): string =>
      counts.map(count => Math.sign(count)).join('') + (dependsOnModelCount ? `/${countBlocksOfFive(counts)}` : '');
    const profileKey = getProfileKey(survivors);
    if (profileKey === getProfileKey(this.counts)) return this.getTargetProfile(0, dependsOnModelCount);
    this.profileCache ??= new Map();
    return (
      this.profileCache.get(profileKey) ??
      this.profileCache.set(profileKey, this.computeTargetProfile(survivors)).get(profileKey)!
    );
  }

  private computeTargetProfile(survivors: readonly number[]): TargetProfile {
    const keywords: string[] = [];
    const anyAlive = survivors.some(count => count > 0);
    let stealth = true;
    let modelCount = 0,
      bodyguardToughness = 0,
      maxToughness = 1;
    // A modifier that several groups have still counts once.
    let hitPenalty = 0,
      hitBonus = 0,
      woundPenalty = 0,
      netWoundBonus = 0,
      woundBonus = 0,
      minWoundRoll = 2;
    for (let group = 0; group < survivors.length; group++) {
      if (anyAlive && survivors[group] === 0) continue;
      const model = this.models[group];
      const { toBeWounded = 0 } = model;
      const toughness = Math.max(1, (model.toughness ?? 1) + (model.extraToughness ?? 0));
      const [bonus, penalty] = splitModifier(model.toBeHit, model.toBeHitCancelled);
      if (!model.stealth && !model.groupStealth) stealth = false;
      modelCount += survivors[group];
      maxToughness = Math.max(maxToughness, toughness);
      if (!hasKeyword(model, 'character')) bodyguardToughness = Math.max(bodyguardToughness, toughness);
      model.keywords?.forEach(({ qualifiers }) => keywords.push(...qualifiers));
      hitPenalty = Math.min(hitPenalty, penalty);
      hitBonus = Math.max(hitBonus, bonus);
      woundPenalty = Math.min(woundPenalty, toBeWounded);
      netWoundBonus = Math.max(netWoundBonus, toBeWounded);
      woundBonus = Math.max(woundBonus, splitModifier(toBeWounded, model.toBeWoundedCancelled)[0]);
      minWoundRoll = Math.max(minWoundRoll, model.minWoundRoll ?? 2);
    }
    if (this.size === 'pool') modelCount = this.groups[0].count ?? 1;
    return {
      toughness: bodyguardToughness || maxToughness,
      modelCount,
      keywords,
      hitBonus,
      hitPenalty,
      stealth,
      toBeWounded: woundPenalty + netWoundBonus,
      woundBonus,
      minWoundRoll,
    };
  }
}

function countBlocksOfFive(counts: readonly number[]): number {
  return Math.floor(counts.reduce((sum, count) => sum + count, 0) / 5);
}

import { partitionBy } from '../../../base/collections.js';
import { hasKeyword, type Model } from '../rules/profiles.js';

/** Indexed by state: the group that takes the next attack, its current model's remaining wounds, and the index stride of a wound. */
export interface AllocationTable {
  readonly group: readonly number[];
  readonly woundsRemaining: readonly number[];
  readonly stride: readonly number[];
}

/** The indices of the non-character groups, partitioned into allocation groups. Those with a wounded model are first. */
function findAllocationGroups(models: readonly Model[], indices: readonly number[]): number[][] {
  const getKey = (index: number): string => {
    const { wounds, save = 7, invulnerable = 7, invulnerableRanged = 7, invulnerableMelee = 7 } = models[index];
    return [wounds, save, Math.min(invulnerable, invulnerableRanged), Math.min(invulnerable, invulnerableMelee)].join();
  };
  const isWounded = (members: readonly number[]): number => Number(members.some(index => models[index].woundsLost));
  return partitionBy(indices, getKey).sort((a, b) => isWounded(b) - isWounded(a));
}

/** A unit's wounds in allocation order: a wounded model first, then the groups in source order, and characters last. */
export class AllocationOrder implements AllocationTable {
  readonly group: number[] = [];
  readonly woundsRemaining: number[] = [];
  readonly stride: number[] = [];
  /** The number of models slain before each position. */
  readonly slain: number[] = [];
  /** The total wounds of the bodyguards, and of the whole unit. */
  readonly bodyguardWounds: number;
  readonly wounds: number;
  private modelCount = 0;

  /** `capacity` is the wound count used for a model without a Wounds value. */
  constructor(models: readonly Model[], counts: readonly number[], capacity: number, hasAllocationGroups: boolean) {
    const bodyguards: number[] = [];
    const characters: number[] = [];
    for (let group = 0; group < models.length; group++)
      if (counts[group] > 0) (hasKeyword(models[group], 'character') ? characters : bodyguards).push(group);
    for (const indices of hasAllocationGroups && bodyguards.length > 1 ? findAllocationGroups(models, bodyguards) : [bodyguards])
      this.addGroups(models, counts, capacity, indices);
    this.bodyguardWounds = this.woundsRemaining.length;
    this.addGroups(models, counts, capacity, characters);
    this.wounds = this.woundsRemaining.length;
    this.addPosition(this.wounds > 0 ? this.group[this.wounds - 1] : 0, 0);
  }

  private addGroups(models: readonly Model[], counts: readonly number[], capacity: number, indices: readonly number[]): void {
    for (let pass = 0; pass < 2; pass++) {
      for (const group of indices) {
        const { wounds = capacity, woundsLost = 0 } = models[group];
        const woundedCount = Math.sign(woundsLost);
        this.addModels(
          group,
          pass === 0 ? woundedCount : counts[group] - woundedCount,
          pass === 0 ? wounds - woundsLost : wounds,
        );
      }
    }
  }

  private addModels(group: number, count: number, wounds: number): void {
    for (let model = 0; model < count; model++, this.modelCount++)
      for (let woundsRemaining = wounds; woundsRemaining > 0; woundsRemaining--) this.addPosition(group, woundsRemaining);
  }

  private addPosition(group: number, woundsRemaining: number): void {
    this.group.push(group);
    this.woundsRemaining.push(woundsRemaining);
    this.stride.push(1);
    this.slain.push(this.modelCount);
  }

  /** Decrements `alive[group]` for each model whose wounds lie entirely in positions [`from`, `to`). */
  subtractSlain(alive: number[], from: number, to: number): void {
    for (
      let position = from;
      position < to && position + this.woundsRemaining[position] <= to;
      position += this.woundsRemaining[position]
    )
      alive[this.group[position]]--;
  }
}

// A unit whose groups lose wounds independently, as they do where Hazardous wounds a model that is not next in the allocation order.
import { LimitExceededError } from '../../../probability/arrays.js';
import type { Edition } from '../rules/edition.js';
import { AllocationOrder, type AllocationTable } from './order.js';
import { hasKeyword, type ModelGroup } from '../rules/profiles.js';
import { TargetUnit, type Allocation } from './unit.js';

const maxStateCount = 100_000;

/** The kind of model that is chosen before any other. */
type AllocationPriority = 'wounded' | 'bodyguards' | 'characters';

/** A state is a mixed-radix number with one digit for each group: the wounds that the group has lost. */
export class PerGroupUnit extends TargetUnit {
  override readonly stateCount: number = 1;
  private readonly groupOrders: AllocationOrder[];
  private readonly placeValues: number[] = [];
  /** The group indices in the order of allocation among unwounded models. */
  private readonly groupOrder: number[];
  private readonly tablesByPrecision: AllocationTable[] = [];

  constructor(groups: readonly ModelGroup[], edition: Edition) {
    super(groups, true, false, 0, edition);
    this.groupOrders = this.models.map((model, group) => new AllocationOrder([model], [this.counts[group]], 0, false));
    for (const { wounds } of this.groupOrders) {
      this.placeValues.push(this.stateCount);
      this.stateCount *= wounds + 1;
    }
    if (this.stateCount > maxStateCount)
      throw new LimitExceededError(
        maxStateCount,
        'combinations of wounds lost in a unit with Hazardous weapons',
        this.stateCount,
      );
    this.groupOrder = edition.hasAllocationGroups ? [...new Set(super.getAllocationTable(false).group)] : [...groups.keys()];
  }

  private getGroupWoundsLost(state: number, group: number): number {
    return Math.floor(state / this.placeValues[group]) % (this.groupOrders[group].wounds + 1);
  }

  private countSlain(state: number, group: number): number {
    return this.groupOrders[group].slain[this.getGroupWoundsLost(state, group)];
  }

  private getWoundsRemaining(state: number, group: number): number {
    return this.groupOrders[group].woundsRemaining[this.getGroupWoundsLost(state, group)];
  }

  private isCharacter(group: number): boolean {
    return hasKeyword(this.models[group], 'character');
  }

  override getWoundsLost(state: number): number {
    return this.counts.reduce((sum, _, group) => sum + this.getGroupWoundsLost(state, group), 0);
  }

  override getModelsSlain(state: number): number {
    return this.counts.reduce((sum, _, group) => sum + this.countSlain(state, group), 0);
  }

  override getCharactersSlain(state: number): number {
    return this.counts.reduce((sum, _, group) => sum + (this.isCharacter(group) ? this.countSlain(state, group) : 0), 0);
  }

  override getSurvivorCounts(state: number): number[] {
    return this.counts.map((count, group) => count - this.countSlain(state, group));
  }

  override getCurrentModels(state: number): Allocation[] {
    return this.placeValues
      .map((stride, group) => ({ group, woundsRemaining: this.getWoundsRemaining(state, group), stride }))
      .filter(({ woundsRemaining }) => woundsRemaining > 0);
  }

  override getAllocationTable(precision: boolean): AllocationTable {
    return (this.tablesByPrecision[Number(precision)] ??= this.createAllocationTable(precision));
  }

  private createAllocationTable(precision: boolean): AllocationTable {
    const allocations = Array.from({ length: this.stateCount }, (_, state) =>
      this.allocateWound(state, this.groupOrder, precision ? 'characters' : 'bodyguards'),
    );
    return {
      group: allocations.map(({ group }) => group),
      woundsRemaining: allocations.map(({ woundsRemaining }) => woundsRemaining),
      stride: allocations.map(({ stride }) => stride),
    };
  }

  /** The model among the groups `candidates` that takes the next wound. */
  allocateWound(state: number, candidates: readonly number[], priority: AllocationPriority): Allocation {
    // With no living candidate, the last model of the allocation order takes the overkill.
    let allocation = { group: super.getAllocationTable(false).group.at(-1)!, woundsRemaining: 0, stride: 1 };
    let minRank = Infinity;
    for (const group of this.groupOrder) {
      const woundsRemaining = this.getWoundsRemaining(state, group);
      if (woundsRemaining === 0 || !candidates.includes(group)) continue;
      const woundedRank = Number(woundsRemaining === this.models[group].wounds);
      const characterRank = Number(this.isCharacter(group) !== (priority === 'characters'));
      const rank = priority === 'wounded' ? 2 * woundedRank + characterRank : 2 * characterRank + woundedRank;
      if (rank >= minRank) continue;
      minRank = rank;
      allocation = { group, woundsRemaining, stride: this.placeValues[group] };
    }
    return allocation;
  }
}

import { findBestActions, type ActionSequence } from './action-search.js';
import { getEligibleMask, type Action, type Assignment, type TargetChain } from './problem.js';

/** Memoises the best actions of each subset of items on each target. */
export class SubsetEvaluator<A extends Action = Action> {
  readonly eligibleMasks: readonly number[];
  private readonly caches: Map<number, ActionSequence<A>>[];

  /** `maxNodeCount` limits the search among the alternative actions of one subset. */
  constructor(
    readonly targets: readonly TargetChain<A>[],
    private readonly maxNodeCount: number,
  ) {
    this.eligibleMasks = targets.map(getEligibleMask);
    this.caches = targets.map(() => new Map());
  }

  getSequence(targetIndex: number, mask: number): ActionSequence<A> {
    const cache = this.caches[targetIndex];
    return cache.get(mask) ?? cache.set(mask, findBestActions(this.targets[targetIndex], mask, this.maxNodeCount)).get(mask)!;
  }

  /** -Infinity if an item of `mask` is not eligible for the target. */
  getValue(targetIndex: number, mask: number): number {
    return mask & ~this.eligibleMasks[targetIndex] ? -Infinity : this.getSequence(targetIndex, mask).value;
  }

  /** The value of each subset that has been evaluated on the target, by its bit set. */
  listValues(targetIndex: number): [mask: number, value: number][] {
    return Array.from(this.caches[targetIndex], ([mask, { value }]) => [mask, value]);
  }

  getTotal(assignment: Assignment): number {
    return assignment.reduce((sum, mask, targetIndex) => sum + this.getValue(targetIndex, mask), 0);
  }

  /** The change in a target's value if the items of `toggledMask` are added to it or removed from it. */
  getGain(assignment: Assignment, targetIndex: number, toggledMask: number): number {
    const mask = assignment[targetIndex];
    return this.getValue(targetIndex, mask ^ toggledMask) - this.getValue(targetIndex, mask);
  }
}

/** The first index with the greatest score. */
export function findMaxIndex(scores: readonly number[]): number {
  return scores.indexOf(Math.max(...scores));
}

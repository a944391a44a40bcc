// Forward and backward passes through one activation. Both omit improbable paths, so they underestimate a non-negative loss.
import { addScaled, allocateZeros, sumArray } from '../../../probability/arrays.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import type { ActivationModel, Carry } from './activation-model.js';

/** The joint distribution of the carry and the target's state. */
export type Branches = Map<Carry, StateVector>;

/** A whole branch is omitted at this multiple of the threshold for one term. */
const branchFactor = 30;

function getOrCreateBranch(branches: Branches, carry: Carry, stateCount: number): StateVector {
  let states = branches.get(carry);
  if (!states) branches.set(carry, (states = allocateZeros(stateCount)));
  return states;
}

export function applyWeapon(
  model: ActivationModel,
  branches: Branches,
  weapon: number,
  usedMask: number,
  threshold: number,
): Branches {
  const result: Branches = new Map();
  for (const [carry, states] of branches) {
    const mass = sumArray(states);
    for (const transition of model.getTransitions(weapon, usedMask, carry)) {
      if (mass * transition.probability <= branchFactor * threshold) break;
      transition.matrix.addForward(states, getOrCreateBranch(result, transition.next, model.stateCount), threshold);
    }
  }
  return result;
}

/** Resolves the queues from the longest to the shortest, so that branches with the same remainder share their steps. */
export function resolveQueues({ stateCount }: ActivationModel, branches: Branches, threshold: number): StateVector {
  const branchesByLength: Branches[] = [new Map()];
  for (const [carry, states] of branches) (branchesByLength[carry.queue.length] ??= new Map()).set(carry, states);
  for (let length = branchesByLength.length - 1; length > 0; length--) {
    const shorter: Branches = new Map();
    for (const [{ queue, rest }, states] of branchesByLength[length])
      queue[0].matrix.addForward(states, getOrCreateBranch(shorter, rest!, stateCount), threshold);
    for (const [carry, states] of branchesByLength[length - 1] ?? [])
      addScaled(getOrCreateBranch(shorter, carry, stateCount), 0, states, 1);
    branchesByLength[length - 1] = shorter;
  }
  const sum = allocateZeros(stateCount);
  for (const states of branchesByLength[0].values()) addScaled(sum, 0, states, 1);
  return sum;
}

/** The expected loss from each state, for each carry, before the last weapons of an order. A node of a trie of suffixes. */
export interface Suffix {
  /** The bit set of the weapons before the suffix. */
  readonly usedMask: number;
  readonly firstWeapon: number;
  readonly rest: Suffix | undefined;
  readonly extensions: (Suffix | undefined)[];
  readonly losses: Map<Carry, StateVector>;
}

export class BackwardPass {
  private readonly emptySuffix: Suffix;
  private readonly carryProbabilities = new Map<number, Map<Carry, number>>();
  private readonly adaptiveLosses = new Map<number, Map<Carry, StateVector>>();

  /** `finalLosses` applies after the activation. A state that is not in `states` counts as a loss of 0. */
  constructor(
    private readonly model: ActivationModel,
    private readonly weaponCount: number,
    private readonly finalLosses: StateVector,
    private readonly states: readonly number[],
    private readonly threshold: number,
  ) {
    this.emptySuffix = { usedMask: 2 ** weaponCount - 1, firstWeapon: -1, rest: undefined, extensions: [], losses: new Map() };
  }

  /** The suffix of `order` that begins at the index `start`. */
  getSuffix(order: readonly number[], start: number): Suffix {
    let suffix = this.emptySuffix;
    for (let index = order.length - 1; index >= start; index--) {
      const firstWeapon = order[index];
      suffix = suffix.extensions[firstWeapon] ??= {
        usedMask: suffix.usedMask & ~(1 << firstWeapon),
        firstWeapon,
        rest: suffix,
        extensions: [],
        losses: new Map(),
      };
    }
    return suffix;
  }

  getLosses(suffix: Suffix, carry: Carry): StateVector {
    let losses = suffix.losses.get(carry);
    if (!losses) suffix.losses.set(carry, (losses = this.computeLosses(suffix, carry)));
    return losses;
  }

  private computeLosses(suffix: Suffix, carry: Carry): StateVector {
    const { rest } = suffix;
    if (rest) return this.propagateWeapon(suffix.firstWeapon, suffix.usedMask, carry, next => this.getLosses(rest, next));
    if (!carry.rest) return this.finalLosses;
    const losses = allocateZeros(this.model.stateCount);
    carry.queue[0].matrix.addBackward(this.getLosses(suffix, carry.rest), losses, this.states, this.threshold);
    return losses;
  }

  /** The lowest expected loss if each weapon is chosen after the results of the earlier ones are known. No fixed order has less. */
  getAdaptiveLosses(usedMask = 0, carry = this.model.emptyCarry): StateVector {
    const { emptySuffix, adaptiveLosses } = this;
    if (usedMask === emptySuffix.usedMask) return this.getLosses(emptySuffix, carry);
    const byCarry = adaptiveLosses.get(usedMask) ?? adaptiveLosses.set(usedMask, new Map()).get(usedMask)!;
    let lowest = byCarry.get(carry);
    if (lowest) return lowest;
    for (let weapon = 0; weapon < this.weaponCount; weapon++) {
      if (usedMask & (1 << weapon)) continue;
      const losses = this.propagateWeapon(weapon, usedMask, carry, next =>
        this.getAdaptiveLosses(usedMask | (1 << weapon), next),
      );
      lowest ??= losses;
      for (const state of this.states) lowest[state] = Math.min(lowest[state], losses[state]);
    }
    byCarry.set(carry, lowest!);
    return lowest!;
  }

  private propagateWeapon(weapon: number, usedMask: number, carry: Carry, getLater: (next: Carry) => StateVector): StateVector {
    const losses = allocateZeros(this.model.stateCount);
    const mass = this.getCarryProbabilities(usedMask).get(carry) ?? 0;
    for (const transition of this.model.getTransitions(weapon, usedMask, carry)) {
      if (mass * transition.probability <= branchFactor * this.threshold) break;
      transition.matrix.addBackward(getLater(transition.next), losses, this.states, this.threshold / mass);
    }
    return losses;
  }

  /** For each carry after the weapons in `usedMask`, an upper bound on its probability in any order of them. */
  private getCarryProbabilities(usedMask: number): Map<Carry, number> {
    let highest = this.carryProbabilities.get(usedMask);
    if (highest) return highest;
    highest = new Map(usedMask === 0 ? [[this.model.emptyCarry, 1]] : []);
    for (let weapon = 0; weapon < this.weaponCount; weapon++) {
      if (!(usedMask & (1 << weapon))) continue;
      const earlierMask = usedMask & ~(1 << weapon);
      const sums = new Map<Carry, number>();
      for (const [carry, mass] of this.getCarryProbabilities(earlierMask)) {
        for (const transition of this.model.getTransitions(weapon, earlierMask, carry)) {
          const probability = mass * transition.probability;
          if (probability <= branchFactor * this.threshold) break;
          sums.set(transition.next, (sums.get(transition.next) ?? 0) + probability);
        }
      }
      this.model.counter.addSteps(100 * sums.size);
      for (const [carry, sum] of sums) highest.set(carry, Math.max(highest.get(carry) ?? 0, sum));
    }
    this.carryProbabilities.set(usedMask, highest);
    return highest;
  }
}

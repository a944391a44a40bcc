// The weapon-target assignment problem on Markov chains: each item goes to one target, and the sum of expected rewards is maximised.
import { allocateZeros } from '../arrays.js';
import type { StateVector } from '../markov-chain.js';

/** A transition matrix in compressed sparse row form. The row of a state that cannot occur before it is empty. */
export class SparseMatrix {
  constructor(
    private readonly rowStarts: Int32Array,
    private readonly columns: Int32Array,
    private readonly probabilities: Float64Array,
  ) {}

  get entryCount(): number {
    return this.columns.length;
  }

  /** The state vector after the transition. */
  propagate(vector: StateVector): StateVector {
    const { rowStarts, columns, probabilities } = this;
    const output = allocateZeros(vector.length);
    for (let row = 0; row < rowStarts.length - 1; row++) {
      const mass = vector[row];
      if (mass !== 0) for (let i = rowStarts[row]; i < rowStarts[row + 1]; i++) output[columns[i]] += mass * probabilities[i];
    }
    return output;
  }

  /** For each state before the transition, the expectation of `values` after it. */
  computeExpectations(values: Float64Array): Float64Array {
    const { rowStarts, columns, probabilities } = this;
    const output = allocateZeros(values.length);
    for (let row = 0; row < rowStarts.length - 1; row++) {
      let sum = 0;
      for (let i = rowStarts[row]; i < rowStarts[row + 1]; i++) sum += probabilities[i] * values[columns[i]];
      output[row] = sum;
    }
    return output;
  }
}

/** One way for a stage to act on a target. Several actions with the same `mask` are alternatives. */
export interface Action {
  /** The bit set of the items that it uses. */
  readonly mask: number;
  readonly matrix: SparseMatrix;
}

/** A target starts in state 0. Each stage in turn applies one of its actions, or none. Stages have disjoint items. */
export interface TargetChain<A extends Action = Action> {
  readonly stages: readonly (readonly A[])[];
  /** The reward of each final state. */
  readonly rewards: Float64Array;
}

/** For each target, the bit set of its items. */
export type Assignment = number[];

/** Bit sets are 32-bit integers. */
export const maxItemCount = 30;

export function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The indices of the set bits of `mask`, in ascending order. */
export function listBits(mask: number): number[] {
  const indices: number[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) indices.push(31 - Math.clz32(rest & -rest));
  return indices;
}

/** The sum of `values` at the set bits of `mask`. */
export function sumOverBits(mask: number, values: Float64Array): number {
  let sum = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) sum += values[31 - Math.clz32(rest & -rest)];
  return sum;
}

export function joinMasks(actions: readonly { readonly mask: number }[]): number {
  return actions.reduce((union, { mask }) => union | mask, 0);
}

/** The bit set of the items that can be assigned to `target`. Each subset of a stage's items among them has an action. */
export function getEligibleMask({ stages }: TargetChain): number {
  return joinMasks(stages.flat());
}

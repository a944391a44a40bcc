// The joint probability matrices that pair propagation carries from one weapon to the next.
import { addScaled, allocateZeros } from '../../../probability/arrays.js';
import type { MarkovChain, StateVector } from '../../../probability/markov-chain.js';
import type { IncomingTransition, IncomingTransitions } from './weapon-transitions.js';
import type { Branches } from './deferred-wounds.js';
import { pathEpsilon } from '../../../probability/error-budget.js';

/** One row-major matrix for each deferred wound key. Rows are `ordinaryStates` (a) and columns are `devastatingStates` (b). */
export interface StatePairs {
  readonly ordinaryStates: readonly number[];
  readonly devastatingStates: readonly number[];
  readonly matrices: Branches;
}

/** Applies one weapon to the matrices of `before` and accumulates the results in those of `after`. */
export class PairTransition {
  /** The row in `before` of each state a, or -1. */
  private readonly rowByState: number[] = [];
  /** The column in `after` of each column in `before`. */
  private readonly columnMap: number[] = [];
  /** Scratch buffers: the offsets and weights of the rows to sum. */
  private readonly rowOffsets: Int32Array;
  private readonly weights: Float64Array;

  /** `chain` is the transition matrix of one Devastating Wound, restricted to `after.devastatingStates`. */
  constructor(
    private readonly before: StatePairs,
    private readonly after: StatePairs,
    private readonly arrivalProbabilities: StateVector,
    private readonly chain: MarkovChain | undefined,
  ) {
    for (let a = 0, row = 0; a < arrivalProbabilities.length; a++)
      this.rowByState.push(row < before.ordinaryStates.length && before.ordinaryStates[row] === a ? row++ : -1);
    for (let column = 0; this.columnMap.length < before.devastatingStates.length; column++)
      if (after.devastatingStates[column] === before.devastatingStates[this.columnMap.length]) this.columnMap.push(column);
    this.rowOffsets = new Int32Array(before.ordinaryStates.length + 3);
    this.weights = allocateZeros(before.ordinaryStates.length + 3);
  }

  accumulate(matrix: StateVector, incoming: IncomingTransitions, key: number): void {
    const { before, rowByState, columnMap } = this;
    const { ordinaryStates, devastatingStates, matrices } = this.after;
    const rowSums = allocateZeros(before.ordinaryStates.length);
    for (let row = 0, i = 0; row < rowSums.length; row++)
      for (let column = 0; column < columnMap.length; column++) rowSums[row] += matrix[i++];
    const sum = allocateZeros(devastatingStates.length);
    for (let row = 0; row < ordinaryStates.length; row++) {
      const minProbability = pathEpsilon / this.arrivalProbabilities[ordinaryStates[row]];
      const retained: IncomingTransition[] = [];
      for (const transition of incoming[ordinaryStates[row]])
        if (rowByState[transition.from] >= 0 && rowSums[rowByState[transition.from]] * transition.probability > minProbability)
          retained.push(transition);
      if (retained.length === 0) continue;
      this.sumRows(sum.fill(0), matrix, rowSums, retained, minProbability);
      addScaled(
        matrices.get(key) ?? matrices.set(key, allocateZeros(ordinaryStates.length * devastatingStates.length)).get(key)!,
        row * devastatingStates.length,
        sum,
        1,
      );
    }
  }

  /** Horner's method over the deferred count, from highest to lowest, so that the counts share chain steps. */
  private sumRows(
    sum: StateVector,
    matrix: StateVector,
    rowSums: StateVector,
    incoming: readonly IncomingTransition[],
    minProbability: number,
  ): void {
    const { rowByState, columnMap, rowOffsets, weights } = this;
    for (let deferredCount = incoming[0].byDeferredCount.length - 1, isEmpty = true; deferredCount >= 0; deferredCount--) {
      if (!isEmpty) this.chain!.applyStep(sum, 0, sum.length - 1);
      let count = 0;
      for (let i = 0; i < incoming.length; i++) {
        const row = rowByState[incoming[i].from];
        rowOffsets[count] = row * columnMap.length;
        weights[count] = incoming[i].byDeferredCount[deferredCount];
        if (weights[count] * rowSums[row] > minProbability) count++;
      }
      isEmpty &&= count === 0;
      weights[count] = weights[count + 1] = weights[count + 2] = 0;
      // Unrolled by four rows, which cuts the reads and writes of `sum` to a quarter.
      for (let i = 0; i < count; i += 4) {
        const s0 = rowOffsets[i],
          s1 = rowOffsets[i + 1],
          s2 = rowOffsets[i + 2],
          s3 = rowOffsets[i + 3];
        const w0 = weights[i],
          w1 = weights[i + 1],
          w2 = weights[i + 2],
          w3 = weights[i + 3];
        for (let b = 0; b < columnMap.length; b++)
          sum[columnMap[b]] += w0 * matrix[s0 + b] + w1 * matrix[s1 + b] + (w2 * matrix[s2 + b] + w3 * matrix[s3 + b]);
      }
    }
  }
}

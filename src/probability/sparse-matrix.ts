// A transition matrix whose rows are computed on first use, and whose products omit the terms below a threshold.
import { LimitExceededError } from './arrays.js';
import type { StateVector } from './markov-chain.js';

/** Counts multiplications, so that a search stops at the same point on every machine. */
export class StepCounter {
  steps = 0;
  maxSteps = Infinity;

  /** Throws `LimitExceededError` once the total exceeds `maxSteps`. */
  addSteps(steps: number): void {
    if ((this.steps += steps) > this.maxSteps) throw new LimitExceededError(this.maxSteps, 'steps of a search', this.steps);
  }
}

/** The non-zero entries of a row, by descending probability. */
interface SparseRow {
  readonly targets: readonly number[];
  readonly probabilities: readonly number[];
}

/** The overhead of one product, in multiplications. */
const stepsPerProduct = 100;

export class SparseMatrix {
  private readonly rows: (SparseRow | undefined)[];

  constructor(
    stateCount: number,
    private readonly computeRow: (state: number) => StateVector,
    private readonly counter: StepCounter,
  ) {
    this.rows = new Array<SparseRow | undefined>(stateCount).fill(undefined);
  }

  private buildRow(state: number): SparseRow {
    const row = this.computeRow(state);
    const targets: number[] = [];
    for (let target = 0; target < row.length; target++) if (row[target] > 0) targets.push(target);
    targets.sort((a, b) => row[b] - row[a]);
    return (this.rows[state] = { targets, probabilities: targets.map(target => row[target]) });
  }

  /** Adds `states` times the matrix to `output`, without the terms of at most `threshold`. */
  addForward(states: StateVector, output: StateVector, threshold: number): void {
    const { rows } = this;
    let steps = stepsPerProduct + states.length;
    for (let state = 0; state < states.length; state++) {
      const mass = states[state];
      if (mass <= threshold) continue;
      const { targets, probabilities } = rows[state] ?? this.buildRow(state);
      let i = 0;
      for (; i < targets.length; i++) {
        const term = mass * probabilities[i];
        if (term <= threshold) break;
        output[targets[i]] += term;
      }
      steps += i;
    }
    this.counter.addSteps(steps);
  }

  /** Adds the matrix times `values` to `output`, for the rows in `states` and without the entries of at most `threshold`. */
  addBackward(values: StateVector, output: StateVector, states: readonly number[], threshold: number): void {
    const { rows } = this;
    let steps = stepsPerProduct + values.length;
    for (let index = 0; index < states.length; index++) {
      const state = states[index];
      const { targets, probabilities } = rows[state] ?? this.buildRow(state);
      let sum = 0;
      let i = 0;
      for (; i < targets.length && probabilities[i] > threshold; i++) sum += probabilities[i] * values[targets[i]];
      output[state] += sum;
      steps += i;
    }
    this.counter.addSteps(steps);
  }
}

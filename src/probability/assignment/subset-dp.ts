// The exact solver: the value of every subset of items on each target, then dynamic programming over subsets.
import { createPointMass } from '../markov-chain.js';
import { computeDotProduct, type Action, type Assignment, type TargetChain } from './problem.js';

const maxExactItemCount = 16;
/** Targets times 3 to the power of items. 16 items on 16 targets are within it. */
const maxPartitionSteps = 700_000_000;
/** Multiplications for one target's subset values. Only many alternative actions exceed it. */
const maxValuationSteps = 1_000_000_000;
const maxPrefixCount = 256;

interface MaskedVector {
  readonly mask: number;
  readonly vector: Float64Array;
}

function dominates(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] < b[i]) return false;
  return true;
}

/** The Pareto front of `front` and `vector`. Matrices are non-negative, so a dominated value vector is never optimal. */
function addToFront(front: readonly Float64Array[], vector: Float64Array): readonly Float64Array[] {
  return front.some(other => dominates(other, vector)) ? front : [...front.filter(other => !dominates(vector, other)), vector];
}

function countChoices(stages: readonly (readonly Action[])[]): number {
  return stages.reduce((product, actions) => product * (actions.length + 1), 1);
}

/**
 * Meet in the middle: state vectors go forward through the first stages and value vectors backward through the others, so that
 * a subset costs one dot product. An ineligible subset has -Infinity. Returns undefined above `maxValuationSteps`.
 */
export function computeSubsetValues({ stages, rewards }: TargetChain, itemCount: number): Float64Array | undefined {
  const prefixLimit = Math.min(maxPrefixCount, Math.sqrt(countChoices(stages)));
  let prefixes: MaskedVector[] = [{ mask: 0, vector: createPointMass(0, rewards.length) }];
  let splitIndex = 0;
  while (splitIndex < stages.length && prefixes.length * (stages[splitIndex].length + 1) <= prefixLimit) {
    const actions = stages[splitIndex++];
    prefixes = prefixes.flatMap(prefix => [
      prefix,
      ...actions.map(({ mask, matrix }) => ({ mask: prefix.mask | mask, vector: matrix.propagate(prefix.vector) })),
    ]);
  }

  let stepCount = 0;
  const frontByMask = new Map<number, readonly Float64Array[]>([[0, [rewards]]]);
  for (const actions of stages.slice(splitIndex).reverse()) {
    for (const [suffixMask, suffixFront] of [...frontByMask]) {
      for (const { mask, matrix } of actions) {
        let front = frontByMask.get(suffixMask | mask) ?? [];
        const previousLength = front.length;
        for (const vector of suffixFront) {
          front = addToFront(front, matrix.computeExpectations(vector));
          stepCount += matrix.entryCount + front.length * rewards.length;
        }
        stepCount += (front.length - previousLength) * prefixes.length * rewards.length;
        if (stepCount > maxValuationSteps) return undefined;
        frontByMask.set(suffixMask | mask, front);
      }
    }
  }

  const values = new Float64Array(2 ** itemCount).fill(-Infinity);
  for (const [suffixMask, front] of frontByMask) {
    for (const suffix of front) {
      for (const { mask, vector } of prefixes) {
        const value = computeDotProduct(vector, suffix);
        if (value > values[mask | suffixMask]) values[mask | suffixMask] = value;
      }
    }
  }
  return values;
}

/** The subset of `mask` that maximises `values[subset] + restValues[mask ^ subset]`. */
function findBestSubset(mask: number, values: Float64Array, restValues: Float64Array): number {
  let [bestSubset, bestValue] = [0, values[0] + restValues[mask]];
  for (let subset = mask; subset > 0; subset = (subset - 1) & mask) {
    const value = values[subset] + restValues[mask ^ subset];
    if (value > bestValue) {
      bestSubset = subset;
      bestValue = value;
    }
  }
  return bestSubset;
}

/** The optimal assignment of the items in `itemMask`, or undefined if the problem exceeds the limits of this solver. */
export function solveExactly(
  targets: readonly TargetChain[],
  itemMask: number,
  reportProgress: () => void,
): Assignment | undefined {
  const itemCount = 32 - Math.clz32(itemMask);
  if (itemCount > maxExactItemCount || targets.length * 3 ** itemCount > maxPartitionSteps) return undefined;
  const subsetValues: Float64Array[] = [];
  for (const target of targets) {
    reportProgress();
    const values = computeSubsetValues(target, itemCount);
    if (!values) return undefined;
    subsetValues.push(values);
  }
  // `totals[t][mask]` is the best value of `mask` on the targets from index 0 to t.
  const totals = [subsetValues[0]];
  for (const values of subsetValues.slice(1, -1)) {
    reportProgress();
    const previous = totals.at(-1)!;
    totals.push(
      values.map((_, mask) => {
        const subset = findBestSubset(mask, values, previous);
        return values[subset] + previous[mask ^ subset];
      }),
    );
  }
  const assignment = [itemMask];
  for (let index = targets.length - 1; index > 0; index--) {
    assignment[index] = findBestSubset(assignment[0], subsetValues[index], totals[index - 1]);
    assignment[0] ^= assignment[index];
  }
  return assignment;
}

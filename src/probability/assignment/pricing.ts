// The pricing problem of column generation: one target's best subset of items, net of their prices, by branch and bound.
import { createPointMass, type StateVector } from '../markov-chain.js';
import { computeValueBounds } from './action-search.js';
import { computeDotProduct, sumOverBits, type TargetChain } from './problem.js';

/** Each search prunes above the best value by this fraction of the initial gap. A higher threshold needs fewer nodes. */
const thresholdFractions = [0.6, 0.35, 0.15, 0];

export interface PricingResult {
  /** No subset has a greater net value. */
  readonly upperBound: number;
  /** The subsets found whose net value exceeds `knownValue`, each with its value before prices. */
  readonly columns: ReadonlyMap<number, number>;
}

/** `knownValue` is the net value of some subset. The bound is the lowest threshold whose search ends within `maxNodeCount`. */
export function solvePricing(target: TargetChain, prices: Float64Array, knownValue: number, maxNodeCount: number): PricingResult {
  const { stages, rewards } = target;
  const costs = stages.map(actions => actions.map(({ mask }) => sumOverBits(mask, prices)));
  const bounds = computeValueBounds(target, costs, true);
  const actionBounds = stages.map((actions, stage) => actions.map(({ matrix }) => matrix.computeExpectations(bounds[stage + 1])));
  const columns = new Map<number, number>();
  let [bestValue, threshold, nodeCount] = [knownValue, 0, 0];

  /** A node is a subset, and its children add one action of a stage from `firstStage` on. Returns false at the node limit. */
  const visitNode = (firstStage: number, vector: StateVector, mask: number, cost: number): boolean => {
    if (++nodeCount > maxNodeCount) return false;
    const value = computeDotProduct(vector, rewards);
    if (value - cost > knownValue) {
      columns.set(mask, Math.max(value, columns.get(mask) ?? 0));
      bestValue = Math.max(bestValue, value - cost);
      threshold = Math.max(threshold, bestValue);
    }
    for (let stage = firstStage; stage < stages.length && computeDotProduct(vector, bounds[stage]) - cost > threshold; stage++) {
      for (let i = 0; i < stages[stage].length; i++) {
        const nextCost = cost + costs[stage][i];
        if (computeDotProduct(vector, actionBounds[stage][i]) - nextCost <= threshold) continue;
        const action = stages[stage][i];
        if (!visitNode(stage + 1, action.matrix.propagate(vector), mask | action.mask, nextCost)) return false;
      }
    }
    return true;
  };

  const initialBound = bounds[0][0];
  let upperBound = initialBound;
  for (const fraction of thresholdFractions) {
    threshold = bestValue + fraction * Math.max(0, initialBound - bestValue);
    if (!visitNode(0, createPointMass(0, rewards.length), 0, 0)) break;
    upperBound = Math.min(upperBound, threshold);
  }
  return { upperBound, columns };
}

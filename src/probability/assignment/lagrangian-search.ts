// The solver for large problems: local search for an assignment, and Lagrangian relaxation for a bound on the optimum.
// For any prices of the items, no assignment exceeds the sum of the prices plus each target's best value net of prices.
// Column generation finds good prices: subgradient descent over the known subsets alternates with a search for better subsets.
import { findMaxIndex, type SubsetEvaluator } from './evaluator.js';
import { solvePricing } from './pricing.js';
import { listBits, maxItemCount, sumOverBits, type Assignment } from './problem.js';

const roundCount = 8;
/** Per round: the subgradient steps, the steps between restarts of the local search, and the pricing nodes of all targets. */
const stepCount = 60;
const restartInterval = 20;
const maxPricingNodeCount = 200_000;
/** The subsets of one target that the subgradient steps of a round compare. */
const maxActiveColumnCount = 400;
const stepDecay = 0.94;
const relativeTolerance = 1e-9;

/** A subset of items, and its value on one target. */
type Column = readonly [mask: number, value: number];

export interface BoundedAssignment {
  readonly assignment: Assignment;
  /** No assignment has a greater total. */
  readonly upperBound: number;
}

/** Keeps each item on the first of the `subsets` that has it, and adds the other items greedily. */
function repairAssignment(evaluator: SubsetEvaluator, subsets: readonly number[], itemMask: number): Assignment {
  let unassignedMask = itemMask;
  const assignment = subsets.map(subset => {
    const mask = subset & unassignedMask;
    unassignedMask ^= mask;
    return mask;
  });
  for (const item of listBits(unassignedMask))
    assignment[findMaxIndex(assignment.map((_, index) => evaluator.getGain(assignment, index, 1 << item)))] |= 1 << item;
  return assignment;
}

/** Hill climbing in place. A move exchanges one item or all items of a target for none, one or all of another's. */
function improveAssignment(evaluator: SubsetEvaluator, assignment: Assignment): Assignment {
  const minGain = relativeTolerance * evaluator.getTotal(assignment);
  const listMoves = (mask: number): number[] => [...new Set([0, ...listBits(mask).map(item => 1 << item), mask])];
  const tryExchange = (first: number, second: number): boolean => {
    for (const outgoing of listMoves(assignment[first])) {
      for (const incoming of listMoves(assignment[second])) {
        const toggledMask = outgoing | incoming;
        if (evaluator.getGain(assignment, first, toggledMask) + evaluator.getGain(assignment, second, toggledMask) <= minGain)
          continue;
        assignment[first] ^= toggledMask;
        assignment[second] ^= toggledMask;
        return true;
      }
    }
    return false;
  };
  for (let hasImproved = true; hasImproved;) {
    hasImproved = false;
    for (let first = 0; first < assignment.length; first++)
      for (let second = 0; second < first; second++) while (tryExchange(first, second)) hasImproved = true;
  }
  return assignment;
}

function getNetValue([mask, value]: Column, prices: Float64Array): number {
  return value - sumOverBits(mask, prices);
}

function findBestColumn(columns: readonly Column[], prices: Float64Array): Column {
  let [best, bestValue] = [columns[0], -Infinity];
  for (const column of columns) {
    const netValue = getNetValue(column, prices);
    if (netValue > bestValue) [best, bestValue] = [column, netValue];
  }
  return best;
}

function selectActiveColumns(columns: readonly Column[], prices: Float64Array): Column[] {
  const ranked = columns
    .map(column => ({ column, netValue: getNetValue(column, prices) }))
    .sort((a, b) => b.netValue - a.netValue);
  return [[0, 0], ...ranked.slice(0, maxActiveColumnCount).map(({ column }) => column)];
}

/** The result is at least as good as `initial`, which assigns every item. */
export function searchAssignment(evaluator: SubsetEvaluator, initial: Assignment, reportProgress: () => void): BoundedAssignment {
  const { targets } = evaluator;
  const itemMask = initial.reduce((union, mask) => union | mask, 0);
  const items = listBits(itemMask);
  let assignment = improveAssignment(evaluator, [...initial]);
  let total = evaluator.getTotal(assignment);
  // Each price starts at the item's marginal value.
  let prices = new Float64Array(maxItemCount);
  assignment.forEach((mask, index) => {
    for (const item of listBits(mask)) prices[item] = -evaluator.getGain(assignment, index, 1 << item);
  });

  /** Subgradient descent with Polyak's step size. Returns the prices with the least dual value over `columns`. */
  const improvePrices = (columns: readonly (readonly Column[])[]): typeof prices => {
    const current = prices.slice();
    let [bestPrices, bestDualValue] = [prices, Infinity];
    for (let step = 1; step <= stepCount; step++) {
      const selected = columns.map(candidates => findBestColumn(candidates, current));
      const dualValue = selected.reduce((sum, column) => sum + getNetValue(column, current), sumOverBits(itemMask, current));
      if (dualValue < bestDualValue) [bestPrices, bestDualValue] = [current.slice(), dualValue];
      const excessCounts = items.map(item => selected.filter(([mask]) => mask & (1 << item)).length - 1);
      const squaredNorm = excessCounts.reduce((sum, count) => sum + count * count, 0);
      if (squaredNorm === 0 || step % restartInterval === 0) {
        reportProgress();
        const candidate = improveAssignment(
          evaluator,
          repairAssignment(
            evaluator,
            selected.map(([mask]) => mask),
            itemMask,
          ),
        );
        if (evaluator.getTotal(candidate) > total) [assignment, total] = [candidate, evaluator.getTotal(candidate)];
      }
      if (squaredNorm === 0) break;
      const stepSize = (2 * stepDecay ** step * Math.abs(dualValue - total)) / squaredNorm;
      items.forEach((item, i) => (current[item] += stepSize * excessCounts[i]));
    }
    return bestPrices;
  };

  const generatedColumns = targets.map((): Column[] => []);
  let upperBound = targets.reduce((sum, { rewards }) => sum + Math.max(...rewards), 0);
  for (let round = 0; round < roundCount && upperBound - total > relativeTolerance * total; round++) {
    const columns = targets.map((_, index) => [
      ...selectActiveColumns([...evaluator.listValues(index), ...generatedColumns[index]], prices),
      [assignment[index], evaluator.getValue(index, assignment[index])] as const,
    ]);
    prices = improvePrices(columns);
    let bound = sumOverBits(itemMask, prices);
    targets.forEach((target, index) => {
      reportProgress();
      const knownValue = getNetValue(findBestColumn(columns[index], prices), prices);
      const result = solvePricing(target, prices, knownValue, maxPricingNodeCount / targets.length);
      generatedColumns[index].push(...selectActiveColumns([...result.columns], prices));
      bound += result.upperBound;
    });
    upperBound = Math.min(upperBound, bound);
  }
  return { assignment, upperBound: Math.max(upperBound, total) };
}

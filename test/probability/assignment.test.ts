// The search and its bound are compared with the exact solver, which test/language/allocate.test.ts compares with brute force.
import { expect, test } from 'vitest';
import { SubsetEvaluator } from '../../src/probability/assignment/evaluator.js';
import { searchAssignment } from '../../src/probability/assignment/lagrangian-search.js';
import { solvePricing } from '../../src/probability/assignment/pricing.js';
import { SparseMatrix, sumOverBits } from '../../src/probability/assignment/problem.js';
import { computeSubsetValues, solveExactly } from '../../src/probability/assignment/subset-dp.js';
import { createRandom } from '../support/scripts.js';

const itemCount = 10;
const itemMask = 2 ** itemCount - 1;

/** Each action deals a fixed damage with some probability, and only the last state has a reward. */
function createTarget({ between }) {
  const stateCount = between(3, 9);
  const states = Array.from({ length: stateCount }, (_, state) => state);
  const createAction = item => {
    const [damage, probability] = [between(1, 5), between(1, 9) / 10];
    const matrix = new SparseMatrix(
      Int32Array.from([...states, stateCount], state => 2 * state),
      Int32Array.from(states.flatMap(state => [state, Math.min(stateCount - 1, state + damage)])),
      Float64Array.from(states.flatMap(() => [1 - probability, probability])),
    );
    return { mask: 1 << item, matrix };
  };
  const points = between(50, 200);
  return {
    stages: Array.from({ length: itemCount }, (_, item) => Array.from({ length: between(1, 2) }, () => createAction(item))),
    rewards: Float64Array.from(states, state => (state === stateCount - 1 ? points : 0)),
  };
}

test.each([1, 2, 3, 4, 5, 6])('the optimum lies between the search result and its bound, seed %i', seed => {
  const random = createRandom(seed);
  const targets = Array.from({ length: seed + 1 }, () => createTarget(random));
  const evaluator = new SubsetEvaluator(targets, Infinity);
  const optimum = evaluator.getTotal(solveExactly(targets, itemMask, () => {}));
  const { assignment, upperBound } = searchAssignment(
    evaluator,
    targets.map((_, index) => (index === 0 ? itemMask : 0)),
    () => {},
  );
  expect(assignment.reduce((sum, mask) => sum + mask)).toBe(itemMask);
  expect(evaluator.getTotal(assignment)).toBeGreaterThan(0.98 * optimum);
  expect(evaluator.getTotal(assignment)).toBeLessThanOrEqual(optimum + 1e-9);
  expect(upperBound).toBeGreaterThanOrEqual(optimum - 1e-9);
  expect(upperBound).toBeLessThan(1.1 * optimum);
});

test.each([1, 10, 100, Infinity])('the pricing bound holds with a limit of %d nodes', maxNodeCount => {
  const random = createRandom(7);
  for (let i = 0; i < 20; i++) {
    const target = createTarget(random);
    const prices = Float64Array.from({ length: itemCount }, () => random.between(-2, 30));
    const expected = Math.max(...computeSubsetValues(target, itemCount).map((value, mask) => value - sumOverBits(mask, prices)));
    const { upperBound } = solvePricing(target, prices, 0, maxNodeCount);
    expect(upperBound).toBeGreaterThanOrEqual(expected - 1e-9);
    if (maxNodeCount === Infinity) expect(upperBound).toBeCloseTo(expected, 9);
  }
});

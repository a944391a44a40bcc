// Operators on outcomes, and on independent distributions.
import type { Comparison } from '../../grammar/ast.js';
import { allocateOutcomes } from './arrays.js';
import { Distribution } from './distribution.js';

export function compareValues(left: number, comparison: Comparison, right: number): boolean {
  switch (comparison) {
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '=':
      return left === right;
    case '>=':
      return left >= right;
    case '>':
      return left > right;
  }
}

export const arithmetic = {
  '+': (a: number, b: number): number => a + b,
  '-': (a: number, b: number): number => a - b,
  // Zero times an unbounded extreme is zero.
  '*': (a: number, b: number): number => (a === 0 || b === 0 ? 0 : a * b),
  '/': (a: number, b: number): number => (Number.isFinite(b) ? Math.floor(a / b) + 0 : a * b < 0 ? -1 : 0),
  min: Math.min,
  max: Math.max,
};

export function subtractDistribution(left: Distribution, right: Distribution): Distribution {
  return left.convolve(right.map(outcome => 0 - outcome));
}

export function combineDistributions(
  left: Distribution,
  right: Distribution,
  operator: (a: number, b: number) => number,
): Distribution {
  const applyToPairs = (as: number[], bs: number[]): number[] => as.flatMap(a => bs.map(b => operator(a, b)));
  const nearZero = [-1, 1].filter(value => right.getProbability(value) > 0);
  const storedBounds = applyToPairs([left.offset, left.lastOutcome], [right.offset, right.lastOutcome, ...nearZero]);
  const extremes = applyToPairs([left.min, left.max], [right.min, right.max, ...nearZero]);
  const low = Math.min(...storedBounds);
  const combined = allocateOutcomes(Math.max(...storedBounds) - low + 1);
  right.forEach((b, weight) =>
    left.forEach((a, probability) => {
      combined[operator(a, b) - low] += weight * probability;
    }),
  );
  return Distribution.of(combined, low, Math.min(...extremes), Math.max(...extremes));
}

export function computeExtreme(left: Distribution, right: Distribution, kind: 'min' | 'max'): Distribution {
  const pick = arithmetic[kind];
  const [low, high] = [pick(left.offset, right.offset), pick(left.lastOutcome, right.lastOutcome)];
  const picked = allocateOutcomes(high - low + 1);
  // Iterate towards the winning end, accumulating each operand's probability of a losing outcome.
  const isLosing = (outcome: number): boolean => (kind === 'max' ? outcome < low : outcome > high);
  let leftLoses = left.sumProbability(isLosing);
  let rightLoses = right.sumProbability(isLosing);
  for (let i = 0; i < picked.length; i++) {
    const outcome = kind === 'max' ? low + i : high - i;
    const [a, b] = [left.getProbability(outcome), right.getProbability(outcome)];
    picked[outcome - low] = a * b + a * rightLoses + b * leftLoses;
    leftLoses += a;
    rightLoses += b;
  }
  return Distribution.of(picked, low, pick(left.min, right.min), pick(left.max, right.max));
}

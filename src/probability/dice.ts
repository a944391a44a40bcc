// Computes the distribution of a dice expression.
import type { Dice } from '../../grammar/ast.js';
import { arithmetic, combineDistributions, computeExtreme, subtractDistribution } from './arithmetic.js';
import { computeCallDistribution } from './dice-functions.js';
import { Distribution } from './distribution.js';
import { computeRollDistribution } from './roll.js';

/** `dice` must have passed `validateDice`. */
export function computeDistribution(dice: Dice): Distribution {
  if (typeof dice === 'number') return Distribution.constant(dice);
  if (dice.kind === 'roll') return computeRollDistribution(dice, computeDistribution(dice.count ?? 1));
  if (dice.kind === 'call') return computeCallDistribution(dice, computeDistribution);
  const left = computeDistribution(dice.left);
  const right = computeDistribution(dice.right);
  if (dice.kind === '+') return left.convolve(right);
  if (dice.kind === '-') return subtractDistribution(left, right);
  return dice.kind === 'min' || dice.kind === 'max'
    ? computeExtreme(left, right, dice.kind)
    : combineDistributions(left, right, arithmetic[dice.kind]);
}

export function computeMean(dice: Dice): number {
  return typeof dice === 'number' ? dice : computeDistribution(dice).mean;
}

export function addDice(left: Dice, right: Dice): Dice {
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  if (left === 0 || right === 0) return left === 0 ? right : left;
  if (typeof right === 'number') return { kind: right < 0 ? '-' : '+', left, right: Math.abs(right) };
  if (typeof left === 'number') return addDice(right, left);
  return right.kind === '+' || right.kind === '-' ? { ...right, left: addDice(left, right.left) } : { kind: '+', left, right };
}

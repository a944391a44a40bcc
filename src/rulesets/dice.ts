// The "game" of a `roll` statement: its statistics and its solution.
import type { Dice } from '../../grammar/ast.js';
import { computeDistribution } from '../probability/dice.js';
import type { Game, MetricKeys } from './api/ruleset.js';
import type { Solution } from './api/solution.js';

export const diceGame: Game = {
  name: 'dice',
  title: 'Dice',
  metrics: { total: { label: 'Total' } },
  chances: { win: { label: 'First roll wins' }, tie: { label: 'Tie' }, lose: { label: 'Second roll wins', lowerIsBetter: true } },
  objective: { victoryChance: 'win' },
};

function isOpposed(dice: Dice): boolean {
  return typeof dice === 'object' && dice.kind === 'call' && dice.name === 'vs';
}

export function getRollMetricKeys(dice: Dice): MetricKeys {
  return { metrics: ['total'], chances: isOpposed(dice) ? Object.keys(diceGame.chances) : [] };
}

export function solveRoll(dice: Dice): Solution {
  const total = computeDistribution(dice);
  if (!isOpposed(dice)) return { metrics: { total }, chances: {}, explain: () => ({}) };
  const [win, tie, lose] = [1, 0, -1].map(sign => total.sumProbability(margin => Math.sign(margin) === sign));
  return {
    metrics: { total },
    chances: { win, tie, lose },
    explain: () => ({ notes: ['The total is the first roll minus the second.'] }),
  };
}

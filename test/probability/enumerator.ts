// Reference distributions by enumerating every roll. It shares no code with the engine.
import { expect } from 'vitest';
import { evaluateOne } from '../support/scripts.js';

export const sumDice = dice => dice.reduce((a, b) => a + b, 0);
export const sortDice = dice => dice.toSorted((a, b) => a - b);

/**
 * The distribution of `play(roll)`, where `roll(sides)` is one die. Backtracks over all sequences of results, and
 * abandons those with a probability below `minProbability`, so that explosions end.
 */
export function enumerateRolls(play, minProbability = 0) {
  const probabilities = {};
  const visit = (results, probability) => {
    let index = 0;
    const branch = { sides: 0 };
    try {
      const outcome = play(sides => {
        if (index < results.length) return results[index++];
        branch.sides = sides;
        throw branch;
      });
      probabilities[outcome] = (probabilities[outcome] ?? 0) + probability;
    } catch (thrown) {
      if (thrown !== branch) throw thrown;
      if (probability < minProbability) return;
      for (let face = 1; face <= branch.sides; face++) visit([...results, face], probability / branch.sides);
    }
  };
  visit([], 1);
  return probabilities;
}

/** Compares `roll dice` with `expected`, allowing for any probability that `expected` lacks. Returns the metric. */
export function expectDistribution(dice, expected) {
  const result = evaluateOne(`roll ${dice}`);
  const { distribution } = result.metrics.total;
  const tolerance = Math.abs(1 - sumDice(Object.values(expected))) + 1e-12;
  expect(tolerance).toBeLessThan(1e-5);
  for (const outcome of new Set([...Object.keys(expected), ...Object.keys(distribution)]))
    expect(Math.abs((distribution[outcome] ?? 0) - (expected[outcome] ?? 0)), `P(${outcome})`).toBeLessThan(tolerance);
  expect(evaluateOne(result.matchup).metrics.total.distribution).toEqual(distribution);
  return result.metrics.total;
}

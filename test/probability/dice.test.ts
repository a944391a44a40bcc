import { describe, expect, test } from 'vitest';
import { Distribution } from '../../src/probability/distribution.js';
import { evaluateOne, evaluateAll } from '../support/scripts.js';

/** Computes the reference distribution of `total` by enumerating every roll. */
function enumerateDistribution(sides, total) {
  const probabilities = {};
  const rolls = sides.reduce((all, n) => all.flatMap(roll => Array.from({ length: n }, (_, i) => [...roll, i + 1])), [[]]);
  for (const roll of rolls) probabilities[total(roll)] = (probabilities[total(roll)] ?? 0) + 1 / rolls.length;
  return probabilities;
}

const sumDice = dice => dice.reduce((a, b) => a + b, 0);
const sortDice = dice => dice.toSorted((a, b) => a - b);

describe('roll agrees with enumerating the dice', () => {
  test.each([
    ['3d6+2', [6, 6, 6], dice => sumDice(dice) + 2],
    ['d20 - 2d4', [20, 4, 4], ([a, b, c]) => a - b - c],
    ['-d6 * d4 + 1', [6, 4], ([a, b]) => 1 - a * b],
    ['(d8-5)/d3', [8, 3], ([a, b]) => Math.floor((a - 5) / b)],
    ['d6/-2', [6], ([a]) => Math.floor(a / -2)],
    ['2*(d4+1)', [4], ([a]) => 2 * (a + 1)],
    ['3dF', [3, 3, 3], dice => sumDice(dice) - 6],
    ['d%', [100], ([a]) => a],
    ['min(d8, 2d4)', [8, 4, 4], ([a, b, c]) => Math.min(a, b + c)],
    ['max(d4, d6-3, d3)', [4, 6, 3], ([a, b, c]) => Math.max(a, b - 3, c)],
    ['(d3)d4', [3, 4, 4, 4], ([n, ...dice]) => sumDice(dice.slice(0, n))],
    ['(d3-1)dF', [3, 3, 3], ([n, ...dice]) => sumDice(dice.slice(0, n - 1).map(face => face - 2))],
    ['(d3)d4kh2', [3, 4, 4, 4], ([n, ...dice]) => sumDice(sortDice(dice.slice(0, n)).slice(-2))],
    ['5d6kh3', [6, 6, 6, 6, 6], dice => sumDice(sortDice(dice).slice(2))],
    ['4d5kl2', [5, 5, 5, 5], dice => sumDice(sortDice(dice).slice(0, 2))],
    ['4d6dl', [6, 6, 6, 6], dice => sumDice(sortDice(dice).slice(1))],
    ['4d4dh3', [4, 4, 4, 4], dice => sortDice(dice)[0]],
    ['2d6kh5', [6, 6], sumDice],
    ['4dFkh2', [3, 3, 3, 3], dice => sumDice(sortDice(dice).slice(2)) - 4],
    ['2d6ro<=2', [6, 6, 6, 6], ([a, b, c, d]) => (a < 3 ? b : a) + (c < 3 ? d : c)],
    ['2d4ro1kh1', [4, 4, 4, 4], ([a, b, c, d]) => Math.max(a === 1 ? b : a, c === 1 ? d : c)],
    ['2d6rr1', [5, 5], dice => sumDice(dice) + 2],
    ['4d6cs>4', [6, 6, 6, 6], dice => dice.filter(face => face > 4).length],
    [
      '4d6kl2cs=3',
      [6, 6, 6, 6],
      dice =>
        sortDice(dice)
          .slice(0, 2)
          .filter(face => face === 3).length,
    ],
  ])('%s', (dice, sides, total) => {
    const expected = enumerateDistribution(sides, total);
    const { distribution, min, max } = evaluateOne(`roll ${dice}`).metrics.total;
    const outcomes = Object.keys(expected).map(Number);
    expect([min, max]).toEqual([Math.min(...outcomes), Math.max(...outcomes)]);
    for (let outcome = min; outcome <= max; outcome++) expect(distribution[outcome]).toBeCloseTo(expected[outcome] ?? 0, 12);
  });
});

test('exploding dice have no most, and skip the totals that explode', () => {
  const { distribution, max, min } = evaluateOne('roll d6!').metrics.total;
  expect([min, max, distribution[6]]).toEqual([1, null, 0]);
  expect(distribution[8]).toBeCloseTo(1 / 36, 14);
  // Each exploding die rolls 6/5 dice on average, and half of those succeed.
  expect(evaluateOne('roll 10d6!cs>=4').metrics.total.mean).toBeCloseTo(6, 10);
});

test('large sums keep their mass, moments and true extremes', () => {
  for (const [count, sides] of [
    [100_000, 6],
    [1000, 900],
  ]) {
    const { mean, stdDev, min, max } = evaluateOne(`roll ${count}d${sides}`).metrics.total;
    expect(mean / ((count * (sides + 1)) / 2)).toBeCloseTo(1, 11);
    expect(stdDev / Math.sqrt((count * (sides ** 2 - 1)) / 12)).toBeCloseTo(1, 9);
    expect([min, max]).toEqual([count, count * sides]);
  }
});

test('a rolled number of copies obeys the laws of total mean and variance', () => {
  const total = Distribution.uniform(-2, 5).compound(Distribution.uniform(3, 202));
  let variance = 0;
  total.forEach((outcome, chance) => (variance += chance * (outcome - total.mean) ** 2));
  expect(total.mean).toBeCloseTo(102.5 * 1.5, 9);
  expect(variance).toBeCloseTo((102.5 * 63) / 12 + ((200 ** 2 - 1) / 12) * 1.5 ** 2, 7);
  expect([total.min, total.max]).toEqual([-404, 1010]);
});

test('braces vary counts, sides, suffixes and whole terms', () => {
  const getMeans = source => evaluateAll(source).map(({ metrics }) => Number(metrics.total.mean.toFixed(6)));
  expect(getMeans('roll {1..3}d6')).toEqual([3.5, 7, 10.5]);
  expect(getMeans('roll d{4, 8} + {0, 10}')).toEqual([2.5, 12.5, 4.5, 14.5]);
  expect(getMeans('roll 6d6cs>={4, 6}')).toEqual([3, 1]);
  expect(getMeans('roll {2d6, d12}')).toEqual([7, 6.5]);
});

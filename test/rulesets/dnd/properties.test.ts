import { expect, test } from 'vitest';
import { createRandom } from '../../support/scripts.js';
import { createRandomCreature, createRandomFeatures } from './random-creatures.js';
import { getCombatantRows, expectNear, evaluateDnd } from './support.js';

const seeds = Array.from({ length: 25 }, (_, i) => i);
const createCreaturePair = seed => {
  const random = createRandom(seed);
  return `let a = ${createRandomCreature(random)}\nlet b = ${createRandomCreature(random)}\n`;
};
const getTotalProbability = ({ distribution }) => Object.values(distribution).reduce((sum, probability) => sum + probability, 0);

test.each(seeds)('the exact duel and the sampled one agree (%i)', seed => {
  const runs = 20_000;
  const source = `${createCreaturePair(seed)}a fights b | rounds 12`;
  const [exact, sampled] = [evaluateDnd(source), evaluateDnd(`${source} | runs ${runs}`)];
  expect(exact.exact, source).toBe(true);
  expect(getTotalProbability(exact.metrics.rounds)).toBeCloseTo(1, 12);
  for (const key in exact.chances) expectNear(sampled.chances[key], exact.chances[key], runs, 0.5, `${key}: ${source}`);
  const { mean, stdDev, min, max } = exact.metrics.rounds;
  expectNear(sampled.metrics.rounds.mean, mean, runs, stdDev + 0.05, source);
  expect(sampled.metrics.rounds.min).toBeGreaterThanOrEqual(min);
  expect(sampled.metrics.rounds.max).toBeLessThanOrEqual(max);
  for (const name of ['a', 'b'])
    expectNear(getCombatantRows(sampled)[name].dealt, getCombatantRows(exact)[name].dealt, runs, 12, source);
});

test.each(seeds)('the printed matchup gives the same result (%i)', seed => {
  for (const matchup of ['2 x a vs b | rounds 2', 'a vs 2 x b', 'b and a fights 2 x b | runs 200 | seed 3']) {
    const first = evaluateDnd(createCreaturePair(seed) + matchup);
    expect(JSON.stringify(evaluateDnd(first.matchup))).toBe(JSON.stringify(first));
    for (const metric of Object.values(first.metrics)) expect(getTotalProbability(metric)).toBeCloseTo(1, 12);
  }
});

test.each(seeds)('the fast path for independent attacks agrees with the Markov chain (%i)', seed => {
  // A reaction with no uses has no effect, but forces the solver to use the Markov chain.
  const source = extraClauses =>
    `${createCreaturePair(seed)}2 x a vs HP60 AC14 save +2 resistant fire ${extraClauses} | rounds 2`;
  const [fastPath, chained] = [evaluateDnd(source('')), evaluateDnd(source('reaction +1 AC uses 0'))];
  const [expected, actual] = [fastPath.metrics.damage, chained.metrics.damage];
  expect([actual.min, actual.max]).toEqual([expected.min, expected.max]);
  for (const [damage, probability] of Object.entries(expected.distribution))
    expect(actual.distribution[damage] ?? 0).toBeCloseTo(probability, 12);
  expect(chained.stages.damage).toBeCloseTo(fastPath.stages.damage, 10);
});

test.each(seeds)('the solvers agree on spells and features, and the printed matchup parses back (%i)', seed => {
  const runs = 10_000;
  const random = createRandom(seed);
  const createCreature = () => `HP${random.between(10, 20)} AC12 save +1 +4 to hit 1d6+1 damage ${createRandomFeatures(random)}`;
  const source = `let a = ${createCreature()}\nlet b = ${createCreature()}\na fights b | rounds 4`;
  const [exact, sampled] = [evaluateDnd(source), evaluateDnd(`${source} | runs ${runs}`)];
  expect(exact.exact, source).toBe(true);
  expect(getTotalProbability(exact.metrics.rounds)).toBeCloseTo(1, 11);
  for (const key in exact.chances) expectNear(sampled.chances[key], exact.chances[key], runs, 0.5, `${key}: ${source}`);
  for (const name of ['a', 'b'])
    expectNear(getCombatantRows(sampled)[name].dealt, getCombatantRows(exact)[name].dealt, runs, 8, source);
  expect(JSON.stringify(evaluateDnd(sampled.matchup))).toBe(JSON.stringify(sampled));
});

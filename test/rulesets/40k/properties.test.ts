import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluateOne } from '../../support/scripts.js';
import { createRandomMatchup, formatMatchup } from './random-matchups.js';

const matchupArbitrary = fc
  .tuple(fc.nat(), fc.constantFrom(10, 11), fc.boolean())
  .map(([seed, edition, fights]) => createRandomMatchup(seed, { edition, fights }));
const assertProperty = (arbitrary, predicate) => fc.assert(fc.property(arbitrary, predicate), { seed: 40, numRuns: 80 });

test('every distribution has a mass of 1 and no negative probability', () => {
  assertProperty(matchupArbitrary, matchup => {
    for (const { distribution } of Object.values(evaluateOne(formatMatchup(matchup)).metrics)) {
      const probabilities = Object.values(distribution);
      expect(Math.min(...probabilities)).toBeGreaterThanOrEqual(0);
      expect(probabilities.reduce((sum, probability) => sum + probability)).toBeCloseTo(1, 12);
    }
  });
});

test('the printed matchup parses back to the same result', () => {
  assertProperty(matchupArbitrary, matchup => {
    const first = evaluateOne(formatMatchup(matchup));
    expect(JSON.stringify(evaluateOne(`ruleset ${first.ruleset}\n${first.matchup}`))).toBe(JSON.stringify(first));
  });
});

test('against an unbounded target, the last stage is the mean damage', () => {
  assertProperty(fc.nat(), seed => {
    const matchup = createRandomMatchup(seed);
    matchup.right.groups = [{ ...matchup.right.groups[0], W: undefined, lost: undefined }];
    const { stages, metrics } = evaluateOne(formatMatchup(matchup));
    expect(stages.damage).toBeCloseTo(metrics.damage.mean, 9);
  });
});

describe('mean damage is monotonic in each characteristic', () => {
  const weaponArbitrary = fc.record({
    A: fc.integer({ min: 1, max: 6 }),
    BS: fc.integer({ min: 3, max: 6 }),
    S: fc.integer({ min: 1, max: 12 }),
    AP: fc.integer({ min: 0, max: 4 }),
    D: fc.integer({ min: 1, max: 4 }),
    T: fc.integer({ min: 2, max: 10 }),
    Sv: fc.integer({ min: 2, max: 6 }),
    rules: fc.subarray(['lethal', 'sustained 1', 'devastating', 'twin-linked', 'reroll 1s to hit', '-1 to hit']),
    defences: fc.subarray(['5++', 'FNP5+', 'cover', 'half damage', 'and 1 x T4 Sv2+ W4 character']),
    ruleset: fc.constantFrom('40k', '40k11'),
  });
  const getMeanDamage = ({ A, BS, S, AP, D, T, Sv, rules, defences, ruleset }) =>
    evaluateOne(
      `ruleset ${ruleset}\n2 x A${A} BS${BS}+ S${S} AP-${AP} D ${D} ${rules.join(' ')} vs 4 x T${T} Sv${Sv}+ W3 ${defences.join(' ')}`,
    ).metrics.damage.mean;

  test.each([
    ['A', 1],
    ['BS', -1],
    ['S', 1],
    ['AP', 1],
    ['D', 1],
    ['T', -1],
    ['Sv', 1],
  ])('%s', (stat, change) => {
    assertProperty(weaponArbitrary, baseline => {
      expect(getMeanDamage({ ...baseline, [stat]: baseline[stat] + change })).toBeGreaterThanOrEqual(
        getMeanDamage(baseline) - 1e-12,
      );
    });
  });
});

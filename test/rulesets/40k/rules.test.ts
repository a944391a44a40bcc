// Rules whose expected values can be calculated by hand.
import { describe, expect, test } from 'vitest';
import { getMeanDamage, evaluateOne } from '../../support/scripts.js';

test.each([
  ['2 x d6! mortal wounds vs T1', 8.4],
  ['A6 torrent S8 vs T4 | charge 7', 5 * (21 / 36)],
  ['A6 torrent S4 +4 S vs T4', 5],
  ['3 x A1 torrent S8 +1 attacks vs T4', 5],
  ['6 x A1 torrent S8 -3 attacks vs T4', 5],
  ['A36 torrent S D6 vs T3', 1 + 2 + 3 + 4 + 4 + 5],
  ['A6 torrent S8 vs T4 Sv7+ cover', 5 * (5 / 6)],
  ['A6 torrent S8 vs T4 cover', 5],
  ['A6 torrent S8 AP-1 vs T4 Sv5+ cover +1 to save', 2.5],
  ['A6 torrent S8 AP-4 vs T4 Sv2+ 4++ +1 to save', 2.5],
  ['A6 torrent S8 vs T4 4++ against melee', 5],
  ['A6 torrent S8 vs T4 4++ against ranged', 2.5],
  ['A6 torrent S8 vs T4 FNP4+ against mortal wounds', 5],
  ['A6 torrent S8 devastating vs T4 FNP4+ against mortal wounds', 4.5],
  ['A6 torrent S8 psychic vs T4 FNP4+ against psychic', 2.5],
  ['A6 torrent S8 D 3 vs T4 -1 damage', 10],
  ['A6 torrent S8 D 3 +1 damage vs T4 half damage damage reduction 1', 10],
  ['A36 BS6+ S1 lethal hits: vehicle vs T9 vehicle', 6],
  ['A36 BS6+ S1 lethal hits: non-monster/vehicle vs T9 vehicle', 1],
  ['ruleset 40k11\nA36 BS6+ S1 lethal hits decline lethal hits vs T9', 1],
  ['ruleset 40k11\nA36 BS3+ S8 psychic vs T4 cover -1 to hit', 20],
  ['ruleset 40k11\nA36 BS3+ S8 vs T4 stealth cover', 15],
  ['ruleset 40k11\nA2 WS2+ S8 cleave 2 vs 10 x T4', 6 * (25 / 36)],
])('%j deals %d', (source, expected) => {
  expect(getMeanDamage(source)).toBeCloseTo(expected, 12);
});

test('identical attacks of two groups are one pool in the 11th edition', () => {
  const target = '2 x T4 Sv6+ W1 and 2 x T4 Sv2+ W1';
  const pooled = getMeanDamage(`ruleset 40k11\nA2 torrent S8 and A3 torrent S8 vs ${target}`);
  expect(pooled).toBeCloseTo(getMeanDamage(`ruleset 40k11\nA5 torrent S8 vs ${target}`), 12);
  expect(pooled).toBeLessThan(getMeanDamage(`ruleset 40k11\nA2 torrent S8 and A3 torrent S9 vs ${target}`) - 0.01);
});

test('the weapons of a group share one single re-roll', () => {
  expect(evaluateOne('A1 BS4+ S4 also A1 BS4+ S5 with reroll one to hit vs T4').stages.hits).toBeCloseTo(
    1 + (3 / 4) * (1 / 2),
    12,
  );
});

test('overkill is the damage in excess of the remaining wounds', () => {
  expect(evaluateOne('A1 torrent S8 D 5 vs 2 x T4 W2').overkill).toBeCloseTo((5 / 6) * 3, 12);
  // The first wound overkills the bodyguard by 3, and a second overkills the leader by 1.
  expect(evaluateOne('A2 torrent S8 D 5 vs 1 x T4 W2 and 1 x T4 W4 character').overkill).toBeCloseTo((35 / 36) * 3 + 25 / 36, 12);
});

describe('min and max include outcomes of negligible probability', () => {
  test.each([
    ['200 x A2 BS6+ S1 D2 vs 300 x T9 Sv2+ W3', 0, 600],
    ['200 x A2 BS2+ S9 sustained D3 D D3 vs T1', 0, 4800],
    ['2 x d6! mortal wounds vs T1', 2, null],
    ['d6! mortal wounds vs 100 x W9', 1, 900],
    ['50 x D6+1 mortal wounds vs T1', 100, 350],
    ['A100 BS6+ S1 vs 500 x T9 W1 | rounds 3', 0, 300],
  ])('%s', (source, min, max) => {
    expect(evaluateOne(source).metrics.damage).toMatchObject({ min, max });
  });
});

test('the result lists the roll thresholds and the inactive rules', () => {
  const { rolls, idle } = evaluateOne(
    'A1 BS3+ S8 AP-3 melta 2 heavy stationary reroll 1s to hit anti-fly 2+ vs T4 Sv3+ 5++ FNP6+ cover',
  );
  expect(rolls).toEqual({ hits: '2+, re-rolling 1s', wounds: '2+', unsaved: 'save 5+', damage: '1, FNP 6+' });
  expect(idle.map(({ rule }) => rule)).toEqual(['Melta', 'Anti-fly', 'Cover']);
});

test.each(['T4', '1 x T4 W900', '900 x T4 W1'])("several weapons' mortal wounds on criticals add up against %s", target => {
  const weaponSources = [2, 4, 8].map(strength => `A60 BS4+ S${strength} 1 mortal wound on each critical hit`);
  const { mean, stdDev } = evaluateOne(`${weaponSources.join(' and ')} vs ${target}`).metrics.damage;
  // An attack is a normal hit with probability 2/6, and a critical hit, for one more damage, with probability 1/6.
  const attacks = [1 / 6, 1 / 2, 5 / 6].map(wounds => ({ mean: wounds / 2 + 1 / 6, square: wounds / 3 + (1 + 3 * wounds) / 6 }));
  expect(mean).toBeCloseTo(60 * attacks.reduce((sum, moments) => sum + moments.mean, 0), 9);
  expect(stdDev ** 2).toBeCloseTo(60 * attacks.reduce((sum, moments) => sum + moments.square - moments.mean ** 2, 0), 9);
});

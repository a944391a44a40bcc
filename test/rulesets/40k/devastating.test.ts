// Compares Devastating Wounds with a brute-force reference that tracks every deferred wound, to 13 decimal places.
import { expect, test } from 'vitest';
import { createRandom, evaluateOne } from '../../support/scripts.js';

/** `lost` holds each model's wounds lost. The last model is the character. */
function applyWound(lost, models, { damage, precision }) {
  const aliveIndices = models.map((_, i) => i).filter(i => lost[i] < models[i].wounds);
  const hit = precision && aliveIndices.includes(models.length - 1) ? models.length - 1 : aliveIndices[0];
  return { hit, lost: lost.map((wounds, i) => (i === hit ? Math.min(models[i].wounds, wounds + damage) : wounds)) };
}

/** Every attack hits, wounds on 2+ and is critical on `critical`. */
function computeReferenceDistribution(weapons, models) {
  let states = new Map([[JSON.stringify([models.map(() => 0), []]), 1]]);
  weapons.forEach((weapon, index) => {
    for (let attack = 0; attack < weapon.attacks; attack++) {
      const next = new Map();
      const addState = (state, probability) =>
        next.set(JSON.stringify(state), (next.get(JSON.stringify(state)) ?? 0) + probability);
      for (const [state, probability] of states) {
        const [lost, deferred] = JSON.parse(state);
        const after = applyWound(lost, models, weapon);
        const unsaved = ((weapon.critical - 2) / 6) * (((models[after.hit]?.save ?? 1) - 1) / 6);
        const critical = (7 - weapon.critical) / 6;
        addState([lost, [...deferred, index]], probability * critical);
        addState([after.lost, deferred], probability * unsaved);
        addState([lost, deferred], probability * (1 - critical - unsaved));
      }
      states = next;
    }
  });
  const probabilities = {};
  for (const [state, probability] of states) {
    const [lost, deferred] = JSON.parse(state);
    const damage = deferred
      .reduce((current, index) => applyWound(current, models, weapons[index]).lost, lost)
      .reduce((a, b) => a + b);
    probabilities[damage] = (probabilities[damage] ?? 0) + probability;
  }
  return probabilities;
}

function createRandomWeapons(count, seed, between) {
  return Array.from({ length: count }, (_, i) => ({ attacks: 2, damage: 1 + ((i + seed) % 3), critical: between(3, 6) }));
}

function expectMatchesReference(weapons, models, target) {
  const weaponSources = weapons.map(
    ({ damage, critical, precision }) =>
      `A2 torrent S8 D ${damage} devastating crit wounds ${critical}+ ${precision ? 'precision' : ''}`,
  );
  const { damage } = evaluateOne(`${weaponSources.join(' and ')} vs ${target}`).metrics;
  const expected = computeReferenceDistribution(weapons, models);
  expect(damage.max).toBe(Math.max(...Object.keys(expected).map(Number)));
  for (const [lost, probability] of Object.entries(damage.distribution)) expect(probability).toBeCloseTo(expected[lost] ?? 0, 13);
}

test.each([2, 3, 4, 7])('%i weapons into a unit with a leader', count => {
  for (let seed = 1; seed <= 4; seed++) {
    const { between } = createRandom(10 * count + seed);
    const weapons = createRandomWeapons(count, seed, between).map((weapon, i) => ({
      ...weapon,
      precision: seed === 4 && i === 1,
    }));
    const bodyguard = { wounds: between(2, 4), save: between(2, 4) };
    const target = `3 x T4 Sv${bodyguard.save}+ W${bodyguard.wounds} and 1 x T4 Sv2+ W4 character`;
    expectMatchesReference(weapons, [bodyguard, bodyguard, bodyguard, { wounds: 4, save: 2 }], target);
  }
});

test.each([3, 5, 9])('seven weapons into %i identical models', size => {
  const { between } = createRandom(size);
  const model = { wounds: between(3, 4), save: between(2, 4) };
  expectMatchesReference(
    createRandomWeapons(7, size, between),
    Array(size).fill(model),
    `${size} x T4 Sv${model.save}+ W${model.wounds}`,
  );
});

test('the stages of many weapons with a single re-roll', () => {
  const weaponSources = [1, 2, 3, 4, 5, 6].map(damage => `A4 BS4+ S4 D ${damage} devastating`);
  const { stages } = evaluateOne(`3 x ${weaponSources.join(' also ')} with reroll one to hit vs 5 x T4 Sv4+ W3`);
  // The re-roll goes unused only if all 72 dice hit, and hits half the time.
  const hits = 36 + (1 - 0.5 ** 72) / 2;
  expect(stages).toMatchObject({ attacks: 72, hits: expect.closeTo(hits, 9), unsaved: expect.closeTo(hits / 3, 9) });
});

test('the stages of many weapons against a single save re-roll', () => {
  const weaponSources = [1, 2, 3, 4, 5, 6].map(damage => `A4 BS4+ S4 D ${damage} devastating`);
  const { stages } = evaluateOne(`3 x ${weaponSources.join(' also ')} vs 5 x T4 Sv4+ W3 reroll one save`);
  // One attack in 12 is Devastating and one fails a save. If any fails, the re-roll saves it half the time.
  expect(stages.unsaved).toBeCloseTo(12 - (1 - (11 / 12) ** 72) / 2, 9);
});

test('a later round may start from a state of negligible probability', () => {
  const weaponSources = [
    '10 x D6 attacks WS2+ S7 AP-2 D 1 devastating lethal hits T5 Sv5+ W2',
    'A6 WS2+ S5 AP-1 D D6 devastating twin-linked T4 Sv2+ W5 character',
  ];
  const unitWithLeader = '10 x A3 WS2+ S12 AP-3 D 1 T4 Sv3+ W1 and A6 WS3+ S4 D 3 sustained 1 T3 Sv2+ W6 character';
  const { distribution } = evaluateOne(`${unitWithLeader} fights ${weaponSources.join(' and ')} | rounds 3`).metrics.damageTaken;
  expect(Object.values(distribution).reduce((a, b) => a + b)).toBeCloseTo(1, 12);
});

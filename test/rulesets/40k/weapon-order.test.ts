import { expect, test } from 'vitest';
import { countPermutations, listPermutations, visitPermutations } from '../../../src/probability/permutations.js';
import { createRandom, evaluateOne } from '../../support/scripts.js';

const weaponRules = [
  ...['', '', '', 'precision', 'devastating', 'devastating anti-fly 3+', 'devastating precision', 'blast', 'one shot'],
  ...[
    'D3 mortal wounds',
    '1 mortal wound on each critical hit',
    'lethal hits sustained 1',
    '+1 to wound if target below half strength',
  ],
];
const unitRules = ['', '', 'reroll one to hit', 'reroll one to hit reroll one to wound', 'reroll one damage'];
const targets = [
  '5 x T5 Sv3+ W3 fly',
  '4 x T4 Sv3+ W2 fly and 1 x T6 Sv2+ 4++ W4 FNP5+ character',
  '3 x T4 Sv4+ W3 and 1 x T4 Sv2+ W4 character reroll one save',
  '3 x T5 Sv3+ W4 heals D3',
  'T4 Sv4+ W2',
  '1 x T8 Sv3+ W12',
];

function createScenario(seed, ruleset) {
  const { between, pick } = createRandom(seed);
  const target = pick(targets);
  const createWeapon = () =>
    `A${between(1, 3)} BS3+ S${pick([4, 4, 8])} AP-${between(0, 1)} D ${pick([1, 2, 2, 'D3', 'D6'])} ${pick(weaponRules)}`;
  const weapons = Array.from({ length: between(3, 4) }, createWeapon).map(weapon =>
    target.startsWith('T') ? weapon.replace('blast', '').replace(/\+1 to wound.*/, '') : weapon,
  );
  const [unitRule, roundCount] = [pick(unitRules), between(1, 3)];
  const createSource = order => `ruleset ${ruleset}\n(${order.join(' also ')}) ${unitRule} vs ${target} | rounds ${roundCount}`;
  return { weapons, createSource };
}

test.each(['40k', '40k11'])(
  'optimize order in %s equals brute force over rounds and single re-rolls',
  ruleset => {
    for (let seed = 1; seed <= 15; seed++) {
      const { weapons, createSource } = createScenario(seed, ruleset);
      const allMetrics = listPermutations(weapons).map(order => evaluateOne(createSource(order)).metrics);
      const maxSlain = Math.max(...allMetrics.map(({ slain }) => slain.mean));
      const tiedMetrics = allMetrics.filter(({ slain }) => slain.mean > maxSlain - 1e-12);
      const { metrics, answers } = evaluateOne(`${createSource(weapons)} | optimize order`);
      expect([metrics.slain.mean, metrics.damage.mean, answers.length], createSource(weapons)).toEqual([
        expect.closeTo(maxSlain, 10),
        expect.closeTo(Math.max(...tiedMetrics.map(({ damage }) => damage.mean)), 9),
        1,
      ]);
    }
  },
  120_000,
);

test('optimize order of eleven weapons reports an upper bound that other orders respect', () => {
  const damages = [1, 2, 'D3', 3, 'D6', 'D6+1', 'D3+1', 4, 'D6+2', '2D3', 'D3+3'];
  const weapons = damages.map((damage, index) => `A2 BS3+ S${4 + index} D ${damage}`);
  const createSource = order => `${order.join(' also ')} vs 8 x T5 Sv3+ W5`;
  const { metrics, answers } = evaluateOne(`${createSource(weapons)} | optimize order`);
  expect(answers[0].text).toMatch(/This is the best order that a search found\.$/);
  expect(answers[1]).toMatchObject({
    question: 'upper bound',
    text: expect.stringMatching(/^No order exceeds .* of the best\.$/),
  });
  expect(answers[1].value).toBeGreaterThan(metrics.slain.mean);
  expect(answers[1].value).toBeLessThan(1.15 * metrics.slain.mean);
  for (let index = 0; index < weapons.length; index++) {
    const order = [...weapons.slice(index), ...weapons.slice(0, index)].reverse();
    expect(evaluateOne(createSource(order)).metrics.slain.mean).toBeLessThan(metrics.slain.mean + 1e-9);
  }
});

test('visitPermutations and countPermutations respect the successor masks', () => {
  // Index 0 may not follow index 1, which excludes the 3! permutations that contain that pair.
  const successorMasks = [0b1111, 0b1110, 0b1111, 0b1111];
  const visited = [];
  visitPermutations(successorMasks, order => visited.push([...order]));
  expect(visited).toEqual(listPermutations([0, 1, 2, 3]).filter(order => !order.join('').includes('10')));
  expect(countPermutations(successorMasks)).toBe(18);
});

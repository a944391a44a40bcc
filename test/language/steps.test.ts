import { describe, expect, test } from 'vitest';
import { createRandom, evaluateOne } from '../support/scripts.js';

const createCloseMatchers = values => values.map(value => expect.closeTo(value, 12));

test('chance applies each comparison operator', () => {
  const { answers } = evaluateOne(
    'roll d6 | chance total > 4 | chance total >= 4 | chance total = 4 | chance total <= 4 | chance total < 4',
  );
  expect(answers.map(({ value }) => 6 * value)).toEqual(createCloseMatchers([2, 3, 1, 4, 3]));
});

describe('needed', () => {
  const getNeededCount = source => evaluateOne(source).answers[0].value;

  test('is the smallest count whose probability reaches the threshold', () => {
    // Each model kills with probability 1/2, so n models fail with probability 2^-n.
    expect([50, 75, 76, 99.9].map(percent => getNeededCount(`A1 torrent S4 vs 1 x T4 W1 | needed ${percent}%`))).toEqual([
      1, 2, 3, 10,
    ]);
  });

  test('counts the other groups, and may be 0', () => {
    expect(getNeededCount('A1 torrent S4 and A2 torrent S4 vs 1 x T4 W1 | needed 90%')).toBe(2);
    expect(getNeededCount('A1 torrent S4 and A2 torrent S4 vs 1 x T4 W1 | needed 70%')).toBe(0);
  });

  test('is null where no count is enough', () => {
    expect(getNeededCount('A1 torrent S4 vs 1 x T4 W1 | needed 100%')).toBeNull();
    expect(getNeededCount('A1 WS2+ S8 vs 1 x T4 W1 | charge 9 | needed 50%')).toBeNull();
    expect(getNeededCount('2 mortal wounds vs 1 x T4 W7 | needed 100%')).toBe(4);
  });
});

test('rounds give the chance that the target is dead by each', () => {
  expect(evaluateOne('A1 torrent S4 vs 1 x T4 W2 | rounds 3').killByRound).toEqual(createCloseMatchers([0, 1 / 4, 1 / 2]));
});

test('a re-rolled charge has two attempts, and activates Lance', () => {
  const successProbability = 1 - (26 / 36) ** 2;
  expect(evaluateOne('36 attacks WS4+ S4 lance vs T4 | charge 9 reroll').metrics.damage.mean).toBeCloseTo(
    12 * successProbability,
    12,
  );
});

test('points destroyed count whole models of each group at their own cost', () => {
  const { efficiency } = evaluateOne('5 mortal wounds 50 pts vs 2 x W2 30 pts and 1 x W4 character 90 pts');
  expect(efficiency).toEqual({ damagePer100Points: 10, pointsDestroyedPerPoint: 0.6, pointsRemovedPerPoint: 1.05 });
});

test('buffs are ranked by what each adds', () => {
  const {
    tables: [{ rows }],
  } = evaluateOne('36 attacks BS4+ S4 vs T4 | buffs');
  const gains = Object.fromEntries(rows.map(([buff, , gain]) => [buff, gain]));
  expect([gains['+1 to hit'], gains['reroll hits'], gains['lethal hits'], gains['+1 AP'], gains['+1 damage']]).toEqual(
    createCloseMatchers([3, 4.5, 3, 0, 9]),
  );
  expect(rows.map(([, , gain]) => Number(gain.toFixed(9)))).toEqual(
    rows.map(([, , gain]) => Number(gain.toFixed(9))).sort((a, b) => b - a),
  );
});

function listPermutations(items) {
  return items.length < 2
    ? [items]
    : items.flatMap((item, i) => listPermutations(items.toSpliced(i, 1)).map(rest => [item, ...rest]));
}

function expectOptimal(optimizedSource, sources) {
  const allMetrics = sources.map(source => evaluateOne(source).metrics);
  const maxSlain = Math.max(...allMetrics.map(({ slain }) => slain.mean));
  const damage = Math.max(...allMetrics.filter(({ slain }) => slain.mean > maxSlain - 1e-12).map(metrics => metrics.damage.mean));
  const { metrics, answers } = evaluateOne(optimizedSource);
  expect([metrics.slain.mean, metrics.damage.mean, answers[0].value], optimizedSource).toEqual(
    [maxSlain, damage, maxSlain - allMetrics[0].slain.mean].map(n => expect.closeTo(n, 10)),
  );
}

test.each(['40k', '40k11'])('optimize order in %s finds the best of all permutations', ruleset => {
  for (let seed = 1; seed <= 25; seed++) {
    const { between, pick } = createRandom(seed);
    const extras = ['', '', 'precision', 'D3 mortal wounds', ...(seed % 2 ? ['devastating', 'devastating anti-fly 3+'] : [])];
    const weapons = Array.from(
      { length: between(2, 4) },
      (_, i) => `A${between(1, 4)} BS3+ S${4 + i} AP-${between(0, 3)} D ${pick([1, 2, 3, 'D3', 'D6'])} ${pick(extras)}`,
    );
    const target = `${between(2, 4)} x T5 Sv3+ W3 fly ${pick(['', 'and 1 x T4 Sv2+ 4++ W4 FNP5+ character'])}`;
    const source = order => `ruleset ${ruleset}\n${order.join(seed % 5 ? ' and ' : ' then ')} vs ${target}`;
    expectOptimal(`${source(weapons)} | optimize order`, listPermutations(weapons).map(source));
  }
});

test.each([
  ['devastating', 'devastating', '', '', ''],
  ['devastating', '', 'D3 mortal wounds on each critical hit', '', '1 mortal wound on each critical wound'],
  ['', 'devastating anti-fly 3+', '', 'devastating precision', 'devastating'],
])('optimize order with deferred wounds: %s, %s, %s, %s, %s', (...rules) => {
  const weapons = rules.map((rule, i) => `A${2 + (i % 3)} BS3+ S${4 + i} AP-1 D ${[1, 2, 'D3', 3, 1][i]} ${rule}`);
  const source = order => `${order.join(' and ')} vs 3 x T5 Sv3+ W3 fly and 1 x T4 Sv2+ W4 character`;
  expectOptimal(`${source(weapons)} | optimize order`, listPermutations(weapons).map(source));
});

test('optimize rerolls finds the best of all policies', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { between, pick } = createRandom(seed);
    const generateWeapon = () =>
      `A4 BS${between(2, 5)}+ S${between(3, 9)} ${pick(['', 'lethal', 'sustained 2', 'lethal sustained 1 crit hits 5+'])} ${pick(['', 'devastating'])}`;
    const guns = [generateWeapon(), generateWeapon()];
    const source = choices =>
      `${guns.map((one, i) => `${one} reroll ${choices[2 * i]} to hit reroll ${choices[2 * i + 1]} to wound`).join(' and ')} vs 4 x T7 Sv2+ W2`;
    const choices = Array.from({ length: 16 }, (_, bits) => [0, 1, 2, 3].map(bit => ((bits >> bit) & 1 ? 'non-crits' : 'fails')));
    expectOptimal(`${source(choices[0])} | optimize rerolls`, choices.map(source));
  }
});

test('the answer of an optimiser describes the best candidate', () => {
  const order = evaluateOne('let small = A4 BS3+ S8 D1; let big = A2 BS3+ S8 D 3\nsmall and big vs 5 x T4 W3 | optimize order');
  expect(order.answers[0].text).toMatch(/^Attack in this order: big, then small\./);
  expect(evaluateOne('A6 BS2+ S3 lethal reroll hits vs T9 | optimize rerolls').answers[0].text).toMatch(
    /^Fish for critical hits/,
  );
});

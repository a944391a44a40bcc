import { expect, test } from 'vitest';
import { Interpreter } from '../../src/language/index.js';
import { evaluateAll, evaluateOne, getDiagnostics } from '../support/scripts.js';

test.each([
  ['3 mortal wounds 10 pts vs 1 x W12 200 pts', 50],
  ['3 mortal wounds 10 pts vs 1 x W11 +1 W 200 pts', 50],
  ['3 mortal wounds 10 pts vs 2 x W4 2 wounds lost 80 pts and 1 x W5 character 100 pts', 30],
  ['8 mortal wounds 10 pts vs 2 x W4 2 wounds lost 80 pts and 1 x W5 character 100 pts', 60 + 40],
  ['2 mortal wounds precision 10 pts vs 2 x W4 80 pts and 1 x W5 character 100 pts', 40],
])('%s removes wounds worth %d points', (source, expected) =>
  expect(10 * evaluateOne(source).efficiency.pointsRemovedPerPoint).toBeCloseTo(expected, 9),
);

test.each([
  ['killteam', '4 attacks hit 3+ dmg 3/4 blast 2" 1 pts vs 1 x save 4+ W8 16 pts and 2 x save 4+ W10 40 pts'],
  ['killteam', '3 x 4 attacks hit 3+ dmg 3/4 1 pts vs 1 x save 4+ W8 16 pts and 2 x save 4+ W10 40 pts'],
  ['t9a', '9 x A1 Off4 Str4 1 pts vs 2 x Def3 Res3 HP1 4 pts and 1 x Def4 Res4 HP3 6 pts'],
])('at 2 points for each wound, points removed are twice the damage in %s', (ruleset, source) => {
  const { efficiency, metrics } = evaluateOne(`ruleset ${ruleset}\n${source}`);
  expect(efficiency.pointsRemovedPerPoint).toBeCloseTo(2 * metrics.damage.mean, 9);
});

const matrix = '{1 mortal wounds 10 pts, 4 mortal wounds 20 pts} vs {1 x W10 100 pts, 1 x W10 FNP4+ 100 pts, 1 x W20 50 pts}';

function getQuestion(source) {
  return new Interpreter().run(source).at(-1);
}

test('an army matrix leads with points removed, unless a step ranks it', () => {
  expect(['', '| sort by slain', '| weights 1 1 1'].map(step => getQuestion(`${matrix} ${step}`).figure)).toEqual([
    'pointsRemovedPerPoint',
    'slain',
    'damage',
  ]);
});

test('`attacker weights` averages over the attackers, and makes the targets the rows', () => {
  const { axes, results } = getQuestion(`${matrix} | attacker weights 3 1`);
  expect(axes.map(({ values }) => values.length)).toEqual([3, 2]);
  expect(results.slice(0, 3).map(({ overall }) => overall)).toEqual([1.75, 0.875, 1.75].map(mean => expect.closeTo(mean)));
});

test('durability is the volleys of the mix that remove 100 points', () => {
  const getOverall = steps =>
    evaluateAll(`${matrix} ${steps}`)
      .slice(0, 3)
      .map(({ overall }) => overall);
  const getExpected = meanWounds => [10, 5, 2.5].map(pointsPerWound => expect.closeTo(100 / (meanWounds * pointsPerWound)));
  expect(getOverall('| durability')).toEqual(getExpected(2.5));
  expect(getOverall('| durability | attacker weights 3 1')).toEqual(getExpected(1.75));
  expect(evaluateOne('2 mortal wounds vs 1 x W10 100 pts | durability').efficiency).toEqual({ durability: 5 });
});

test.each([
  `${matrix} | durability | weights 1 1 1`,
  `${matrix} | attacker weights 1 1 1`,
  '2 mortal wounds vs 1 x W4 | durability',
])('rejects %s', source => expect(getDiagnostics(source)[0].code).toBe('step'));

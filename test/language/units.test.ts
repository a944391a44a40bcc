import { expect, test } from 'vitest';
import { createRandom, evaluateOne, evaluateAll } from '../support/scripts.js';

/** A random tree of groups that each roll one 4+ to hit and one 4+ to wound, with single re-rolls on any node. */
function createTree(random, depth) {
  const rerolls = ['hit', 'wound'].filter(() => random.sometimes(0.4));
  const children =
    depth > 0 && random.sometimes(0.8) ? [createTree(random, depth - 1), createTree(random, depth - 1)] : undefined;
  return { rerolls, children };
}

function formatTree({ rerolls, children }) {
  const head = children ? `(${children.map(formatTree).join(' and ')})` : 'A1 BS4+ S4';
  return [head, ...rerolls.map(roll => `reroll one to ${roll}`)].join(' ');
}

/** For each leaf, the innermost node that gives it each re-roll. */
function listLeafOwners(node, inherited = {}) {
  const owners = { ...inherited, ...Object.fromEntries(node.rerolls.map(roll => [roll, { node }])) };
  return node.children ? node.children.flatMap(child => listLeafOwners(child, owners)) : [owners];
}

/** The mean damage, by enumerating every die. */
function computeMeanDamage([leaf, ...rest], spent = []) {
  if (!leaf) return 0;
  const rollDie = (owner, spentBefore, onSuccess) => {
    const spentAfter = [...spentBefore, owner];
    const afterFailure =
      owner && !spentBefore.includes(owner)
        ? (onSuccess(spentAfter) + computeMeanDamage(rest, spentAfter)) / 2
        : computeMeanDamage(rest, spentBefore);
    return (onSuccess(spentBefore) + afterFailure) / 2;
  };
  return rollDie(leaf.hit, spent, afterHit =>
    rollDie(leaf.wound, afterHit, afterWound => 1 + computeMeanDamage(rest, afterWound)),
  );
}

test.each(Array.from({ length: 40 }, (_, seed) => seed))('nested single re-rolls agree with enumeration, seed %i', seed => {
  const tree = createTree(createRandom(seed), 2);
  const actual = evaluateOne(`${formatTree(tree)} vs T4`);
  expect(actual.metrics.damage.mean).toBeCloseTo(computeMeanDamage(listLeafOwners(tree)), 11);
  expect(JSON.stringify(evaluateOne(actual.matchup))).toBe(JSON.stringify(actual));
});

const definitions = 'let tank = 1 x A2 BS4+ S8 D2 and 1 x A2 BS4+ S8\nlet heroes = 2 x T4 W4 and 1 x T4 Sv3+ W4\n';

test.each([
  'tank vs 1 x T4 W20 | needed 80%',
  'tank with reroll one to hit vs 1 x T4 W20 | needed 80%',
  '3 units tank with reroll one to hit vs 1 x T4 W20 | needed 80%',
  '(2 units tank) with reroll one to hit vs 1 x T4 W20 | needed 80%',
  '(tank and A3 BS3+ S4) with reroll one to wound vs 1 x T4 W20 | needed 80%',
  'A1 BS3+ S4 then (tank with reroll one to hit) vs heroes 3 wounds lost',
  'tank with reroll one to hit vs 2 units heroes | optimize order | buffs',
  '{A6 torrent S4, A6 torrent S4 reroll wounds} vs T4 | optimize rerolls',
])('the printed matchup of `%s` gives the same result', source => {
  for (const expected of evaluateAll(definitions + source)) {
    const actual = evaluateOne(expected.matchup);
    expect(actual.matchup).toBe(expected.matchup);
    expect(actual.metrics.damage.mean).toBeCloseTo(expected.metrics.damage.mean, 11);
    if (actual.answers.length > 0) expect(actual.answers[0].value).toBeCloseTo(expected.answers[0].value, 11);
  }
});

test('needed agrees with that many units written out, and says what it counted', () => {
  const [answer] = evaluateOne(`${definitions}tank with reroll one to hit vs 1 x T4 W20 | needed 80%`).answers;
  const getKillProbability = count =>
    evaluateOne(`${definitions}${count} units tank with reroll one to hit vs 1 x T4 W20`).chances.kill;
  expect(getKillProbability(answer.value)).toBeGreaterThanOrEqual(0.8);
  expect(getKillProbability(answer.value - 1)).toBeLessThan(0.8);
  expect(answer.text).toContain(`${answer.value} copies of tank`);
  expect(evaluateOne(`${definitions}tank vs 1 x T4 W20 | needed 100%`).answers[0].text).toContain('copies of tank');
});

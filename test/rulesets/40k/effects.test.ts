// Special effects, with expected values calculated by hand. S8 wounds T4 with probability 5/6.
import { describe, expect, test } from 'vitest';
import { evaluateOne, getMeanDamage } from '../../support/scripts.js';

describe.each(['40k', '40k11'])('ruleset %s', ruleset => {
  const evaluateSource = source => evaluateOne(`ruleset ${ruleset}\n${source}`);

  test.each([
    ['A6 BS4+ S4 +1 BS +1 to hit vs T4', 2.5],
    ['A6 WS2+ S4 +1 WS -1 to hit vs T4', 2],
    ['A6 WS4+ S4 +1 BS vs T4', 1.5],
    ['A6 torrent S4 vs T5 -1 T', 3],
    ['A6 torrent S8 vs T4 Sv4+ +1 Sv +1 to save', 5 / 6],
    ['A1 torrent S8 D 5 vs 1 x T4 W2 +1 W', 2.5],
    ['A6 BS2+ S4 overwatch 5+ +1 to hit vs T4', 1],
    ['A36 BS2+ S4 overwatch crit hits 5+ sustained 1 vs T4', 6],
    ['A6 BS3+ S4 engaged vs T4', 1.5],
    ['A6 BS3+ S4 pistol engaged vs T4', 2],
    ['A6 BS4+ S4 +1 to hit ignore hit modifiers vs T4 -1 to be hit', 2],
    ['A6 BS4+ S4 -1 BS ignore skill modifiers vs T4', 1.5],
    ['A6 torrent S4 +1 to wound -1 to wound ignore wound modifiers vs T4 -1 to be wounded', 4],
    ['A6 torrent S8 anti-fly 2+ vs T4 fly only wounded on 4+', 3],
    ['A3 torrent S4 D2 vs T4 ignore first failed save', 2 * (1.5 - 7 / 8)],
    ['A1 torrent S4 D2 then A2 torrent S4 D2 vs T4 ignore first failed save', 2 * (1.5 - 7 / 8)],
    ['A3 torrent S4 D2 vs T4 ignore first failed save | rounds 2', 4 * (1.5 - 7 / 8)],
    ['A3 torrent S4 D4 vs T4 first failed save deals 1 damage', 6 - 3 * (7 / 8)],
    ['A1 torrent S4 devastating vs T4 ignore first failed save', 1 / 6],
    ['A1 torrent S4 devastating vs T4 first attack deals 0 damage', 0],
    ['A36 torrent S4 +2 AP on critical wounds vs T4 Sv3+', 8],
    ['A36 BS4+ S4 +1 damage on critical hits sustained 1 vs T4', (12 + 6 + 2 * 6) / 2],
    ['A36 BS6+ S4 +1 damage on critical hits +2 damage on critical wounds devastating vs T4 Sv4+', 2 + 4],
    ['A36 BS4+ S4 3 mortal wounds instead on critical hits vs T4', 6 + 18],
    ['A6 torrent S4 D3 mortal wounds instead on critical wounds vs T4 Sv4+', 1 + 2],
    ['A4 BS4+ S4 sustained 1 one hit roll is 6 vs T4', 2],
    ['A2 BS4+ S4 one wound roll is 6 vs T4', 1 / 2 + (3 / 4) * (1 / 2)],
    ['A1 BS4+ S4 also A1 BS4+ S4 D2 with one hit roll is 6 vs T4', 1 / 2 + 2 / 4],
    ['A2 torrent S4 D 2D6 one damage roll is 6 vs T4', 7 + (3 / 4) * 2.5],
    ['A2 torrent S4 vs T4 Sv4+ one save roll is 6', 1 / 8],
    ['D6 attacks torrent S4 reroll attacks vs T4', 4.25 / 2],
    ['A6 torrent S4 hunter monster/vehicle vs T4 vehicle', 3],
    ['A6 torrent S4 hunter monster/vehicle vs T4 infantry', 0],
    ['A6 BS3+ S4 W10 6 wounds lost damaged 4 vs T4', 1.5],
    ['A6 BS3+ S4 W10 5 wounds lost damaged 4 vs T4', 2],
    ['3 x A6 BS3+ S4 W10 6 wounds lost damaged 4 vs T4', 5.5],
    ['3 mortal wounds vs 1 x T4 W10 heals D3 | rounds 2', 4],
    ['3 mortal wounds vs 5 x T4 W2 heals 2 | rounds 2', 5],
  ])('%s has mean damage %d', (source, expected) => {
    const { metrics, matchup } = evaluateSource(source);
    expect(metrics.damage.mean).toBeCloseTo(expected, 12);
    expect(evaluateSource(matchup).metrics.damage.mean).toBeCloseTo(expected, 12);
  });

  test.each([
    ['A100 BS6+ S1 D2 vs T9 Sv2+ ignore first failed save', 0, 198],
    ['A100 BS6+ S1 D4 vs T9 Sv2+ first failed save deals 1 damage one save roll is 6', 0, 393],
    ['A100 BS6+ S1 +2 damage on critical wounds vs T9 Sv2+', 0, 300],
    ['A100 BS2+ S9 D2 one hit roll is 6 one wound roll is 6 vs T1', 2, 200],
    ['A100 BS6+ S1 vs 1 x T9 W500 heals D3 | rounds 2', 0, 199],
  ])('%s has damage from %i to %i', (source, min, max) => {
    expect(evaluateSource(source).metrics.damage).toMatchObject({ min, max });
  });

  test.each([
    ['A1 WS4+ S4 +1 BS vs T4', 'BS modifier'],
    ['A1 WS2+ S4 +1 WS vs T4', 'WS modifier'],
    ['A1 BS4+ S9 vs T3 +1 T', 'Toughness modifier'],
    ['A1 BS4+ S4 vs T4 +1 W', 'Wounds modifier'],
    ['A1 BS4+ S4 vs T4 Sv2+ +1 Sv', 'Save characteristic modifier'],
    ['A1 torrent S4 overwatch vs T4', 'Overwatch'],
    ['A1 WS4+ S4 engaged vs T4', 'Engaged'],
    ['A1 BS4+ S4 ignore hit modifiers vs T4', 'Ignoring hit modifiers'],
    ['A1 BS4+ S4 ignore skill modifiers vs T4', 'Ignoring skill modifiers'],
    ['A1 BS4+ S4 ignore wound modifiers vs T4', 'Ignoring wound modifiers'],
    ['A1 BS4+ S4 vs T4 only wounded on 4+', 'Minimum wound roll'],
    ['A1 BS4+ S4 +1 AP on critical wounds vs T4 Sv4+ 4++', 'AP on critical wounds'],
    ['A1 torrent S4 +1 damage on critical hits vs T4', 'Damage on critical hits'],
    ['A1 torrent S4 one hit roll is 6 vs T4', 'Substituted hit roll'],
    ['A1 torrent S4 one damage roll is 6 vs T4', 'Substituted damage roll'],
    ['A1 torrent S4 vs T4 one save roll is 6', 'Substituted save roll'],
    ['A1 torrent S4 reroll attacks vs T4', 'Attacks re-rolls'],
    ['A1 torrent S4 hunter vehicle vs T4', 'Hunter'],
    ['A1 BS4+ S4 W9 damaged 3 vs T4', 'Damaged'],
    ['A1 torrent S4 vs T4 W3 heals 1', 'Healing'],
  ])('%s reports %s as inactive', (source, rule) => {
    expect(evaluateSource(source).idle.map(inactive => inactive.rule)).toEqual([rule]);
  });

  test('a damaged model fights with -1 to hit', () => {
    const { metrics } = evaluateSource('1 x 2 mortal wounds T4 W20 fights 1 x A6 WS3+ S4 T4 W4 damaged 2');
    expect(metrics.damageTaken.mean).toBeCloseTo(1.5, 12);
  });

  test('healing a model that starts wounded is refused', () => {
    expect(() => evaluateSource('A1 torrent S4 vs T4 W3 1 wound lost heals 1 | rounds 2')).toThrow(/starting wounds/);
  });
});

test.each([
  ['A36 BS3+ S4 heavy stationary reroll hits overwatch vs T4', 5.5, 3],
  ['A6 BS3+ S4 heavy stationary engaged vs T4', 2, 1.5],
  ['A6 BS3+ S4 ignore skill modifiers vs T4 cover', 2, 2],
  // Both attacks wound with probability 1/4. The second save then fails half the time, and the higher of two a quarter.
  ['A2 torrent S4 vs T4 Sv4+ first attack deals 0 damage', 1 / 8, 1 / 16],
])('%s has mean damage %d in the 10th edition and %d in the 11th', (source, tenth, eleventh) => {
  expect(getMeanDamage(source)).toBeCloseTo(tenth, 12);
  expect(getMeanDamage(`ruleset 40k11\n${source}`)).toBeCloseTo(eleventh, 12);
});

test('a led unit re-rolls its lowest failed save in the 11th edition', () => {
  // Enumerates three saves and the re-roll. The bodyguard saves on 5+ and the character on 3+.
  let expected = 0;
  for (let outcome = 0; outcome < 6 ** 4; outcome++) {
    const [reroll, ...faces] = [1, 6, 36, 216].map(placeValue => 1 + (Math.floor(outcome / placeValue) % 6));
    for (const [woundCount, probability] of [
      [1, 3 / 8],
      [2, 3 / 8],
      [3, 1 / 8],
    ]) {
      const dice = faces.slice(0, woundCount).sort();
      if (dice[0] < 5) dice[0] = reroll;
      expected += (probability / 6 ** 4) * dice.sort().reduce((lost, face) => lost + Number(face < (lost === 0 ? 5 : 3)), 0);
    }
  }
  const target = '1 x T4 Sv5+ W1 reroll one save and 1 x T4 Sv3+ W5 character';
  expect(getMeanDamage(`ruleset 40k11\nA3 torrent S4 vs ${target}`)).toBeCloseTo(expected, 12);
});

describe('the order of a fight', () => {
  const duellist = '1 x A1 WS2+ S8 T4 W1';
  const killProbability = 25 / 36;
  const afterSurviving = (1 - killProbability) * killProbability;

  test.each([
    ['40k', '', 'fights first', afterSurviving, killProbability],
    ['40k', 'fights first', 'fights first', killProbability, afterSurviving],
    ['40k', 'charged', 'fights first', afterSurviving, killProbability],
    ['40k11', 'charged', 'fights first', killProbability, afterSurviving],
    ['40k', '', 'fights on death', killProbability, killProbability],
    ['40k11', '', 'fights on death 4+', killProbability, (1 - killProbability / 2) * killProbability],
    ['40k', 'fights on death', 'fights first', killProbability, killProbability],
  ])('%s, left %j, right %j', (ruleset, left, right, kill, death) => {
    const { chances } = evaluateOne(`ruleset ${ruleset}\n${duellist} ${left} fights ${duellist} ${right}`);
    expect(chances).toMatchObject({ kill: expect.closeTo(kill, 12), death: expect.closeTo(death, 12) });
  });

  test('a model fights on death only in the round in which it is slain', () => {
    const source = `1 x 1 mortal wound T4 W20 fights 2 x A1 WS2+ S8 T4 W1 fights on death | rounds 3`;
    expect(evaluateOne(source).metrics.damageTaken).toMatchObject({ mean: expect.closeTo(3 * killProbability, 12), max: 3 });
  });

  test('both rules are inactive in `vs`', () => {
    const { idle } = evaluateOne('A1 WS2+ S8 vs T4 fights first fights on death');
    expect(idle.map(({ rule }) => rule)).toEqual(['Fights First', 'Fights on death']);
  });

  test('`first` can still name the right side', () => {
    expect(evaluateOne(`let first = ${duellist}\n${duellist} fights first`).chances.kill).toBeCloseTo(killProbability, 12);
  });
});

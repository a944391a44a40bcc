// Each expected value is derived from the rules in the test itself.
import { describe, expect, test } from 'vitest';
import { evaluateAllDnd, expectNear, getMeanDamage, evaluateDnd } from './support.js';

const listFaces = sides => Array.from({ length: sides }, (_, i) => i + 1);
const computeAverage = values => values.reduce((sum, value) => sum + value, 0) / values.length;
const pairs = listFaces(20).flatMap(a => listFaces(20).map(b => [a, b]));
/** +5 to hit for a flat 10 against AC 15. */
const getFlatDamage = face => (face >= 10 ? 10 : 0);

describe('the attack roll', () => {
  test.each([
    ['+5 to hit 1d8+3 damage vs AC15', 0.5 * 7.5 + 0.05 * 12],
    ['+5 to hit 10 damage advantage disadvantage vs AC15', 5.5],
    ['+5 to hit 10 damage elven accuracy vs AC15', 5.5],
    ['+5 to hit 10 damage advantage elven accuracy vs AC15', 10 * (1 - 0.45 ** 3)],
    ['+5 to hit 10 damage advantage disadvantage elven accuracy vs AC15', 5.5],
    ['+0 to hit 1d6 damage crit 18+ vs AC30', 0.15 * 7],
    ['+0 to hit 1d6 damage crit 18+ crit 19+ vs AC30', 0.15 * 7],
    ['+30 to hit 10 damage bless vs AC5', 9.5],
    ['+3 to hit +2 to attack rolls 10 damage vs AC13 half cover', 5.5],
    ['3 attacks 1d4+1 damage always hits vs AC30', 10.5],
    ['+5 to hit 10 damage +2 attacks vs AC15', 16.5],
  ])('%s', (source, expected) => expect(getMeanDamage(source)).toBeCloseTo(expected, 12));

  test.each([
    ['advantage', Math.max],
    ['disadvantage', Math.min],
  ])('halfling luck re-rolls only one of the two dice with %s', (edge, keep) => {
    const getLuckyDamage = ([a, b]) =>
      computeAverage(
        listFaces(20).map(rerolledFace => getFlatDamage(a === 1 ? keep(rerolledFace, b) : keep(a, b === 1 ? rerolledFace : b))),
      );
    expect(getMeanDamage(`+5 to hit 10 damage ${edge} halfling luck vs AC15`)).toBeCloseTo(
      computeAverage(pairs.map(getLuckyDamage)),
      12,
    );
  });

  test('a range of AC gives the curve', () => {
    const curve = evaluateAllDnd('+5 to hit 10 damage vs AC{5..27}').map(({ metrics }) => metrics.damage.mean);
    curve.forEach((damage, i) => expect(damage).toBeCloseTo(Math.max(1, Math.min(19, 21 - i)) / 2, 12));
  });
});

describe('damage', () => {
  const halved = computeAverage(listFaces(6).map(face => Math.floor(face / 2)));
  test.each([
    ['+0 to hit 2d6+4 damage crit damage 5d6+4 +10 damage plus 1d4 damage vs AC30', 0.05 * (17.5 + 4 + 10 + 5)],
    ['+0 to hit 1d8+1d6+2 damage vs AC30', 0.05 * 18],
    ['1d12 damage great weapon fighting always hits once per turn 1d6 vs AC5', (2 * 6.5 + 75) / 12 + 3.5],
    ['1d4-3 damage always hits vs AC5', 0.25],
    ['1d6 damage fire 1d6 damage cold always hits vs resistant fire', 3.5 + halved],
    ['1d6 damage fire 1d6 damage cold always hits vs resistant fire cold', 2 * halved],
    ['7 damage fire always hits vs resistant fire vulnerable fire', 6],
    ['7 damage fire 3 damage cold always hits vs immune fire vulnerable cold', 6],
    ['7 damage fire +1 damage always hits once per turn 2 vs resistant fire', 5],
    ['7 damage always hits vs resistant', 3],
    ['7 damage always hits vs resistant fire', 7],
    ['8 damage slashing always hits vs resistant slashing nonmagical', 4],
    ['8 damage always hits vs resistant nonmagical', 4],
    ['8 damage fire always hits vs resistant nonmagical', 8],
    ['8 damage slashing magical always hits vs immune slashing nonmagical', 8],
    ['8 damage cold magical always hits vs resistant cold, slashing from nonmagical attacks', 4],
    ['8 damage piercing silvered always hits vs immune piercing nonsilvered', 8],
    ['8 damage piercing silvered always hits vs immune piercing nonadamantine', 0],
    ['8 damage piercing adamantine always hits vs immune physical nonadamantine', 8],
    ['let sword = 8 damage slashing 2 damage fire always hits\nsword 5 damage vs AC5', 5],
    ['let sword = 8 damage slashing always hits\nsword +1d6 fire damage vs resistant slashing', 7.5],
  ])('%s', (source, expected) => expect(getMeanDamage(source)).toBeCloseTo(expected, 12));

  test('once per turn goes to the first hit of any attack, for each creature and each round', () => {
    const turn = 1.75 * 1.1 * 1.5;
    expect(getMeanDamage('+4 to hit 0 damage once per turn 1d6 also +4 to hit 0 damage vs AC15')).toBeCloseTo(turn, 12);
    expect(getMeanDamage('3 x 2 attacks +4 to hit 0 damage once per turn 1d6 vs AC15 | rounds 2')).toBeCloseTo(6 * turn, 11);
  });
});

describe('saving throws', () => {
  test.each([
    ['9 damage DC15 vs save +3', 0.55 * 9],
    ['9 damage DC15 half on save vs save +3', 0.55 * 9 + 0.45 * 4],
    ['9 damage DC15 +2 DC vs save +3', 0.65 * 9],
    ['9 damage DC30 vs save +3', 9],
    ['9 damage DC5 vs save +4', 0],
    ['3 damage fire 3 damage cold DC1 half on save vs save +0', 3],
    ['7 damage fire DC1 half on save vs save +0 resistant fire', 1],
    ['7 damage fire DC1 half on save vs save +0 vulnerable fire', 6],
    ['10 damage DC15 dex vs saves dex +4 con +9', 5],
    ['10 damage DC15 wis vs dex save +9 save +4', 5],
    ['10 damage DC15 vs save +4 magic resistance', 2.5],
    ['10 damage DC15 recharge 5-6 vs save +4 magic resistance', 5],
    ['10 damage DC30 vs save +0 legendary resistance 2 | rounds 5', 30],
    ['+5 to hit 2 damage DC11 con or take 1d6 damage poison vs AC15 save +0', 0.55 * (2 + 0.5 * 3.5)],
    ['+5 to hit 2 damage DC11 con or take 9 poison half on save vs AC15 save +0', 0.55 * (2 + 6.5)],
  ])('%s', (source, expected) => expect(getMeanDamage(source)).toBeCloseTo(expected, 12));
});

describe('hit points and rounds', () => {
  test('overkill is left out, and the kill comes round by round', () => {
    const { metrics, chances, killByRound, overkill } = evaluateDnd('+5 to hit 10 damage vs AC15 HP15 | rounds 3');
    const [two, three] = [0.55 ** 2, 0.55 ** 3 + 3 * 0.55 ** 2 * 0.45];
    expect(killByRound).toEqual([0, expect.closeTo(two, 12), expect.closeTo(three, 12)]);
    expect(chances.kill).toBeCloseTo(three, 12);
    expect(metrics.slain.mean).toBeCloseTo(three, 12);
    expect(metrics.damage.mean).toBeCloseTo(15 * three + 10 * 3 * 0.55 * 0.45 ** 2, 12);
    expect(overkill).toBeCloseTo(16.5 - metrics.damage.mean, 12);
  });

  test('the support bounds are exact, however improbable', () => {
    const { min, max } = evaluateDnd('40 attacks +5 to hit 1d8+3 damage once per turn 1d6 vs AC15').metrics.damage;
    expect([min, max]).toEqual([0, 40 * 19 + 12]);
  });

  test.each([
    ['5 damage always hits uses 2 vs AC5 | rounds 4', 10],
    ['2 attacks 5 damage always hits uses 2 also 1 damage always hits vs AC5 | rounds 4', 24],
    ['5 damage always hits uses 2 instead also 1 damage always hits vs AC5 | rounds 4', 12],
    ['1 damage always hits once per turn 10 uses 3 vs AC5 | rounds 4', 34],
    ['1 damage always hits also 10 damage always hits recharge 5+ vs AC5 | rounds 3', 10 + 2 * (10 / 3 + 2 / 3)],
    ['1 damage always hits also 10 damage always hits recharge 6 as well vs AC5 | rounds 2', 12 + 10 / 6],
    ['1 damage always hits also 10 damage always hits bonus action also 100 damage always hits bonus action vs AC5', 101],
    [
      '1 damage always hits also 10 damage always hits bonus action also 100 damage always hits bonus action tactics as written vs AC5',
      11,
    ],
    ['1 damage always hits also 10 damage always hits costs 2 also 100 damage always hits legendary vs AC5', 301],
    ['1 damage always hits also 10 damage always hits costs 2 preferred also 100 damage always hits legendary vs AC5', 111],
    ['10 damage always hits vs HP100 regeneration 4 | rounds 3', 22],
    ['3 damage always hits vs HP100 regeneration 4 | rounds 3', 3],
    ['10 damage fire always hits uses 1 also 10 damage always hits vs HP100 regeneration 4 unless fire | rounds 3', 36],
    ['2 attacks +30 to hit 10 damage vs AC5 uncanny dodge', 19 - 5 * (1 - 0.05 ** 2)],
    ['2 attacks +5 to hit 10 damage vs AC15 reaction +2 AC', 10 * (0.45 + 0.1 * 0.55 + 0.9 * 0.45)],
    ['+5 to hit 10 damage vs AC15 reaction +2 AC uses 1 | rounds 2', 10 * (0.45 + 0.1 * 0.55 + 0.9 * 0.45)],
  ])('%s', (source, expected) => expect(getMeanDamage(source)).toBeCloseTo(expected, 12));
});

describe('conditions', () => {
  const getFollowUpDamage = (first, second, target = '') =>
    getMeanDamage(`${first} also +5 to hit ${second} vs AC15 save +0 ${target}`);
  const [advantageHitProbability, disadvantageHitProbability] = [1 - 0.45 ** 2, 0.55 ** 2];
  test('they change the attacks that follow', () => {
    expect(getFollowUpDamage('always hits inflicts prone', '10 damage')).toBeCloseTo(10 * advantageHitProbability, 12);
    expect(getFollowUpDamage('always hits inflicts prone', '10 damage ranged')).toBeCloseTo(10 * disadvantageHitProbability, 12);
    expect(getFollowUpDamage('always hits inflicts prone', '10 damage', 'immune prone')).toBeCloseTo(5.5, 12);
    expect(getFollowUpDamage('always hits inflicts poisoned', '10 damage')).toBeCloseTo(5.5, 12);
    expect(getFollowUpDamage('DC11 inflicts restrained', '10 damage')).toBeCloseTo(5 * advantageHitProbability + 2.75, 12);
    expect(getFollowUpDamage('always hits inflicts paralysed', '1d6 damage')).toBeCloseTo(7 * advantageHitProbability, 12);
  });

  test('they change the saves that follow', () => {
    expect(getMeanDamage('always hits inflicts stunned also 10 damage DC2 dex vs save +9')).toBe(10);
    expect(getMeanDamage('always hits inflicts stunned also 10 damage DC2 wis vs save +9')).toBe(0);
    expect(getMeanDamage('always hits inflicts restrained also 10 damage DC11 dex vs save +0')).toBeCloseTo(7.5, 12);
  });

  test('they end', () => {
    const getDamageOverRounds = (rounds, first) =>
      getMeanDamage(`${first} uses 1 also +5 to hit 1 damage vs AC15 save +0 | rounds ${rounds}`);
    expect(getDamageOverRounds(2, 'always hits inflicts prone')).toBeCloseTo(advantageHitProbability + 0.55, 12);
    expect(getDamageOverRounds(4, 'always hits inflicts stunned for 2 rounds')).toBeCloseTo(
      3 * advantageHitProbability + 0.55,
      12,
    );
    expect(getDamageOverRounds(2, 'DC11 wis inflicts stunned save ends')).toBeCloseTo(
      0.75 * advantageHitProbability + 1.25 * 0.55,
      12,
    );
  });
});

describe('several targets', () => {
  test('the weakest is attacked until it drops, and what is left over is lost', () => {
    const { metrics, chances } = evaluateDnd('3 attacks +5 to hit 6 damage vs HP12 AC15 and HP4 AC15');
    expect(chances.kill).toBeCloseTo(0.55 ** 3, 12);
    expect(metrics.damage.distribution[10]).toBeCloseTo(3 * 0.55 ** 2 * 0.45, 12);
    expect(metrics.slain.distribution[0]).toBeCloseTo(0.45 ** 3, 12);
  });

  test('an area among other attacks is sampled', () => {
    // Each target fails half of its saves. The sword kills one that failed, if any did.
    const { exact, metrics } = evaluateDnd('4 damage DC11 3 targets and always hits 2 damage vs 3 x HP5 save +0 | runs 20000');
    expect(exact).toBe(false);
    expectNear(metrics.slain.mean, 7 / 8, 20_000);
    expectNear(metrics.damage.mean, 6 + 7 / 8 + 2 / 8, 20_000, 4);
    expect(evaluateDnd('4 damage DC99 2 targets vs 3 x HP5 save +0 | rounds 4 | runs 9').killByRound).toEqual([0, 0, 0, 1]);
  });

  test('an area rolls its damage once, and each target saves for itself', () => {
    const { metrics, chances } = evaluateDnd('1d6 damage DC11 3 targets vs 3 x HP4 save +0');
    expect(chances.kill).toBeCloseTo(0.5 * 0.5 ** 3, 12);
    expect(metrics.damage.mean).toBeCloseTo(3 * 0.5 * 3, 12);
    expect(evaluateDnd('40d6 damage DC30 2 targets vs 2 x HP999 save +0').metrics.damage).toMatchObject({ min: 80, max: 480 });
    const mixed = evaluateDnd('1d2 fire 1d2 cold DC30 2 targets vs HP2 save +0 immune fire and HP2 save +0 immune cold');
    expect(mixed.chances.kill).toBeCloseTo(0.25, 12);
    expect(evaluateDnd('9 damage DC30 2 targets vs HP9 save +0 and 2 x HP4 save +0').metrics.damage.mean).toBe(8);
  });
});

describe('the common steps', () => {
  test('needed', () => {
    expect(evaluateDnd('+5 to hit 10 damage vs AC15 HP10 | needed 90%').answers[0].value).toBe(3);
  });

  test('buffs give no attack roll to a spell', () => {
    const gains = Object.fromEntries(
      evaluateDnd('10 damage DC11 vs save +0 | buffs').tables[0].rows.map(([buff, , gain]) => [buff, gain]),
    );
    expect(gains).toMatchObject({ '+1 DC': expect.closeTo(0.5, 12), '+1 to attack rolls': 0, '+1 attacks': 0 });
  });

  test('optimize order knocks down first, and once per turn still comes once', () => {
    const best = evaluateDnd('+5 to hit 10 damage once per turn 10 also DC30 inflicts prone vs AC15 save +0 | optimize order');
    expect(best.metrics.damage.mean).toBeCloseTo(20 * (1 - 0.45 ** 2), 12);
    expect(getMeanDamage('1 damage always hits once per turn 10 also 2 damage always hits vs AC5 | optimize order')).toBe(13);
  });
});

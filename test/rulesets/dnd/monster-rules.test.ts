import { describe, expect, test } from 'vitest';
import { evaluateDnd, expectNear, getCombatantRows, getLogLines, getMeanDamage } from './support.js';

describe('a charmed creature', () => {
  const charmer = 'HP10 AC10 init +50 always hits 1 damage inflicts charmed for the fight named "charmer"';
  const hero = 'HP5 AC10 always hits 10 damage named "hero"';

  test('cannot attack its charmer in an exact duel', () => {
    const result = evaluateDnd(`${hero} fights ${charmer}`);
    expect(getCombatantRows(result).hero).toMatchObject({ drops: 1, dealt: 0 });
  });

  test('attacks another enemy instead', () => {
    const lines = getLogLines(`${hero} fights ${charmer} and HP50 AC10 always hits 1 damage named "guard" | rounds 1`);
    expect(lines.filter(line => line.includes('takes 10 damage')).join()).toMatch(/^1 guard/);
  });
});

test('`gives save advantage` squares the probability of a failed save', () => {
  expect(getMeanDamage('8 damage DC11 wis gives save advantage vs AC10 save +0')).toBeCloseTo(8 * 0.5 ** 2, 12);
});

describe('`dispels magic`', () => {
  const getDealtDamage = enemyAction =>
    getCombatantRows(
      evaluateDnd(`HP50 init +20 spell modifier +4 +0 to hit 1 damage also level 3 spell innate dispels magic
        and HP9 AC10 init -20 always hits 20 damage named "ally"
        fights HP500 AC10 init +60 always hits inflicts paralysed for the fight ${enemyAction} | rounds 1 | runs 4000`),
    ).ally.dealt;

  test('ends a spell of its own level, and no other effect', () => {
    expect(getDealtDamage('level 3 spell innate')).toBe(20);
    expect(getDealtDamage('')).toBe(0);
  });

  // +4 against DC 15 succeeds on 11 or more.
  test('needs a check against a higher spell', () => expectNear(getDealtDamage('level 5 spell innate'), 10, 4000, 10));

  test("ends an enemy's buff", () => {
    const enemy = 'HP500 AC10 always hits 9 damage named "e" also level 1 spell innate before the fight grants +5 damage';
    const lines = getLogLines(
      `HP50 init +60 +0 to hit 1 damage also level 3 spell innate dispels magic fights ${enemy} | rounds 1`,
    );
    expect(lines.join('\n')).toMatch(/e is no longer affected[^]*takes 9 damage/);
  });
});

test('`imposes no death saves` kills a hero that drops later', () => {
  const fight = 'HP20 always hits 1 damage fights HP99 always hits 10 damage imposes no death saves for the fight | runs 99';
  expect(evaluateDnd(fight).chances.fatality).toBe(1);
});

test('`reacts every turn` gives a parry against each attacker', () => {
  // Only the 20 hits AC 10 + 10.
  expect(getMeanDamage('2 x +0 to hit 1 damage vs AC10 reaction +10 AC reacts every turn')).toBeCloseTo(2 * 0.05, 12);
});

import { describe, expect, test } from 'vitest';
import { evaluateAll, evaluateOne, getDiagnostics, getMeanDamage } from '../support/scripts.js';

/** Against T4 without a save, its mean damage is 6 * 1/2 * 1/2 = 1.5, and 2.25 with `reroll hits`. */
const gun = 'A6 BS4+ S4';

const getStatuses = source => Object.fromEntries(evaluateOne(source).abilities.map(({ name, status }) => [name, status]));

describe('reach', () => {
  test.each([
    ['its own group', `${gun} ability "A" (reroll hits) and ${gun}`, 3.75],
    ['every weapon of its group', `${gun} also ${gun} ability "A" (reroll hits)`, 4.5],
    ['only the weapon that it is written on', `${gun} ability "A" (reroll hits) also ${gun}`, 3.75],
    ['only the last weapon, in parentheses', `${gun} also (${gun} ability "A" (reroll hits))`, 3.75],
    ['every group of its unit', `${gun} unit ability "A" (reroll hits) and ${gun}`, 4.5],
    ['no later activation', `${gun} unit ability "A" (reroll hits) then ${gun}`, 3.75],
    ['each group once if two hold it', `(${gun} and ${gun}) unit ability "A" (+2 attacks)`, 4],
    ['its group once if it is repeated', `${gun} ability "A" (+2 attacks) ability "A" (+2 attacks)`, 2],
    ['the unit of a holder without a weapon', `${gun} and 1 x unit ability "A" (reroll hits)`, 2.25],
    ['each copy of a unit', `2 units (${gun} and ${gun} unit ability "A" (3 mortal wounds per unit))`, 12],
  ])('an ability reaches %s', (_, side, expected) => {
    expect(getMeanDamage(`${side} vs T4`)).toBeCloseTo(expected, 12);
  });

  test('a single re-roll in a unit ability is one for the unit, but each holder of a plain ability has its own', () => {
    const weapon = 'A1 BS4+ S4';
    // One of two dice fails with probability 3/4, and its re-roll hits half the time.
    expect(getMeanDamage(`${weapon} unit ability "A" (reroll one hit) and ${weapon} vs T4`)).toBeCloseTo((1 + 3 / 8) / 2, 12);
    expect(getMeanDamage(`let u = ${weapon} ability "A" (reroll one hit)\nu and u vs T4`)).toBeCloseTo(3 / 4, 12);
  });

  test('each clause acts on the side where it has a use', () => {
    const unit = `let u = ${gun} T4 ability "A" (reroll hits 4++)\n`;
    expect(getMeanDamage(`${unit}u vs u`)).toBeCloseTo(2.25 / 2, 12);
  });

  test('Stealth from one group counts only if every group has it', () => {
    const createTarget = kind => `${gun} vs 9 x T4 W1 and 1 x T4 W1 ${kind} "A" (stealth)`;
    expect(getMeanDamage(createTarget('ability'))).toBeCloseTo(1.5, 12);
    expect(getMeanDamage(createTarget('unit ability'))).toBeCloseTo(1, 12);
  });

  test('a penalty is a defence on a profile, an attack on a weapon, and ambiguous on both', () => {
    expect(getMeanDamage(`${gun} vs T4 ability "A" (-1 to hit)`)).toBeCloseTo(1, 12);
    expect(getMeanDamage(`${gun} ability "A" (-1 to hit) vs T4`)).toBeCloseTo(1, 12);
    expect(getDiagnostics(`let u = ${gun} T4 ability "A" (-1 to hit)\nu vs T4`)[0].code).toBe('ambiguous-modifier');
  });
});

describe('selection', () => {
  const unit = `let u = ${gun} ability "Keen" (reroll hits) optional ability "Fury" (+2 attacks) unsupported ability "Gift"\n`;

  test('the result reports every ability', () => {
    expect(evaluateOne(`${unit}u vs T4 ability "Ward" (4++ if leading) optional ability "Aim" (lance)`)).toMatchObject({
      complete: false,
      abilities: [
        { name: 'Keen', status: 'applied', clauses: ['reroll fails to hit'], side: 'left', optional: false },
        { name: 'Fury', status: 'available', clauses: ['+2 attacks'], side: 'left', optional: true },
        { name: 'Gift', status: 'unsupported', clauses: [], side: 'left' },
        { name: 'Ward', status: 'inactive', clauses: ['4++ if leading'], side: 'right' },
        { name: 'Aim', status: 'inactive', side: 'right' },
      ],
    });
  });

  test('an ability whose rule is idle is inactive', () => {
    expect(getStatuses('A1 WS4+ S4 ability "A" (lance) vs T4')).toEqual({ A: 'inactive' });
    expect(getStatuses('A1 WS4+ S4 ability "A" (lance) charged vs T4')).toEqual({ A: 'applied' });
  });

  test('the last selector wins, and case does not matter', () => {
    expect(getMeanDamage(`${unit}u using "fury" without "FURY" vs T4`)).toBeCloseTo(2.25, 12);
    expect(getMeanDamage(`${unit}u without "Keen" using "Keen" vs T4`)).toBeCloseTo(2.25, 12);
  });

  test('a selector on a holder applies to that group, and elsewhere to the whole side', () => {
    expect(getMeanDamage(`${unit}u and u without "Keen" vs T4`)).toBeCloseTo(3.75, 12);
    expect(getMeanDamage(`${unit}u and ${gun} using "Fury" vs T4`)).toBeCloseTo(4.5, 12);
  });

  test('`using` needs the ability in only one alternative', () => {
    const means = evaluateAll(`${unit}{u, ${gun}} using "Fury" vs T4`).map(({ metrics }) => metrics.damage.mean);
    expect(means).toEqual([expect.closeTo(3, 12), expect.closeTo(1.5, 12)]);
  });

  test('removing an unsupported ability completes the result, and the printed matchup keeps one that stays', () => {
    expect(evaluateOne(`${unit}u without "Gift" vs T4`).complete).toBe(true);
    expect(evaluateOne(evaluateOne(`${unit}u vs T4`).matchup).complete).toBe(false);
  });

  test('`without` a rule removes it from an earlier ability', () => {
    expect(getMeanDamage(`${unit}u without reroll hits vs T4`)).toBeCloseTo(1.5, 12);
  });

  test('`buffs` ranks the unused optional abilities', () => {
    const getRows = side => evaluateOne(`${unit}${side} vs T4 | buffs`).tables[0].rows.filter(([buff]) => /using/.test(buff));
    expect(getRows('u').map(row => row.slice(0, 3))).toEqual([['using "Fury"', expect.closeTo(3, 12), expect.closeTo(0.75, 12)]]);
    expect(getRows('u using "Fury"')).toEqual([]);
  });

  test.each([
    ['u without "Kean" vs T4', 'unknown-ability', '"Keen"'],
    [`${gun} using "Fury" vs T4`, 'unknown-ability', 'Declare'],
    ['u using "Gift" vs T4', 'not-modelled', 'unsupported'],
    [`${gun} ability "A" vs T4`, 'incomplete', 'parentheses'],
    [`${gun} ability "A" (ability "B" (lance)) vs T4`, 'not-clauses', 'in an ability'],
    [`${gun} ability "A" (10 pts) vs T4`, 'not-clauses', 'in an ability'],
    ['u using "Fury" if charged vs T4', 'not-clauses', 'condition'],
  ])('%s is an error', (source, code, text) => {
    expect(getDiagnostics(unit + source)).toMatchObject([{ code, message: expect.stringContaining(text) }]);
  });
});

test.each([
  ['killteam', '4 attacks hit 3+ dmg 3/4', 'rending', 'save 3+ W12'],
  ['t9a', '10 attacks Off4 Str4', 'poison', '10 x Def3 Res3 HP1'],
  ['dnd', '+5 to hit 1d8 damage', 'advantage', 'AC14'],
])('in %s an ability equals its clauses', (ruleset, weapon, clause, target) => {
  const getMean = text => getMeanDamage(`ruleset ${ruleset}\n${weapon} ${text} vs ${target}`);
  expect(getMean(`ability "A" (${clause})`)).toBe(getMean(clause));
  expect(getMean(`optional ability "A" (${clause}) using "A"`)).toBe(getMean(clause));
  expect(getMean(`ability "A" (${clause}) without "A"`)).toBe(getMean(''));
  expect(getMean(clause)).toBeGreaterThan(getMean(''));
});

test.each(['if', 'at', 'modes', 'using', 'ability', 'optional', 'against', 'led', 'per', 'best'])('`%s` can be a name', name => {
  expect(getMeanDamage(`let ${name} = ${gun}\n${name} {reroll hits} vs T4`)).toBeCloseTo(2.25, 12);
  expect(getMeanDamage(`let ${name} = reroll hits\n(${gun}) with ${name} vs T4`)).toBeCloseTo(2.25, 12);
});

describe('modes', () => {
  const weapon = 'let w = modes {"burst": A12 torrent S4, "beam": A1 torrent S12 D 6}\n';

  test('they give a row each', () => {
    expect(evaluateAll(`${weapon}w vs T4`).map(({ varied }) => Object.values(varied))).toEqual([['burst'], ['beam']]);
  });

  test('`best modes` chooses inside each alternative, and the printed matchup is the choice', () => {
    const results = evaluateAll(`${weapon}{w, ${gun}} vs 1 x T11 W30 | best modes`);
    expect(results.map(({ metrics }) => metrics.damage.mean)).toEqual([expect.closeTo(4, 12), expect.closeTo(0.5, 12)]);
    expect(results[0].answers[0].text).toContain('Use beam');
    expect(getMeanDamage(results[0].matchup)).toBeCloseTo(4, 12);
  });

  test('`best modes` is the best row over the combinations of several weapons', () => {
    const source = `${weapon}w and A3 BS3+ modes {S4 D 3, S9} vs 4 x T6 Sv4+ W3`;
    const means = evaluateAll(source).map(({ metrics }) => metrics.slain.mean);
    expect(means).toHaveLength(4);
    expect(evaluateOne(`${source} | best modes`).metrics.slain.mean).toBe(Math.max(...means));
  });

  test('other alternatives inside a mode are an error for `best modes`', () => {
    expect(getDiagnostics('modes {A{1, 2} torrent S4, A1 torrent S8} vs T4 | best modes')[0].code).toBe('step');
  });
});

describe('led by', () => {
  const units = `let squad = 5 x A1 BS4+ S4 T4 W1
let captain = 1 x A2 BS2+ S4 T4 W4 unit ability "Rites" ((+1 to wound 4++) if leading)\n`;

  test.each([
    ['LED vs T4', '5 x A1 BS4+ S4 +1 to wound and A2 BS2+ S4 +1 to wound vs T4'],
    ['A4 torrent S4 vs LED', 'A4 torrent S4 vs 5 x T4 W1 4++ and 1 x T4 W4 4++ character'],
  ])('%s', (source, expected) => {
    expect(getMeanDamage(units + source.replace('LED', 'squad led by captain'))).toBeCloseTo(getMeanDamage(expected), 12);
  });

  test('a leader alone does not lead', () => {
    expect(getStatuses(`${units}captain vs T4`)).toEqual({ Rites: 'inactive' });
  });

  test('it needs both operands', () => {
    expect(getDiagnostics(`${units}squad led by vs T4`)[0].code).toBe('syntax');
  });
});

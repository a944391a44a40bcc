// Slots, concentration, effects and the choice policy, with small invented spells.
import { describe, expect, test } from 'vitest';
import { evaluateDnd, getCombatantRows, getFirstDiagnostic, getLogLines, getMeanDamage } from './support.js';

const spells = `
let blast = level 3 spell 20 damage fire spell save dex half on save 20 ft radius upcast 4
let bolt = cantrip spell attack ranged 3 damage cold upcast 3
let darts = level 1 spell 3 attacks always hits 4 damage force upcast 1 attack
let hold_fast = level 2 spell concentration spell save wis inflicts paralysed affects humanoid
let bless_spell = level 1 spell concentration grants bless 3 allies
let curse = level 1 spell bonus action concentration marks 2 damage
let blade = level 2 spell bonus action always hits 5 damage plus modifier repeats as a bonus action
let mend = level 1 spell bonus action heals 5 upcast 5
let shield = shield spell
`;
const getDamageDealt = (source, name) => getCombatantRows(evaluateDnd(spells + source))[name].dealt;
const findLogLines = (source, pattern) => getLogLines(spells + source).filter(line => pattern.test(line));

describe('exact damage', () => {
  test.each([
    ['slots 0 0 1 spell DC11 casts blast vs dex save +0', 15],
    ['slots 0 0 1 0 1 spell DC11 casts blast vs dex save +0 | rounds 3', 15 + 21],
    ['slots 0 0 1 0 1 spell DC11 casts blast at level 5 vs dex save +0 | rounds 3', 21],
    ['spell DC11 casts blast uses 2 vs dex save +0 | rounds 3', 30],
    ['slots 0 0 1 spell DC11 casts blast vs 5 x HP99 dex save +0', 4 * 15],
    ['slots 0 0 1 spell DC11 casts blast 2 targets vs 5 x HP99 dex save +0', 2 * 15],
    ['slots 1 1 casts darts vs AC1 | rounds 3', 12 + 16],
    ['spell attack +0 caster level 11 casts bolt vs AC11', 0.5 * 9],
    ['slots 0 1 spell modifier +1 casts blade vs AC1 | rounds 3', 18],
    ['slots 0 2 spell modifier +1 casts darts, blade vs AC1', 16],
    // The weapon and the blade together beat the darts, which would take the turn's one levelled spell.
    ['always hits 11 damage slots 0 2 spell modifier +1 casts darts, blade vs AC1', 17],
    ['2 attacks always hits 1 damage slots 1 casts curse vs AC1 | rounds 2', 12],
    ['always hits 3 damage slots 1 casts curse vs HP5 and HP99 | rounds 2', 10],
    ['+0 to hit 10 damage also before the fight grants bless vs AC11', 10 * (0.5 + 2.5 / 20)],
    ['2 attacks always hits 5 damage also before the fight grants extra attack vs AC1', 15],
    ['always hits 0 damage imposes advantage to attackers until attacked also 2 attacks +0 to hit 10 damage vs AC11', 7.5 + 5],
    [
      'DC99 inflicts unconscious until damaged also 2 attacks +0 to hit 10 damage ranged vs AC11 save +0',
      7.5 + 0.75 * 5 + 0.25 * 7.5,
    ],
    ['always hits 0 damage imposes vulnerability to fire also always hits 4 damage fire vs AC1', 8],
    // Shield turns 11 to 15 into a miss, and then holds against the second attack.
    ['2 attacks +0 to hit 10 damage vs AC11 slots 1 shield spell', 2 * 2.5],
    ['+0 to hit 10 damage vs AC11 slots 1 shield spell | rounds 2', 2.5 + 0.25 * 5 + 0.75 * 2.5],
    ['slots 0 0 1 spell DC99 casts blast vs save +0 slots 0 0 1 counterspell', 0],
    // A level 5 spell needs a check of 15.
    ['slots 0 0 0 0 1 spell DC99 casts blast vs save +0 slots 0 0 1 counterspell', 0.7 * 28],
    ['10 damage spell DC11 half on save vs save +0 magic resistance', 0.25 * 10 + 0.75 * 5],
  ])('%s', (source, expected) => expect(getMeanDamage(spells + source)).toBeCloseTo(expected, 11));
});

describe('concentration', () => {
  const caster = 'HP99 always hits 1 damage slots 1 init +50 named "caster" casts curse';
  test.each([
    [0, 1],
    [4, 0.55],
    [30, 0.3],
  ])('after %i damage it holds with probability %f', (damage, probability) => {
    const source = `${caster} fights HP99 always hits ${damage} damage | rounds 2`;
    expect(evaluateDnd(spells + source).exact).toBe(true);
    expect(getDamageDealt(source, 'caster')).toBeCloseTo(3 + 1 + 2 * probability, 12);
  });

  test('an effect can give disadvantage on the save', () => {
    const source = `${caster} fights HP99 always hits 4 damage imposes disadvantage on concentration saves | rounds 3`;
    // The first hit's save comes before the effect.
    expect(getDamageDealt(source, 'caster')).toBeCloseTo(3 + 2 + 2 * 0.55 + 2 * 0.55 ** 3, 12);
  });

  test('a caster keeps one such spell at a time', () => {
    const source = 'HP99 AC9 +0 to hit 9 damage slots 4 casts curse, bless fights HP999 AC15 always hits 0 damage | rounds 5';
    expect(findLogLines(source, /casts/)).toHaveLength(1);
  });
});

describe('the policy', () => {
  const mage = 'HP50 AC10 init +50 slots 0 2 2 spell DC18 spell attack +5 named "mage"';
  const monster = (name, clauses) => `AC10 save +0 named "${name}" ${clauses}`;

  test('casts no fire spell at a creature that is immune to fire', () => {
    const source = defence =>
      `${mage} casts bolt, blast fights ${monster('m', `HP90 always hits 1 damage ${defence}`)} | rounds 1`;
    expect(findLogLines(source(''), /casts/)).toEqual(['1 mage casts Blast from a level 3 slot']);
    expect(findLogLines(source('immune fire'), /casts/)).toEqual(['1 mage casts Bolt']);
    expect(findLogLines(source('immune fire'), /values/)[0]).toMatch(/Bolt 2\.4, Blast 0\.0/);
  });

  test('holds the boss and not the minion beside it, and no creature that the spell does not affect', () => {
    const source = type =>
      `${mage} casts bolt, hold fast fights ${monster('minion', 'HP7 always hits 3 damage')} and ${monster('boss', `HP150 always hits 30 damage type ${type}`)} | rounds 1`;
    expect(findLogLines(source('humanoid'), /wis save/)[0]).toMatch(/^1 boss/);
    expect(findLogLines(source('giant'), /boss.*wis save/)).toEqual([]);
  });

  test('a script overrides it', () => {
    const source = (bolt, clauses) =>
      `${mage} ${clauses} casts bolt ${bolt} casts blast fights ${monster('m', 'HP90 always hits 1 damage')} | rounds 1`;
    expect(findLogLines(source('preferred', ''), /casts/)).toEqual(['1 mage casts Bolt']);
    expect(findLogLines(source('', 'tactics as written'), /casts/)).toEqual(['1 mage casts Bolt']);
  });

  test.each([
    ['most HP', 'big'],
    ['lowest AC', 'soft'],
    ['highest AC', 'hard'],
  ])('`targets %s` attacks %s', (targeting, name) => {
    const enemies = ['HP90 AC12 named "big"', 'HP9 AC5 named "soft"', 'HP8 AC20 named "hard"'].map(
      stats => `${stats} always hits 0 damage`,
    );
    const source = `HP9 +0 to hit 1 damage targets ${targeting} fights ${enemies.join(' and ')} | rounds 1`;
    expect(findLogLines(source, /attacks/)[0]).toContain(`attacks ${name}`);
  });

  test('healing goes to the conscious only when asked, from the lowest slot', () => {
    const source = requirement =>
      `HP99 always hits 1 damage slots 0 1 named "c" casts mend ${requirement} and HP20 always hits 1 damage named "a" fights HP99 always hits 12 damage init +50 | rounds 1`;
    expect(findLogLines(source(''), /heals/)).toEqual([]);
    expect(findLogLines(source('when ally bloodied'), /heals/)).toEqual(['1 c heals a for 10 as a bonus action, to 18 HP']);
  });

  test('temporary hit points are lost first', () => {
    const source =
      'HP20 always hits 1 damage also before the fight grants 8 temp HP named "h" fights HP99 always hits 10 damage | rounds 1';
    expect(findLogLines(source, /h takes/)).toEqual(['1 h takes 10 damage: 18 of 20 HP left']);
  });

  test('the result states what an area catches', () => {
    const { notes } = evaluateDnd('HP9 10 damage DC10 60 ft cone fights 8 x HP9 always hits 1 damage save +0 | runs 1');
    expect(notes.join()).toContain('a 60 ft cone catches up to 6');
  });
});

test.each([
  ['slots 0 0 1 casts blast vs save +0', "Blast needs the caster's DC"],
  ['spell DC15 casts blast vs save +0', 'has no slots'],
  ['casts bolt vs AC10', "caster's attack bonus"],
  ['slots 1 casts blsat vs AC10', '`blsat` is not the name of a spell'],
  ['always hits 1 damage spends 1 ki vs AC10', 'no pool of ki'],
  ['always hits 1 damage grants +2 AC vs AC10', 'both attack and help'],
  ['always hits 1 damage also grants AC vs AC10', 'takes a number'],
  ['always hits 1 damage after a kill vs AC10', 'Only a bonus action'],
  ['always hits 1 damage vs HP9 temp HP1 regeneration 1', 'cannot combine regeneration'],
])('%s is rejected', (source, expected) => expect(getFirstDiagnostic(spells + source).message).toContain(expected));

test('importing a spell does not shadow the word of the same name', () => {
  expect(getMeanDamage(`${spells}let sword = +0 to hit 10 damage\nsword with bless vs AC11`)).toBeCloseTo(6.25, 12);
});

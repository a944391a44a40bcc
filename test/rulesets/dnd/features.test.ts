// Damage rules, class features and monster traits. Each expected value is derived from the rules in the test itself.
import { describe, expect, test } from 'vitest';
import { evaluateDnd, getCombatantRows, getLogLines, getMeanDamage } from './support.js';

const listFaces = sides => Array.from({ length: sides }, (_, i) => i + 1);
const computeAverage = values => values.reduce((sum, value) => sum + value, 0) / values.length;
const computeHigherMean = totals => computeAverage(totals.flatMap(a => totals.map(b => Math.max(a, b))));
const twoD6 = listFaces(6).flatMap(a => listFaces(6).map(b => a + b));
/** The hit probability of +0 against AC 11, with advantage and with disadvantage. */
const [plain, advantaged, disadvantaged] = [0.5, 0.75, 0.25];

describe('exact damage', () => {
  test.each([
    ['always hits 1 damage also always hits 1 damage ranged with +2 damage if melee vs AC1', 4],
    ['always hits 10 damage also always hits 4 damage fire vs HP99 absorbs fire', 6],
    ['always hits 10 damage imposes no healing for 2 rounds vs HP99 regeneration 4 | rounds 2', 20],
    [
      'DC11 inflicts blinded also +0 to hit 10 damage vs AC11 save +0 advantage on saves against blinded',
      10 * (0.25 * advantaged + 0.75 * plain),
    ],
    // After two failed saves, the second attack has advantage.
    [
      'DC11 inflicts poisoned worsens to petrified uses 1 also +0 to hit 20 damage vs AC11 save +0 | rounds 2',
      10 + 0.25 * 7.5 + 0.75 * 10,
    ],
    // A save of 6 or less fails DC 11 by 5.
    [
      'DC11 inflicts poisoned fails by 5 inflicts blinded also +0 to hit 10 damage vs AC11 save +0',
      10 * (0.3 * advantaged + 0.7 * plain),
    ],
    ['always hits 1 damage also 9 damage DC11 wis affects undead vs AC1', 1],
    ['+0 to hit 10 damage graze 4 vs AC11', 5 + 2],
    ['+0 to hit 10 damage fire graze 5 vs AC11 resistant fire', 2.5 + 1],
    ['2 attacks +0 to hit 10 damage vex vs AC11', 10 * (plain + plain * advantaged + plain * plain)],
    ['+0 to hit 10 damage vex vs AC11 | rounds 2', 10 * (plain + plain * advantaged + plain * plain)],
    ['always hits 0 damage topple DC11 also +0 to hit 10 damage vs AC11', 10 * (0.5 * advantaged + 0.5 * plain)],
    ['+0 to hit 1d6 damage savage attacker vs AC11', 0.45 * computeHigherMean(listFaces(6)) + 0.05 * computeHigherMean(twoD6)],
    ['2 attacks always hits 1d6 damage savage attacker vs AC11', computeHigherMean(listFaces(6)) + 3.5],
    ['always hits 1d6min3 damage vs AC11', 4],
    ['+0 to hit 10 damage bane vs AC11', 10 * computeAverage(listFaces(4).map(face => (10 - face) / 20))],
    ['+0 to hit 10 damage reckless attack vs AC11', 10 * advantaged],
    ['+0 to hit 10 damage ranged reckless attack vs AC11', 10 * plain],
    [
      '2 attacks +0 to hit 10 damage also always hits 100 damage bonus action after a critical vs AC11',
      10 + 100 * (1 - 0.95 ** 2),
    ],
    ['always hits 5 damage also always hits 3 damage bonus action after a kill vs HP5 AC1 and HP9 AC1', 8],
    ['always hits 4 damage also always hits 3 damage bonus action after a kill vs HP5 AC1 and HP9 AC1', 4],
    ['11 damage DC11 dex half on save vs save +0 evasion', 0.5 * 5],
    ['11 damage DC11 con half on save vs save +0 evasion', 0.5 * 11 + 0.5 * 5],
    ['10 damage DC11 dex vs save +0 advantage on dex saves', 10 * disadvantaged],
    ['10 damage DC11 con vs save +0 advantage on dex saves', 10 * plain],
    ['10 damage DC11 vs save +0 indomitable 1 | rounds 2', 10 * (0.25 + 0.5 * 0.25 + 0.5 * 0.5)],
    ['always hits 1d6 damage vs AC1 damage reduction 3', 1],
    ['always hits 9 damage fire vs AC1 damage reduction 3 resistant fire', 3],
    ['always hits 9 damage fire plus 2 damage cold vs AC1 damage reduction 3 cold', 9],
    ['always hits 20 damage vs HP7 temp HP5', 12],
    ['always hits 20 damage vs HP30 starts at 7 HP', 7],
    ['+0 to hit 10 damage vs AC11 blinded', 10 * advantaged],
    ['+0 to hit 10 damage vs AC11 invisible', 10 * disadvantaged],
    ['+0 to hit 10 damage starts frightened vs AC11', 10 * disadvantaged],
    ['+0 to hit 10 damage vs AC11 prone grappled | rounds 2', 20 * advantaged],
    ['2 x +0 to hit 10 damage pack tactics vs AC11', 20 * advantaged],
    ['+0 to hit 10 damage pack tactics vs AC11', 10 * plain],
    ['2 x 2 attacks +0 to hit 0 damage martial advantage 10 vs AC11', 20 * advantaged],
    ['+0 to hit 1 damage sneak attack 10 when eligible vs AC11', plain],
    ['+0 to hit 1 damage advantage sneak attack 10 when eligible vs AC11', 11 * advantaged],
    ['2 x +0 to hit 1 damage disadvantage sneak attack 10 when eligible vs AC11', 2 * disadvantaged],
    ['2 attacks +0 to hit 10 damage blood frenzy vs AC11 HP99', 10 * (plain + plain * advantaged + plain * plain)],
    ['3 attacks always hits 10 damage also on a hit 1 damage when target bloodied vs HP40', 31],
    [
      'always hits 1 damage titled "Gore" also always hits 1 damage also on a hit 10 damage when first turn following "Gore" vs AC1 | rounds 2',
      14,
    ],
    [
      'always hits 1 damage also on first hit DC11 inflicts prone when first turn also always hits 10 damage bonus action when target prone vs AC1 | rounds 2',
      2 + 5,
    ],
    ['2 attacks always hits 5 damage rage +2 uses 1 vs AC1 | rounds 11', 10 * 14 + 10],
    ['2 attacks always hits 5 damage action surge vs AC1 | rounds 2', 30],
    ['always hits 0 damage smite slots 1 1 0 0 1 vs AC1 | rounds 4', 4.5 * (2 + 3 + 5)],
    ['+0 to hit 0 damage smite on criticals slots 1 vs AC11 | rounds 2', 18 * (1 - 0.95 ** 2)],
    ['always hits 1 damage also always hits 10 damage bonus action spends 2 ki pool 5 ki vs AC1 | rounds 4', 24],
    ['always hits 1 damage ongoing 5 damage for 2 rounds uses 1 vs AC1 | rounds 5', 1 + 2 * 5],
    ['always hits 1 damage also aura always hits 3 damage once per turn 10 vs AC1 | rounds 2', 28],
  ])('%s', (source, expected) => expect(getMeanDamage(source)).toBeCloseTo(expected, 11));

  test.each([
    // The save is DC 15, which +0 makes on 6 faces.
    ['always hits 10 damage vs HP5 undead fortitude', 0.7],
    ['10 damage DC99 2 targets vs 2 x HP5 save +0 undead fortitude', 0.7 ** 2],
    ['always hits 10 damage radiant vs HP5 undead fortitude', 1],
    ['+0 to hit 10 damage vs AC11 HP5 undead fortitude', 0.45 * 0.7 + 0.05],
    ['2 attacks always hits 10 damage vs HP5 undead fortitude', 1 - 0.3 ** 2],
    ['always hits 1d6 damage vs HP3 undead fortitude', [3, 4, 5, 6].reduce((sum, damage) => sum + (4 + damage) / 20 / 6, 0)],
    ['always hits 1d10 damage vs HP5 relentless 7', 0.3],
    ['2 attacks always hits 10 damage vs HP5 relentless endurance', 1],
    ['2 attacks always hits 10 damage vs HP15 relentless endurance', 0],
  ])('%s', (source, expected) => expect(evaluateDnd(source).chances.kill).toBeCloseTo(expected, 12));
});

describe('in a fight', () => {
  const dummy = 'HP500 AC11 always hits 0 damage init -50 named "dummy"';
  const getDamageDealt = (source, name) => getCombatantRows(evaluateDnd(source))[name].dealt;

  test('Sap gives disadvantage on one attack, and Reckless Attack gives advantage to all', () => {
    const enemy = 'HP99 AC1 2 attacks +0 to hit 10 damage init -50 named "enemy" | rounds 1';
    expect(getDamageDealt(`HP99 AC11 always hits 1 damage sap fights ${enemy}`, 'enemy')).toBeCloseTo(
      10 * (disadvantaged + plain),
      12,
    );
    expect(getDamageDealt(`HP99 AC11 always hits 1 damage reckless fights ${enemy}`, 'enemy')).toBeCloseTo(20 * advantaged, 12);
  });

  test('Rage halves physical damage only', () => {
    const enemy = 'HP99 always hits 10 damage slashing plus 10 damage fire init -50 named "enemy" | rounds 1';
    expect(getDamageDealt(`HP99 always hits 1 damage rage +2 fights ${enemy}`, 'enemy')).toBe(15);
  });

  test('a swarm deals less once it is bloodied, in both solvers', () => {
    const source = 'HP99 always hits 5 damage init +50 fights HP20 swarm always hits 10 damage bloodied damage 3 named "rats"';
    expect([getDamageDealt(source, 'rats'), getDamageDealt(`${source} | runs 1`, 'rats')]).toEqual([16, 16]);
  });

  test('Cleave attacks a second enemy once a turn, without the bonus', () => {
    const source = `HP9 2 attacks always hits 1d1+4 damage cleave named "axe" fights 2 x ${dummy} | rounds 1 | runs 1`;
    expect(getDamageDealt(source, 'axe')).toBe(5 + 1 + 5);
  });

  test('Second Wind heals once, when bloodied', () => {
    const lines = getLogLines('HP40 always hits 1 damage second wind 7 named "f" fights HP99 always hits 10 damage init +50');
    expect(lines.filter(line => line.includes('heals'))).toEqual(['2 f heals f for 7 as a bonus action, to 27 HP']);
  });

  test('Lay on Hands spends no more than is missing or left', () => {
    const party = 'HP99 always hits 1 damage lay on hands 25 named "p" and HP20 always hits 1 damage init -50 named "a"';
    const lines = getLogLines(`${party} fights HP99 always hits 15 damage init +50 | rounds 3`);
    expect(lines.filter(line => line.includes('heals'))).toEqual([
      '1 p heals a for 15, to 20 HP',
      '2 p heals a for 10, to 15 HP',
    ]);
  });

  test('a death burst and a retaliation damage the attacker, and can lose it the fight', () => {
    const hero = 'HP10 save +0 always hits 5 damage init +50';
    expect(evaluateDnd(`${hero} fights HP5 always hits 0 damage also on death 10 damage DC99`).chances.win).toBe(0);
    const spiked = 'HP10 always hits 0 damage also when hit in melee always hits 3 damage named "spikes" | runs 1';
    expect(getDamageDealt(`${hero} fights ${spiked}`, 'spikes')).toBe(6);
    expect(getDamageDealt(`${hero} ranged fights ${spiked}`, 'spikes')).toBe(0);
  });

  test('an aura of protection holds from the start', () => {
    const party = 'HP99 always hits 0 damage also aura grants +20 saves 2 allies and HP9 always hits 0 damage';
    expect(getDamageDealt(`${party} fights HP9 9 damage DC21 init +50 named "mage" | rounds 3 | runs 50`, 'mage')).toBe(0);
  });

  test('a troll gets up unless it is burned', () => {
    const troll = 'HP10 always hits 0 damage regeneration 5 unless fire regenerates from 0 named "troll"';
    const listEvents = type => getLogLines(`HP9 always hits 10 damage ${type} init +50 fights ${troll} and ${dummy} | rounds 1`);
    expect(listEvents('slashing')).toContain('1 troll regenerates to 5 HP');
    expect(listEvents('fire')).toContain('1 troll dies');
  });

  test.each(['', '| runs 1'])('a slowed creature makes one attack and takes no bonus action %s', steps => {
    const slower = 'HP99 always hits 0 damage imposes one attack imposes no bonus actions init +50';
    const enemy = 'HP99 3 attacks always hits 2 damage also always hits 10 damage bonus action named "enemy"';
    expect(getDamageDealt(`${slower} fights ${enemy} | rounds 2 ${steps}`, 'enemy')).toBe(4);
  });

  test('a grapple ends when its source drops', () => {
    const grappler = 'HP5 always hits 0 damage inflicts restrained while it stands init +50';
    const lines = getLogLines(`HP9 always hits 2 damage named "h" fights ${grappler} and ${dummy} | rounds 3`);
    expect(lines.filter(line => line.includes('no longer'))).toEqual(['3 h is no longer restrained']);
  });

  test('a hero whose maximum is reduced to 0 dies', () => {
    expect(evaluateDnd('HP10 always hits 0 damage fights HP9 always hits 5 damage reduces max HP | runs 1').chances.death).toBe(
      1,
    );
  });

  test('a stabilising venom leaves a hero alive, and a cure frees a paralysed one', () => {
    expect(evaluateDnd('HP10 always hits 0 damage fights HP9 always hits 10 damage stabilises | runs 99').chances.fatality).toBe(
      0,
    );
    const party = 'HP50 always hits 1 damage also cures paralysed init -9 and HP9 always hits 20 damage named "h"';
    const lines = getLogLines(`${party} fights HP500 always hits 1 damage inflicts paralysed for the fight init +50 | rounds 1`);
    expect(lines).toContain('1 h is no longer paralysed');
  });

  test('a drain heals the attacker', () => {
    const lines = getLogLines(`HP30 starts at 10 HP always hits 9 damage drains half named "v" fights ${dummy} | rounds 1`);
    expect(lines).toContain('1 v drains to 14 HP');
  });
});

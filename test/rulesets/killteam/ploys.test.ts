import { describe, expect, test } from 'vitest';
import { getDiagnostics } from '../../support/scripts.js';
import { evaluateKillTeam } from './random-operatives.js';

const weapon = '4 attacks hit 3+ dmg 3/4';
const getMeanDamage = source => evaluateKillTeam(source).metrics.damage.mean;

describe('mean damage', () => {
  test.each([
    // Each of the 3 defence dice shows a 3 with probability 1/6.
    ['0 attacks hit 3+ dmg 3/4 curse of rot vs save 3+', 1 / 2],
    // The one defence die is a critical cover save, which blocks either kind of success.
    ['1 attacks hit 3+ dmg 3/4 piercing 2 vs save 6+ vantage cover', 0],
    ['2 attacks hit 6+ dmg 3/4 vantage 4" piercing 3 vs save 3+', 6],
    ['1 attacks hit 6+ dmg 3/4 fail to normal promote piercing 3 vs save 3+', 4],
    ['2 attacks hit 3+ dmg 3/7 retain 2 criticals piercing 3 vs save 3+ halve one die reduce one critical 1', 10],
    ['2 attacks hit 3+ dmg 3/7 retain 2 criticals piercing 3 vs save 3+ cap each shot 8', 8],
  ])('of %s', (source, expected) => expect(getMeanDamage(source)).toBeCloseTo(expected, 12));
});

test.each([
  ['cover 2', '2 cover saves', 'two cover saves'],
  ['critical cover', 'crit cover save', 'cover critical cover'],
  ['critical saves 5+', 'crit saves on 5+', 'hardy 5+'],
  ['promote 1', 'promote one save', 'normal to critical'],
  ['reduce one critical 1', 'reduce one crit by 1', 'reduce 1 critical hit by 1'],
  ['ignore one normal on 5+', 'aerial agility', 'ignore one normal die on a 5+'],
])('`%s` equals its other spellings', (canonical, ...variants) => {
  const expected = getMeanDamage(`${weapon} vs save 4+ ${canonical}`);
  expect(expected).toBeLessThan(getMeanDamage(`${weapon} vs save 4+`));
  for (const variant of variants) expect(getMeanDamage(`${weapon} vs save 4+ ${variant}`)).toBe(expected);
});

test('`if melee` and `if ranged` select clauses by the kind of matchup', () => {
  const conditional = `${weapon} rending if melee balanced if ranged`;
  expect(getMeanDamage(`${conditional} vs save 3+`)).toBe(getMeanDamage(`${weapon} balanced vs save 3+`));
  expect(getMeanDamage(`${conditional} W9 fights W20`)).toBe(getMeanDamage(`${weapon} rending W9 fights W20`));
});

test.each([
  [`${weapon} shield vs save 3+ block first`, ['Shield', 'Block first']],
  [`${weapon} vantage 4" W9 fights W9 indomitus`, ['Indomitus', 'Vantage']],
  [`${weapon} vs save 3+ cover 2 indomitus`, ['Indomitus']],
  [`${weapon} saturate vs save 3+ critical cover retain 1 save`, ['Critical cover']],
  [`${weapon} vantage vs save 3+ vantage cover`, ['Vantage']],
  [`${weapon} promote 1 vs save 3+ obscured`, ['Promote']],
  [`${weapon} dueller W9 fights ${weapon} brutal W9`, ['Dueller']],
  ['4 attacks hit 3+ dmg 1/2 vs save 3+ halve one die reduce one normal 1', ['Halve one die', 'Reduce one normal']],
  [`${weapon} promote 1 vs save 3+ indomitus halve one die`, []],
])('inactive rules of %s', (source, expected) => {
  expect((evaluateKillTeam(source).idle ?? []).map(({ rule }) => rule)).toEqual(expected);
});

describe('a rare rule', () => {
  test.each([
    [`${weapon} rending Poison*`, ['Poison']],
    [`${weapon}, Rending, Anti-PSYKER*, Heavy Strike*`, ['Anti-PSYKER', 'Heavy Strike']],
    [`${weapon} Soul Strike* Toxic* rending`, ['Soul Strike', 'Toxic']],
    [`let gun = ${weapon} rending; gun Poison*`, ['Poison']],
  ])('in %s is an unsupported ability', (source, expectedNames) => {
    const { abilities, metrics } = evaluateKillTeam(`${source} vs save 3+`);
    expect(abilities.map(({ name, status }) => [name, status])).toEqual(expectedNames.map(name => [name, 'unsupported']));
    expect(metrics.damage.mean).toBe(getMeanDamage(`${weapon} rending vs save 3+`));
  });

  test('does not hide an invalid clause before it', () => {
    expect(getDiagnostics(`ruleset killteam\n${weapon} lethl 5+ Poison* vs save 3+`)[0].message).toContain('lethl');
  });
});

test.each([
  `8 x ${weapon} W12 fights ${weapon} W20 | rounds 2`,
  '21 attacks hit 3+ dmg 3/4 vs save 3+ halve one die',
  `${weapon} curse of rot W9 fights 13 attacks hit 3+ dmg 3/4 W9`,
])('%s exceeds a limit', source => expect(getDiagnostics(`ruleset killteam\n${source}`)[0].code).toBe('limit'));

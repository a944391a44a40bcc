import { describe, expect, it } from 'vitest';
import {
  createAbility,
  createModelProfile,
  createWargear,
  importFixture,
  createKeywords,
  createModel,
  createCost,
  createRoster,
  createRule,
  createUnit,
  createWeapon,
} from './fixtures.js';

const importUnits = (...units) => importFixture(createRoster(units));
const createHero = (...parts) => createModel(1, 'Hero', createModelProfile('Hero', '4 3+ 5'), ...parts);
const createSquad = (...parts) => ({
  ...createUnit('Squad', createModel(2, 'Trooper', createModelProfile('Trooper', '4 3+ 3')), ...parts),
  id: 'squad',
});
const attachTo = to => ({ associations: [{ to }] });
const getMeanDamage = (army, matchup) => army.evaluate(matchup)[0].metrics.damage.mean;
/** Against T4 without a save, its mean damage is 6 * 1/2 * 5/6 = 2.5. */
const gunStats = '24" 6 4+ 8 0 1';

describe('shooting', () => {
  it('counts a model with several guns once', () => {
    const army = importUnits(createHero(createWeapon(2, 'Lance', gunStats), createWeapon(1, 'Rifle', gunStats)));
    expect(army.getDefinition('hero_shooting')).toBe('1 x hero_lance also hero_lance also hero_rifle');
    expect(getMeanDamage(army, 'hero_shooting with 2 mortal wounds vs T4')).toBeCloseTo(3 * 2.5 + 2, 12);
  });

  it("repeats a model's mortal wounds in each round, although its first gun is One Shot", () => {
    const army = importUnits(createHero(createWeapon(1, 'Rocket', gunStats, 'One Shot'), createWeapon(1, 'Rifle', gunStats)));
    expect(getMeanDamage(army, 'hero_shooting with 2 mortal wounds vs T4 | rounds 2')).toBeCloseTo(3 * 2.5 + 2 * 2, 9);
  });

  it('partitions a squad by loadout', () => {
    const troopers = createModel(
      5,
      'Trooper',
      createModelProfile('Trooper', '4 3+ 1'),
      createWeapon(5, 'Rifle', gunStats),
      createWeapon(2, 'Mortar', gunStats),
    );
    const army = importUnits(createUnit('Squad', troopers));
    expect(army.getDefinition('squad_shooting')).toBe('2 x squad_rifle also squad_mortar and 3 x squad_rifle');
    expect(getMeanDamage(army, 'squad_shooting with 1 mortal wounds vs T4')).toBeCloseTo(7 * 2.5 + 5, 12);
  });

  it.each([
    ['D7', 4.5],
    ['D8', 5.5],
    ['D4', 3],
    ['d5', 4],
    ['2D7', 8],
    ['D6', 3.5],
    ['D3', 2],
    ['7', 7],
  ])('reads %s with a mean of %d, as Damage and as Attacks', (stat, mean) => {
    const army = importUnits(createHero(createWeapon(1, 'Lance', `24" ${stat} 4+ 8 0 ${stat}`)));
    expect(getMeanDamage(army, 'hero_shooting vs T4')).toBeCloseTo(mean * (5 / 12) * mean, 12);
  });

  it('excludes a selection with a negative number, and its cost', () => {
    const army = importUnits(
      createHero(createWeapon(1, 'Lance', gunStats), { ...createWeapon(-5, 'Rifle', gunStats), ...createCost(9) }),
    );
    expect(army.getDefinition('hero_shooting')).toBe('1 x hero_lance');
  });
});

it('keeps unusual keywords on the melee definition', () => {
  const army = importUnits(createHero(createKeywords('Bog Folk'), createWeapon(1, 'Axe', 'Melee 1 4+ 4 0 1')));
  expect(army.getDefinition('hero_melee')).toBe('1 x hero_axe T4 Sv3+ W5 "bog folk"');
});

describe('a model without a profile', () => {
  const [captain, watchman] = [createModelProfile('Watch Captain', '4 3+ 3'), createModelProfile('Watchman', '4 3+ 2')];

  it.each([
    ['Scout with rifle', 1, [captain, watchman]],
    ['Scout', 1, [watchman, captain]],
    ['Watch Scout', 1, [captain, watchman]],
    ['Scout', 2, [captain, watchman]],
  ])('named %s takes the unassigned profile, %#', (name, captainCount, profiles) => {
    const army = importUnits(createUnit('Watch', ...profiles, createModel(captainCount, 'Watch Captain'), createModel(5, name)));
    expect(army.getDefinition('watch')).toBe(`5 x T4 Sv3+ W2 and ${captainCount} x T4 Sv3+ W3`);
  });

  it("does not take the leader's when there is no other", () => {
    const army = importUnits(createUnit('Watch', createModel(1, 'Watch Captain', captain), createModel(5, 'Scout')));
    expect([army.getDefinition('watch'), army.notModelled]).toEqual([
      undefined,
      ['the unit as a target (no profile matches Scout)'],
    ]);
  });
});

describe('a roster labelled 10th edition', () => {
  it.each([
    ['Cleave 1', '40k11'],
    ['Blast 2', '40k11'],
    ['Close-quarters', '40k11'],
    ['Blast', '40k'],
  ])('with %s uses %s', (weaponAbility, expected) => {
    const army = importUnits(createHero(createWeapon(1, 'Gun', gunStats, weaponAbility)));
    expect([army.interpreter.ruleset.name, army.unsupportedCount]).toEqual([expected, 0]);
  });

  it('with an InSv characteristic uses 40k11', () => {
    expect(importUnits(createModel(1, 'Hero', createModelProfile('Hero', '4 3+ 5 4+'))).interpreter.ruleset.name).toBe('40k11');
  });
});

describe("a core rule as an ability's name", () => {
  it.each([
    ['Feel No Pain 5+', '', ' FNP5+'],
    ['Feel No Pain (5+)', 'Each time it would lose a wound, roll a die.', ' FNP5+'],
    ['Feel No Pain 5+', 'Against psychic attacks', ' FNP5+ against psychic'],
    ['Invulnerable Save (4+)', '', ' 4++'],
    ['Stealth', 'It is hard to see.', ' stealth'],
    ['Deadly Demise D3', '', ' deadly demise D3'],
    ['Deadly Demise', 'D6', ' deadly demise D6'],
    ['Core', 'Stealth, Feel No Pain 6+', ' stealth FNP6+'],
    ['Feel No Pain 5+', 'While it sings.', ' unsupported ability "Feel No Pain 5+"'],
    ['Feel No Pain 5+', 'It works against fire.', ' unsupported ability "Feel No Pain 5+"'],
    ['Cover', '', ''],
  ])('%s: %s', (name, description, expected) => {
    const army = importUnits(createHero(createAbility(name, description)));
    expect([army.getDefinition('hero'), army.notModelled]).toEqual([
      `1 x T4 Sv3+ W5${expected}`,
      expected.includes('unsupported') ? [name] : [],
    ]);
  });

  it('gives Stealth only if every model has it', () => {
    const importPair = (...parts) =>
      importUnits(
        createUnit(
          'Pair',
          createModelProfile('Pair', '3 4+ 1'),
          createModel(1, 'Scout', createRule('Stealth')),
          createModel(1, 'Guide', ...parts),
        ),
      );
    expect(importPair(createAbility('Stealth', '')).getDefinition('pair')).toBe('2 x T3 Sv4+ W1 stealth');
    expect(importPair().getDefinition('pair')).toBe('2 x T3 Sv4+ W1');
  });
});

describe('attached units', () => {
  it('are joined transitively, and a cycle terminates', () => {
    const retinue = { ...createModel(1, 'Retinue', createModelProfile('Retinue', '3 4+ 2'), attachTo('squad')), id: 'retinue' };
    const army = importUnits(createHero(attachTo('retinue')), retinue, createSquad(attachTo('retinue')));
    expect(army.getDefinition('squad_led')).toBe('squad and retinue and hero');
  });

  it.each([
    ['Models in the bearer’s unit have the Feel No Pain 5+ ability.', 2],
    ["The bearer's unit has the Feel No Pain 4+ ability.", 1.5],
    ['While this model is leading a unit, models in that unit have the Feel No Pain 5+ ability.', 2],
    ['While this model is leading a unit, if it sings, models in that unit have the Feel No Pain 5+ ability.', 3],
    ['The bearer has the Feel No Pain 5+ ability.', 3],
  ])("apply a leader's wargear: %s", (text, expected) => {
    const army = importUnits(
      createSquad(),
      createHero(attachTo('squad'), createWargear(1, 'Charm', createAbility('Charm', text))),
    );
    expect(getMeanDamage(army, '3 mortal wounds vs squad_led')).toBeCloseTo(expected, 12);
    expect(getMeanDamage(army, '3 mortal wounds vs squad')).toBeCloseTo(3, 12);
  });

  it('keep a better Feel No Pain of their own', () => {
    const charm = createAbility('Charm', 'Models in this unit have the Feel No Pain 6+ ability.');
    const army = importUnits(createSquad(createRule('Feel No Pain 4+')), createHero(attachTo('squad'), charm));
    expect(getMeanDamage(army, '3 mortal wounds vs squad_led')).toBeCloseTo(1.5, 12);
  });

  it("do not share a datasheet's own invulnerable save", () => {
    const save = createAbility('Invulnerable Save', 'Models in this unit have a 4+ invulnerable save.');
    expect(importUnits(createSquad(save), createHero(attachTo('squad'))).getDefinition('squad_led')).toBe('squad and hero');
  });
});

describe('points', () => {
  const importCourt = (...parts) =>
    importUnits(
      createUnit(
        'Court',
        createCost(100),
        createModel(2, 'Page', createModelProfile('Page', '3 6+ 1')),
        createModel(1, 'King', createModelProfile('King', '3 6+ 8'), ...parts),
      ),
    );

  it('are divided in proportion to Wounds', () => {
    const army = importCourt();
    expect(army.getDefinition('court')).toBe('2 x T3 Sv6+ W1 20 pts and 1 x T3 Sv6+ W8 80 pts');
    expect(army.evaluate('2 mortal wounds 10 pts vs court')[0].efficiency.pointsDestroyedPerPoint).toBeCloseTo(2, 12);
  });

  it('of wargear go to its bearer', () => {
    expect(importCourt(createWargear(1, 'Crown', createCost(15))).getDefinition('court')).toBe(
      '2 x T3 Sv6+ W1 20 pts and 1 x T3 Sv6+ W8 95 pts',
    );
  });

  it('of the unit exclude a model that has its own cost', () => {
    expect(importCourt(createCost(60)).getDefinition('court')).toBe('2 x T3 Sv6+ W1 100 pts and 1 x T3 Sv6+ W8 60 pts');
  });

  it('are scaled by a negative cost', () => {
    expect(importCourt(createWargear(1, 'Debt', createCost(-50))).getDefinition('court')).toBe(
      '2 x T3 Sv6+ W1 10 pts and 1 x T3 Sv6+ W8 40 pts',
    );
  });
});

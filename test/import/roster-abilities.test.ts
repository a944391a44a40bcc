import { describe, expect, it } from 'vitest';
import {
  createAbility,
  createKeywords,
  createModel,
  createModelProfile,
  createRoster,
  createUnit,
  createWargear,
  createWeapon,
  serializeXml,
  importFixture,
} from './fixtures.js';

// Against T4 without a save, one gun or blade deals 6 * 1/2 * 1/2 = 1.5 damage, and 2 with +1 to hit.
const createGun = (count, name = 'Gun', keywords = '-') => createWeapon(count, name, '24" 6 4+ 4 0 1', keywords);
const createBlade = count => createWeapon(count, 'Blade', 'Melee 6 4+ 4 0 1');
const createHero = (...parts) =>
  createModel(
    1,
    'Hero',
    createKeywords('Character', 'Faction: Ash'),
    createModelProfile('Hero', '4 3+ 5'),
    createBlade(1),
    ...parts,
  );
const createSquad = (...parts) =>
  createUnit(
    'Squad',
    { id: 'squad' },
    createKeywords('Infantry', 'Faction: Ash'),
    createModel(2, 'Trooper', createModelProfile('Trooper', '4 3+ 3'), createBlade(2), ...parts),
  );
const attachment = { associations: [{ to: 'squad' }] };
const importUnits = (...units) => importFixture(createRoster(units));
const getMeanDamage = (army, matchup) => army.evaluate(matchup)[0].metrics.damage.mean;

const aim = createAbility('Aim', 'Each time this model makes an attack, add 1 to the Hit roll.');
const drill = createAbility('Drill', 'While this model is leading a unit, that unit’s attacks have +1 to hit rolls.');

describe("a unit's own ability", () => {
  it('applies once to every weapon, and to a weapon by itself', () => {
    const rage = createAbility(
      'Rage',
      'Each time this model makes an attack, add 1 to the Damage characteristic of that attack.',
    );
    const army = importUnits(createHero(createGun(1), createGun(1, 'Cannon'), rage));
    const means = ['hero_shooting', 'hero_gun', 'hero_melee'].map(name => getMeanDamage(army, `${name} vs T4`));
    expect(means).toEqual([6, 3, 3].map(mean => expect.closeTo(mean, 9)));
  });

  it('of the whole unit applies once, and a single re-roll is shared by the weapons', () => {
    const rage = createAbility('Rage', 'This unit’s attacks have +1 D.');
    expect(
      getMeanDamage(importUnits(createSquad(createGun(2), createGun(1, 'Cannon'), rage)), 'squad_shooting vs T4'),
    ).toBeCloseTo(9, 9);
    const luck = createAbility('Luck', 'Each time this model shoots, you can re-roll one Hit roll.');
    const army = importUnits(createHero(createGun(1), createGun(1, 'Cannon'), luck));
    // Unless all 12 attacks hit, one more is rolled.
    expect(getMeanDamage(army, 'hero_shooting vs T4')).toBeCloseTo(3 + (1 - 0.5 ** 12) / 4, 9);
  });

  it('with a single re-roll makes the strongest gun fire first', () => {
    const luck = createAbility('Luck', 'Each time this model shoots, you can re-roll one Hit roll.');
    const army = importUnits(createHero(createGun(1), createWeapon(1, 'Lance', '24" 1 4+ 12 0 6'), luck));
    expect(army.getDefinition('hero_shooting')).toMatch(/^1 x hero_lance also hero_gun /);
  });

  it('on wargear applies to its bearer alone', () => {
    const army = importUnits(createSquad(createGun(2), createWargear(1, 'Sight', aim)));
    expect(getMeanDamage(army, 'squad_shooting vs T4')).toBeCloseTo(2 + 1.5, 9);
  });

  it('for a named weapon applies to no other', () => {
    const text = 'Each time this model makes an attack with its cannon, add 1 to the Hit roll.';
    const army = importUnits(createHero(createGun(1), createGun(1, 'Cannon'), createAbility('Zeroed', text)));
    expect(getMeanDamage(army, 'hero_shooting vs T4')).toBeCloseTo(2 + 1.5, 9);
  });

  it('that is optional applies with using', () => {
    const army = importUnits(createHero(createAbility('Dawn', 'At dawn, this model’s attacks have +1 to hit rolls.')));
    expect(getMeanDamage(army, 'hero_melee vs T4')).toBeCloseTo(1.5, 9);
    expect(getMeanDamage(army, 'hero_melee using "Dawn" vs T4')).toBeCloseTo(2, 9);
  });

  it('that is unsupported makes results incomplete, and one without dice does not', () => {
    const isComplete = text => importUnits(createHero(createAbility('Odd', text))).evaluate('hero_melee vs T4')[0].complete;
    expect([isComplete('Swap each Hit roll with the next.'), isComplete('This model can swim.')]).toEqual([false, true]);
  });
});

it('takes the value of an invulnerable save from the profile, and its condition from the footnote', () => {
  const duelist = createModel(
    1,
    'Duelist',
    createModelProfile('Duelist', '4 3+ 5 4+*'),
    createAbility('*Invulnerable Save', 'Against melee attacks only'),
  );
  expect(importFixture(createRoster([duelist], 11)).getDefinition('duelist')).toBe('1 x T4 Sv3+ W5 4++ against melee');
});

describe('a leader', () => {
  it('gives its ability to the led unit, and has none alone', () => {
    const army = importUnits(createSquad(createGun(2)), createHero(createGun(1), drill, attachment));
    const names = ['squad_led_shooting', 'squad_led_melee', 'hero_shooting', 'squad_shooting'];
    expect(names.map(name => getMeanDamage(army, `${name} vs T4`))).toEqual([6, 6, 1.5, 3].map(mean => expect.closeTo(mean, 9)));
  });

  it('can be attached by a script', () => {
    const army = importUnits(createSquad(createGun(2)), createHero(createGun(1), drill));
    expect(getMeanDamage(army, 'squad_shooting and hero_shooting vs T4')).toBeCloseTo(6, 9);
  });

  it("without a gun still improves its unit's shooting", () => {
    const army = importUnits(createSquad(createGun(2)), createHero(drill, attachment));
    expect(getMeanDamage(army, 'squad_led_shooting vs T4')).toBeCloseTo(4, 9);
  });

  it('of a unit without guns still improves its own shooting', () => {
    const army = importUnits(createSquad(), createHero(createGun(1), drill, attachment));
    expect(getMeanDamage(army, 'squad_led_shooting vs T4')).toBeCloseTo(2, 9);
  });

  it('gives an ability for Bodyguard models to those alone', () => {
    const text = 'Each time a Bodyguard model in this unit makes an attack, add 1 to the Hit roll.';
    const army = importUnits(createSquad(), createHero(createAbility('Shout', text), attachment));
    expect(getMeanDamage(army, 'squad_led_melee vs T4')).toBeCloseTo(4 + 1.5, 9);
  });

  it('is joined to its unit in the lists of the army', () => {
    const army = importUnits(createSquad(), createHero(attachment));
    expect(army.getDefinition('host_led_melee')).toBe('{"Squad, led by Hero": squad_led_melee}');
  });
});

describe('a detachment rule', () => {
  const description = 'Each time an Ash Infantry model from your army makes an attack, add 1 to the Hit roll.';
  const roster = createRoster([
    createWargear(1, 'Detachment', { rules: [{ name: 'Embers', description }] }),
    createSquad(),
    createHero(),
  ]);

  it('applies to the units that have its keywords', () => {
    const army = importFixture(roster);
    expect(getMeanDamage(army, 'squad_melee vs T4')).toBeCloseTo(4, 9);
    expect(getMeanDamage(army, 'hero_melee vs T4')).toBeCloseTo(1.5, 9);
  });

  it('is read from the description element of XML', () => {
    const xml = serializeXml(roster).replace(
      /<rule name="Embers" description="([^"]*)">/,
      '<rule name="Embers"><description>$1</description>',
    );
    expect(getMeanDamage(importFixture(xml), 'squad_melee vs T4')).toBeCloseTo(4, 9);
  });
});

describe('a modifier that a list builder may have applied', () => {
  const charm = createWargear(
    1,
    'Charm',
    createAbility('Charm', 'Add 2 to the Attacks characteristic of the bearer’s melee weapons.'),
  );

  it('is only offered in a roster that was built from a catalogue', () => {
    const army = importUnits(createHero(charm, { entryId: 'a1' }));
    expect(getMeanDamage(army, 'hero_melee vs T4')).toBeCloseTo(1.5, 9);
    expect(getMeanDamage(army, 'hero_melee using "Charm (if not in the profile)" vs T4')).toBeCloseTo(2, 9);
  });

  it('is applied in any other roster', () => {
    expect(getMeanDamage(importUnits(createHero(charm)), 'hero_melee vs T4')).toBeCloseTo(2, 9);
  });

  it('is omitted when the name of the profile shows it', () => {
    const shield = createWargear(1, 'Pavise', createAbility('Pavise', 'Add 2 to the bearer’s Wounds characteristic.'));
    const guard = createModel(1, 'Guard', { entryId: 'a2' }, createModelProfile('Guard (Pavise)', '4 3+ 5'), shield);
    expect(importUnits(guard).getDefinition('guard')).toBe('1 x T4 Sv3+ W5');
  });
});

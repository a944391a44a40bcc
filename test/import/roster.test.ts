import { describe, expect, it } from 'vitest';
import {
  createAbility,
  createWeaponProfile,
  createModelProfile,
  createWargear,
  importFixture,
  createKeywords,
  createModel,
  createCost,
  createRoster,
  createRule,
  createUnit,
  wardens,
  createWeapon,
  serializeXml,
  createZip,
} from './fixtures.js';

const importUnits = (...units) => importFixture(createRoster(units));
const importSingleModel = (...parts) => importUnits(createModel(1, 'Hero', createModelProfile('Hero', '4 3+ 5'), ...parts));
const getAttackCounts = results => results.map(({ stages }) => stages.attacks);

describe('a roster', () => {
  const conversion = importUnits(wardens);

  it('gives the same script as .json, .ros and .rosz', () => {
    expect(importFixture(serializeXml(createRoster([wardens]))).text).toBe(conversion.text);
    expect(importFixture(createZip(createRoster([wardens]))).text).toBe(conversion.text);
  });

  it('makes a unit a target, with the most common profile first', () => {
    expect(conversion.getDefinition('gate_wardens')).toBe(
      '(4 x T4 Sv3+ W2 FNP6+ 72.73 pts and 1 x T4 Sv3+ W3 FNP6+ 27.27 pts ability "Buckler" (4++)) infantry "lantern guard"',
    );
  });

  it('names each weapon and mode, at its total across the models', () => {
    expect(conversion.getDefinition('gate_wardens_sidearm')).toBe('5 x A1 BS3+ S4 AP0 D1 range 12" pistol');
    expect(conversion.getDefinition('gate_wardens_arc_gun_high')).toBe(
      '4 x A1 BS3+ S8 AP-2 D D3 range 24" hazardous unsupported ability "Sparks on Arc gun - high"',
    );
  });

  it('fires one mode, and a pistol only where the model has no other gun', () => {
    const [low, high] = conversion.evaluate('gate_wardens_shooting vs T4');
    const sidearm = (2 / 3) * (1 / 2);
    expect(low.metrics.damage.mean).toBeCloseTo(8 * (2 / 3) * (2 / 3) + sidearm, 12);
    expect(high.metrics.damage.mean).toBeCloseTo(4 * (2 / 3) * (5 / 6) * 2 + sidearm, 12);
    expect(getAttackCounts(conversion.evaluate('gate_wardens_pistols vs T4'))).toEqual([5]);
  });

  it('fights with one melee weapon a model, on either side of `fights`', () => {
    expect(getAttackCounts(conversion.evaluate('gate_wardens_melee vs T4'))).toEqual([8 + 3, 8 + 2]);
    expect(conversion.evaluate('gate_wardens_melee fights gate_wardens_melee')[0].metrics.lost.max).toBe(5);
  });

  it('lists and counts what is not modelled', () => {
    expect(conversion.notModelled).toEqual(['Sparks on Arc gun - high']);
    expect(conversion).toMatchObject({ importedSummary: '1 unit', unsupportedCount: 1 });
  });

  it('numbers duplicate units, and lists all units', () => {
    const duplicateUnits = importUnits(wardens, wardens);
    expect(duplicateUnits.getDefinition('host_units')).toBe('{"Gate Wardens": gate_wardens, "Gate Wardens 2": gate_wardens_2}');
    expect(duplicateUnits.evaluate('host_shooting vs host_units')).toHaveLength(4 * 2);
  });

  it('sets its edition', () => {
    expect(conversion.interpreter.ruleset.name).toBe('40k');
    expect(importFixture(createRoster([wardens], 11)).interpreter.ruleset.name).toBe('40k11');
  });

  it('reads allied forces, and lists the rules of the army', () => {
    const file = createRoster([createWargear(1, 'Detachment', createWargear(1, 'Night Watch', createRule('Sleepless')))]);
    file.roster.forces[0].forces = [{ rules: [{ name: 'Old Oath' }], selections: [wardens] }];
    expect(importFixture(file).notModelled).toEqual(['Old Oath', 'Sleepless', ...conversion.notModelled]);
  });

  it('adds an enhancement to the cost, and joins a leader to its unit', () => {
    const leader = createModel(
      1,
      'Hero',
      createModelProfile('Hero', '4 3+ 5'),
      createKeywords('Character'),
      createCost(60),
      createWargear(1, 'Crown', createCost(15)),
    );
    const ledUnit = importFixture(
      serializeXml(
        createRoster(
          [
            { ...wardens, id: 'w' },
            { ...leader, associations: [{ to: 'w' }] },
          ],
          11,
        ),
      ),
    );
    expect(ledUnit.getDefinition('hero')).toBe('1 x T4 Sv3+ W5 character 75 pts');
    expect(ledUnit.getDefinition('gate_wardens_led')).toBe('gate_wardens and hero');
  });
});

describe('models', () => {
  it('find their profiles on the unit by name', () => {
    const mob = createUnit(
      'Mob',
      createModelProfile('Brute', '5 5+ 1'),
      createModelProfile('Brute Boss', '5 5+ 2'),
      createModel(1, 'Brute Boss'),
      createModel(9, 'Brutes w/ boss pole'),
    );
    expect(importUnits(mob).getDefinition('mob')).toBe('9 x T5 Sv5+ W1 and 1 x T5 Sv5+ W2');
  });

  it('are reported as unsupported if no profile name matches', () => {
    const mob = createUnit(
      'Mob',
      createModelProfile('Small', '3 5+ 1'),
      createModelProfile('Large', '5 5+ 2'),
      createModel(2, 'Thing'),
    );
    expect(importUnits(mob).notModelled).toEqual(['the unit as a target (no profile matches Thing)']);
    expect(importUnits(mob).getDefinition('mob')).toBeUndefined();
  });

  it('are found inside a choice of unit size, and not when their number is 0', () => {
    const mob = createUnit(
      'Mob',
      createModelProfile('Mob', '3 5+ 1'),
      createWargear(1, 'Six', createModel(6, 'Brute'), createModel(0, 'Boss')),
    );
    expect(importUnits(mob).getDefinition('mob')).toBe('6 x T3 Sv5+ W1');
  });

  it('are bodyguards where another model is the character', () => {
    const priest = createModel(1, 'Priest', createModelProfile('Priest', '4 3+ 4'), createKeywords('Character'));
    const choir = createUnit(
      'Choir',
      createKeywords('Character', 'Infantry'),
      priest,
      createModel(2, 'Singer', createModelProfile('Singer', '3 6+ 1')),
    );
    expect(importUnits(choir).getDefinition('choir')).toBe('(2 x T3 Sv6+ W1 and 1 x T4 Sv3+ W4 character) infantry');
  });
});

describe('weapons', () => {
  const [gun, pistol, sword] = ['24" 2 3+ 4 0 1', '12" 1 3+ 4 0 1', 'Melee 3 3+ 4 0 1'];
  const importSquad = (...parts) =>
    importUnits(createUnit('Squad', createModel(5, 'Trooper', createModelProfile('Trooper', '4 3+ 1'), ...parts)));

  it('with Extra Attacks add to the one that is chosen', () => {
    const hero = importSingleModel(
      createWeapon(1, 'Sword', sword),
      createWeapon(1, 'Axe', 'Melee 2 3+ 6 0 1'),
      createWeapon(2, 'Hoof', 'Melee 4 4+ 4 0 1', 'Extra Attacks'),
    );
    expect(getAttackCounts(hero.evaluate('hero_melee vs T4'))).toEqual([3 + 8, 2 + 8]);
  });

  it('of one kind count once in melee, and each in shooting', () => {
    const hero = importSingleModel(createWeapon(2, 'Sword', sword), createWeapon(2, 'Gun', gun));
    expect(getAttackCounts(hero.evaluate('{hero_melee, hero_shooting} vs T4'))).toEqual([3, 4]);
  });

  it('are distributed among the models', () => {
    const mixed = importSquad(
      createWeapon(3, 'Sword', sword),
      createWeapon(2, 'Axe', 'Melee 1 3+ 6 0 1'),
      createWeapon(5, 'Pistol', pistol, 'Pistol'),
      createWeapon(2, 'Gun', gun),
    );
    expect(getAttackCounts(mixed.evaluate('{squad_melee, squad_shooting} vs T4'))).toEqual([3 * 3 + 2, 2 * 2 + 3]);
  });

  it('all fire on a monster, pistols too', () => {
    const beast = importSingleModel(
      createKeywords('Monster'),
      createWeapon(1, 'Gun', gun),
      createWeapon(1, 'Pistol', pistol, 'Pistol'),
    );
    expect(getAttackCounts(beast.evaluate('hero_shooting vs T4'))).toEqual([3]);
  });

  it('with Close-quarters are pistols', () => {
    const hero = createModel(
      1,
      'Hero',
      createModelProfile('Hero', '4 3+ 5'),
      createWeapon(1, 'Gun', gun),
      createWeapon(1, 'Snub', pistol, 'Close-quarters'),
    );
    expect(getAttackCounts(importFixture(createRoster([hero], 11)).evaluate('hero_shooting vs T4'))).toEqual([2]);
  });

  it.each([
    ['marked', [createWargear(1, 'Gun', createWeaponProfile('➤ Gun - a', gun), createWeaponProfile('➤ Gun - b', pistol))]],
    ['not marked', [createWargear(1, 'Gun', createWeaponProfile('Gun - a', gun), createWeaponProfile('Gun - b', pistol))]],
    ['misspelt', [createWargear(1, 'Gun', createWeaponProfile('➤ Gun - a', gun), createWeaponProfile('➤ Gnu- b', pistol))]],
    ['without a stem', [createWargear(1, 'Gun', createWeaponProfile('➤ Wide', gun), createWeaponProfile('➤ Narrow', pistol))]],
    ['selections of their own', [createWeapon(1, '➤ Gun - a', gun), createWeapon(1, '➤ Gun - b', pistol)]],
    [
      'of a custom type',
      [
        createWargear(
          1,
          'Powers',
          createWeaponProfile('Fire', gun, '-', 'Star Powers'),
          createWeaponProfile('Frost', pistol, '-', 'Star Powers'),
        ),
      ],
    ],
  ])('have modes that are alternatives when %s', (_, parts) => {
    expect(getAttackCounts(importSingleModel(...parts).evaluate('hero_shooting vs T4'))).toEqual([2, 1]);
  });

  it('in one selection add up when they are not modes', () => {
    const rack = createWargear(
      1,
      'Rack',
      createWeaponProfile('Dart', pistol),
      createWeaponProfile('➤ Gun - a', gun),
      createWeaponProfile('➤ Gun - b', pistol),
    );
    expect(getAttackCounts(importSingleModel(rack).evaluate('hero_shooting vs T4'))).toEqual([3, 2]);
  });

  it('take a count from the name of a selection only once', () => {
    expect(importSingleModel(createWargear(1, '2 Guns', createWeaponProfile('Gun', gun))).getDefinition('hero_gun')).toMatch(
      /^2 x/,
    );
    expect(importSingleModel(createWargear(1, '2 Guns', createWeapon(2, 'Gun', gun))).getDefinition('hero_gun')).toMatch(/^2 x/);
  });

  it('reuse the profile of another selection in the unit', () => {
    const squad = createUnit(
      'Squad',
      createModelProfile('Squad', '4 3+ 1'),
      createModel(4, 'Trooper', createWeapon(4, 'Gun', gun)),
      createModel(1, 'Boss', createWargear(1, 'Gun')),
    );
    expect(importUnits(squad).getDefinition('squad_gun')).toMatch(/^5 x/);
  });

  it('with a * stat are reported as unsupported', () => {
    const hero = importSingleModel(createWeapon(1, 'Odd gun', '24" 1 3+ * * 1'));
    expect(hero.getDefinition('hero_shooting')).toBeUndefined();
    expect(hero.notModelled).toEqual(['Odd gun (S is *, AP is *)']);
  });
});

describe('saves', () => {
  const getDefensiveClauses = hero => hero.getDefinition('hero').replace('1 x T4 Sv3+ W5', '').trim();

  it.each([
    ['Invulnerable Save', '4+', '4++'],
    ['Invulnerable Save (5+)', 'This model has a 5+ invulnerable save.', '5++'],
    ['Invulnerable Save', 'Models in this unit have an Invulnerable save of 6+', '6++'],
    ['Invulnerable Save', 'A Hero has a 4+ Invulnerable save', '4++'],
    ['Screen', 'This model has a 5+ invulnerable save against ranged attacks only.', 'ability "Screen" ((5++) against ranged)'],
    [
      'Dodge',
      'This unit has a 6+ invulnerable save. This invulnerable save is improved to 4+ against melee attacks.',
      'unit ability "Dodge" (6++, (4++) against melee)',
    ],
    ['Charm', '**^^Hero^^** model only. The bearer has the Feel No Pain 5+ ability.', 'ability "Charm" (FNP5+)'],
    [
      'Null',
      'This model has the Feel No Pain 3+ ability against Psychic Attacks and mortal wounds.',
      'ability "Null" ((FNP3+) against psychic, (FNP3+) against mortal wounds)',
    ],
  ])('are read from %s: %s', (name, text, clauses) => {
    const hero = importSingleModel(createAbility(name, text));
    expect([getDefensiveClauses(hero), hero.notModelled]).toEqual([clauses, []]);
  });

  it.each([
    [
      'While this model is leading a unit, models in that unit have a 4+ invulnerable save.',
      'unit ability "Gift" ((4++) if leading)',
    ],
    ['This model has a 4+ invulnerable save while it sings.', 'optional ability "Gift" (4++)'],
    ['Once per battle, it may hide. This model has a 2+ invulnerable save.', 'optional ability "Gift" (2++)'],
    ['This model has the Feel No Pain 4+ ability against attacks with a Damage of 1.', 'unsupported ability "Gift"'],
    ['Character models in this unit have the Feel No Pain 4+ ability.', ''],
    ['Friendly units have a 5+ invulnerable save.', 'optional unit ability "Gift" (5++)'],
    ['The bearer has a 4+ invulnerable save and cannot swim.', 'ability "Gift" (4++)'],
  ])('keep their conditions: %s', (text, expected) => {
    expect(getDefensiveClauses(importSingleModel(createAbility('Gift', text)))).toBe(expected);
  });

  it('apply to the whole unit, one bearer, or all but one kind', () => {
    const importPack = (...parts) =>
      importUnits(
        createUnit('Pack', createModelProfile('Pack', '3 4+ 1'), createModel(4, 'Hunter'), createModel(1, 'Hound'), ...parts),
      ).getDefinition('pack');
    const createWargearWithAbility = text => createWargear(1, 'Kit', createAbility('Kit', text));
    expect(importPack(createWargearWithAbility('Models in the bearer’s unit have a 5+ invulnerable save.'))).toBe(
      '5 x T3 Sv4+ W1 unit ability "Kit" (5++)',
    );
    expect(importPack(createWargearWithAbility('The bearer has a 5+ invulnerable save.'))).toBe(
      '4 x T3 Sv4+ W1 and 1 x T3 Sv4+ W1 ability "Kit" (5++)',
    );
    expect(importPack(createAbility('Ward', 'Models in this unit (excluding the Hound) have a 5+ invulnerable save.'))).toBe(
      '4 x T3 Sv4+ W1 ability "Ward" (5++) and 1 x T3 Sv4+ W1',
    );
  });

  it('do not come from a rule that is named like a keyword', () => {
    const hero = importSingleModel(createRule('Synapse'));
    expect([getDefensiveClauses(hero), hero.notModelled]).toEqual(['', []]);
  });

  it('come from core rules, but not from reference text', () => {
    const hero = importSingleModel(
      createRule('Stealth'),
      createRule('Deadly Demise D3 (Hero model only)'),
      createRule('Feel No Pain'),
      createRule('Lethal Hits'),
      createRule('Scouts 6"'),
    );
    expect([getDefensiveClauses(hero), hero.notModelled]).toEqual(['stealth deadly demise D3', []]);
  });

  it.each([
    ['4+', [], '4++', 0],
    ['-', [], '', 0],
    ['5+ (Ranged)', [], '5++ against ranged', 0],
    [
      '5+*',
      [createAbility('*Invulnerable Save', 'This model has a 5+ invulnerable save against ranged attacks.')],
      '5++ against ranged',
      0,
    ],
    ['2+*', [], '2++', 1],
    ['sometimes', [], '', 1],
  ])('in the 11th edition are read from an InSv of %s', (cell, parts, clauses, unsupportedCount) => {
    const hero = importFixture(
      createRoster([createModel(1, 'Hero', createModelProfile('Hero', `4 3+ 5 ${cell}`), ...parts)], 11),
    );
    expect([getDefensiveClauses(hero), hero.unsupportedCount]).toEqual([clauses, unsupportedCount]);
  });
});

describe('text from a file', () => {
  it.each([
    'x"\nroll 1d6\n"',
    'x; roll 1d6',
    'x\u2028roll 1d6 #',
    '"""',
    'vs',
    'd6',
    '9',
    '',
    '\u001b[2J',
    '”: {a',
    'x\\',
    '战士',
    '__proto__',
  ])('stays text: %j', text => {
    const parts = [
      createModelProfile(text, '4 3+ 5'),
      createAbility(text, text),
      createRule(text),
      createKeywords(text),
      createWeapon(1, text, '24" 1 3+ 4 0 1', text),
    ];
    const conversion = importFixture(createRoster([createModel(1, text, ...parts)], 10, text));
    expect(conversion.interpreter.run(conversion.text)).toEqual([]);
    expect(conversion.text).not.toMatch(/[^\P{Cc}\n]/u);
    expect(getAttackCounts(conversion.evaluate('host_shooting vs host_units'))).toEqual([1]);
  });

  it('cannot inject clauses through a stat or a keyword', () => {
    const hero = importSingleModel(
      createKeywords('Cover'),
      createWeapon(1, 'Gun', '24" 1 3+ 4 0 1', 'Heavy and 9 x torrent S9, S9, {lance}'),
    );
    const omissions = ['Heavy and 9 x torrent S9', 'S9', '{lance}'].map(text => `unsupported ability "${text} on Gun"`).join(' ');
    expect([hero.getDefinition('hero'), hero.getDefinition('hero_gun')]).toEqual([
      '1 x T4 Sv3+ W5 keyword "cover"',
      `1 x A1 BS3+ S4 AP0 D1 range 24" ${omissions}`,
    ]);
    expect(hero.unsupportedCount).toBe(3);
  });
});

import { describe, expect, test } from 'vitest';
import { maxTextLength, readAbility } from '../../src/import/40k/abilities/index.js';
import { printPart } from './ability-fixtures.js';

// Every text is invented. The expected source follows from the meaning of the text.
const context = {
  source: 'unit',
  unitName: 'Warden of Ash',
  keywords: ['Infantry', 'Ash Legion', 'Character'],
  modelNames: ['Drummer'],
  weaponNames: ['Cinder rifle', '➤ Ash maul - strike', '➤ Ash maul - sweep'],
  profile: { T: 4, W: 3, Sv: 4 },
};
const read = (text, overrides = {}, name = 'X') => readAbility({ name, text }, { ...context, ...overrides });

/** Each part as source, without its name. */
function printReading({ parts, unsupported }) {
  return [...parts.map(part => printPart(part).replace(/ability "[^"]*" /, '')), ...unsupported.map(() => 'unsupported')];
}

describe('prose', () => {
  test.each([
    [
      'Each time this model makes a melee attack that targets a Swarm unit, add 2 to the Hit roll.',
      '((+2 to hit) against swarm if melee)',
    ],
    [
      'Each time a model in this unit makes a Psychic Attack, re-roll a Damage roll of 1.',
      'unit ((reroll damage 1s) if psychic)',
    ],
    ['Each time a melee attack targets the bearer, subtract 2 from the Wound roll.', '((-2 to be wounded) against melee)'],
    ['Each time a model makes an attack that targets this model, subtract 2 from the Hit roll.', '(-2 to be hit)'],
    [
      'Each time a Psychic Attack is allocated to this model, halve the Damage characteristic of that attack.',
      '((half damage) against psychic)',
    ],
    [
      'While the bearer is leading a unit, weapons equipped by models in that unit have the [MELTA 3] ability.',
      'unit ((melta 3) if leading)',
    ],
    ["Improve the Attacks and Damage characteristics of the bearer's weapons by 4.", '(+4 attacks, +4 damage)'],
    [
      'Each time this model Remains Stationary, until the end of the turn, its weapons have the [TORRENT] ability.',
      '((torrent) if stationary)',
    ],
    [
      'Each time this model makes an attack that targets a unit (excluding Beasts and Swarms), add 3 to the Wound roll.',
      '((+3 to wound) against non-beast/swarm)',
    ],
    [
      'Each time this model makes an attack that targets a Walker, Beast, or Swarm unit, re-roll the Hit roll.',
      '((reroll hits) against walker/beast/swarm)',
    ],
    [
      'Each time an attack targets this model, if the Strength characteristic of that attack is less than the Toughness characteristic of this model, subtract 2 from the Hit roll.',
      '((-2 to be hit) if S < T)',
    ],
    [
      'This model has the Feel No Pain 2+ ability against melee attacks and mortal wounds.',
      '((FNP2+) against melee, (FNP2+) against mortal wounds)',
    ],
    ['Each time this model makes an attack, an unmodified Wound roll of 3+ scores a Critical Wound.', '(crit wounds 3+)'],
    [
      'Each time this model makes an attack, on a Critical Hit, improve the Damage characteristic of that attack by 3.',
      '(+3 damage on critical hits)',
    ],
    [
      'Each time this model makes an attack, add 2 to the Hit roll if this unit is below its Starting Strength, and add 2 to the Wound roll if the target is Below Half-strength.',
      '((+2 to hit) if below starting strength, (+2 to wound) if target below half strength)',
    ],
    [
      'Each time this model makes a melee attack, re-roll a Damage roll of 1. If this model made a Charge move this turn, re-roll the Damage roll instead.',
      '((reroll damage 1s) if melee, (reroll damage) if melee if charged)',
    ],
    [
      'Add 1 to the Strength characteristic of this model’s weapons. If this model made a Charge move this turn, add 4 to the Strength characteristic of those weapons instead.',
      '(+1 S, (+3 S) if charged)',
    ],
    ['Warden model only. The bearer has a 2+ invulnerable save, and enemy units cannot sing near it.', '(2++)'],
    [
      'Each time this unit fights, add 3 to the Attacks characteristic and add 4 to the Damage characteristic of weapons equipped by this model.',
      '((+3 attacks) if melee, (+4 damage) if melee)',
    ],
    ['The bearer has a Wounds characteristic of 9.', '(+6 W)'],
    ['A Warden of Ash has a 2+ invulnerable save.', '(2++)'],
    ['While this model has 1-13 wounds remaining, each time it makes an attack, subtract 1 from the Hit roll.', '(damaged 13)'],
  ])('%s', (text, expected) => expect(printReading(read(text))).toEqual([expected]));
});

describe('terse style and markup', () => {
  test.each([
    [
      'This unit’s melee attacks that target a ^^**Beast/Swarm**^^ unit have +3 **S** and **D**.',
      'unit ((+3 S) against beast/swarm if melee, (+3 damage) against beast/swarm if melee)',
    ],
    [
      "This model's attacks can:\n\n▪ Re‑roll one hit roll.\n▪ Re-roll damage rolls of 1.",
      '(reroll one to hit, reroll damage 1s)',
    ],
    ['This model:\r\n- Has +3 T.\r\n- Has 2+ InSv.', '(+3 T, 2++)'],
    ['Psychic attacks that target this unit have ‑2 AP.', 'unit ((worsen AP 2) against psychic)'],
    ["This model's attacks have [SUSTAINED HITS D3: non-SWARM].", '((sustained hits D3) against non-swarm)'],
    [
      'While this model is leading a unit:\n- That unit has Stealth.\n- That unit has +2 W.',
      'unit ((stealth) if leading, (+2 W) if leading)',
    ],
  ])('%s', (text, expected) => expect(printReading(read(text))).toEqual([expected]));
});

describe('core rules given as a name', () => {
  test.each([
    ['Feel No Pain 5+', '', '(FNP5+)'],
    ['Stealth', 'Units with this ability are harder to hit.', '(stealth)'],
    ['Deadly Demise D3', '', '(deadly demise D3)'],
    ['Fights First', '', '(fights first)'],
    ['Invulnerable Save', '4+', '(4++)'],
    ['Damaged: 1-4 wounds remaining', '', '(damaged 4)'],
    ['Damaged 5', '', '(damaged 5)'],
  ])('%s', (name, text, expected) => expect(printReading(read(text, {}, name))).toEqual([expected]));
});

describe('choices and unknown facts are optional', () => {
  test.each([
    ['Once per battle, this model can roar. If it does, its weapons have the [LANCE] ability.', ['optional (lance)']],
    ['Each time this model makes an attack that targets a gloomy unit, add 2 to the Hit roll.', ['optional (+2 to hit)']],
    ['This model’s attacks that target a unit within 2" have +3 S.', ['optional (+3 S)']],
    ['This model has +3 T while it stands in a river.', ['optional (+3 T)']],
    ['While the moon is full:\nThis model has +3 T.', ['optional (+3 T)']],
    ['While a friendly Ash Legion unit is within 2" of this model, that unit has +3 T.', ['optional unit (+3 T)']],
    [
      'Select one enemy unit. Each time a model in that unit makes an attack, subtract 2 from the Hit roll.',
      ['optional unit (-2 to be hit)'],
    ],
    ["This model's attacks have:\n- +3 S.\n- Or: +3 A.", ['optional (+3 S)', 'optional (+3 attacks)']],
    [
      'Each time this model fights, re-roll one Hit roll or one Damage roll.',
      ['optional ((reroll one to hit) if melee)', 'optional ((reroll one damage) if melee)'],
    ],
    [
      'When this model sings, select one enemy unit and roll eleven D6: for each 3+, that unit suffers 1 mortal wound.',
      ['optional (11d6cs>=3 mortal wounds per unit)'],
    ],
    [
      'While this model is leading a unit, if that unit has the Infantry keyword, that unit has +3 T.',
      ['optional unit ((+3 T) if leading)'],
    ],
    ["If any of the following apply, this model's attacks have +3 S:\n- It rains.\n- It snows.", ['optional (+3 S)']],
    [
      'Each time a unit with this ability sings, take a test. If that test is passed, that unit has +3 T.',
      ['optional unit (+3 T)'],
    ],
    ['This model has +3 T. It can only use this ability at night.', ['optional (+3 T)']],
    ['This model has Stealth. After it sings, it loses this ability.', ['optional (stealth)']],
  ])('%s', (text, expected) => expect(printReading(read(text))).toEqual(expected));

  test('one text holds an automatic and an optional part, with distinct names', () => {
    const text =
      'Each time this model makes an attack, re-roll a Damage roll of 1. If it is raining, re-roll the Damage roll instead.';
    expect(read(text, {}, 'Wet Powder').parts.map(printPart)).toEqual([
      `ability "Wet Powder" (reroll damage 1s)`,
      `optional ability "Wet Powder (reroll damage)" (reroll damage)`,
    ]);
  });
});

describe('a sentence that is not understood in full applies nothing', () => {
  test.each([
    "Add 1 to the Attacks characteristic of this model's weapons for every 3 drums.",
    'Each time this model makes an attack, add 2 to the Hit roll and triple the Damage characteristic of that attack.',
    'Each time this model makes an attack, add 2 to the Hit roll, but only on Tuesdays.',
    'Each time this model makes an attack with its trumpet, add 2 to the Hit roll.',
    'Each time an attack is allocated to this model, change the Damage characteristic of that attack to 0.',
    "This model's attacks have [GLITTER 2].",
    'Each time this model sings, the nearest enemy unit suffers 2 mortal wounds.',
    'After making a Hit roll for this model, you can swap the dice.',
  ])('%s', text => expect(printReading(read(text))).toEqual(['unsupported']));

  test('a text above the length limit is unsupported', () => {
    expect(printReading(read('This model has Stealth.'.padEnd(maxTextLength + 1)))).toEqual(['unsupported']);
  });
});

test.each([
  'This unit can cross rivers.',
  'Add 4" to the Move characteristic of this model.',
  "This model's weapons have the [PISTOL] ability.",
  '',
])('changes no dice: %s', text => expect(read(text)).toEqual({ parts: [], unsupported: [], affectsOtherUnits: false }));

describe('scope', () => {
  test.each([
    ["This model's cinder rifles have the [LANCE] ability.", { kind: 'model', weapons: { names: ['Cinder rifle'] } }],
    ["This model's ash maul has the [LANCE] ability.", { kind: 'model', weapons: { names: context.weaponNames.slice(1) } }],
    [
      'Melta weapons equipped by models in this unit have the [LANCE] ability.',
      { kind: 'unit', weapons: { keywords: ['melta'] } },
    ],
    ['Lethal Hits weapons equipped by this model have +2 S.', { kind: 'model', weapons: { keywords: ['lethal hits'] } }],
    ['Drummer models in this unit have Stealth.', { kind: 'model', modelNames: ['Drummer'] }],
    ['Bodyguard models in this unit have Stealth.', { kind: 'bodyguard' }],
    ['Character models in this unit have Stealth.', { kind: 'character' }],
  ])('%s', (text, expected) => expect(read(text).parts.map(part => part.scope)).toEqual([expected]));

  test('a keyword may contain a possessive', () => {
    const reading = read('King’s Own units from your army have +3 T.', { source: 'army', keywords: ["King's Own"] });
    expect(printReading(reading)).toEqual(['unit (+3 T)']);
  });

  test.each([
    ['Ash Legion Infantry model', true],
    ['Ash Legion Vehicle model', false],
    ['Ash Legion Mounted or Ash Legion Infantry model', true],
    ['Ash Legion model (excluding Character models)', false],
  ])('a detachment rule for an %s applies: %s', (subject, isApplied) => {
    const reading = read(`Each time an ${subject} from your army makes an attack, add 2 to the Hit roll.`, {
      source: 'detachment',
    });
    expect(printReading(reading)).toEqual(isApplied ? ['(+2 to hit)'] : []);
    expect(reading.affectsOtherUnits).toBe(!isApplied);
  });
});

describe('changes that a roster may already have made', () => {
  test.each([
    ["Add 3 to the bearer's Wounds characteristic.", { kind: 'modifier', characteristic: 'W', amount: 3 }],
    ["The bearer's melee weapons have the [TORRENT] ability.", { kind: 'weaponKeyword', keyword: 'torrent' }],
    ['The bearer has a 2+ invulnerable save.', { kind: 'value', characteristic: 'InSv', value: 2 }],
    ['Each time the bearer makes an attack, add 3 to the Strength characteristic of that attack.', undefined],
  ])('%s', (text, expected) => expect(read(text).parts[0].effects[0].profileChange).toEqual(expected));

  test('a value that the profile already has changes nothing', () => {
    expect(printReading(read('The bearer has a Wounds characteristic of 3.'))).toEqual([]);
  });
});

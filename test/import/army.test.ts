import { expect, it } from 'vitest';
import { parseArmy } from '../../src/import/40k/roster/index.js';
import {
  createAbility,
  createCost,
  createKeywords,
  createModel,
  createModelProfile,
  createRule,
  createUnit,
  createWargear,
  createWeapon,
  createWeaponProfile,
  createRoster,
} from './fixtures.js';

const flareGunModes = ['low', 'high'].map(mode => createWeaponProfile(`Flare gun - ${mode}`, '24" 1 3+ 5 0 1'));
const squad = createUnit(
  'Sentries',
  { id: 'sentries' },
  createCost(40),
  createKeywords('Infantry'),
  createAbility('Vigil', 'Roll a die at dawn.'),
  createRule('Night Drill'),
  createModel(
    1,
    'Sergeant',
    createModelProfile('Sergeant', '4 3+ 2'),
    createWargear(1, 'Lamp', createAbility('Glow', 'The bearer has Feel No Pain 2+.')),
  ),
  createModel(2, 'Sentry', createModelProfile('Sentry', '4 3+ 1'), createWargear(2, 'Flare gun', ...flareGunModes)),
);
const leader = createModel(1, 'Marshal', createModelProfile('Marshal', '4 2+ 5'), createWeapon(1, 'Mace', 'Melee 4 2+ 5 -1 2'), {
  associations: [{ to: 'sentries' }],
});
const { units } = parseArmy(createRoster([squad, leader]).roster);

it('lists the models in allocation order, with their profiles and shares of the points', () => {
  const sentry = { name: 'Sentry', profile: ['T4', 'Sv3+', 'W1'], points: 10 };
  expect(units[0]).toMatchObject({ name: 'Sentries', points: 40, keywords: ['infantry'] });
  expect(units[0].models).toEqual([sentry, sentry, { name: 'Sergeant', profile: ['T4', 'Sv3+', 'W2'], points: 20 }]);
});

it('lists the modes of a weapon and its copies on each model', () => {
  const [{ name, modes, copies }] = units[0].weapons;
  expect([name, modes.map(({ label }) => label)]).toEqual(['Flare gun', ['low', 'high']]);
  expect(units[0].models.map(model => copies.get(model))).toEqual([1, 1, undefined]);
});

it('keeps the status, effects and bearers of each ability that changes dice', () => {
  const { abilities, models } = units[0];
  const effects = [{ role: 'defence', clause: 'FNP2+', conditions: [] }];
  expect(abilities).toEqual([{ name: 'Glow', status: 'automatic', scope: 'model', effects, bearers: [models[2]] }]);
});

it('links a leader to its bodyguard unit', () => {
  expect(units.map(({ bodyguardIndices }) => bodyguardIndices)).toEqual([[], [0]]);
});

// An invented BattleScribe repository: a game system, a library and a faction that links to both.
import { buildDataSet } from '../../../src/import/data/build.js';
import { DataSet } from '../../../src/import/data/data-set.js';
import { findDataGame } from '../../../src/import/data/games.js';

function createProfile(name, typeName, cells, extra = {}) {
  const characteristics = Object.entries(cells).map(([name, $text]) => ({ name, typeId: name, $text }));
  return { id: `${name} profile`, name, typeName, characteristics, ...extra };
}

const createBody = (name, T, Sv, W, extra) => createProfile(name, 'Unit', { M: '6"', T, Sv, W }, extra);
const createGun = (name, A, S, D) =>
  createProfile(name, 'Ranged Weapons', { Range: '24"', A, BS: '3+', S, AP: '0', D, Keywords: '-' });
const createAbility = (name, Description) => createProfile(name, 'Abilities', { Description });
const createConstraint = (type, value, scope = 'parent', id = type) => ({ id, type, value, scope, field: 'selections' });
const createRange = (min, max) => ({ constraints: [createConstraint('min', min), createConstraint('max', max)] });
const createCondition = (type, value, childId, scope) => ({
  type,
  value,
  childId,
  scope,
  field: 'selections',
  includeChildSelections: true,
});
const createCost = value => ({ costs: [{ name: 'pts', typeId: 'points', value }] });
const createEntry = (type, name, ...parts) => Object.assign({ type, name, id: name }, ...parts);
const createGroup = (name, ...parts) => Object.assign({ name, id: name }, ...parts);
const createLink = (targetId, ...parts) => Object.assign({ id: `link to ${targetId}`, name: targetId, targetId }, ...parts);
const hideUnless = (childId, scope = 'roster') => ({
  modifiers: [{ type: 'set', field: 'hidden', value: true, conditions: [createCondition('lessThan', 1, childId, scope)] }],
});

const gameSystem = {
  id: 'system',
  name: 'Warhammer 40,000 11th Edition',
  forceEntries: [{ id: 'army', name: 'Army Roster' }],
  categoryEntries: [{ id: 'Infantry', name: 'Infantry' }],
  sharedRules: [{ id: 'Feel No Pain', name: 'Feel No Pain', description: 'A core rule.' }],
  sharedSelectionEntries: [createEntry('upgrade', 'Show Legends')],
};

const library = {
  id: 'library',
  name: 'Library - Armoury',
  gameSystemId: 'system',
  library: true,
  sharedSelectionEntries: [
    createEntry('upgrade', 'Arc rifle', { profiles: [createGun('Arc rifle', '2', '4', '1')] }),
    createEntry('upgrade', 'Arc cannon', { profiles: [createGun('Arc cannon', 'D6', '8', '2')] }),
  ],
};

const wardenProfile = createBody('Warden', '4', '3+', '2');

const wardens = createEntry('unit', 'Wardens', createCost(70), {
  categoryLinks: [createLink('Infantry')],
  infoLinks: [createLink('Feel No Pain', { modifiers: [{ type: 'append', field: 'name', value: '5+' }] })],
  modifiers: [{ type: 'set', field: 'points', value: 140, conditions: [createCondition('atLeast', 6, 'model', 'Wardens')] }],
  selectionEntryGroups: [
    createGroup('Models', createRange(5, 10), {
      defaultSelectionEntryId: 'Warden',
      selectionEntries: [
        createEntry('model', 'Warden with cannon', {
          profiles: [wardenProfile],
          constraints: [createConstraint('max', 0, 'parent', 'cannon limit')],
          modifiers: [
            {
              type: 'increment',
              field: 'cannon limit',
              value: 2,
              repeats: [{ ...createCondition('', 5, 'model', 'Wardens'), repeats: 1 }],
            },
          ],
          entryLinks: [createLink('Arc cannon', createRange(1, 1))],
        }),
        createEntry('model', 'Warden', { profiles: [wardenProfile], entryLinks: [createLink('Arc rifle', createRange(1, 1))] }),
      ],
    }),
  ],
});

const marshal = createEntry('model', 'Márshal', createCost(60), {
  profiles: [
    createBody('Márshal', '4', '3+', '4', {
      modifiers: [
        { type: 'increment', field: 'W', value: 1, conditions: [createCondition('atLeast', 1, 'Tower shield', 'parent')] },
      ],
    }),
    createAbility('Leader', 'This model can be attached to the following units:\n■ ^^Wardens^^'),
  ],
  modifiers: [{ type: 'increment', field: 'A', value: 1, affects: 'self.entries.recursive.profiles.Ranged Weapons' }],
  entryLinks: [createLink('Arc cannon', createRange(1, 1))],
  selectionEntries: [createEntry('upgrade', 'Tower shield', createRange(0, 1))],
  selectionEntryGroups: [
    createGroup('Enhancements', {
      selectionEntries: [createEntry('upgrade', 'Old Lamp', createCost(15), hideUnless('Night Watch', 'force'))],
    }),
  ],
});

const strider = createEntry('unit', 'Strider', createCost(400), {
  selectionEntries: [
    createEntry('model', 'Strider hull', createRange(1, 1), { profiles: [createBody('Strider hull', '11', '3+', '24')] }),
    createEntry('model', 'Pilot', createRange(1, 1), {
      profiles: [
        createBody('Pilot', '3', '4+', '3'),
        createAbility('Bail Out', 'Once the hull is destroyed, this model is treated as a model disembarking.'),
      ],
    }),
  ],
});

const relic = createEntry('model', 'Relic [Legends]', createCost(90), hideUnless('Show Legends'), {
  profiles: [createBody('Relic', '9', '2+', '8')],
  entryLinks: [createLink('Lost gun')],
});

const faction = {
  id: 'faction',
  name: 'Order - Lantern Host',
  revision: 7,
  gameSystemId: 'system',
  catalogueLinks: [createLink('library')],
  sharedSelectionEntries: [wardens, marshal, strider, relic],
  entryLinks: [wardens, marshal, strider, relic].map(({ id }) => createLink(id)),
  selectionEntries: [
    createEntry('upgrade', 'Show/Hide Options', { entryLinks: [createLink('Show Legends')] }),
    createEntry('upgrade', 'Detachment', {
      selectionEntryGroups: [
        createGroup('Choice', createRange(1, 1), {
          selectionEntries: ['Day Watch', 'Night Watch'].map(name => createEntry('upgrade', name)),
        }),
      ],
    }),
  ],
};

export const documents = { system: { gameSystem }, library: { catalogue: library }, faction: { catalogue: faction } };

const createTeamWeapon = (name, ATK, DMG, WR) =>
  createEntry('upgrade', name, { profiles: [createProfile(name, 'Weapons', { ATK, HIT: '3+', DMG, WR })] });

export const teamDocuments = {
  system: { gameSystem: { id: 'system', name: 'Kill Team (2024)' } },
  team: {
    catalogue: {
      id: 'team',
      name: 'Mire Stalkers',
      revision: 2,
      gameSystemId: 'system',
      selectionEntries: [
        createEntry('model', 'Stalker', {
          profiles: [
            createProfile('Stalker', 'Operative', { APL: '2', Save: '4+', Wounds: '9' }),
            createAbility('Thick Hide', 'It may re-roll one of its defence dice.'),
            createAbility('Wader', 'It can move through water.'),
          ],
          selectionEntryGroups: [
            createGroup('Weapon', createRange(1, 1), {
              selectionEntries: [
                createTeamWeapon('⌖ Dart gun', '4', '2/3', 'Range 8", Lethal 5+ Piercing 1, Bog Rot*'),
                createTeamWeapon('⚔ Hook', '3', '4/5', '-'),
              ],
            }),
          ],
        }),
      ],
    },
  },
};

function serializeElement(tag, node) {
  const escapeText = value => String(value).replace(/[&<"]/g, character => `&#${character.charCodeAt(0)};`);
  const { $text = '', description, ...fields } = node;
  const attributes = Object.entries(fields).filter(([, value]) => !Array.isArray(value));
  const lists = Object.entries(fields)
    .filter(([, value]) => Array.isArray(value))
    .map(
      ([name, items]) =>
        `<${name}>${items.map(item => serializeElement(name.replace(/ies$/, 'ys').slice(0, -1), item)).join('')}</${name}>`,
    );
  const body =
    escapeText($text) + (description ? `<description>${escapeText(description)}</description>` : '') + lists.join('\n');
  return `<${tag}${attributes.map(([name, value]) => ` ${name}="${escapeText(value)}"`).join('')}>${body}</${tag}>`;
}

export function createFiles(source = documents, format = 'json') {
  return Object.entries(source).map(([name, document]) => ({
    name: `${name}.${format}`,
    bytes: new TextEncoder().encode(
      format === 'json' ? JSON.stringify(document) : serializeElement(...Object.entries(document)[0]),
    ),
  }));
}

export function createDataSet(files = createFiles(), gameId = '40k11') {
  const game = findDataGame(gameId);
  const origin = { source: 'test', revision: 'abc123', installDate: '2020-01-02', converterId: '' };
  return new DataSet(game, Buffer.concat(buildDataSet(game, files, origin)));
}

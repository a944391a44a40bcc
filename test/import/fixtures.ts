// Builders for small synthetic files in the formats that the importers read.
import { zipSync } from 'fflate';
import { convertFile } from '../../src/import/index.js';
import { Interpreter } from '../../src/language/interpreter.js';

export const encodeUtf8 = text => new TextEncoder().encode(text);

function createProfile(name, typeName, cells) {
  return { name, typeName, characteristics: Object.entries(cells).map(([name, $text]) => ({ name, $text })) };
}

/** `stats` is "T Sv W", followed by InSv in the 11th edition. */
export function createModelProfile(name, stats) {
  const [T, SV, W, ...invulnerable] = stats.split(' ');
  return createProfile(name, 'Unit', { M: '6"', T, SV, W, ...(invulnerable.length > 0 && { InSv: invulnerable.join(' ') }) });
}

/** `stats` is "Range A Skill S AP D". */
export function createWeaponProfile(name, stats, Keywords = '-', typeName = undefined) {
  const [Range, A, skill, S, AP, D] = stats.split(' ');
  const melee = Range === 'Melee';
  const cells = { Range, A, [melee ? 'WS' : 'BS']: skill, S, AP, D, Keywords };
  return createProfile(name, typeName ?? (melee ? 'Melee Weapons' : 'Ranged Weapons'), cells);
}

export const createAbility = (name, Description) => createProfile(name, 'Abilities', { Description });
export const createRule = name => ({ rules: [{ name }] });
export const createKeywords = (...names) => ({ categories: names.map(name => ({ name })) });
export const createCost = value => ({ costs: [{ name: 'pts', value }] });

/** Each of `parts` is a profile, a child selection, or an object of fields to merge. */
function createSelection(type, number, name, parts) {
  const node = { name, type, number };
  for (const part of parts) {
    const fields = part.typeName ? { profiles: [part] } : part.type ? { selections: [part] } : part;
    for (const [key, value] of Object.entries(fields))
      node[key] = Array.isArray(value) ? [...(node[key] ?? []), ...value] : value;
  }
  return node;
}

export const createUnit = (name, ...parts) => createSelection('unit', 1, name, parts);
export const createModel = (number, name, ...parts) => createSelection('model', number, name, parts);
export const createWargear = (number, name, ...parts) => createSelection('upgrade', number, name, parts);
export const createWeapon = (number, name, ...rest) => createWargear(number, name, createWeaponProfile(name, ...rest));

export function createRoster(selections, edition = 10, name = 'Test Host') {
  return { roster: { name, gameSystemName: `Warhammer 40,000 ${edition}th Edition`, forces: [{ name: 'Army', selections }] } };
}

const escapeXml = text => String(text).replace(/[&<"\n]/g, character => `&#${character.charCodeAt(0)};`);

function serializeElement(tag, { $text = '', ...fields }) {
  const entries = Object.entries(fields);
  const attributes = entries.flatMap(([key, value]) => (Array.isArray(value) ? [] : [` ${key}="${escapeXml(value)}"`]));
  const lists = entries.flatMap(([key, items]) => {
    const child = key === 'categories' ? 'category' : key.slice(0, -1);
    return Array.isArray(items) ? [`<${key}>${items.map(item => serializeElement(child, item)).join('')}</${key}>`] : [];
  });
  return `<${tag}${attributes.join('')}>${escapeXml($text)}${lists.join('')}</${tag}>`;
}

export const serializeXml = ({ roster }) => `<?xml version="1.0" encoding="UTF-8"?>\n${serializeElement('roster', roster)}`;
export const createZip = document => zipSync({ 'list.ros': encodeUtf8(serializeXml(document)) }, { mtime: '2020-01-02' });

export const wardens = createUnit(
  'Gate Wardens',
  createCost(100),
  createKeywords('Infantry', 'Faction: Lantern Guard'),
  createRule('Feel No Pain 6+'),
  createAbility('Hold the Line', 'This unit may stand very still.'),
  createModel(
    1,
    'Warden Captain',
    createModelProfile('Warden Captain', '4 3+ 3'),
    createWeapon(1, 'Sidearm', '12" 1 3+ 4 0 1', 'Pistol'),
    createWeapon(1, 'Maul', 'Melee 3 3+ 8 -2 2'),
    createWeapon(1, 'Knife', 'Melee 2 3+ 4 0 1'),
    createWargear(1, 'Buckler', createAbility('Buckler', 'The bearer has a 4+ invulnerable save.')),
  ),
  createModel(
    4,
    'Warden',
    createModelProfile('Warden', '4 3+ 2'),
    createWeapon(4, 'Sidearm', '12" 1 3+ 4 0 1', 'Pistol'),
    createWargear(
      4,
      'Arc gun',
      createWeaponProfile('➤ Arc gun - low', '24" 2 3+ 5 -1 1'),
      createWeaponProfile('➤ Arc gun - high', '24" 1 3+ 8 -2 D3', 'Hazardous, Sparks'),
    ),
    createWeapon(4, 'Knife', 'Melee 2 3+ 4 0 1'),
  ),
);

export const createDamage = (damage_dice, name) => ({ damage_dice, damage_type: { name } });
export const createSaveDc = (dc_value, name, success_type = 'none') => ({ dc_value, dc_type: { name }, success_type });

export function createAttackAction(name, attack_bonus, hit, ...damage) {
  return {
    name,
    attack_bonus,
    damage,
    desc: `Melee Weapon Attack: +${attack_bonus} to hit, reach 5 ft., one target. Hit: ${hit}`,
  };
}

export const drake = {
  name: 'Bog Drake',
  hit_points: 60,
  armor_class: [{ type: 'natural', value: 15 }],
  ...{ strength: 18, dexterity: 13, constitution: 16, intelligence: 7, wisdom: 10, charisma: 9 },
  proficiencies: [{ value: 5, proficiency: { name: 'Saving Throw: CON' } }],
  damage_resistances: ['cold', "bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered"],
  damage_vulnerabilities: ['fire'],
  damage_immunities: ['acid'],
  condition_immunities: [{ name: 'Poisoned' }],
  special_abilities: [{ name: 'Mud Lurker', desc: 'It hides well.' }],
  actions: [
    {
      name: 'Multiattack',
      actions: [
        { action_name: 'Bite', count: 1 },
        { action_name: 'Claw', count: 2 },
      ],
    },
    createAttackAction(
      'Bite',
      6,
      '9 (1d10 + 4) piercing damage plus 3 (1d6) acid damage.',
      createDamage('1d10+4', 'Piercing'),
      createDamage('1d6', 'Acid'),
    ),
    createAttackAction('Claw', 6, '7 (1d6 + 4) slashing damage.', createDamage('1d6+4', 'Slashing')),
    {
      name: 'Spew',
      desc: 'Each creature in a cone must make a DC 13 Dexterity saving throw, taking 14 (4d6) acid damage on a failed save, or half as much damage on a successful one.',
      usage: { type: 'recharge on roll', min_value: 5 },
      createSaveDc: createSaveDc(13, 'DEX', 'half'),
      damage: [createDamage('4d6', 'Acid')],
    },
  ],
};

export const table = `Name,Models,Range,A,BS,WS,S,AP,D,T,Sv,W,Invuln,Keywords,Points
Long rifle,5,30,2,3+,,4,-1,D3,,,,,"Heavy, Sustained Hits 1",80
Hammer,2,Melee,3,,4+,8,-2,3,,,,,,
Café guard,10,,,,,,,,4,3+,2,5+,Infantry,150
`;

/** Converts `file`, which is bytes, a string, or a value to serialize as JSON. */
export function importFixture(file) {
  const bytes = file instanceof Uint8Array ? file : encodeUtf8(typeof file === 'string' ? file : JSON.stringify(file));
  const { text, ...rest } = convertFile(bytes, 'host');
  const interpreter = new Interpreter();
  interpreter.run(text);
  const evaluate = source => interpreter.run(source)[0].results;
  const lines = text.replace(/\n#? {2,}/g, ' ').split('\n');
  return {
    ...rest,
    text,
    evaluate,
    interpreter,
    notModelled: lines.flatMap(line => /^# Not modelled: (.*)/.exec(line)?.[1].split('; ') ?? []),
    /** Returns the right-hand side of the `let` statement for a name. */
    getDefinition: name => lines.find(line => line.startsWith(`let ${name} = `))?.slice(name.length + 7),
  };
}

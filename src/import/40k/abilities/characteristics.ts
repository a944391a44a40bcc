import type { Characteristic } from './types.js';

export type Roll = 'hit' | 'wound' | 'save';

/** A roll or characteristic that a modifier or a re-roll names. `other` changes no dice of an attack. */
export type Statistic = Exclude<Characteristic, 'InSv'> | Roll | 'other';

const proseNames: Record<string, Statistic> = {
  'armour penetration': 'AP',
  'armour saving throw': 'save',
  'saving throw': 'save',
  'ballistic skill': 'BS',
  'weapon skill': 'WS',
  'save roll': 'save',
  attacks: 'A',
  strength: 'S',
  damage: 'D',
  toughness: 'T',
  wounds: 'W',
  save: 'Sv',
  hit: 'hit',
  wound: 'wound',
  'objective control': 'other',
  leadership: 'other',
  movement: 'other',
  move: 'other',
  range: 'other',
  advance: 'other',
  charge: 'other',
};
const terseNames: Record<string, Statistic> = { ap: 'AP', bs: 'BS', ws: 'WS', sv: 'Sv', a: 'A', s: 'S', d: 'D', t: 'T', w: 'W' };

const separator = '(?:,? (?:and/or|and|or) |, |/)';
const proseItem = `(?:(?:the|an?|one|any|its) )?(?:${Object.keys(proseNames).join('|')}|ap|bs|ws)`;
const suffix = '(?: characteristics?| rolls?)';
const proseEnd =
  '(?:(?:the|an?|one|any|its) )?(?:(?:armour )?saving throws?|save rolls?|(?:armour penetration|strength|toughness|(?:ballistic|weapon) skill)(?= of)|bs|ws)';
const terseItem = `(?:${Object.keys(terseNames).join('|')})(?![a-z])`;

/** `the Strength and Damage characteristics`, `one Hit roll or one Wound roll`. */
export const characteristicList = `(?:${proseItem}${suffix}?${separator}){0,6}(?:${proseItem}${suffix}|${proseEnd})`;

/** `+1 S and AP`, `-1 to hit rolls`. */
export const terseModifier = String.raw`[+-]\d+(?: to ${characteristicList}| ?${terseItem}(?:${separator}${terseItem}(?! \d))*)`;

const prosePattern = new RegExp(String.raw`\b(?:${Object.keys(proseNames).join('|')}|ap|bs|ws)(?=s?\b)`, 'g');

/** The statistics named by text that matches `characteristicList` or `terseModifier`. */
export function parseStatistics(text: string): Statistic[] {
  const isTerse = /^[+-]\d+(?!\d| to )/.test(text);
  const names = text.match(isTerse ? /(?<![a-z])[a-z]{1,2}(?![a-z])/g : prosePattern) ?? [];
  return names.flatMap(name => proseNames[name] ?? terseNames[name] ?? []);
}

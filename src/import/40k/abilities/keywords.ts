import type { AbilityContext, WeaponFilter } from './types.js';

/** Target keywords that a condition may name. Any other adjective, such as `hidden`, is a fact that a matchup lacks. */
const targetKeywords = new Set(
  `infantry monster vehicle character fly titanic towering psyker fortification walker mounted beast swarm aircraft
   battleline transport daemon chaos imperium synapse`.split(/\s+/),
);

const weaponKeywords = new Set(
  `assault,blast,close-quarters,devastating wounds,extra attacks,hazardous,heavy,indirect fire,lethal hits,melta,one shot,pistol,
precision,psychic,rapid fire,sustained hits,torrent,twin-linked`.split(/,\s*/),
);

/** The form in which names are compared. */
function foldName(name: string): string {
  return name.toLowerCase().replace(/['‘’]/g, '').replace(/[‐-―]/g, '-').replace(/s\b/g, '');
}

/** Splits "Monster, Vehicle or Fortification units" into its alternatives. */
function splitAlternatives(list: string): string[] {
  return list
    .replace(/\b(?:units?|models?|weapons?|attacks?(?<!extra attacks))\b|\b(?:those )?that can\b|[[\]]/g, '')
    .split(/,|\/|\b(?:or|and)\b/)
    .flatMap(item => item.trim() || []);
}

/** Undefined when `list` holds anything but target keywords. */
export function parseTargetKeywords(list: string): string[] | undefined {
  const keywords = splitAlternatives(list).map(item => item.replace(/s$(?<!chaos)/, ''));
  return keywords.length > 0 && keywords.every(keyword => targetKeywords.has(keyword)) ? keywords : undefined;
}

/** Undefined when `list` holds anything but weapon keywords. */
export function parseWeaponKeywords(list: string): string[] | undefined {
  const keywords = splitAlternatives(list).map(item => item.replace(/^(?:an?|the) /, '').replace(/^pistols$/, 'pistol'));
  return keywords.length > 0 && keywords.every(keyword => weaponKeywords.has(keyword)) ? keywords : undefined;
}

/** The entries of `names` that `list` names, with every profile of a weapon ("Lance - focused"). */
export function findNames(list: string, names: readonly string[] = []): string[] {
  const expected = [list, `${list} weapon`, list.replace(/ profile$/, ''), ...splitAlternatives(list)].map(foldName);
  return names.filter(
    name =>
      expected.includes(foldName(name).replace(/^\W+| - .*$/g, '')) || expected.includes(foldName(name).replace(/^\W+/, '')),
  );
}

/**
 * Whether the unit has all the keywords of one alternative in `list`. In "Necrons Infantry or Mounted" the first keyword may
 * govern both alternatives; a unit that is read for the rule has that faction keyword in either case.
 */
export function matchesUnit(list: string, context: AbilityContext): boolean {
  const keywords = [...(context.keywords ?? []), context.unitName ?? []].flat().map(foldName).filter(Boolean);
  return splitAlternatives(list).some(alternative => {
    // Word-break dynamic programming: `offsets` holds the positions up to which the phrase consists of keywords.
    const phrase = `${foldName(alternative)} `;
    const offsets = new Set([0]);
    for (const offset of offsets) {
      for (const keyword of keywords) if (phrase.startsWith(`${keyword} `, offset)) offsets.add(offset + keyword.length + 1);
    }
    return offsets.has(phrase.length);
  });
}

/** Whether the weapon profile `name`, with the lower-case `keywords` of its datasheet, satisfies `filter`. */
export function matchesWeapon(filter: WeaponFilter, name: string, keywords: readonly string[]): boolean {
  const hasKeyword = (expected: string): boolean => keywords.some(keyword => keyword.startsWith(expected));
  const hasName = (expected: string): boolean => foldName(expected).replace(/^\W+/, '') === foldName(name).replace(/^\W+/, '');
  return (
    (filter.names?.some(hasName) ?? true) &&
    (filter.keywords?.some(hasKeyword) ?? true) &&
    !filter.excludedKeywords?.some(hasKeyword)
  );
}

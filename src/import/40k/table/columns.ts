// Recognizes the header row of a spreadsheet and maps its headers to column keys.
import { FileError } from '../../../base/file-error.js';
import { sanitizeText } from '../../io/text.js';

/** Space-separated aliases for each column key, in lower case and without spaces or punctuation. */
const headerAliases: Record<string, string> = {
  name: 'name profile profilename',
  unit: 'unit unitname model modelname datasheet target',
  weapon: 'weapon weaponname weapons wargear gun rangedweapon rangedweapons meleeweapon meleeweapons',
  count: 'count models number no num qty quantity size unitsize modelcount #',
  type: 'type weapontype',
  range: 'range rng',
  a: 'a attacks attack atk atks att atts shots numberofattacks noofattacks numattacks',
  bs: 'bs ballisticskill ballistic',
  ws: 'ws weaponskill',
  skill: 'skill bsws wsbs hit tohit hiton hitson hitroll',
  s: 's str stren strength',
  ap: 'ap armourpenetration armorpenetration armourpen armorpen armourpiercing armorpiercing penetration pen',
  d: 'd dmg dam damage dmge',
  keywords: 'keywords keyword weaponkeywords unitkeywords',
  abilities: 'abilities ability weaponabilities rules specialrules special',
  t: 't tough toughness',
  sv: 'sv save armour armor armoursave armorsave saves savingthrow',
  w: 'w wounds wnds hp woundspermodel',
  invuln: 'invuln inv insv invul invulnerable invulnerablesave invulnsave invsv invsave',
  fnp: 'fnp feelnopain',
  points: 'pts points pt cost pointscost',
};

const columnByAlias = new Map(
  Object.entries(headerAliases).flatMap(([column, names]) => names.split(' ').map(name => [name, column])),
);

/** Ignores a parenthesized unit, as in `Range (in)`. */
export function getColumnKey(header: string): string | undefined {
  return header.length > 60 ? undefined : columnByAlias.get(header.toLowerCase().replace(/\(.*\)|[^a-z\d#]/g, ''));
}

/** Headers of columns that are known to hold no stat that affects an attack. */
export function isDescriptiveHeader(header: string): boolean {
  return /^(m|mv|move|movement|ld|leadership|oc|objective control|notes?|remarks?|comments?|description|faction|army|role|source|page|id)\.?$/i.test(
    header,
  );
}

/** The core stats of each kind of profile, with the columns that can supply each. */
export const coreStats = {
  weapon: { A: ['a'], 'BS or WS': ['bs', 'ws', 'skill'], S: ['s'], AP: ['ap'], D: ['d'] },
  target: { T: ['t'], Sv: ['sv'], W: ['w'] },
} as const;

const coreColumns = new Set<string | undefined>(Object.values(coreStats).flatMap(stats => Object.values(stats).flat()));

/**
 * A profile needs a Strength or a Toughness, and one other stat shows that the match is not a false positive. Two other core
 * stats and a third known column also mark a header, so that an unrecognised name for S or T can be reported.
 */
export function isHeaderRow(cells: readonly string[]): boolean {
  const columnKeys = cells.map(getColumnKey).filter(Boolean);
  if (columnKeys.includes('s') || columnKeys.includes('t')) return columnKeys.length > 1;
  return columnKeys.length > 2 && new Set(columnKeys.filter(column => coreColumns.has(column))).size > 1;
}

export function parseHeaderRow(cells: readonly string[], line: number): (string | undefined)[] {
  const columnKeys = cells.map(getColumnKey);
  const duplicateIndex = columnKeys.findIndex((column, index) => column && columnKeys.indexOf(column) < index);
  if (duplicateIndex < 0) return columnKeys;
  const [first, second] = [cells[columnKeys.indexOf(columnKeys[duplicateIndex])], cells[duplicateIndex]].map(header =>
    sanitizeText(header),
  );
  throw new FileError(`Line ${line}: the columns "${first}" and "${second}" mean the same. Remove or rename one.`);
}

// Finds which datasheets can be attached to which: from associations where the data has them, otherwise from the Leader ability.
import { areConditionsMet } from '../../catalogue/conditions.js';
import { flattenExported, type ExportedSelection } from '../../catalogue/export.js';
import type { Instance } from '../../catalogue/instance.js';
import { normalizeName } from '../../catalogue/names.js';

export interface ResolvedUnit {
  readonly root: Instance;
  readonly selection: ExportedSelection;
}

function getAbilityTexts({ selection }: ResolvedUnit): string[] {
  const profiles = flattenExported(selection).flatMap(({ profiles }) => profiles);
  const texts = profiles.flatMap(({ characteristics }) => characteristics.map(({ $text }) => $text));
  return texts.map(text => text.replace(/[*^]/g, '').replace(/\u00a0/g, ' '));
}

/** The unit names and keyword phrases that a Leader ability lists. */
function parseBodyguardNames(leader: ResolvedUnit): string[] {
  const lists = getAbilityTexts(leader).flatMap(
    text => /(?:can|must) be attached to the following\s+units?\s*:?([^]*)/i.exec(text)?.[1] ?? [],
  );
  return lists
    .flatMap(list => list.split('(excluding')[0].split(/[\n,;.■▪•]|(?:^|\s)-\s/))
    .map(normalizeName)
    .filter(Boolean);
}

/** Ignores spaces too, since a list may split a compound name. */
function getMatchKey(name: string): string {
  return normalizeName(name).replaceAll(' ', '');
}

/** The names under which a Leader ability may list `unit`. An Attached Unit ability adds that of another unit. */
function getListedNames(unit: ResolvedUnit): Set<string> {
  const pattern = /can be attached to (?:an? )?([^,.]{1,100}?)(?: unit)?, it can (?:also )?be attached to this unit/i;
  const substitutes = getAbilityTexts(unit).flatMap(text => pattern.exec(text)?.[1].split(/ (?:unit )?or (?:an? )?/) ?? []);
  return new Set([unit.selection.name, ...substitutes].map(getMatchKey));
}

/** Whether `phrase` is a sequence of keywords of `unit`, as in "Imperium Battleline Infantry". */
function matchesKeywords(phrase: string, { selection }: ResolvedUnit): boolean {
  const keywords = selection.categories.map(({ name }) => normalizeName(name.replace(/^faction:/i, '')));
  const remainder = keywords
    .sort((a, b) => b.length - a.length)
    .reduce((rest, keyword) => rest.replace(` ${keyword} `, ' '), ` ${phrase} `);
  return remainder.trim() === '' && !keywords.includes('character');
}

/** For each of `units`, the names of those that can be attached to it. */
export function findLeaders(units: readonly ResolvedUnit[]): string[][] {
  const listedNames = units.map(getListedNames);
  const unitNames = new Set(units.map(({ selection }) => normalizeName(selection.name)));
  const leaderNames = units.map((): string[] => []);
  for (const leader of units) {
    const { root, selection } = leader;
    const associations = root.force.linker.getAssociations(root.entry).filter(({ action }) => action === 'group');
    const bodyguardNames = associations.length > 0 ? [] : parseBodyguardNames(leader);
    units.forEach((unit, index) => {
      const isAssociated = associations.some(association =>
        areConditionsMet(association, query => (query.queryFromSelf ? root : unit.root)),
      );
      const isListed = bodyguardNames.some(
        name => listedNames[index].has(getMatchKey(name)) || (!unitNames.has(name) && matchesKeywords(name, unit)),
      );
      if (unit !== leader && (isAssociated || isListed)) leaderNames[index].push(selection.name);
    });
  }
  return leaderNames;
}

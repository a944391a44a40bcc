// Reads the edition, the faction and the detachments from the header of a list.
import type { Detachment, Faction } from '../../catalogue/faction.js';
import { normalizeName } from '../../catalogue/names.js';
import type { DataSet, FactionSummary } from '../../data/data-set.js';
import { FileError } from '../../../base/file-error.js';
import { describeUnmatched, getNameKey } from './names.js';
import { detachmentPointsPattern, type ArmyList } from './parse.js';

export type Edition = '40k11' | '40k';

/** The edition that the list states, or that its form implies. */
export function findStatedEdition({ headerLines, units, title }: ArmyList): Edition | undefined {
  const hasLine = (pattern: RegExp): boolean => headerLines.some(line => pattern.test(line));
  if (hasLine(/^11th edition$/i)) return '40k11';
  if (hasLine(/^10th edition$/i) || hasLine(/app version: v1\./i)) return '40k';
  const hasAttachments = units.some(({ role, attachmentGroup }) => role ?? attachmentGroup);
  const isEleventh = hasLine(detachmentPointsPattern) || hasLine(/^\+? ?(force )?disposition:|app version: v2\./i);
  // New Recruit's 11th edition lists give the detachment's rule after its name.
  const hasDetachmentRule = hasLine(/^\+ ?detachment: .*\)$/i);
  return isEleventh || hasDetachmentRule || hasAttachments || /\b11th edition\b/i.test(title) ? '40k11' : undefined;
}

/** Other names that lists give to a faction, by normalized name. */
const factionAliases: Readonly<Record<string, string>> = {
  'adeptus astartes': 'space marines',
  'imperial agents': 'agents of the imperium',
  'legiones daemonica': 'chaos daemons',
  'heretic astartes': 'chaos space marines',
  asuryani: 'aeldari',
  craftworlds: 'aeldari',
  ynnari: 'aeldari',
};

/** Uses a `Faction:` line, or else a line that is a faction's name, or else such a part of the title. */
export function findListFaction({ headerLines, title }: ArmyList, dataSet: DataSet): FactionSummary {
  const findFactions = (names: readonly string[]): FactionSummary[] => {
    const keys = names.map(normalizeName).map(name => (Object.hasOwn(factionAliases, name) ? factionAliases[name] : name));
    return dataSet.factions.filter(({ name }) => keys.includes(normalizeName(name)));
  };
  const labelled = headerLines.flatMap(line => /^\+? ?faction(?: keyword)?: ?(.+)/i.exec(line)?.[1].split(/ [-–—] /) ?? []);
  const sources = labelled.length > 0 ? [labelled] : [headerLines, title.split(/ [-–—] /)];
  const matches = sources.map(findFactions).find(({ length }) => length > 0) ?? [];
  // A chapter's list also names its parent faction.
  const factions = matches.length > 1 ? matches.filter(({ id }) => id !== 'space-marines') : matches;
  if (factions.length === 1) return factions[0];
  if (factions.length === 0 && labelled.length > 0) return dataSet.getFaction(labelled.at(-1)!);
  const cause = factions.length > 1 ? `names ${factions.map(({ name }) => name).join(' and ')}` : 'does not name its faction';
  throw new FileError(
    `This army list ${cause}. Add a line such as "Faction: ${factions[0]?.name ?? 'Necrons'}" under its title.`,
  );
}

/** The detachments that the header names, and a description of each labelled name that matches none. */
export function findListDetachments(
  { headerLines, title }: ArmyList,
  { detachments }: Faction,
): { detachments: Detachment[]; problems: string[] } {
  const labelled = headerLines.flatMap((line, index) => {
    const costIndex = line.search(detachmentPointsPattern);
    if (costIndex >= 0) return line.slice(0, costIndex) || (headerLines[index - 1] ?? '');
    return /^\+? ?detachments?(?: choice)?: ?([^(]+)/i.exec(line)?.[1] ?? [];
  });
  const texts = labelled.length > 0 ? labelled : [...headerLines, ...title.split(/ [-–—] /)];
  const detachmentsByKey = new Map(detachments.map(detachment => [getNameKey(detachment.name), detachment]));
  const found = new Set<Detachment>();
  const unmatchedNames: string[] = [];
  for (const text of texts) {
    // A name may itself contain "and", so the longest run of pieces that matches is taken.
    const pieces = text.split(/,? (?:and|und|et|&) |, /).slice(0, 10);
    for (let start = 0; start < pieces.length; start++) {
      const findRun = (length: number): Detachment | undefined =>
        detachmentsByKey.get(getNameKey(pieces.slice(start, start + length).join(' ')));
      const length = [3, 2, 1].find(findRun);
      if (length) found.add(findRun(length)!);
      else if (labelled.length > 0) unmatchedNames.push(pieces[start].trim());
      start += (length ?? 1) - 1;
    }
  }
  const names = detachments.map(({ name }) => name);
  const problems = unmatchedNames.map(name => describeUnmatched(0, name, names).replace('line 0:', 'the detachment'));
  if (found.size + problems.length === 0) problems.push('the detachment (the list names none that is in the data)');
  return { detachments: [...found], problems };
}

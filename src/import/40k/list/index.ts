// Converts a plain-text army list to a script: its names are resolved against the installed data, and the result is read as a roster.
import { sumCounts } from '../../catalogue/instance.js';
import type { ExportedSelection } from '../../catalogue/export.js';
import type { Datasheet, Faction } from '../../catalogue/faction.js';
import { normalizeName } from '../../catalogue/names.js';
import type { DataSet, FactionSummary } from '../../data/data-set.js';
import { findDataGame, type DataGame } from '../../data/games.js';
import { createMissingDataError } from '../../data/hints.js';
import { FileError } from '../../../base/file-error.js';
import { ScriptBuilder } from '../../script-builder.js';
import type { Script } from '../../script-model.js';
import { buildArmyScript } from '../army-script.js';
import type { Ability, Unit } from '../army.js';
import { parseArmy } from '../roster/index.js';
import { findBodyguards } from './attachments.js';
import { EntryMatcher, getEnhancementKey, type MatchedUnit } from './entries.js';
import { findListDetachments, findListFaction, findStatedEdition } from './header.js';
import { buildUnitSelection } from './loadout.js';
import { describeUnmatched, getNameKey } from './names.js';
import { DatasheetIndex, listWeaponProfiles, scaleSelection } from './options.js';
import { parseList, type ArmyList, type ListUnit } from './parse.js';

/** Access to the installed catalogues, which the host provides. */
export interface DataStore {
  listInstalledGames(): DataGame[];
  /** Throws a `FileError` that names the command if `game` is not installed. */
  openDataSet(game: DataGame): DataSet;
}

/** Finds datasheets in the list's faction, and then among its possible allies. */
class DatasheetFinder {
  readonly summary: FactionSummary;
  /** The factions that have been read, starting with that of the list. */
  readonly factions = new Map<FactionSummary, Faction>();

  constructor(
    list: ArmyList,
    readonly dataSet: DataSet,
  ) {
    this.summary = findListFaction(list, dataSet);
    this.readFaction(this.summary);
  }

  get faction(): Faction {
    return this.readFaction(this.summary);
  }

  findDatasheet(name: string): Datasheet | undefined {
    const { summary, dataSet } = this;
    const getAlliance = ({ catalogueName }: FactionSummary): string => catalogueName.split(' - ')[0];
    // These factions exist to supply allies, and share some datasheet names with other factions.
    const getRank = (other: FactionSummary): number => Number(!/agents|daemons|knights|^astra|^chaos-space/.test(other.id));
    const allies = dataSet.factions.filter(other => getAlliance(other) === getAlliance(summary) || /^astra/.test(other.id));
    const getKey = (text: string): string => getNameKey(text.replace(/ squad$/i, ''));
    for (const candidate of [summary, ...allies.sort((a, b) => getRank(a) - getRank(b))]) {
      const names = candidate.datasheetNames.filter(other => getKey(other) === getKey(name));
      const match =
        names.find(other => other === name) ?? names.find(other => normalizeName(other) === normalizeName(name)) ?? names[0];
      if (match) return this.readFaction(candidate).datasheets.find(datasheet => datasheet.name === match);
    }
    return undefined;
  }

  private readFaction(summary: FactionSummary): Faction {
    if (!this.factions.has(summary)) this.factions.set(summary, this.dataSet.readFaction(summary));
    return this.factions.get(summary)!;
  }
}

/**
 * Opens the edition that the list states, or else the only installed one that has its detachments.
 * Costs do not identify an edition, because they change within one as much as between them.
 */
function openEdition(list: ArmyList, store: DataStore, warnings: string[]): DatasheetFinder {
  const createFinder = (game: DataGame): DatasheetFinder => new DatasheetFinder(list, store.openDataSet(game));
  const edition = findStatedEdition(list);
  if (edition) return createFinder(findDataGame(edition)!);
  const games = store.listInstalledGames().filter(({ id }) => id !== 'killteam');
  if (games.length === 0)
    throw createMissingDataError(
      'An army list has only names, and no game data is installed. Run `wcalc data add 40k11`, or `wcalc data add 40k` for the 10th edition.',
    );
  const finders = games.map(createFinder).filter(({ faction }) => findListDetachments(list, faction).problems.length === 0);
  const fix = 'Add the line "11th edition" or "10th edition" to it';
  // Every tournament header of the 11th edition has a mark of that edition.
  const hasTournamentHeader = list.headerLines.some(line => /^\+ ?faction keyword/i.test(line));
  if (finders.length > 1 && hasTournamentHeader) return finders.find(({ dataSet }) => dataSet.game.id === '40k')!;
  if (finders.length !== 1)
    throw new FileError(`This army list does not state its edition, and its detachment does not identify one. ${fix}.`);
  if (games.length === 1) warnings.push(`The list does not state its edition, and only ${games[0].id} is installed. ${fix}`);
  return finders[0];
}

interface ResolvedUnit {
  readonly unit: ListUnit;
  readonly index: DatasheetIndex;
  readonly matched: MatchedUnit;
}

function isUnarmed({ matched: { groups }, index }: ResolvedUnit): boolean {
  return groups.some(({ hasWargear, variants }) => !hasWargear && listWeaponProfiles(variants[0] ?? index.root).length > 0);
}

function createRosterSelection({ unit, index, matched }: ResolvedUnit, isAbbreviated: boolean, bodyguard?: ListUnit): object {
  const selection = buildUnitSelection(matched, index, isAbbreviated);
  const enhancements = [...new Set(matched.enhancements)].map(item => ({ ...scaleSelection(item, 1), isUnapplied: true }));
  return {
    ...selection,
    id: String(unit.line),
    costs: [{ name: 'pts', value: unit.points }],
    categories: [...selection.categories, ...matched.keywords.map(name => ({ name }))],
    associations: bodyguard ? [{ to: String(bodyguard.line) }] : [],
    selections: [...selection.selections, ...enhancements],
  };
}

/** Describes the ways in which the models of a unit are uncertain. */
function checkModels({ unit, matched: { groups } }: ResolvedUnit): string[] {
  const modelCount = sumCounts(groups);
  const problems = groups
    .filter(({ hasWargear, variants }) => !hasWargear && variants.length > 1 && variants[0].name.includes(' w/'))
    .map(({ variants }) => `line ${unit.line}: the wargear is not stated (taken as ${variants[0].name})`);
  if ((unit.modelCount ?? 0) > Math.max(1, modelCount))
    problems.push(`line ${unit.line}: ${unit.modelCount} models are stated, but ${modelCount} are listed`);
  return problems;
}

/** Describes each unit that was read as part of the header. A title may name a datasheet too, but has the cost of the list. */
function checkHeaderUnits({ headerUnits, units }: ArmyList, finder: DatasheetFinder): string[] {
  const totalPoints = units.reduce((sum, { points }) => sum + points, 0);
  return headerUnits
    .filter(({ name, points }) => (points !== totalPoints || units.length === 1) && finder.findDatasheet(name))
    .map(({ line, name }) => `line ${line}: "${name}" is read as part of the header (put the title and the detachment above it)`);
}

/** Gives `unit` an unsupported ability for each problem. An unknown detachment may have a rule for any unit. */
function markIncomplete(unit: Unit, problems: readonly string[], detachmentProblems: readonly string[]): Unit {
  const names = new Set(
    [...problems, ...detachmentProblems].map(problem => problem.replace(/ \((nearest|the data has): .*/, '')),
  );
  const abilities = [...names].map((name): Ability => ({
    name,
    status: 'unsupported',
    scope: 'model',
    effects: [],
    bearers: unit.models,
  }));
  return { ...unit, abilities: [...unit.abilities, ...abilities], unsupported: [...problems, ...unit.unsupported] };
}

/** `prefix` starts the names of the definitions that list all units. Each line that matches nothing is added to `warnings`. */
export function convertList(text: string, prefix: string, store: DataStore, warnings: string[]): Script {
  const list = parseList(text);
  if (list.units.length === 0)
    throw new FileError('This army list has no units. A unit is a line with its cost, such as "Boyz (85 pts)", under a header.');
  const finder = openEdition(list, store, warnings);
  const { faction, dataSet, summary } = finder;
  const { detachments, problems: detachmentProblems } = findListDetachments(list, faction);
  const armyProblems = [...detachmentProblems, ...checkHeaderUnits(list, finder)];
  const enhancements = [...faction.detachments, ...detachments].flatMap(({ enhancements }) => enhancements);
  const enhancementsByKey = new Map(
    enhancements.map((item): [string, ExportedSelection] => [getEnhancementKey(item.name), item]),
  );

  const resolved = list.units.flatMap((unit): ResolvedUnit[] => {
    const datasheet = finder.findDatasheet(unit.name);
    if (!datasheet) armyProblems.push(describeUnmatched(unit.line, unit.name, summary.datasheetNames));
    if (!datasheet) return [];
    const index = new DatasheetIndex(datasheet);
    return [{ unit, index, matched: new EntryMatcher(unit, index, enhancementsByKey).matchEntries() }];
  });
  if (resolved.length === 0)
    throw new FileError(`No unit of this army list is in the data for ${summary.name}: ${armyProblems.at(-1)}.`);
  const problemsByUnit = new Map(resolved.map(entry => [entry.unit, [...entry.matched.problems, ...checkModels(entry)]]));
  const bodyguards = findBodyguards(list.units, (unit, description) => problemsByUnit.get(unit)?.push(description));
  for (const [leader, bodyguard] of bodyguards)
    if (!problemsByUnit.has(leader)) problemsByUnit.get(bodyguard)?.push(`line ${leader.line}: its leader is not in the data`);

  // New Recruit can omit the wargear that a model cannot change, which leaves some models with none.
  const isAbbreviated =
    list.headerLines.some(line => /^\+ ?faction keyword|new ?recruit/i.test(line)) && resolved.some(isUnarmed);
  const selections = resolved.map(entry => createRosterSelection(entry, isAbbreviated, bodyguards.get(entry.unit)));
  const settings = [{ ...faction.army, rules: [] }, ...detachments.map(({ selection }) => selection)];
  const army = parseArmy({
    name: list.title,
    gameSystemName: dataSet.game.title,
    forces: [{ rules: faction.army.rules, selections: [...settings.map(item => scaleSelection(item, 1)), ...selections] }],
  });
  const unitProblems = resolved.map(({ unit }) => problemsByUnit.get(unit)!);
  const units = army.units.map((unit, index) => markIncomplete(unit, unitProblems[index], detachmentProblems));
  const builder = new ScriptBuilder();
  for (const source of finder.factions.keys()) builder.addDataSource(dataSet.describeRevision(source));
  warnings.push(
    ...armyProblems,
    ...units.flatMap(({ name }, index) => unitProblems[index].map(problem => `${name}, ${problem}`)),
  );
  return buildArmyScript({ ...army, unsupported: armyProblems, units }, prefix, builder);
}

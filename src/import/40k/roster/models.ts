// Expands a unit into individual models, and assigns each selection to its models.
import { importLimits } from '../../limits.js';
import { checkImportLimit } from '../../io/text.js';
import { isModelProfile, isReferenceOnly, isWeaponProfile, flattenSelection, type Profile, type Selection } from './schema.js';

export interface Model {
  readonly selection: Selection;
  /** Absent where the roster has no profile for it, or several that could be its own. */
  modelProfile?: Profile;
}

/** A selection and the models across which its `number` is distributed. */
export interface SelectionAssignment {
  readonly selection: Selection;
  readonly models: readonly Model[];
  /** True for wargear; false for the unit, a model or a group of models. */
  readonly isWargear: boolean;
}

export interface UnitComposition {
  readonly models: readonly Model[];
  readonly assignments: readonly SelectionAssignment[];
}

function getModelProfiles(selections: readonly Selection[]): Profile[] {
  return selections.flatMap(({ profiles }) => profiles.filter(profile => isModelProfile(profile) && !isReferenceOnly(profile)));
}

function hasWeaponProfile(selections: readonly Selection[]): boolean {
  return selections.some(({ profiles }) => profiles.some(isWeaponProfile));
}

/** Some catalogs give models the type `upgrade`, so a selection with a model profile and weapons also counts. */
function isModelSelection(selection: Selection): boolean {
  return (
    selection.type === 'model' || (getModelProfiles([selection]).length > 0 && hasWeaponProfile(flattenSelection(selection)))
  );
}

export function parseComposition(unit: Selection): UnitComposition {
  const allSelections = flattenSelection(unit);
  const partCount = allSelections.reduce(
    (sum, { profiles, rules, categories }) => sum + 1 + profiles.length + rules.length + categories.length,
    0,
  );
  checkImportLimit(partCount, importLimits.partsPerUnit, 'selections, profiles, rules and keywords in a unit');
  const unitProfiles = getModelProfiles(allSelections);
  const assignments: SelectionAssignment[] = [];
  const candidates = new Map<readonly Model[], readonly Profile[]>();
  let modelCount = 0;
  const visitSelection = (selection: Selection, inherited: readonly Profile[]): Model[] => {
    const modelSelections = selection.selections.filter(part => flattenSelection(part).some(isModelSelection));
    const wargear = selection.selections.filter(part => !modelSelections.includes(part)).flatMap(flattenSelection);
    const ownProfiles = getModelProfiles([selection, ...wargear]);
    const nearestProfiles = ownProfiles.length > 0 ? ownProfiles : inherited;
    // A model selection may contain other models. Without its own profile and weapons it is only a container.
    const isModel =
      modelSelections.length === 0 || (selection.type === 'model' && ownProfiles.length > 0 && hasWeaponProfile(wargear));
    checkImportLimit((modelCount += isModel ? selection.number : 0), importLimits.modelsPerUnit, 'models in a unit');
    const ownModels = Array.from({ length: isModel ? selection.number : 0 }, (): Model => ({ selection }));
    if (isModel) candidates.set(ownModels, nearestProfiles.length > 0 ? nearestProfiles : unitProfiles);
    const insertIndex = assignments.length;
    const models = [...ownModels, ...modelSelections.flatMap(part => visitSelection(part, nearestProfiles))];
    const bearers = isModel ? ownModels : models;
    assignments.splice(insertIndex, 0, { selection, models, isWargear: false });
    assignments.push(...wargear.map(item => ({ selection: item, models: bearers, isWargear: true })));
    return models;
  };
  const models = visitSelection(unit, []);
  assignProfiles(candidates, unit);
  return { models, assignments };
}

function getWordStems(name: string): Set<string> {
  return new Set(
    name
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.map(word => word.replace(/(ies|y|[sz])$/, '')),
  );
}

/** Returns the Jaccard similarity of the word stems of two names, from 0 to 1. */
export function computeNameSimilarity(first: string, second: string): number {
  const [a, b] = [getWordStems(first), getWordStems(second)];
  const sharedCount = [...a].filter(word => b.has(word)).length;
  return sharedCount && sharedCount / (a.size + b.size - sharedCount);
}

function getStatsKey({ cells }: Profile): string {
  return [cells.t, cells.sv, cells.w, cells.insv].join();
}

/** The `profiles` whose names best match that of `selection`: all of them, if none shares a word with it. */
function findBestMatches({ name }: Selection, profiles: readonly Profile[]): Profile[] {
  const baseName = name.split(/ (?:w\/|with )/i)[0];
  const scores = profiles.map(modelProfile =>
    modelProfile.name.toLowerCase() === name.toLowerCase() ? 2 : computeNameSimilarity(baseName, modelProfile.name),
  );
  const maxScore = Math.max(...scores);
  return profiles.filter((_, index) => scores[index] === maxScore);
}

function areEquivalent(profiles: readonly Profile[]): boolean {
  return new Set(profiles.map(getStatsKey)).size === 1;
}

/**
 * Sets each `modelProfile`. The profiles of all models are often on the unit's selection, and are then matched
 * by name. `candidates` maps the models of one selection to the profiles that are in scope for it.
 */
function assignProfiles(candidates: ReadonlyMap<readonly Model[], readonly Profile[]>, unit: Selection): void {
  const selections = [...candidates.keys()].map(([{ selection }]) => selection);
  // A profile named after a single model is that model's, unless it is the profile of the unit as a whole.
  const singleNames = new Set(selections.filter(({ number }) => number === 1).map(({ name }) => name.toLowerCase()));
  if (!selections.includes(unit)) singleNames.delete(unit.name.toLowerCase());
  const matches = [...candidates].map(([models, profiles]) => {
    const [{ selection }] = models;
    const [ownProfiles, nameWords] = [getModelProfiles(flattenSelection(selection)), getWordStems(selection.name)];
    const isAvailable = (profile: Profile): boolean =>
      !singleNames.has(profile.name.toLowerCase()) ||
      ownProfiles.includes(profile) ||
      [...getWordStems(profile.name)].every(word => nameWords.has(word));
    return { models, profiles: findBestMatches(selection, profiles.filter(isAvailable)) };
  });
  // A tie is broken by elimination of the profiles that other models match unambiguously.
  const assigned = new Set(matches.flatMap(({ profiles }) => (areEquivalent(profiles) ? profiles : [])));
  for (const { models, profiles } of matches) {
    const [modelProfile] = [profiles, profiles.filter(profile => !assigned.has(profile))].find(areEquivalent) ?? [];
    for (const model of models) model.modelProfile = modelProfile;
  }
}

/** Distributes wargear round-robin, so that three swords and two axes across five models give each model one weapon. */
export class RoundRobinAllocator {
  private readonly nextIndexByGroup = new Map<Model, number>();

  /** Returns the number of copies for each model that receives any. */
  allocate(itemCount: number, models: readonly Model[]): [Model, number][] {
    const startIndex = this.nextIndexByGroup.get(models[0]) ?? 0;
    const [quotient, remainder] = [Math.floor(itemCount / models.length), itemCount % models.length];
    this.nextIndexByGroup.set(models[0], (startIndex + remainder) % models.length);
    const getCopyCount = (index: number): number =>
      quotient + Number((index - (startIndex % models.length) + models.length) % models.length < remainder);
    return models.map((model, index): [Model, number] => [model, getCopyCount(index)]).filter(([, copies]) => copies > 0);
  }
}

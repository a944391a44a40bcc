// Builds the selection tree of a unit from its matched lines. Lists give totals, so the wargear is first distributed over the models.
import { sumCounts } from '../../catalogue/instance.js';
import { groupBy } from '../../../base/collections.js';
import { flattenExported, type ExportedProfile, type ExportedSelection } from '../../catalogue/export.js';
import type { DatasheetOption } from '../../catalogue/faction.js';
import { checkImportLimit } from '../../io/text.js';
import { importLimits } from '../../limits.js';
import type { MatchedUnit, ModelGroup, WargearItem } from './entries.js';
import { getNameKey } from './names.js';
import {
  containsModel,
  getCharacteristic,
  isModelProfile,
  isWeaponProfile,
  listDefaultWargear,
  listWeaponProfiles,
  scaleSelection,
  type DatasheetIndex,
} from './options.js';

interface Loadout {
  variant?: ExportedSelection;
  /** One element for each copy. */
  readonly options: DatasheetOption[];
}

function getOptionKey({ selection }: DatasheetOption): string {
  return getNameKey(selection.name);
}

/** The keys of `selection` and of all that it consists of. */
function listContentKeys(selection: ExportedSelection): string[] {
  return flattenExported(selection).flatMap(part => [part, ...part.profiles].map(({ name }) => getNameKey(name)));
}

/** Some exporters list a drone and also its weapon. The weapon is dropped if it is only available as part of listed wargear. */
function dropNestedItems(items: readonly WargearItem[], index: DatasheetIndex): WargearItem[] {
  return items.filter(({ option }) => {
    const { name } = option.selection;
    const parents = items
      .map(item => item.option.selection)
      .filter(parent => parent.name !== name && parent.selections.flatMap(listContentKeys).includes(getNameKey(name)));
    const isStandalone = ({ path }: DatasheetOption): boolean => !parents.some(parent => path.includes(parent.name));
    const isSameBearer = ({ path }: DatasheetOption): boolean => index.isRootModel || path[0] === option.path[0];
    return parents.length === 0 || index.findWargear(name, []).filter(isSameBearer).some(isStandalone);
  });
}

/** Items of one class compete for a model: each gets a melee weapon before any gets a second. */
function getWargearClass({ selection }: DatasheetOption): string {
  const [profile] = listWeaponProfiles(selection);
  if (!profile) return selection.name;
  if (/melee/i.test(getCharacteristic(profile, 'Range') ?? '')) return 'melee';
  return /pistol|close.quarters/i.test(getCharacteristic(profile, 'Keywords') ?? '') ? 'pistol' : 'ranged';
}

function listDefaultKeys(variant: ExportedSelection): string[] {
  const leaves = listDefaultWargear(variant)
    .flatMap(flattenExported)
    .filter(({ profiles }) => profiles.length > 0);
  return leaves.flatMap(({ name, number }) => Array<string>(number).fill(getNameKey(name)));
}

/** Forms the variants whose default wargear is all present, rarest first, and spreads the remaining items evenly. */
function distributeWargear({ count, variants }: ModelGroup, items: readonly WargearItem[]): Loadout[] {
  const copies = items.flatMap(({ option, count }) => Array<DatasheetOption>(count).fill(option));
  const pool = groupBy(copies, getOptionKey);
  const defaults = variants.map(variant => ({ variant, keys: listDefaultKeys(variant) }));
  const countAvailable = (keys: readonly string[]): number =>
    Math.min(...keys.map(key => Math.floor((pool.get(key)?.length ?? 0) / keys.filter(other => other === key).length)));
  const loadouts = Array.from({ length: count }, (): Loadout => {
    const [match] = defaults
      .filter(({ keys }) => variants.length > 1 && keys.length > 0 && countAvailable(keys) > 0)
      .sort((a, b) => countAvailable(a.keys) - countAvailable(b.keys) || b.keys.length - a.keys.length);
    return { variant: match?.variant, options: match?.keys.map(key => pool.get(key)!.pop()!) ?? [] };
  });
  for (const remaining of [...pool.values()].filter(({ length }) => length > 0).sort((a, b) => b.length - a.length)) {
    const wargearClass = getWargearClass(remaining[0]);
    const loads = loadouts.map(({ options, variant }) => {
      const rivals = options.filter(option => getWargearClass(option) === wargearClass);
      const duplicates = rivals.filter(option => getOptionKey(option) === getOptionKey(remaining[0]));
      return 100 * duplicates.length + rivals.length + (variant ? 0.5 : 0);
    });
    for (const option of remaining) {
      const modelIndex = loads.indexOf(Math.min(...loads));
      loadouts[modelIndex].options.push(option);
      loads[modelIndex] += 101;
    }
  }
  for (const loadout of loadouts) {
    const keys = loadout.options.flatMap(({ selection }) => listContentKeys(selection));
    const scores = defaults.map(({ keys: own }) => own.reduce((sum, key) => sum + (keys.includes(key) ? 1 : -0.01), 0));
    loadout.variant ??= variants[keys.length === 0 ? 0 : scores.indexOf(Math.max(...scores))];
  }
  return loadouts;
}

/** The `defaults` that `listed` neither contains nor replaces with another choice from the same group. */
function listImpliedWargear(defaults: readonly ExportedSelection[], listed: readonly DatasheetOption[]): ExportedSelection[] {
  const listedKeys = new Set(listed.flatMap(({ selection }) => listContentKeys(selection)));
  return defaults.filter(item => {
    const isChoice = !/^(wargear)?$/i.test(item.group) && defaults.filter(({ group }) => group === item.group).length === 1;
    const isReplaced = isChoice && listed.some(({ selection }) => `${selection.group}::`.startsWith(`${item.group}::`));
    return !isReplaced && !listContentKeys(item).some(key => listedKeys.has(key));
  });
}

/** Applies the changes that wargear makes to its bearer. Several copies of one item add their Wounds. */
function modifyProfile(profile: ExportedProfile, options: readonly DatasheetOption[]): ExportedProfile {
  const characteristics = profile.characteristics.map(({ name, $text }) => {
    const values = options
      .flatMap(({ modifiedBearer }) => modifiedBearer?.profiles.filter(isModelProfile) ?? [])
      .map(modified => getCharacteristic(modified, name) ?? $text)
      .filter(value => value !== $text);
    const modifierNames = options.filter(({ modifiedBearer }) => modifiedBearer).map(getOptionKey);
    const copyCount = Math.max(...modifierNames.map(key => modifierNames.filter(other => other === key).length));
    const increase = name === 'W' ? Number(values[0]) - Number($text) : 0;
    return {
      name,
      $text: increase > 0 ? String(Number($text) + increase * Math.min(copyCount, values.length)) : (values[0] ?? $text),
    };
  });
  return { ...profile, characteristics };
}

function createWargear(options: readonly DatasheetOption[]): ExportedSelection[] {
  return [...groupBy(options, getOptionKey).values()].map(copies => {
    const { selection } = copies[0];
    const listedParts = options.filter(({ path }) => path.at(-1) === selection.name);
    const selections = listImpliedWargear(selection.selections, listedParts);
    return scaleSelection({ ...selection, selections }, copies.length);
  });
}

/** Wargear that holds a profile or a rule of the model, and that lists do not mention. */
function isIntrinsic(item: ExportedSelection): boolean {
  return listWeaponProfiles(item).length === 0 && (item.group === '' || item.profiles.some(isModelProfile));
}

/** With `addsDefaults`, the default weapons that the list does not replace are added. */
function createModel({ variant, options }: Loadout, addsDefaults: boolean): ExportedSelection {
  const implied = listImpliedWargear(listDefaultWargear(variant!), options).filter(item => addsDefaults || isIntrinsic(item));
  const profiles = variant!.profiles
    .filter(profile => !isWeaponProfile(profile))
    .map(profile => (isModelProfile(profile) ? modifyProfile(profile, options) : profile));
  return { ...variant!, number: 1, costs: [], profiles, selections: [...createWargear(options), ...implied] };
}

/** The selections between the unit and its models, which may hold profiles and rules. */
function listContainers({ selections }: ExportedSelection): ExportedSelection[] {
  return selections.filter(child => child.selections.some(containsModel)).flatMap(child => [child, ...listContainers(child)]);
}

/** `isAbbreviated` is true for a list that omits the wargear that cannot be changed. */
export function buildUnitSelection(
  { groups, unitItems }: MatchedUnit,
  index: DatasheetIndex,
  isAbbreviated: boolean,
): ExportedSelection {
  const { root } = index;
  checkImportLimit(sumCounts(groups), importLimits.modelsPerUnit, 'models in a unit');
  const allItems = [...unitItems, ...groups.flatMap(({ items }) => items)];
  checkImportLimit(sumCounts(allItems), importLimits.partsPerUnit, 'items of wargear in a unit');
  const models = groups.flatMap(group =>
    distributeWargear(group, dropNestedItems(group.items, index)).map(loadout => ({
      isRoot: loadout.variant === root,
      model: createModel(loadout, isAbbreviated || !group.hasWargear),
    })),
  );
  const identicalModels = groupBy(
    models.flatMap(({ isRoot, model }) => (isRoot ? [] : model)),
    model => JSON.stringify(model),
  );
  const modelSelections = [...identicalModels.values()].map(copies => scaleSelection(copies[0], copies.length));
  const unitOptions = dropNestedItems(unitItems, index).flatMap(({ option, count }) =>
    Array<DatasheetOption>(count).fill(option),
  );
  const rootModel = models.find(({ isRoot }) => isRoot)?.model;
  if (rootModel) return { ...rootModel, selections: [...rootModel.selections, ...modelSelections] };
  const holders = [root, ...listContainers(root)];
  const implied = listImpliedWargear(
    listDefaultWargear(root),
    allItems.map(({ option }) => option),
  ).filter(item => isAbbreviated || allItems.length === 0 || isIntrinsic(item));
  return {
    ...root,
    profiles: holders.flatMap(({ profiles }) => profiles.filter(profile => !isWeaponProfile(profile))),
    rules: holders.flatMap(({ rules }) => rules),
    selections: [...modelSelections, ...createWargear(unitOptions), ...implied],
  };
}

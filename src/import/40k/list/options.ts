// Indexes the models and wargear of one datasheet by the names that lists use for them.
import { getBaseName } from '../roster/weapons.js';
import { flattenExported, type ExportedProfile, type ExportedSelection } from '../../catalogue/export.js';
import type { Datasheet, DatasheetOption } from '../../catalogue/faction.js';
import { normalizeName } from '../../catalogue/names.js';
import { getNameKey, getNameStems } from './names.js';

export function getCharacteristic({ characteristics }: ExportedProfile, name: string): string | undefined {
  return characteristics.find(characteristic => characteristic.name === name)?.$text;
}

export function isWeaponProfile(profile: ExportedProfile): boolean {
  return getCharacteristic(profile, 'D') !== undefined;
}

export function isModelProfile(profile: ExportedProfile): boolean {
  return getCharacteristic(profile, 'T') !== undefined;
}

export function listWeaponProfiles(selection: ExportedSelection): ExportedProfile[] {
  return flattenExported(selection).flatMap(({ profiles }) => profiles.filter(isWeaponProfile));
}

/** Some catalogues give models the type `upgrade`. */
function isModel(selection: ExportedSelection): boolean {
  return selection.type === 'model' || (selection.profiles.some(isModelProfile) && listWeaponProfiles(selection).length > 0);
}

export function containsModel(selection: ExportedSelection): boolean {
  return flattenExported(selection).some(isModel);
}

/** The innermost models under `selection`. */
export function listModels({ selections }: ExportedSelection): ExportedSelection[] {
  return selections.filter(containsModel).flatMap(child => (child.selections.some(containsModel) ? listModels(child) : child));
}

/** Sets the count of `selection` to `number`, and scales its descendants. Costs are dropped, because the list states them. */
export function scaleSelection(selection: ExportedSelection, number: number): ExportedSelection {
  const factor = number / (selection.number || 1);
  const selections = selection.selections.map(child => scaleSelection(child, Math.ceil(child.number * factor - 1e-9)));
  return { ...selection, number, costs: [], selections };
}

/** One selection for each distinct base name among `profiles`, which belong to `owner`. */
function splitByProfile(owner: ExportedSelection, profiles: readonly ExportedProfile[]): ExportedSelection[] {
  return [...new Set(profiles.map(getWeaponName))].map(name => ({
    ...owner,
    name,
    type: 'upgrade',
    profiles: profiles.filter(profile => getWeaponName(profile) === name),
    rules: [],
    categories: [],
    selections: [],
  }));
}

/** The default wargear of one model, including the weapons whose profiles are on the model itself. */
export function listDefaultWargear(model: ExportedSelection): ExportedSelection[] {
  const single = scaleSelection(model, 1);
  const ownWeapons = splitByProfile({ ...single, group: '' }, single.profiles.filter(isWeaponProfile));
  return [...ownWeapons, ...single.selections.filter(child => !containsModel(child))];
}

/** The names under which a list may give `model`, most specific first. */
function listModelNames({ name, profiles }: ExportedSelection): string[] {
  return [name, name.split(/ (?:w\/|with |\()/i)[0], ...profiles.filter(isModelProfile).map(profile => profile.name)];
}

/** Words that distinguish weapons, even where they also occur in the name of a model. */
const weaponAdjectivePattern = /\b(heavy|light|twin|master|assault|storm|power|plasma|sniper)\b/gi;

export class DatasheetIndex {
  readonly root: ExportedSelection;
  /** Every kind of model, those of the default unit first and in descending count. Empty if `root` is the only model. */
  readonly models: readonly ExportedSelection[];
  readonly isRootModel: boolean;
  /** Wargear by the name of its entry, then by the names of its profiles. */
  private readonly wargear: readonly {
    readonly option: DatasheetOption;
    readonly key: string;
    readonly unqualifiedKey: string;
  }[];
  private readonly ownerStems: ReadonlySet<string>;
  private readonly inertKeys: ReadonlySet<string>;

  constructor(readonly datasheet: Datasheet) {
    const { sizes, options, passengers } = datasheet;
    this.root = sizes[0].selection;
    const defaultModels = listModels(this.root).sort((a, b) => b.number - a.number);
    const optionalModels = listModels({ ...this.root, selections: options.map(({ selection }) => selection) });
    const models = [...defaultModels, ...optionalModels].filter(({ name }) => !passengers.includes(name));
    this.models = models.filter((model, index) => models.findIndex(({ name }) => name === model.name) === index);
    const hasOwnWeapons = listDefaultWargear(this.root).flatMap(listWeaponProfiles).length > 0;
    this.isRootModel = this.models.length === 0 || (this.root.type === 'model' && hasOwnWeapons);

    const ownerNames = ['Astartes', ...[this.root, ...this.models].map(model => listModelNames(model)[1])];
    this.ownerStems = new Set(ownerNames.flatMap(name => getNameStems(name.replace(weaponAdjectivePattern, ''))));
    const entries = options.filter(({ selection }) => !containsModel(selection));
    const entryProfiles = entries.flatMap(option => {
      const profiles = option.selection.profiles.filter(profile => !isModelProfile(profile));
      return splitByProfile(option.selection, profiles).map(selection => ({ ...option, selection }));
    });
    const modelWeapons = [this.root, ...this.models].flatMap(model =>
      splitByProfile({ ...model, group: '' }, model.profiles.filter(isWeaponProfile)).map(selection => ({
        path: model === this.root ? [] : [model.name],
        selection,
      })),
    );
    this.wargear = [...entries, ...entryProfiles, ...modelWeapons].map(option => ({
      option,
      key: getNameKey(option.selection.name),
      unqualifiedKey: this.getUnqualifiedKey(option.selection.name),
    }));
    const holders = [this.root, ...options.map(({ selection }) => selection).filter(containsModel)];
    const inertNames = holders.flatMap(holder => [holder, ...holder.profiles, ...holder.rules, ...holder.categories]);
    this.inertKeys = new Set(inertNames.map(({ name }) => getNameKey(name)));
  }

  /** The kinds of model that `name` can denote. A list often gives one name to the kinds that differ only in wargear. */
  findModels(name: string): ExportedSelection[] {
    const key = getNameKey(name);
    const matches = [0, 1, 2].map(rank => this.models.filter(model => getNameKey(listModelNames(model)[rank] ?? '') === key));
    const byName = [...new Set([...matches[0], ...matches[1]])];
    if (key === '') return [];
    // A profile may be shared by a sergeant and the troopers, so it ranks last.
    return byName.length > 0
      ? [...new Set([...byName, ...matches[2].filter(({ name }) => !this.isLeaderModel(name))])]
      : matches[2];
  }

  /**
   * The kinds of model whose names contain all the words of `name`, with the fewest other words. `name` may be the longer one
   * only if it `isKnownModel`, because `Terminator Storm Shield` is no Terminator.
   */
  findSimilarModels(name: string, isKnownModel: boolean): ExportedSelection[] {
    const stems = new Set(getNameStems(name));
    const distances = this.models.map(model => {
      const modelStems = new Set(getNameStems(listModelNames(model)[1]));
      const sharedCount = [...stems].filter(stem => modelStems.has(stem)).length;
      const isSubset = sharedCount > 0 && (sharedCount === stems.size || (isKnownModel && sharedCount === modelStems.size));
      return isSubset ? Math.abs(stems.size - modelStems.size) : Infinity;
    });
    return this.models.filter((_, index) => distances[index] < Infinity && distances[index] === Math.min(...distances));
  }

  /** Whether the choice among `models` leaves the characteristics the same. A model without a profile may have any of the unit's. */
  haveSameProfile(models: readonly ExportedSelection[]): boolean {
    const profiles = models.flatMap(model =>
      (model.profiles.some(isModelProfile) ? [model] : flattenExported(this.root)).flatMap(({ profiles }) => profiles),
    );
    return new Set(profiles.filter(isModelProfile).map(({ characteristics }) => JSON.stringify(characteristics))).size === 1;
  }

  /** The wargear named `name`, best match first: that of `bearers`, then exact spellings, then what leaves the bearer unchanged. */
  findWargear(name: string, bearers: readonly ExportedSelection[]): DatasheetOption[] {
    const [key, normalized] = [getNameKey(name), normalizeName(name)];
    const getRank = (option: DatasheetOption): number => {
      const bearerIndex = bearers.findIndex(bearer => option.path.includes(bearer.name));
      const isForeign = bearerIndex < 0 && !this.isUnitLevel(option);
      const isInexact = normalizeName(option.selection.name) !== normalized;
      return 8 * Number(isForeign) + 4 * Number(isInexact) + 2 * Number(!!option.modifiedBearer) + Number(bearerIndex !== 0);
    };
    const matches = this.wargear.filter(entry => key !== '' && entry.key === key);
    const unqualifiedKey = this.getUnqualifiedKey(name);
    const similar = this.wargear.filter(entry => unqualifiedKey !== '' && entry.unqualifiedKey === unqualifiedKey);
    return (matches.length > 0 ? matches : similar).map(({ option }) => option).sort((a, b) => getRank(a) - getRank(b));
  }

  /** Whether `option` belongs to the unit and not to one of its kinds of model. */
  isUnitLevel({ path }: DatasheetOption): boolean {
    return !this.models.some(({ name }) => path.includes(name));
  }

  /** Whether `name` is a keyword, an ability or a container that the unit has anyway. Some exporters list these among the wargear. */
  isInert(name: string): boolean {
    return this.inertKeys.has(getNameKey(name));
  }

  listNames(): string[] {
    return [...this.wargear.map(({ option }) => option.selection.name), ...this.models.map(({ name }) => name)];
  }

  /** The key of `name` without leading words that name its owner: the same for `Astartes chainsword` and `Neophyte Chainsword`. */
  private getUnqualifiedKey(name: string): string {
    const stems = getNameStems(name);
    const start = stems.findIndex(stem => !this.ownerStems.has(stem));
    return start < 0 ? '' : stems.slice(start).join('');
  }

  private isLeaderModel(name: string): boolean {
    return this.datasheet.sizes.every(({ selection }) => listModels(selection).find(model => model.name === name)?.number === 1);
  }
}

/** The name of `profile` without its mode, which may also be in parentheses. */
function getWeaponName(profile: ExportedProfile): string {
  return getBaseName(profile).split(' (')[0];
}

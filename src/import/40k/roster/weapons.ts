// Collects a unit's weapons, their modes, and the models that carry them.
import { parseWeapon, splitList, type DatasheetCells, type ReportUnsupported } from '../datasheet.js';
import type { Weapon, WeaponMode } from '../army.js';
import type { ClauseBinder } from '../../clause-binder.js';
import { RoundRobinAllocator, type UnitComposition, type Model } from './models.js';
import { isReferenceOnly, isWeaponProfile, type Profile, type Selection } from './schema.js';

interface CarriedWeapon {
  readonly name: string;
  readonly modes: WeaponMode[];
  readonly number: number;
}

const modeMarkerPattern = /^[➤➢►▶>]\s*/;
const modeSeparatorPattern = /\s[-–—]\s?|[-–—]\s/;

function getModeLabel(name: string): string {
  const separator = modeSeparatorPattern.exec(name);
  return separator ? name.slice(separator.index + separator[0].length) : name;
}

export function collectWeapons(
  { assignments }: UnitComposition,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
  reportUnknownWargear: ReportUnsupported = reportUnsupported,
): Weapon<Model>[] {
  const weaponSelectionsByName = new Map(
    assignments
      .map(({ selection }) => selection)
      .filter(hasWeapons)
      .map(weaponSelection => [weaponSelection.name.toLowerCase(), weaponSelection]),
  );
  const weaponsByBearers = new Map<readonly Model[], CarriedWeapon[]>();
  for (const { selection, models, isWargear } of assignments) {
    // Some rosters include a weapon's profile only on its first occurrence in the unit.
    const lacksProfiles = isWargear && selection.profiles.length + selection.selections.length === 0;
    const { profiles } = (lacksProfiles && weaponSelectionsByName.get(selection.name.toLowerCase())) || selection;
    if (lacksProfiles && profiles.length + selection.rules.length === 0 && !/^warlord$/i.test(selection.name))
      reportUnknownWargear(selection.name);
    const existingWeapons = weaponsByBearers.get(models) ?? [];
    for (const carried of parseCarriedWeapons({ ...selection, profiles }, clauseBinder, reportUnsupported))
      mergeWeapon(existingWeapons, carried);
    weaponsByBearers.set(models, existingWeapons);
  }

  const weaponsByKey = new Map<string, Weapon<Model> & { readonly copies: Map<Model, number> }>();
  const allocators = [new RoundRobinAllocator(), new RoundRobinAllocator()];
  for (const [models, carried] of weaponsByBearers) {
    for (const { name, modes, number } of carried) {
      const key = modes.map(mode => `${mode.name.toLowerCase()}: ${mode.clauses.join(' ')}`).join();
      const weapon = weaponsByKey.get(key) ?? { name, modes, copies: new Map<Model, number>() };
      weaponsByKey.set(key, weapon);
      for (const [model, copies] of allocators[Number(modes[0].isMelee)].allocate(number, models))
        weapon.copies.set(model, (weapon.copies.get(model) ?? 0) + copies);
    }
  }
  return [...weaponsByKey.values()];
}

function hasWeapons({ profiles }: Selection): boolean {
  return profiles.some(isWeaponProfile);
}

/** Adds `newWeapon`, or merges it as a mode of an existing weapon, because modes may be sibling selections. */
function mergeWeapon(existingWeapons: CarriedWeapon[], newWeapon: CarriedWeapon): void {
  const [mode] = newWeapon.modes;
  const acceptsMode = ({ name, modes, number }: CarriedWeapon): boolean =>
    name === newWeapon.name &&
    number === newWeapon.number &&
    modes.every(other => other.isMelee === mode.isMelee && other.name !== mode.name);
  const weapon = newWeapon.modes.length === 1 && newWeapon.name !== mode.name ? existingWeapons.find(acceptsMode) : undefined;
  if (weapon) weapon.modes.push(mode);
  else existingWeapons.push(newWeapon);
}

function parseCarriedWeapons(
  selection: Selection,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): CarriedWeapon[] {
  const profiles = selection.profiles.filter(isWeaponProfile);
  const weapons = new Map<string, CarriedWeapon>();
  for (const profile of profiles) {
    const name = profile.name.replace(modeMarkerPattern, '');
    if (isReferenceOnly(profile)) reportUnsupported(name);
    const weapon = isReferenceOnly(profile)
      ? undefined
      : parseWeapon(name, normalizeDice(profile.cells), clauseBinder, reportUnsupported);
    if (!weapon) continue;
    const weaponName = getWeaponName(profile, profiles, selection);
    const key = `${weapon.isMelee} ${weaponName.toLowerCase()}`;
    const carried = weapons.get(key) ?? { name: weaponName, modes: [], number: getWeaponCount(selection, name) };
    if (!carried.modes.some(mode => mode.name === name && mode.clauses.join() === weapon.clauses.join()))
      carried.modes.push({
        ...weapon,
        name,
        label: getModeLabel(name),
        keywords: splitList(profile.cells.keywords?.toLowerCase()),
      });
    weapons.set(key, carried);
  }
  return [...weapons.values()];
}

/** List builders apply a modifier to the last number in a stat, so they export D6+1 as `D7` and D3+1 as `D4`. */
function normalizeDice(cells: DatasheetCells): DatasheetCells {
  const normalizeStat = (stat: string | undefined): string | undefined =>
    stat?.replace(/^(\d*)d([457-9]|1[0-2])(?: ?\+ ?(\d+))?$/i, (_, diceCount: string, sides: string, bonus = '0') => {
      const baseSides = Number(sides) > 6 ? 6 : 3;
      return `${diceCount}D${baseSides}+${Number(sides) - baseSides + Number(bonus)}`;
    });
  return { ...cells, a: normalizeStat(cells.a), s: normalizeStat(cells.s), d: normalizeStat(cells.d) };
}

function isModeProfile({ name }: Profile): boolean {
  return modeMarkerPattern.test(name) || modeSeparatorPattern.test(name);
}

/** The name of a profile without its mode, as in `➤ Plasma pistol - supercharge`. */
export function getBaseName({ name }: Pick<Profile, 'name'>): string {
  return name.replace(modeMarkerPattern, '').split(modeSeparatorPattern)[0];
}

/** Profiles with the same returned name are modes of one weapon. */
function getWeaponName(profile: Profile, profiles: readonly Profile[], selection: Selection): string {
  // A custom profile type groups alternatives, such as psychic powers, of which the model uses one.
  if (!/^$|weapon/i.test(profile.typeName) && profiles.length > 1) return profile.typeName;
  if (!isModeProfile(profile)) return profile.name;
  const modes = profiles.filter(isModeProfile);
  const baseName = getBaseName(profile);
  const sharesBaseName = modes.some(other => other !== profile && getBaseName(other).toLowerCase() === baseName.toLowerCase());
  return sharesBaseName || modes.length === 1 ? baseName : selection.name;
}

/** Applies a count in the selection name: "2 Storm launchers" with one launcher profile is two weapons. */
function getWeaponCount({ name, number, type }: Selection, weapon: string): number {
  const [, multiplier] = (type === 'upgrade' && !/^\d/.test(weapon) && /^([2-9])x? (?!.* (?:and|&) )/.exec(name)) || [];
  return number * Number(multiplier ?? 1);
}

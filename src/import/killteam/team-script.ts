// Builds the script model of a kill team: each operative as a target, and with each weapon that it may take.
import { findRuleset } from '../../rulesets/registry.js';
import { flattenExported, type ExportedProfile, type ExportedSelection } from '../catalogue/export.js';
import type { Datasheet, Faction } from '../catalogue/faction.js';
import { ClauseBinder } from '../clause-binder.js';
import type { ScriptBuilder } from '../script-builder.js';
import type { Alternative, Clause, Script } from '../script-model.js';
import { listDiceAbilities, parseOperativeProfile, parseWeaponProfile, type TeamWeapon } from './profiles.js';

/** The distinct profiles in `selections` and their descendants. */
function collectProfiles(selections: readonly ExportedSelection[]): ExportedProfile[] {
  const profiles = selections.flatMap(flattenExported).flatMap(({ profiles }) => profiles);
  return [...new Map(profiles.map(profile => [JSON.stringify(profile), profile])).values()];
}

function parseWeapons(profiles: readonly ExportedProfile[], clauseBinder: ClauseBinder, unsupported: string[]): TeamWeapon[] {
  return profiles
    .filter(({ typeName }) => typeName === 'Weapons')
    .flatMap(weapon => parseWeaponProfile(weapon, clauseBinder, description => unsupported.push(description)) ?? []);
}

function createUnsupportedAbility(name: string): Clause {
  return { kind: 'ability', name: name || 'Unnamed', status: 'unsupported', isUnitAbility: false, clauses: [] };
}

function listWeaponClauses({ clauses, unsupportedRules }: TeamWeapon): Clause[] {
  return [...clauses, ...unsupportedRules.map(createUnsupportedAbility)];
}

type Role = 'target' | 'shooting' | 'melee';

/** Returns the alternatives that the operative adds to each of the team's lists. */
function defineOperative(
  datasheet: Datasheet,
  name: string,
  teamAbilities: readonly string[],
  clauseBinder: ClauseBinder,
  builder: ScriptBuilder,
): Record<Role, Alternative[]> {
  const profiles = collectProfiles([...datasheet.sizes, ...datasheet.options].map(({ selection }) => selection));
  const unsupported: string[] = [];
  const reportUnsupported = (description: string): void => void unsupported.push(description);
  const statistics = parseOperativeProfile(
    profiles.find(({ typeName }) => typeName === 'Operative')!,
    clauseBinder,
    reportUnsupported,
  );
  const weapons = parseWeapons(profiles, clauseBinder, unsupported);
  const ownAbilities = flattenExported(datasheet.sizes[0].selection).flatMap(listDiceAbilities);
  const abilities = [...new Set([...teamAbilities, ...ownAbilities])];
  const createProfile = (weaponRules: readonly string[] = []): Clause[] => [
    ...(statistics ?? []),
    ...abilities.filter(ability => !weaponRules.includes(ability)).map(createUnsupportedAbility),
  ];

  builder.addHeading(datasheet.name, unsupported);
  const target = statistics ? [{ label: datasheet.name, name: builder.defineSide(name, [{ profile: createProfile() }]) }] : [];
  const alternatives: Record<Role, Alternative[]> = { target, shooting: [], melee: [] };
  // Each weapon has its user's profile, which a fight and the Hot rule need.
  for (const weapon of weapons) {
    const { name: label, isMelee, unsupportedRules } = weapon;
    const weaponName = builder.defineSide(builder.allocateName(name, label), [
      { attacks: [listWeaponClauses(weapon)], profile: createProfile(unsupportedRules) },
    ]);
    alternatives[isMelee ? 'melee' : 'shooting'].push({ label, name: weaponName });
  }
  for (const role of ['shooting', 'melee'] as const) {
    builder.defineChoice(builder.allocateName(name, role), alternatives[role]);
    alternatives[role] = alternatives[role].map(({ label, name }) => ({ label: `${datasheet.name}: ${label}`, name }));
  }
  return alternatives;
}

export function buildTeamScript(
  { army, datasheets }: Faction,
  prefix: string,
  rulesetName: string,
  builder: ScriptBuilder,
): Script {
  builder.addHeading(prefix);
  builder.addRuleset(rulesetName);
  const clauseBinder = new ClauseBinder(findRuleset(rulesetName)!);
  const listNames = builder.allocateListNames(prefix);
  const names = datasheets.map(({ name }) => builder.allocateName(name));
  const teamAbilities = listDiceAbilities(army);
  const operatives = datasheets.map((datasheet, index) =>
    defineOperative(datasheet, names[index], teamAbilities, clauseBinder, builder),
  );
  const unsupported: string[] = [];
  const equipment = parseWeapons(collectProfiles(army.selections), clauseBinder, unsupported);
  builder.addHeading('Equipment', unsupported);
  for (const weapon of equipment)
    builder.defineSide(builder.allocateName(prefix, weapon.name), [{ attacks: [listWeaponClauses(weapon)] }]);
  builder.addHeading('The whole team');
  for (const role of ['target', 'shooting', 'melee'] as const)
    builder.defineChoice(
      listNames[role],
      operatives.flatMap(operative => operative[role]),
    );
  return builder.buildScript(datasheets.length, 'operative');
}

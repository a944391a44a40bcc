// Builds the script model of a faction: each datasheet at each size, its optional weapons, its leaders, and the lists of units.
import { findRuleset } from '../../../rulesets/registry.js';
import { flattenExported, type ExportedProfile, type ExportedSelection } from '../../catalogue/export.js';
import type { Datasheet, Faction } from '../../catalogue/faction.js';
import { ClauseBinder } from '../../clause-binder.js';
import { parseWithSchema } from '../../io/json.js';
import type { ScriptBuilder } from '../../script-builder.js';
import type { Script } from '../../script-model.js';
import type { Unit, UnitModel, Weapon } from '../army.js';
import { parseComposition } from '../roster/models.js';
import { selectionSchema, type Selection } from '../roster/schema.js';
import { parseUnit } from '../roster/unit.js';
import { collectWeapons } from '../roster/weapons.js';
import { UnitScriptBuilder, type UnitDefinitionNames } from '../unit-script.js';

function parseSelection(selection: ExportedSelection): Selection {
  return parseWithSchema(selectionSchema, selection, 'selection');
}

function isExportedWeapon({ characteristics }: ExportedProfile): boolean {
  return characteristics.some(({ name }) => name === 'D');
}

function getWeaponKey({ modes }: Pick<Weapon, 'modes'>): string {
  return JSON.stringify(modes.map(({ name, clauses }) => [name.toLowerCase(), clauses]));
}

/** The weapons among the options that the default loadout lacks, each on as many models as can take it. */
function parseOptionalWeapons({ options }: Datasheet, unit: Unit, clauseBinder: ClauseBinder, unsupported: string[]): Weapon[] {
  const defaultKeys = new Set(unit.weapons.map(getWeaponKey));
  const weaponsByKey = new Map<string, { weapon: Weapon; count: number }>();
  for (const { selection, path } of options) {
    const profiles = selection.profiles.filter(isExportedWeapon);
    if (profiles.length === 0) continue;
    const wargear = { ...selection, type: 'upgrade', profiles, rules: [], categories: [], selections: [] };
    const carrier = parseSelection({ ...wargear, name: '', type: 'model', number: 1, profiles: [], selections: [wargear] });
    const namedModels = unit.models.filter(({ name }) => path.includes(name));
    const models = namedModels.length > 0 ? namedModels : unit.models;
    for (const weapon of collectWeapons(parseComposition(carrier), clauseBinder, description => unsupported.push(description))) {
      const [key, [count]] = [getWeaponKey(weapon), weapon.copies.values()];
      if (defaultKeys.has(key) || count <= (weaponsByKey.get(key)?.count ?? 0)) continue;
      const shares = models.map((model, index): [UnitModel, number] => [model, Math.ceil((count - index) / models.length)]);
      weaponsByKey.set(key, { weapon: { ...weapon, copies: new Map(shares.slice(0, count)) }, count });
    }
  }
  return [...weaponsByKey.values()].map(({ weapon }) => weapon);
}

/** The default selections that have alternatives and are neither models nor weapons, such as a Mark of Chaos. */
function listDefaultChoices({ sizes, options }: Datasheet): string[] {
  const isPlainUpgrade = (selection: ExportedSelection): boolean =>
    flattenExported(selection).every(({ type, profiles }) => type === 'upgrade' && !profiles.some(isExportedWeapon));
  const defaults = flattenExported(sizes[0].selection).filter(isPlainUpgrade);
  const alternatives = options
    .map(({ selection }) => selection)
    .filter(({ name }) => !defaults.some(other => other.name === name));
  const choices = defaults.filter(
    ({ group }) => group && alternatives.some(other => other.group === group && isPlainUpgrade(other)),
  );
  return [...new Set(choices.map(({ name }) => name))];
}

function defineDatasheet(
  datasheet: Datasheet,
  name: string,
  clauseBinder: ClauseBinder,
  builder: ScriptBuilder,
): UnitDefinitionNames {
  const optionalWeaponNames = datasheet.options.flatMap(({ selection }) =>
    selection.profiles.filter(isExportedWeapon).map(({ name }) => name),
  );
  const [unit, ...largerUnits] = datasheet.sizes.map(({ selection }) =>
    parseUnit(parseSelection(selection), clauseBinder, [], { optionalWeaponNames }),
  );
  const unsupported = [
    ...unit.unsupported,
    ...datasheet.passengers.map(passenger => `${passenger} (set up after the unit is destroyed)`),
    ...datasheet.brokenLinks.map(link => `${link} (missing from the data)`),
  ];
  const optionalWeapons = parseOptionalWeapons(datasheet, unit, clauseBinder, unsupported);
  builder.addHeading(datasheet.name, unsupported);
  const choices = listDefaultChoices(datasheet);
  if (choices.length > 0) builder.addComment(`Selected by default: ${choices.join(', ')}`);
  const unitBuilder = new UnitScriptBuilder(unit, name, builder);
  const names = unitBuilder.addDefinitions();
  if (optionalWeapons.length > 0) builder.addComment('Wargear options');
  for (const weapon of optionalWeapons) unitBuilder.defineWeapon(weapon);
  for (const largerUnit of largerUnits) {
    const { models, points } = largerUnit;
    builder.addComment(`${models.length} models, ${points} points`);
    new UnitScriptBuilder(largerUnit, builder.allocateName(name, String(models.length)), builder).addDefinitions();
  }
  return names;
}

export function buildFactionScript(
  { army, datasheets }: Faction,
  prefix: string,
  rulesetName: string,
  builder: ScriptBuilder,
): Script {
  // An army rule is read for each datasheet that links it.
  const linkedNames = new Set(datasheets.flatMap(({ sizes }) => sizes[0].selection.rules.map(({ name }) => name)));
  builder.addHeading(
    prefix,
    [...army.rules, ...army.profiles].map(({ name }) => name).filter(name => !linkedNames.has(name)),
  );
  builder.addRuleset(rulesetName);
  const clauseBinder = new ClauseBinder(findRuleset(rulesetName)!);
  const listNames = builder.allocateListNames(prefix);
  const unitNames = datasheets.map(({ name }) => builder.allocateName(name));
  const defined = datasheets.map((datasheet, index) => ({
    ...datasheet,
    ...defineDatasheet(datasheet, unitNames[index], clauseBinder, builder),
  }));

  builder.addHeading('Possible leaders');
  for (const { target, leaders } of defined) {
    const alternatives = defined.flatMap(({ name: label, target: name }) =>
      name && leaders.includes(label) ? { label, name } : [],
    );
    if (target && alternatives.length > 0) builder.defineChoice(builder.allocateName(target, 'leaders'), alternatives);
  }
  builder.addHeading('The whole faction, without Legends and units that need an ally or a detachment');
  const standard = defined.filter(({ availability }) => availability === 'standard');
  for (const role of ['target', 'shooting', 'melee'] as const)
    builder.defineChoice(
      listNames[role],
      standard.flatMap(({ name: label, [role]: name }) => (name ? { label, name } : [])),
    );
  return builder.buildScript(datasheets.length, 'datasheet');
}

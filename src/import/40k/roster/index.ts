// Converts a BattleScribe or New Recruit roster to the army model, and that to a script model.
import { wh40k10Ruleset, wh40k11Ruleset } from '../../../rulesets/40k/index.js';
import type { Ruleset } from '../../../rulesets/api/ruleset.js';
import { hasEleventhEditionAbility } from '../datasheet.js';
import { importLimits } from '../../limits.js';
import type { Script } from '../../script-model.js';
import { buildArmyScript } from '../army-script.js';
import type { Army } from '../army.js';
import { parseWithSchema } from '../../io/json.js';
import { FileError } from '../../../base/file-error.js';
import { checkImportLimit } from '../../io/text.js';
import { ClauseBinder } from '../../clause-binder.js';
import { isModelProfile, isWeaponProfile, rosterSchema, flattenSelection, type Force, type Selection } from './schema.js';
import { isOptionType } from './abilities.js';
import { sumPoints } from './points.js';
import { parseUnit } from './unit.js';

export const exportHint = 'Export the roster from New Recruit or BattleScribe as .rosz, .ros or .json, which hold the profiles.';

/** `armyName` prefixes the definitions that list all units. */
export function convertRoster(data: unknown, armyName: string): Script {
  return buildArmyScript(parseArmy(data), armyName);
}

/** `data` is a roster in New Recruit's JSON shape. Throws a `FileError` if it is invalid. */
export function parseArmy(data: unknown): Army {
  const roster = parseWithSchema(rosterSchema, data, 'roster');
  const declaredRuleset = detectRuleset(roster.gameSystemName);
  const forces = roster.forces.flatMap(flattenForces);
  const selections = forces.flatMap(force => force.selections);
  const units = selections.filter(isUnit);
  if (units.length === 0) throw new FileError('This roster has no units. Add some, and export it again.');
  if (!units.some(hasStatistics)) throw new FileError(`This roster names its units but has no statistics. ${exportHint}`);
  checkImportLimit(units.length, importLimits.units, 'units in a roster');
  const ruleset = declaredRuleset === wh40k10Ruleset && usesEleventhEdition(units) ? wh40k11Ruleset : declaredRuleset;

  const settings = selections.filter(selection => !isUnit(selection)).flatMap(flattenSelection);
  // An army rule that some unit links applies to only the units that link it.
  const linkedNames = new Set(units.flatMap(flattenSelection).flatMap(({ rules }) => rules.map(({ name }) => name)));
  const rules = [
    ...[...forces, ...settings].flatMap(({ rules }) => rules).filter(({ name }) => !linkedNames.has(name)),
    ...settings.flatMap(({ profiles }) =>
      profiles.map(({ name, text, typeName }) => ({ name, text, isOption: isOptionType(typeName) })),
    ),
  ];
  checkImportLimit(rules.length, importLimits.partsPerUnit / 10, 'army and detachment rules in a roster');
  const clauseBinder = new ClauseBinder(ruleset);
  const findBodyguardIndices = (leader: Selection): number[] =>
    units.flatMap((unit, index) => (isAttachedTo(leader, unit) ? [index] : []));
  return {
    name: roster.name,
    points: sumPoints(selections),
    rulesetName: ruleset.name,
    isMislabeled: ruleset !== declaredRuleset,
    units: units.map(unit => parseUnit(unit, clauseBinder, findBodyguardIndices(unit), { rules })),
  };
}

function isAttachedTo(leader: Selection, unit: Selection): boolean {
  return leader !== unit && leader.associations.some(({ to }) => to && to === unit.id);
}

/** Detects an `InSv` characteristic or a weapon ability that the 10th edition lacks. */
function usesEleventhEdition(units: readonly Selection[]): boolean {
  const clauseBinder = new ClauseBinder(wh40k11Ruleset);
  const profiles = units.flatMap(flattenSelection).flatMap(selection => selection.profiles);
  return profiles.some(profile =>
    isModelProfile(profile) ? 'insv' in profile.cells : hasEleventhEditionAbility(profile.cells.keywords, clauseBinder),
  );
}

function flattenForces(force: Force): Force[] {
  return [force, ...force.forces.flatMap(flattenForces)];
}

function hasStatistics(selection: Selection): boolean {
  return flattenSelection(selection).some(({ profiles }) =>
    profiles.some(profile => isModelProfile(profile) || isWeaponProfile(profile)),
  );
}

function isUnit(selection: Selection): boolean {
  return (
    selection.type === 'unit' ||
    flattenSelection(selection).some(({ type, profiles }) => type === 'model' || profiles.some(isModelProfile))
  );
}

function detectRuleset(gameSystem: string): Ruleset {
  const edition = /40[,. ]?(?:000|k)\b.*\b(1[01])(?:th|e)\b/i.exec(gameSystem)?.[1];
  if (edition) return edition === '10' ? wh40k10Ruleset : wh40k11Ruleset;
  const cause = gameSystem
    ? `This roster is for "${gameSystem}".`
    : 'This roster does not say its game and edition (`gameSystemName`).';
  throw new FileError(`${cause} Only rosters of Warhammer 40,000, 10th and 11th edition, can be imported.`);
}

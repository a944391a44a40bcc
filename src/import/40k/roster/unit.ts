// Converts the selection tree of one unit to the unit model.
import { limits } from '../../../base/limits.js';
import type { ClauseBinder } from '../../clause-binder.js';
import { checkImportLimit } from '../../io/text.js';
import type { Ability, Unit, UnitModel } from '../army.js';
import { collectAbilities, type ArmyContext } from './abilities.js';
import { parseDefenses, type UnitDefenses } from './defenses.js';
import { parseComposition, type Model } from './models.js';
import { distributePoints, sumPoints } from './points.js';
import type { Selection } from './schema.js';
import { collectWeapons } from './weapons.js';

/** `bodyguardIndices` identifies the units that `selection` is attached to. */
export function parseUnit(
  selection: Selection,
  clauseBinder: ClauseBinder,
  bodyguardIndices: readonly number[] = [],
  army: ArmyContext = {},
): Unit {
  const unsupported = new Set<string>();
  const reportUnsupported = (description: string): void => void unsupported.add(description);
  const composition = parseComposition(selection);
  const unitAbilities = collectAbilities(composition, clauseBinder, reportUnsupported, bodyguardIndices.length > 0, army);
  const defenses = parseDefenses(composition, unitAbilities, clauseBinder, reportUnsupported);
  const abilities = [...unitAbilities.abilities];
  // A weapon or a weapon keyword that is left out makes a result incomplete, as an unsupported ability does.
  const reportWeapon = (name: string): void => {
    if (!unsupported.has(name))
      abilities.push({
        name,
        status: 'unsupported',
        scope: 'model',
        effects: [],
        bearers: composition.models,
        isAttackOnly: true,
      });
    reportUnsupported(name);
  };
  const weapons = collectWeapons(composition, clauseBinder, reportWeapon, reportUnsupported);
  checkImportLimit(weapons.length, limits.groups / 4, 'kinds of weapon in a unit');
  const points = sumPoints([selection]);
  const costClause = points === 0 ? undefined : clauseBinder.parseClauseWithKey('points', `${points} pts`);
  if (points !== 0 && !costClause) reportUnsupported(`its cost of ${points} points`);

  const pointsByModel = distributePoints(composition);
  const unitModels = new Map(
    sortByAllocationOrder(composition.models, defenses, abilities).map((model): [Model, UnitModel] => [
      model,
      { name: model.selection.name, profile: defenses.profiles.get(model), points: pointsByModel.get(model)! },
    ]),
  );
  const getUnitModel = (model: Model): UnitModel => unitModels.get(model)!;
  return {
    name: selection.name,
    points,
    costClause,
    models: [...unitModels.values()],
    weapons: weapons.map(weapon => ({
      ...weapon,
      copies: new Map([...weapon.copies].map(([model, count]) => [getUnitModel(model), count])),
    })),
    keywords: defenses.keywords,
    abilities: abilities.map(ability => ({ ...ability, bearers: ability.bearers.map(getUnitModel) })),
    bodyguardIndices,
    unsupported: [...unsupported],
  };
}

/** Attacks are allocated in group order, so sort the most common profile first and unique models, such as sergeants, last. */
function sortByAllocationOrder(
  models: readonly Model[],
  { profiles }: UnitDefenses,
  abilities: readonly Ability<Model>[],
): Model[] {
  const defensiveAbilities = abilities.filter(({ effects }) => effects.some(({ role }) => role === 'defence'));
  const listAbilityNames = (model: Model): string[] =>
    defensiveAbilities.flatMap(({ name, bearers }) => (bearers.includes(model) ? name : []));
  const profileKeys = new Map(models.map(model => [model, profiles.get(model)?.concat(listAbilityNames(model)).join(' ')]));
  const getProfileKey = (model: Model): string | undefined => profileKeys.get(model);
  const countByProfile = new Map<string | undefined, number>();
  for (const key of models.map(getProfileKey)) countByProfile.set(key, (countByProfile.get(key) ?? 0) + 1);
  const getProfileCount = (model: Model): number => countByProfile.get(getProfileKey(model))!;
  const getWounds = ({ modelProfile }: Model): number => Number(modelProfile?.cells.w) || 0;
  return models.toSorted(
    (a, b) => getProfileCount(b) - getProfileCount(a) || getWounds(a) - getWounds(b) || b.selection.number - a.selection.number,
  );
}

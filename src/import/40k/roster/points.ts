// Distributes a unit's cost over its models, so that the points of the models slain can be summed.
import type { UnitComposition, Model } from './models.js';
import { flattenSelection, type Selection } from './schema.js';

/** The cost of `selection` without that of the selections under it. */
function getOwnPoints({ costs }: Selection): number {
  return costs.reduce((sum, { name, value }) => sum + (/^(pts|points)$/i.test(name) ? value : 0), 0);
}

export function sumPoints(selections: readonly Selection[]): number {
  return Number(
    selections
      .flatMap(flattenSelection)
      .reduce((sum, selection) => sum + getOwnPoints(selection), 0)
      .toFixed(2),
  );
}

function getWounds({ modelProfile }: Model): number {
  return Number(modelProfile?.cells.w) || 1;
}

/** Each selection's cost is divided among its models in proportion to their Wounds, excluding the models that are priced separately. */
export function distributePoints({ models, assignments }: UnitComposition): Map<Model, number> {
  const pointsByModel = new Map(models.map(model => [model, 0]));
  const pricedAssignments = assignments.filter(({ selection, isWargear }) => !isWargear && getOwnPoints(selection) > 0);
  let discount = 0;
  for (const { selection, models: bearers, isWargear } of assignments) {
    const points = getOwnPoints(selection);
    if (points < 0) discount -= points;
    if (points <= 0) continue;
    const subsets = isWargear ? [] : pricedAssignments.filter(assignment => assignment.models.length < bearers.length);
    const unpriced = bearers.filter(model => !subsets.some(assignment => assignment.models.includes(model)));
    const recipients = unpriced.length > 0 ? unpriced : bearers;
    const totalWounds = recipients.reduce((sum, model) => sum + getWounds(model), 0);
    for (const model of recipients)
      pointsByModel.set(model, pointsByModel.get(model)! + (points * getWounds(model)) / totalWounds);
  }
  // A negative cost scales all shares, so that none becomes negative.
  const grossPoints = [...pointsByModel.values()].reduce((sum, points) => sum + points, 0);
  return new Map([...pointsByModel].map(([model, points]) => [model, points && points * (1 - discount / grossPoints)]));
}

// Results relative to the points that the groups cost.
import type { Matchup } from '../../rulesets/api/matchup.js';
import { findStatistic, type Objective } from '../../rulesets/api/objective.js';
import type { Explanation, Solution } from '../../rulesets/api/solution.js';

export interface Efficiency {
  readonly damagePer100Points?: number;
  /** Present if the target has points too. Only whole models count as destroyed. */
  readonly pointsDestroyedPerPoint?: number;
  /** Like `pointsDestroyedPerPoint`, but each wound removed counts its share of its model's points. */
  readonly pointsRemovedPerPoint?: number;
  /** With the `durability` step: how many times the left side must attack to remove 100 points' worth of wounds. */
  readonly durability?: number;
}

export const efficiencyMetrics = {
  damagePer100Points: { label: 'Damage per 100 points' },
  pointsDestroyedPerPoint: { label: 'Points destroyed per point' },
  pointsRemovedPerPoint: { label: 'Points removed per point' },
  durability: { label: 'Volleys to remove 100 points' },
};

/** The points of `modelCounts[i]` models of each of `groups`. Undefined if a group has no points. */
export function sumModelPoints(groups: Matchup['right'], modelCounts: readonly number[] | undefined): number | undefined {
  if (groups.some(({ points }) => points === undefined)) return undefined;
  return modelCounts?.reduce((sum, modelCount, i) => sum + (modelCount * groups[i].points!) / (groups[i].count || 1), 0);
}

/** The mean points of the whole models that `right` loses. Undefined if a group has no points or cannot be destroyed. */
function computeDestroyedPoints(
  right: Matchup['right'],
  solution: Solution,
  objective: Objective,
  getExplanation: () => Explanation,
): number | undefined {
  if (right.some(({ points }) => points === undefined)) return undefined;
  const destruction = findStatistic(solution, objective.destructionChance);
  const casualties = findStatistic(solution, objective.casualtyMetric) ?? (destruction && destruction * (right[0].count ?? 1));
  const casualtiesByGroup =
    right.length > 1 ? getExplanation().slainByGroup : casualties === undefined ? undefined : [casualties];
  return sumModelPoints(right, casualtiesByGroup);
}

/** The figures per point need points on every group of the left side, since they would otherwise be overstated. */
export function computeEfficiency(
  { left, right, steps }: Matchup,
  solution: Solution,
  objective: Objective,
  getExplanation: () => Explanation,
): Efficiency | undefined {
  const attackerPoints = left.reduce((sum, { points }) => sum + (points ?? NaN), 0);
  const removedPoints = sumModelPoints(right, solution.modelEquivalents);
  const durability = steps.durability && removedPoints ? { durability: 100 / removedPoints } : undefined;
  if (!(attackerPoints > 0)) return durability;
  const damage = findStatistic(solution, objective.damageMetric);
  const destroyedPoints = computeDestroyedPoints(right, solution, objective, getExplanation);
  return {
    damagePer100Points: damage && (100 * damage) / attackerPoints,
    pointsDestroyedPerPoint: destroyedPoints && destroyedPoints / attackerPoints,
    pointsRemovedPerPoint: removedPoints && removedPoints / attackerPoints,
    ...durability,
  };
}

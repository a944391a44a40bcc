// Finds the best weapon order without solving each permutation separately.
import { factorial } from '../../../probability/permutations.js';
import { maxEnumeratedOrders, type OrderSearchResult } from '../../api/order-search.js';
import type { StatementCache } from '../../api/statement-cache.js';
import { hasOneDamagedModel } from '../rules/damaged.js';
import type { Edition } from '../rules/edition.js';
import type { Wh40kMatchup } from '../rules/profiles.js';
import { findSharedUses, resolveAttacks } from '../rules/resolved-attack.js';
import { getStateSpace } from '../solver/activation.js';
import { createBearerUnit } from '../solver/hazardous.js';
import { getTargetContext, type TargetContext } from '../solver/target-context.js';
import { OrderProblem } from './order-problem.js';
import { OrderSearch } from './order-search.js';

/** True if the target's losses do not depend on the order, and the weapons do not compete for a single-use rule. */
function isOrderIrrelevant({ left }: Wh40kMatchup, targetContext: TargetContext): boolean {
  const { unit } = targetContext;
  const resolvedAttacks = resolveAttacks(left, unit.getTargetProfile(0, false), 0, targetContext);
  return (
    unit.isOrderIndependent &&
    !getStateSpace(resolvedAttacks, targetContext, false).tracksSingleUses &&
    findSharedUses(resolvedAttacks).length === 0
  );
}

export function findBestOrder(matchup: Wh40kMatchup, edition: Edition, cache: StatementCache): OrderSearchResult | undefined {
  const { left, right } = matchup;
  const targetContext = getTargetContext(left, right, matchup, edition, cache);
  const { unit } = targetContext;
  const problem = new OrderProblem(matchup, targetContext);
  const toGroupIndices = (order: readonly number[]): number[] => [
    ...new Set([...order.flatMap(weapon => problem.weapons[weapon].map(group => left.indexOf(group))), ...left.keys()]),
  ];
  // The search ignores the attacker's Hazardous losses and its one damaged model, so with those it proves nothing.
  const isExact = !createBearerUnit(matchup, edition) && !left.some(hasOneDamagedModel) && problem.isExact;
  if (!isExact && factorial(left.length) <= maxEnumeratedOrders) return undefined;
  if (isExact && (problem.orderCount < 2 || isOrderIrrelevant(matchup, targetContext))) return { order: [...left.keys()] };

  const [primaryLosses, tieBreakLosses] = [
    ...(unit.size === 'pool' ? [] : [(state: number): number => unit.getModelsSlain(state)]),
    (state: number): number => unit.getWoundsLost(state),
  ].map(getValue =>
    Float64Array.from({ length: unit.stateCount }, (_, state) => getValue(unit.stateCount - 1) - getValue(state)),
  );
  const search = new OrderSearch(problem, primaryLosses, [...problem.weapons.keys()]);
  const hasStepLimit = problem.orderCount > maxEnumeratedOrders;
  if (isExact && (!hasStepLimit || search.isExhaustiveAffordable())) {
    let orders = search.findOptimalOrders(undefined, hasStepLimit);
    if (orders && orders.length > 1 && tieBreakLosses)
      orders = new OrderSearch(problem, tieBreakLosses, orders[0]).findOptimalOrders(orders, hasStepLimit);
    if (orders) return { order: toGroupIndices(orders[0]) };
  }
  search.improveLocally();
  return { order: toGroupIndices(search.bestOrder), upperBound: primaryLosses[0] - (isExact ? search.computeLowerBound() : 0) };
}

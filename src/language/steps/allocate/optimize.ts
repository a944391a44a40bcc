// Finds the best assignment, and the assignments that it is compared with.
import { computeFinalStates } from '../../../probability/assignment/action-search.js';
import { findMaxIndex, SubsetEvaluator } from '../../../probability/assignment/evaluator.js';
import { searchAssignment } from '../../../probability/assignment/lagrangian-search.js';
import { computeDotProduct, getEligibleMask, type Assignment } from '../../../probability/assignment/problem.js';
import { solveExactly } from '../../../probability/assignment/subset-dp.js';
import type { Solver } from '../../execution/solver.js';
import type { AllocationObjective } from './definitions.js';
import type { Scenario } from './scenario.js';
import { createTargetModel, type AttackAction, type TargetOutcome } from './target-model.js';

/** The weight of the wounds removed in a reward. It only breaks ties, so that no attacker fires where it does nothing. */
const tieBreakWeight = 1e-11;
/** Limits the search among the modes of one subset, where the problem is too large for the exact solver. */
const maxModeNodeCount = 300;

export interface ValuedOutcome extends TargetOutcome {
  /** The expected value by the objective, before the target's priority is applied. */
  readonly value: number;
}

export interface ItemChoice {
  /** Undefined if the item reaches no target. */
  readonly targetIndex?: number;
  /** The best other target if only this item moves, and the loss in total value. */
  readonly nextBest?: { readonly targetIndex: number; readonly cost: number };
}

export interface AllocationPlan {
  readonly outcomes: readonly ValuedOutcome[];
  readonly naiveOutcomes: readonly ValuedOutcome[];
  readonly choices: readonly ItemChoice[];
  /** Present if the plan was found by search: no assignment has a greater total. */
  readonly upperBound?: number;
}

export function computeTotal(outcomes: readonly ValuedOutcome[]): number {
  return outcomes.reduce((sum, { model, value }) => sum + model.target.priority * value, 0);
}

/** Sends each attacker at the target where it alone does best. Split weapons that cannot reach that target choose again. */
function createNaiveAssignment({ attackers, items }: Scenario, evaluator: SubsetEvaluator, itemMask: number): Assignment {
  const { eligibleMasks } = evaluator;
  const assignment = eligibleMasks.map(() => 0);
  attackers.forEach((_, attackerIndex) => {
    let mask = itemMask & items.reduce((union, item, i) => union | (Number(item.attackerIndex === attackerIndex) << i), 0);
    while (mask !== 0) {
      const masks = eligibleMasks.map(eligibleMask => eligibleMask & mask);
      const bestIndex = findMaxIndex(
        masks.map((subset, index) => (subset === 0 ? -Infinity : evaluator.getValue(index, subset))),
      );
      assignment[bestIndex] |= masks[bestIndex];
      mask ^= masks[bestIndex];
    }
  });
  return assignment;
}

function getItemChoice(itemBit: number, assignment: Assignment, evaluator: SubsetEvaluator): ItemChoice {
  const targetIndex = assignment.findIndex(mask => mask & itemBit);
  if (targetIndex < 0) return {};
  const gains = assignment.map((_, index) => evaluator.getGain(assignment, index, itemBit));
  const otherIndex = findMaxIndex(gains.with(targetIndex, -Infinity));
  if (otherIndex === targetIndex || gains[otherIndex] === -Infinity) return { targetIndex };
  return { targetIndex, nextBest: { targetIndex: otherIndex, cost: roundDifference(-gains[targetIndex] - gains[otherIndex]) } };
}

/** Removes rounding error and the tie-break term from a difference of values that is otherwise 0. */
export function roundDifference(difference: number): number {
  return difference < 1e-7 ? 0 : difference;
}

export function optimizeAllocation(scenario: Scenario, objective: AllocationObjective, solver: Solver): AllocationPlan {
  const models = scenario.targets.map(target => createTargetModel(target, scenario, solver));
  const chains = models.map(({ stages, values, target }) => ({
    stages,
    rewards: values[objective].map((value, state) => target.priority * value + tieBreakWeight * values.wounds[state]),
  }));
  const itemMask = chains.reduce((union, chain) => union | getEligibleMask(chain), 0);
  const exactAssignment = solveExactly(chains, itemMask, solver.reportProgress);
  const evaluator = new SubsetEvaluator<AttackAction>(chains, exactAssignment ? Infinity : maxModeNodeCount);
  const naiveAssignment = createNaiveAssignment(scenario, evaluator, itemMask);
  const { assignment, upperBound } = exactAssignment
    ? { assignment: exactAssignment, upperBound: undefined }
    : searchAssignment(evaluator, naiveAssignment, solver.reportProgress);
  const createOutcome = (mask: number, index: number): ValuedOutcome => {
    const { actions } = evaluator.getSequence(index, mask);
    const states = computeFinalStates(chains[index], actions);
    return { model: models[index], actions, states, value: computeDotProduct(states, models[index].values[objective]) };
  };
  return {
    outcomes: assignment.map(createOutcome),
    naiveOutcomes: naiveAssignment.map(createOutcome),
    choices: scenario.items.map((_, index) => getItemChoice(1 << index, assignment, evaluator)),
    upperBound,
  };
}

// Resolves the deferred Devastating Wounds of many weapons, where branching on their counts would grow exponentially.
//
// Meet in the middle: condition on the state m at which ordinary damage ends, then propagate pairs (a, b) through the weapons.
// a is the state after the ordinary damage so far; b is the state after the Devastating Wounds so far, starting from m.
// Only the pairs that end with a = m are kept.
import { partitionBy } from '../../../base/collections.js';
import { allocateZeros } from '../../../probability/arrays.js';
import type { MarkovChain, StateVector } from '../../../probability/markov-chain.js';
import type { AllocationStateSpace } from '../allocation/state-space.js';
import { WeaponTransitions } from './weapon-transitions.js';
import { PairTransition, type StatePairs } from './pair-transition.js';
import { addBranch, type Branches, type DeferredWoundKey } from './deferred-wounds.js';
import type { AttackOperator } from './attack-operator.js';
import { pathEpsilon } from '../../../probability/error-budget.js';

export function propagateStatePairs(
  operators: readonly AttackOperator[],
  start: StateVector,
  stateSpace: AllocationStateSpace,
  deferredKey: DeferredWoundKey,
): Branches {
  const weapons: WeaponTransitions[] = [];
  for (const operator of operators)
    weapons.push(new WeaponTransitions(operator, weapons.at(-1)?.statesAfter ?? start, deferredKey));
  const { statesAfter } = weapons.at(-1)!;
  const { woundsRemaining } = stateSpace.unit.getAllocationTable(false);
  const likelyMidpoints = [...statesAfter.keys()].filter(midpoint => statesAfter[midpoint] > pathEpsilon);
  const branches: Branches = new Map();
  // With identical models, transitions depend only on the current model's remaining wounds, so one pass serves many m.
  for (const midpoints of partitionBy(likelyMidpoints, midpoint =>
    stateSpace.isUniform ? woundsRemaining[midpoint] : midpoint,
  )) {
    const { ordinaryStates, devastatingStates, matrices } = propagateViaMidpoints(midpoints, weapons, start, deferredKey);
    for (const [key, matrix] of matrices) {
      const states = allocateZeros(stateSpace.states);
      ordinaryStates.forEach((a, row) =>
        devastatingStates.forEach(
          (b, column) =>
            (states[Math.min(b + a - midpoints[0], stateSpace.states - 1)] += matrix[row * devastatingStates.length + column]),
        ),
      );
      addBranch(branches, key, states);
    }
  }
  return branches;
}

/** Returns the pairs whose a ends in `midpoints`, with b starting from `midpoints[0]`. */
function propagateViaMidpoints(
  midpoints: readonly number[],
  weapons: readonly WeaponTransitions[],
  start: StateVector,
  deferredKey: DeferredWoundKey,
): StatePairs {
  const arrivalProbabilities = [allocateZeros(start.length)];
  for (const midpoint of midpoints) arrivalProbabilities[0][midpoint] = 1;
  for (const transitions of weapons.toReversed())
    arrivalProbabilities.unshift(transitions.propagateBackward(arrivalProbabilities[0]));
  const selectLikelyStates = (reached: StateVector, stage: number): number[] => {
    const selected: number[] = [];
    for (let a = 0; a < reached.length; a++) if (reached[a] * arrivalProbabilities[stage][a] > pathEpsilon) selected.push(a);
    return selected;
  };

  const initialStates = selectLikelyStates(start, 0);
  let pairs: StatePairs = {
    ordinaryStates: initialStates,
    devastatingStates: [midpoints[0]],
    matrices: new Map([[0, Float64Array.from(initialStates, a => start[a])]]),
  };
  weapons.forEach((transitions, index) => {
    const { operator, maxDeferred, statesAfter } = transitions;
    // Targets that use convolution never defer wounds, so this operator is a Markov chain.
    const chain = maxDeferred > 0 ? (operator.devastating as MarkovChain) : undefined;
    const next: StatePairs = {
      ordinaryStates: selectLikelyStates(statesAfter, index + 1),
      devastatingStates: chain?.findReachableStates(pairs.devastatingStates, maxDeferred) ?? pairs.devastatingStates,
      matrices: new Map(),
    };
    const transition = new PairTransition(
      pairs,
      next,
      arrivalProbabilities[index + 1],
      chain?.restrictTo(next.devastatingStates),
    );
    for (const [key, matrix] of pairs.matrices) {
      for (const [keyIncrement, incoming] of transitions.getTransitions(deferredKey.getSpentBits(operator, key)))
        transition.accumulate(matrix, incoming, key + keyIncrement);
    }
    pairs = next;
  });
  return pairs;
}

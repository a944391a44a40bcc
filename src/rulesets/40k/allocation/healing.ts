// `heals X`: between rounds, each wounded model regains lost wounds. These transitions lead to earlier states.
import { allocateZeros } from '../../../probability/arrays.js';
import { computeDistribution } from '../../../probability/dice.js';
import { Distribution } from '../../../probability/distribution.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import type { TargetUnit } from './unit.js';

export function hasHealing(unit: TargetUnit): boolean {
  return unit.size !== 'pool' && unit.models.some(({ heals }) => heals !== undefined);
}

/** The distribution of the amount by which healing lowers the index of `state`. */
function computeIndexDecrease(unit: TargetUnit, state: number): Distribution {
  return unit.getCurrentModels(state).reduce((sum, { group, woundsRemaining, stride }) => {
    const { heals = 0, wounds } = unit.models[group];
    return sum.convolve(computeDistribution(heals).map(roll => stride * Math.min(roll, wounds! - woundsRemaining)));
  }, Distribution.zero);
}

/** An entry after the unit's states, which accumulates overkill, is copied. */
export function applyHealing(unit: TargetUnit, start: StateVector): StateVector {
  if (!hasHealing(unit)) return start;
  const result = allocateZeros(start.length);
  start.forEach((mass, state) => {
    if (mass === 0) return;
    const decrease = state < unit.stateCount ? computeIndexDecrease(unit, state) : Distribution.zero;
    decrease.forEach((amount, probability) => (result[state - amount] += mass * probability));
  });
  return result;
}

/** The state after the lowest or highest possible healing rolls. */
export function getExtremeHealedState(unit: TargetUnit, state: number, extreme: 'min' | 'max'): number {
  return hasHealing(unit) ? state - computeIndexDecrease(unit, state)[extreme] : state;
}

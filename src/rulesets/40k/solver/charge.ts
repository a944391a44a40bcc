// `charge N`: the roll is repeated each round until it succeeds, and the attacks start in that round.
import { addScaled, allocateZeros } from '../../../probability/arrays.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import { Distribution } from '../../../probability/distribution.js';
import type { Wh40kMatchup } from '../rules/profiles.js';
import { getChargeProbability } from './rounds.js';

/** For each count of rounds with attacks, from 0 to `roundCount`, its probability. The delay is geometric. */
export function getAttackRoundProbabilities(matchup: Wh40kMatchup, roundCount: number): number[] {
  const successProbability = getChargeProbability(matchup);
  return Array.from(
    { length: roundCount + 1 },
    (_, attackRounds) => (1 - successProbability) ** (roundCount - attackRounds) * (attackRounds === 0 ? 1 : successProbability),
  );
}

/** A unit's states after the last round, given `statesByRound` for a charge that succeeds at once. */
export function mixStatesOverCharge(matchup: Wh40kMatchup, statesByRound: readonly StateVector[]): StateVector {
  if (!matchup.steps.charge) return statesByRound[statesByRound.length - 1];
  const [neverProbability, ...probabilities] = getAttackRoundProbabilities(matchup, statesByRound.length);
  const states = allocateZeros(statesByRound[0].length);
  states[0] = neverProbability;
  probabilities.forEach((probability, round) => addScaled(states, 0, statesByRound[round], probability));
  return states;
}

/** As `mixStatesOverCharge`, for a count that starts at 0. */
export function mixCountsOverCharge(matchup: Wh40kMatchup, countsByRound: readonly Distribution[]): Distribution {
  const counts = [Distribution.zero, ...countsByRound];
  return Distribution.mix(
    getAttackRoundProbabilities(matchup, countsByRound.length).map((probability, i) => [probability, counts[i]]),
  );
}

/** As `mixStatesOverCharge`, for the probability that the target is destroyed by the end of each round. */
export function mixKillsOverCharge(matchup: Wh40kMatchup, killByRound: readonly number[]): number[] {
  return killByRound.map((_, round) => {
    const [, ...probabilities] = getAttackRoundProbabilities(matchup, round + 1);
    return Math.min(
      1,
      probabilities.reduce((sum, probability, i) => sum + probability * killByRound[i], 0),
    );
  });
}

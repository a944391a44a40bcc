// The marginal distributions and outcome probabilities of a fight.
import { allocateZeros } from '../../../probability/arrays.js';
import { Distribution } from '../../../probability/distribution.js';
import { getCurrentWounds, type KillTeamMatchup } from '../profiles.js';
import { solveFightSequence } from './rounds.js';

export interface FightResult {
  readonly damage: Distribution;
  readonly damageTaken: Distribution;
  readonly kill: number;
  readonly death: number;
  /** The probability that both sides are incapacitated, which Devastating and Hot allow. */
  readonly bothIncapacitated: number;
  readonly killByRound: readonly number[];
}

export function computeFightResult(matchup: KillTeamMatchup): FightResult {
  const { wounds, killByRound } = solveFightSequence(matchup);
  const width = getCurrentWounds(matchup.right[0].model) + 1;
  const height = wounds.length / width;
  const [dealt, taken] = [allocateZeros(width), allocateZeros(height)];
  for (let index = 0; index < wounds.length; index++) {
    dealt[width - 1 - (index % width)] += wounds[index];
    taken[height - 1 - Math.floor(index / width)] += wounds[index];
  }
  const [kill, death] = [dealt[width - 1], height > 1 ? taken[height - 1] : 0];
  return {
    damage: Distribution.of(dealt),
    damageTaken: Distribution.of(taken),
    kill,
    death,
    bothIncapacitated: wounds[0],
    killByRound,
  };
}

import { addScaled, allocateOutcomes } from './arrays.js';
import { Distribution } from './distribution.js';

export interface Face {
  readonly probability: number;
  /** The die's contribution to the total if it is kept. */
  readonly score: number;
}

/**
 * The total of the best `keptCount` of `count` dice, with `faces` listed best first, by order statistics and without enumeration.
 * Condition on the face of the worst kept die and the number of dice `above` it: those dice are independent and better than that
 * face, and all the other kept dice show it.
 */
export function computeKeepBest(faces: readonly Face[], count: number, keptCount: number): Distribution {
  if (keptCount <= 0) return Distribution.zero;
  const lowest = faces.reduce((min, { score }) => Math.min(min, score), Infinity);
  const highest = faces.reduce((max, { score }) => Math.max(max, score), -Infinity);
  const totals = allocateOutcomes(keptCount * (highest - lowest) + 1);
  const better = allocateOutcomes(highest - lowest + 1);
  let betterProbability = 0;
  let remainingProbability = 1;
  faces.forEach(({ probability, score }, index) => {
    const tieProbability = index === faces.length - 1 ? 1 : Math.min(1, probability / remainingProbability);
    const aboveCounts = Distribution.binomial(count, betterProbability);
    if (aboveCounts.offset < keptCount) {
      const betterDie =
        index === 0
          ? Distribution.zero
          : Distribution.of(
              better.map(weight => weight / betterProbability),
              lowest,
            );
      let sum = betterDie.convolvePower(aboveCounts.offset);
      for (let above = aboveCounts.offset; above < keptCount && above <= aboveCounts.lastOutcome; above++) {
        if (above > aboveCounts.offset) sum = sum.convolve(betterDie);
        const enoughTiesProbability = Distribution.binomial(count - above, tieProbability).sumProbability(
          ties => ties >= keptCount - above,
        );
        addScaled(
          totals,
          sum.offset + (keptCount - above) * score - keptCount * lowest,
          sum.probabilities,
          aboveCounts.getProbability(above) * enoughTiesProbability,
        );
      }
    }
    better[score - lowest] += probability;
    betterProbability += probability;
    remainingProbability -= probability;
  });
  return Distribution.of(totals, keptCount * lowest, keptCount * lowest, keptCount * highest);
}

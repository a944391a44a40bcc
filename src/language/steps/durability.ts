// `durability`: ranks targets by the attacks that they absorb for their points.
import { throwStepError, type Step } from './step.js';

export const durabilityStep: Step = {
  key: 'durability',
  name: 'Durability',
  spellings: ['durability'],
  help: "Ranks the targets by how many times the left side must attack to remove 100 points' worth of wounds.",
  example: 'durability',
  validate(clause, { game, matchup, metricKeys }) {
    if (matchup!.right.some(({ points }) => points === undefined))
      throwStepError(clause, 'This needs points on every group of the right side.', 'Add them, as in `170 pts`.');
    if (
      !metricKeys.metrics.includes(game.objective.casualtyMetric!) &&
      !metricKeys.chances.includes(game.objective.destructionChance!)
    )
      throwStepError(clause, 'This target has no wounds to set against its points.', 'Add them, as in `W2`.');
  },
  updateLayout: (_clause, layout) => ({ sortKey: 'durability', weighsFirstAxis: true, ...layout }),
};

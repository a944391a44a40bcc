// `sort by slain`: the statistic that ranks a sweep.
import type { Game } from '../../rulesets/api/ruleset.js';
import { createStatisticSpellings, validateQualifierCount, validateStatistic } from './statistic-keys.js';
import { requireAxes, type Step } from './step.js';

export function createSortStep(game: Game): Step {
  return {
    key: 'sort',
    name: 'Sort',
    spellings: ['sort by @', 'sort @', 'rank by @'],
    qualifiers: createStatisticSpellings(game),
    combine: 'replace-all',
    help: 'Ranks a comparison by a metric, a chance, `efficiency` (damage per 100 points) or `points` (destroyed per point spent).',
    example: `sort by ${Object.keys(game.metrics)[0]}`,
    validate(clause, context) {
      validateQualifierCount(clause, 1);
      validateStatistic(clause, clause.qualifiers[0], context);
    },
    validateSweep: requireAxes,
    updateLayout: ({ qualifiers }, layout) => ({ sortKey: qualifiers[0], ...layout }),
  };
}

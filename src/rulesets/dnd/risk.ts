// `risk 20%`: the largest count of a monster that keeps a chance within a bound, by exponential and then binary search.
import { formatPercent } from '../shared/explanation-text.js';
import { countModels } from '../api/matchup.js';
import type { Answer } from '../api/solution.js';
import { listMonsterGroups } from './rules/fights.js';
import type { DndMatchup } from './rules/profiles.js';
import { maxCombatants } from './rules/turn-order.js';

/** The search solves about ten encounters, so each has fewer runs than a result does. */
const defaultSearchRuns = 10_000;
const riskLabels: Readonly<Record<string, string>> = {
  loss: 'not winning',
  fatality: 'a fatality',
  death: 'a death during the fight',
  wipe: 'the whole party going down',
};

export function findCountForRisk(
  matchup: DndMatchup,
  solveChances: (matchup: DndMatchup) => Readonly<Record<string, number>>,
): Answer {
  const { left, right, steps } = matchup;
  const [
    {
      value: percentage,
      qualifiers: [key = 'loss'],
    },
  ] = steps.risk!;
  const [varied] = listMonsterGroups(matchup).at(-1)!;
  const runs = steps.runs ?? defaultSearchRuns;
  const maxCount = maxCombatants - countModels(left) - countModels(right.filter(group => group !== varied));
  const risks = new Map<number, number>();
  const isAcceptable = (count: number): boolean => {
    const groups = right.map(group => (group === varied ? { ...group, count } : group));
    const chances = solveChances({ ...matchup, right: groups, steps: { ...steps, runs } });
    return risks.set(count, key === 'loss' ? 1 - chances.win : chances[key]).get(count)! <= percentage / 100 + 1e-12;
  };
  let [low, high] = [0, 1];
  while (high <= maxCount && isAcceptable(high))
    [low, high] = [high, high === maxCount ? high + 1 : Math.min(maxCount, 2 * high)];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (isAcceptable(middle)) low = middle;
    else high = middle;
  }
  const name = varied.model.name ?? varied.name ?? 'the monster';
  const descriptions = [low, high]
    .filter(count => risks.has(count))
    .map(count => `${formatPercent(risks.get(count)!)} with ${count} x ${name}`);
  return {
    question: `risk ${percentage}%${key === 'loss' ? '' : ` ${key}`}`,
    value: low,
    format: 'count',
    text: `The chance of ${riskLabels[key]} is ${descriptions.join(', and ')}.`,
  };
}

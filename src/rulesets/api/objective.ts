// What the left side of a matchup tries to achieve, and so which of two solutions is better.
import { errorBudget } from '../../probability/error-budget.js';
import type { Solution } from './solution.js';

/** The keys of a game's metrics and chances that measure success. A matchup need not have all of them. */
export interface Objective {
  /** The chance that the right side is destroyed. */
  readonly destructionChance?: string;
  /** The chance that the left side wins a fight to the end. Where a result has it, it takes precedence over the metrics. */
  readonly victoryChance?: string;
  /** The metric that counts the models that the right side loses. */
  readonly casualtyMetric?: string;
  /** The metric that counts the wounds or hit points that the right side loses. */
  readonly damageMetric?: string;
}

/** The statistics of a solution or of a result. */
export interface Statistics {
  readonly metrics: Readonly<Record<string, { readonly mean: number }>>;
  readonly chances: Readonly<Record<string, number>>;
}

/** Optimisers compare scores lexicographically: `casualties`, then `damage`. */
export interface Score {
  /** The mean casualties, or else the success probability. Undefined if the target cannot be destroyed. */
  readonly casualties: number | undefined;
  readonly damage: number;
}

/** A metric's mean or a chance. Undefined if `key` is undefined or names neither. */
export function findStatistic({ metrics, chances }: Statistics, key: string | undefined): number | undefined {
  return key === undefined ? undefined : (metrics[key]?.mean ?? chances[key]);
}

/** The probability that the left side destroys the right side, or else that it wins. */
export function getSuccessProbability(statistics: Statistics, objective: Objective): number | undefined {
  return findStatistic(statistics, objective.destructionChance) ?? findStatistic(statistics, objective.victoryChance);
}

/** The key that ranks `results`: the victory chance if all have it, and otherwise the first metric that all have. */
export function getRankingKey(results: readonly Statistics[], { victoryChance }: Objective): string {
  if (results.every(result => findStatistic(result, victoryChance) !== undefined)) return victoryChance!;
  const keys = Object.keys(results[0].metrics);
  return keys.find(key => results.every(({ metrics }) => metrics[key])) ?? keys[0];
}

export function computeScore(solution: Solution, objective: Objective): Score {
  return {
    casualties: findStatistic(solution, objective.casualtyMetric) ?? getSuccessProbability(solution, objective),
    damage: findStatistic(solution, objective.damageMetric) ?? 0,
  };
}

/** Whether `score` is strictly better than `other`, beyond rounding error. */
export function isBetterScore(score: Score, other: Score): boolean {
  const casualtyGain = (score.casualties ?? 0) - (other.casualties ?? 0);
  return (
    casualtyGain > errorBudget || (casualtyGain > -errorBudget && score.damage > other.damage + errorBudget * (1 + other.damage))
  );
}

// The spelling and validation of the statistics that steps name: metrics, chances and efficiencies.
import type { Game } from '../../rulesets/api/ruleset.js';
import { efficiencyMetrics } from '../results/efficiency.js';
import { throwStepError, type StepClause, type ValidationContext } from './step.js';

/** `damageTaken` becomes `damage taken`. */
export function splitCamelCase(key: string): string {
  return key.replace(/[A-Z]|\d+/g, part => ` ${part.toLowerCase()}`);
}

export function formatKeys(keys: readonly string[]): string {
  return keys.map(key => `\`${splitCamelCase(key)}\``).join(', ');
}

export function createKeySpellings(keys: readonly string[]): Record<string, string[]> {
  return Object.fromEntries(keys.map(key => [key, [splitCamelCase(key), key.toLowerCase()]]));
}

/** The spellings of the metrics and chances of `game`. */
export function createMetricSpellings({ metrics, chances }: Game): Record<string, string[]> {
  return createKeySpellings([...Object.keys(metrics), ...Object.keys(chances)]);
}

/** The spellings of the metrics, chances and efficiencies of `game`. */
export function createStatisticSpellings(game: Game): Record<string, string[]> {
  return {
    ...createMetricSpellings(game),
    damagePer100Points: ['damage per 100 points', 'damage per 100 pts', 'efficiency'],
    pointsDestroyedPerPoint: ['points destroyed per point', 'points destroyed', 'points'],
    pointsRemovedPerPoint: ['points removed per point', 'points removed'],
  };
}

export function validateQualifierCount(clause: StepClause, maxCount: number): void {
  if (clause.qualifiers.length > maxCount)
    throwStepError(clause, 'This names too much at once.', `Write it like \`${clause.definition.example}\`.`);
}

/** Throws unless the point's result will have the statistic `key`. */
export function validateStatistic(clause: StepClause, key: string, { game, matchup, metricKeys }: ValidationContext): void {
  const availableKeys = [...metricKeys.metrics, ...metricKeys.chances];
  if (!(key in efficiencyMetrics)) {
    if (!availableKeys.includes(key))
      throwStepError(clause, `This result has no \`${splitCamelCase(key)}\`.`, `Use one of ${formatKeys(availableKeys)}.`);
    return;
  }
  const needsTargetPoints = key !== 'damagePer100Points';
  if (!matchup || [...matchup.left, ...(needsTargetPoints ? matchup.right : [])].some(({ points }) => points === undefined)) {
    const cause = `This needs points on every group of ${needsTargetPoints ? 'both sides' : 'the left side'}.`;
    throwStepError(clause, cause, 'Add them, as in `170 pts`.');
  }
  const { casualtyMetric, destructionChance, damageMetric } = game.objective;
  const lossKeys = needsTargetPoints ? [casualtyMetric, destructionChance] : [damageMetric];
  if (!availableKeys.some(availableKey => lossKeys.includes(availableKey)))
    throwStepError(
      clause,
      'This result has no losses to set against its points.',
      `Use one of ${formatKeys(metricKeys.metrics)}.`,
    );
}

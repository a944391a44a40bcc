// Minimal distributions for the brute-force enumerators: a list of [outcome, probability], where an outcome is any JSON value.
import { expect } from 'vitest';

export function createPointMass(outcome) {
  return [[outcome, 1]];
}

export function flatMapOutcomes(distribution, getSuccessors) {
  const merged = new Map();
  for (const [outcome, probability] of distribution) {
    for (const [next, conditionalProbability] of getSuccessors(outcome)) {
      const key = JSON.stringify(next);
      merged.set(key, [next, (merged.get(key)?.[1] ?? 0) + probability * conditionalProbability]);
    }
  }
  return [...merged.values()];
}

export function enumerateD6(getSuccessors) {
  return flatMapOutcomes(
    [1, 2, 3, 4, 5, 6].map(face => [face, 1 / 6]),
    getSuccessors,
  );
}

export function computeMean(distribution, getValue = outcome => outcome) {
  return distribution.reduce((sum, [outcome, probability]) => sum + probability * getValue(outcome), 0);
}

/** Asserts that `metric` has the same probabilities (within 1e-12) and bounds as `getValue` over `distribution`. */
export function expectMetric(metric, distribution, getValue = outcome => outcome) {
  const expected = new Map(flatMapOutcomes(distribution, outcome => createPointMass(getValue(outcome))));
  for (const outcome of new Set([...expected.keys(), ...Object.keys(metric.distribution).map(Number)]))
    expect(Math.abs((metric.distribution[outcome] ?? 0) - (expected.get(outcome) ?? 0)), `outcome ${outcome}`).toBeLessThan(
      1e-12,
    );
  expect([metric.min, metric.max]).toEqual([Math.min(...expected.keys()), Math.max(...expected.keys())]);
}

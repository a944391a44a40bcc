import { expect } from 'vitest';
import { evaluate, WcalcError } from '../../src/index.js';

export function evaluateAll(source, options?) {
  return evaluate(source, options).results;
}

export function evaluateOne(source, options?) {
  const allResults = evaluateAll(source, options);
  expect(allResults).toHaveLength(1);
  return allResults[0];
}

export function getMeanDamage(source) {
  return evaluateOne(source).metrics.damage.mean;
}

export function getDiagnostics(source, options?) {
  try {
    evaluate(source, options);
  } catch (error) {
    if (error instanceof WcalcError) return error.diagnostics;
    throw error;
  }
  throw new Error(`Accepted: ${source}`);
}

/** A small seeded PRNG, independent of the one under test. */
export function createRandom(seed) {
  const next = () => {
    seed = (seed + 0x9e3779b9) | 0;
    let hash = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    hash = Math.imul(hash ^ (hash >>> 15), 0x735a2d97);
    return ((hash ^ (hash >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    pick: options => options[between(0, options.length - 1)],
    sometimes: (chance, value: unknown = true) => (next() < chance ? value : undefined),
  };
}

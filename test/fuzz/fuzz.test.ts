import { expect, test } from 'vitest';
import { findInvariantViolations } from './invariants.js';
import { generateScript } from './script-generator.js';

// WCALC_DEPTH=50 runs 100,000 scripts.
const depth = Number(process.env.WCALC_DEPTH ?? 1);

test('any script gives a sound result or a diagnostic', { timeout: 120_000 * depth }, () => {
  const failures = [];
  for (let seed = 1; seed <= 2000 * depth && failures.length < 20; seed++) {
    const source = generateScript(seed);
    const violations = findInvariantViolations(source);
    if (violations.length > 0) failures.push({ seed, source, faults: violations });
  }
  expect(failures).toEqual([]);
});

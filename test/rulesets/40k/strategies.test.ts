// Forces each solver strategy on the same activation and compares the state vectors.
import { expect, test, vi } from 'vitest';
import { createPointMass } from '../../../src/probability/markov-chain.js';
import { Activation } from '../../../src/rulesets/40k/solver/activation.js';
import { getTargetContext } from '../../../src/rulesets/40k/solver/target-context.js';
import { resolveAttacks } from '../../../src/rulesets/40k/rules/resolved-attack.js';
import { solveMatchup } from '../../../src/rulesets/40k/solver/solve.js';
import { evaluateOne } from '../../support/scripts.js';
import { createRandomMatchup, formatMatchup } from './random-matchups.js';

vi.mock('../../../src/rulesets/40k/solver/solve.js', { spy: true });

/** Returns the target's state vector after the left side of `source` attacks, for each of `strategies`. */
function solveWithStrategies(source, strategies) {
  evaluateOne(source);
  const [matchup, edition, cache] = vi.mocked(solveMatchup).mock.lastCall;
  const targetContext = getTargetContext(matchup.left, matchup.right, matchup, edition, cache);
  const { unit } = targetContext;
  const attacks = resolveAttacks(matchup.left, unit.getTargetProfile(0, true), 0, targetContext);
  return strategies.map(strategy =>
    new Activation(attacks, targetContext, false, strategy).apply(createPointMass(0, unit.stateCount)),
  );
}

test.each([10, 11])('branching, pair propagation and the default agree in edition %i', { timeout: 60_000 }, edition => {
  for (let seed = 1; seed <= 25; seed++) {
    const source = formatMatchup(createRandomMatchup(seed, { edition, devastating: 0.8 }));
    const [expected, ...others] = solveWithStrategies(source, ['branching', 'pairs', undefined]);
    expect(expected.reduce((sum, probability) => sum + probability)).toBeCloseTo(1, 12);
    for (const actual of others)
      expect(Math.max(...actual.map((probability, state) => Math.abs(probability - expected[state]))), source).toBeLessThan(
        1e-12,
      );
  }
});

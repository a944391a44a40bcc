// The explanation can exceed a limit that the solver did not. Real cases are slow, so this test mocks the error.
import { expect, test, vi } from 'vitest';
import { LimitExceededError } from '../../../src/probability/arrays.js';
import { evaluateOne } from '../../support/scripts.js';

vi.mock('../../../src/rulesets/40k/explain/explanation.js', () => ({
  buildExplanation() {
    throw new LimitExceededError(1000, 'steps', 2000);
  },
}));

test('exceeding a limit in the explanation omits only the stages', () => {
  const { metrics, stages, notes } = evaluateOne('A6 torrent S8 vs T4');
  expect(metrics.damage.mean).toBeCloseTo(5, 12);
  expect(stages).toEqual({});
  expect(notes).toEqual(['The stages are left out. 2,000 steps exceed the limit of 1,000.']);
});

import { expect, test } from 'vitest';
import { Interpreter } from '../../../src/language/interpreter.js';

const checkScript = source => new Interpreter().check(source);

test.each([
  ['{1..30} x A100 BS3+ S4 D2 devastating wounds also A1 BS3+ S4 D4 vs 50 x T4 Sv3+ W3', 'exceed the limit of 2,000'],
  ['3000 x A1 BS3+ S4 D2 1 mortal wound on critical wounds vs 5 x T4 Sv3+ W3', 'exceed the limit of 2,000'],
  ['1000 x A1 BS3+ S4 D2 hazardous W3 vs 1000 x T4 Sv3+ W3 | rounds 2', '9,006,001 pairs of remaining wounds'],
])('`check` reports the limit that %s exceeds', (source, message) => {
  expect(checkScript(source)).toMatchObject([{ code: 'limit', cause: expect.stringContaining(message) }]);
});

test('the attack limit does not apply where the order of Devastating Wounds has no effect', () => {
  expect(checkScript('3000 x A1 BS3+ S4 D2 devastating wounds vs 5 x T4 Sv3+ W3')).toEqual([]);
});

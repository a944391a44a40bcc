import { expect, test } from 'vitest';
import { evaluateView } from './support.js';

// One wound is lost with probability 1/4 in each round, so the target is dead by round n with probability 1 - 0.75^n.
const shot = 'A1 BS4+ S4 AP0 D1';

test('`rounds` leads with the median round of destruction', () => {
  const { highlights, tables } = evaluateView(`${shot} vs 1 x T4 W1 | rounds 5`);
  expect(highlights[0]).toEqual({
    label: 'Target falls',
    value: 'Round 3',
    detail: 'the median; 44% by round 2, 58% by round 3',
  });
  expect(highlights[1]).toMatchObject({ label: 'Target destroyed', value: '76.27%' });
  expect(tables[0].columns[0].name).toBe('Round');
});

test('`rounds` says so if the target usually survives', () => {
  expect(evaluateView(`${shot} vs 1 x T4 W1 | rounds 2`).highlights[0]).toMatchObject({
    value: 'After round 2',
    detail: 'if at all; 44% by round 2',
  });
});

test('a `chance` step takes precedence over `rounds`', () => {
  const { highlights } = evaluateView(`${shot} vs 1 x T4 W1 | rounds 5 | chance kill`);
  expect(highlights.slice(0, 2).map(({ label }) => label)).toEqual(['Target destroyed', 'Target falls']);
});

test('a sweep over `rounds` leads with the earliest and latest median round', () => {
  const { highlights, tables } = evaluateView(`{"one": 1 x ${shot}, "three": 3 x ${shot}} vs 1 x T4 W1 | rounds 5`);
  expect(highlights.slice(0, 2).map(({ value, detail }) => [value, detail])).toEqual([
    ['Round 1', 'the median for three'],
    ['Round 3', 'the median for one'],
  ]);
  expect(tables[0].title).toBe('Destroyed by then');
});

test('`optimize` leads with its instructions', () => {
  const source = `${shot} reroll hits vs T4 | optimize rerolls`;
  const advice = { label: 'What to do', value: 'Re-roll only failed hit rolls.' };
  expect(evaluateView(source).answers[0]).toMatchObject({ ...advice, detail: 'That is as written, and nothing does better.' });
  expect(evaluateView(source.replace('T4', 'T{4,5}')).highlights[0]).toMatchObject({ ...advice, detail: 'For all alike.' });
});

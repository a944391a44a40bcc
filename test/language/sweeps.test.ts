import { expect, test } from 'vitest';
import { Interpreter } from '../../src/index.js';
import { evaluateOne, evaluateAll } from '../support/scripts.js';

const varied = source =>
  evaluateAll(source).map(sweepItem =>
    Object.entries(sweepItem.varied)
      .map(pair => pair.join('='))
      .join(' '),
  );

test.each([
  ['{1, 2} x A1 torrent S{4, 8} vs T4', ['Count=1 Strength=4', 'Count=1 Strength=8', 'Count=2 Strength=4', 'Count=2 Strength=8']],
  ['A1 torrent S4 AP{0..-2} vs T4', ['AP=0', 'AP=-1', 'AP=-2']],
  ['A1 torrent S4 AP-{1, 2} vs T4', ['AP=-1', 'AP=-2']],
  ['A1 torrent S4 D{3, 6, D3} vs T4', ['Damage=3', 'Damage=6', 'Damage=D3']],
  ['A1 torrent {S3..S5} vs T4', ['Strength=S3', 'Strength=S4', 'Strength=S5']],
  ['{10..30 by 10} attacks torrent S4 vs T4', ['Attacks=10', 'Attacks=20', 'Attacks=30']],
  ['{1, 2}d6 attacks torrent S4 vs T4', ['Attacks=1', 'Attacks=2']],
  ['A1 BS3+ S4 reroll {none, 1s, fails} to hit vs T4', ['Hit re-rolls=none', 'Hit re-rolls=1s', 'Hit re-rolls=fails']],
  ['A1 BS3+ S4 anti-{fly, vehicle} 2+ vs T4 fly', ['Anti=fly', 'Anti=vehicle']],
  ['A1 BS3+ S4 vs T4 FNP {none, 5+}', ['Feel No Pain=none', 'Feel No Pain=5+']],
  ['A1 BS3+ S4 vs T4 {none, 4++}', ['Invulnerable save=none', 'Invulnerable save=4++']],
  ['A1 BS3+ S4 vs {"Troops": 5 x T4 W1, "Tank": T9 W9 vehicle}', ['Target=Troops', 'Target=Tank']],
  ['let g = A1 BS3+ S4\n{g, g S{5, 6}} vs T4', ['Attacker=g', 'Attacker=g S5', 'Attacker=g S6']],
  ['let g = A1 BS3+ S4\ng and {none, 2 x g} vs T4', ['Attacker=none', 'Attacker=2 x g']],
  ['let g = A1 BS3+ S{4, 5}\ng and g vs T4', ['Strength=4', 'Strength=5']],
  ['{1, 2} x A1 BS3+ S4 vs {3, 4} x T4 W1 | zip', ['Attacker count=1 Target count=3', 'Attacker count=2 Target count=4']],
  ['A1 BS3+ S4 vs T4 | rounds {1, 2}', ['Rounds=1', 'Rounds=2']],
])('%j', (source, expected) => {
  expect(varied(source)).toEqual(expected);
});

test('each point of a sweep equals its matchup evaluated separately', () => {
  const source = `{1, 3} x A2 BS3+ S{4, 9} D{1, D3} {none, devastating, blast, precision} and A2 BS4+ S5 AP{0, -2} D2
    vs {6 x T4 Sv3+ W2 FNP {none, 5+}, 5 x T4 Sv4+ W1 and 1 x T5 Sv2+ W3 character, 7 x T4}`;
  const allResults = evaluateAll(source);
  expect(allResults).toHaveLength(256);
  for (const sweepResult of allResults) {
    const standaloneResult = evaluateOne(sweepResult.matchup);
    expect(sweepResult.metrics.damage.mean).toBeCloseTo(standaloneResult.metrics.damage.mean, 12);
    expect(sweepResult.metrics.damage.max).toBe(standaloneResult.metrics.damage.max);
  }
});

test('weights give each row the weighted mean of its points', () => {
  const overall = evaluateAll('A6 torrent S{4, 8} vs T{4, 8} | weights 3 1').map(sweepItem => sweepItem.overall);
  expect(overall).toEqual([2.5, 2.5, 4.5, 4.5].map(value => expect.closeTo(value, 12)));
});

test('a question has the position of each result and the ranking statistic', () => {
  const [question] = new Interpreter().run('"Guns": A6 torrent S{4, 8} 10 pts vs T{3..5} | sort by efficiency | plot heatmap');
  expect(question).toMatchObject({
    label: 'Guns',
    figure: 'damagePer100Points',
    plots: [{ kind: 'heatmap' }],
    axes: [
      { name: 'Strength', values: ['4', '8'] },
      { name: 'Toughness', values: ['3', '4', '5'] },
    ],
  });
  expect(question.positions[4]).toEqual([1, 1]);
});

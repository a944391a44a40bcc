import { expect, test } from 'vitest';
import { createCharts, createExtraCharts } from '../../src/present/charts/index.js';
import { createBarChart } from '../../src/present/charts/point-charts.js';
import { createSpec } from '../../src/present/charts/theme.js';
import { renderSvg } from '../../src/present/svg.js';
import { evaluateQuestion } from './support.js';

/** The tick labels of each axis and legend. */
function getTickLabels(spec) {
  const groups = renderSvg(spec).matchAll(/role-(?:axis|legend)-label"[^>]*>(.*?)<\/g>/g);
  return [...groups].map(([, group]) => [...group.matchAll(/>([^<>]+)<\/text>/g)].map(([, text]) => text.replace('−', '-')));
}

test.each([
  ['A1 BS4+ S4 vs T4', 0, 1],
  ['0 x A1 BS4+ S4 vs T4', 0, 0],
  ['A1 BS4+ S4 D50 vs T4', 0, 50],
  ['A1 BS4+ S4 vs T4 W1 | plot slain at least', 0, 1],
  ['A1 BS{3+, 4+} S4 vs T4 W1 | plot slain at most', 0, 1],
  ['roll 5', 5, 5],
  ['roll d100', 1, 100],
  ['roll 4dF', -4, 4],
])('the outcome axis of %s has only integers from %i to %i', (source, min, max) => {
  const ticks = getTickLabels(createCharts(evaluateQuestion(source))[0].spec)
    .flat()
    .filter(label => !/[%+]/.test(label))
    .map(Number);
  expect(ticks.length).toBeGreaterThan(0);
  expect(ticks.filter(tick => !Number.isInteger(tick) || tick < min || tick > max)).toEqual([]);
});

test.each(['roll 5', '{1, 2} x A1 BS4+ S4 vs T4 W1', '{200, 300} x A2 BS2+ S9 vs 1 x T4 W{1..25} | plot kill'])(
  'no chance axis of %s passes 100%',
  source => {
    const charts = [...createCharts(evaluateQuestion(source)), ...createExtraCharts(evaluateQuestion(source))];
    const percentages = charts.flatMap(({ spec }) => getTickLabels(spec).flat()).filter(label => label.endsWith('%'));
    expect(percentages.length).toBeGreaterThan(0);
    expect(percentages.filter(label => parseFloat(label) > 100)).toEqual([]);
  },
);

test('a count axis has no fractional tick', () => {
  const body = createBarChart({ points: [{ name: 'a', value: 1 }], format: 'count', titles: { name: 'Unit', value: 'Models' } });
  expect(getTickLabels(createSpec({ title: 'Models', subtitle: [], body }))[0]).toEqual(['0', '1']);
});

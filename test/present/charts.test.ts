import { SaxesParser } from 'saxes';
import { afterEach, expect, test, vi } from 'vitest';
import { createCharts, createExtraCharts } from '../../src/present/charts/index.js';
import { isComparison, appendComparisons } from '../../src/present/comparison.js';
import { renderSvg } from '../../src/present/svg.js';
import { evaluateBlocks, encounter, guns, evaluateQuestion } from './support.js';

afterEach(() => vi.restoreAllMocks());

const renderFirstChart = source => renderSvg(createCharts(evaluateQuestion(guns + source))[0].spec);
const extractTexts = svg => [...svg.matchAll(/>([^<>]+)<\/t(?:ext|span)>/g)].map(([, text]) => text);
const extractTooltips = svg => [...svg.matchAll(/<path aria-label="([^"]*)"/g)].map(([, tooltip]) => tooltip);

test.each([
  ['roll 2d6', 'Total: the chance of each outcome'],
  ['roll 5', 'Total: the chance of each outcome'],
  ['roll 1000d6 | plot at most', 'Total: the chance of at most N'],
  ['4 x gun vs guard | plot damage at least', 'Damage: the chance of at least N'],
  ['4 x cannon vs guard | plot funnel', 'Stage by stage'],
  ['4 x gun vs guard | plot kill', 'Chances'],
  ['0 x gun vs guard', 'Models slain: the chance of each outcome'],
  ['9 x gun vs guard | rounds 4', 'The chance that the target is destroyed by each round'],
  ['4 x gun vs guard | buffs', 'What each buff adds'],
  ['4 x {gun, cannon} vs guard', 'Models slain by attacker'],
  ['4 x {gun, cannon} vs guard | plot efficiency', 'Damage per 100 points by attacker'],
  ['4 x {gun, cannon} vs guard | plot distribution', 'Models slain: the chance of each outcome'],
  ['4 x {gun, cannon} vs guard | plot funnel', 'Stage by stage'],
  ['9 x {gun, cannon} vs guard | rounds 3 | plot rounds', 'The chance that the target is destroyed by each round'],
  ['{1..9} x gun vs T4', 'Damage by count'],
  ['{1, 2, 50} x gun vs T4', 'Damage by count'],
  ['{1..9} x {gun, cannon} vs T4 | plot line', 'Damage by count'],
  ['4 x {gun, cannon} vs {guard, ogre} | weights 1 2', 'Models slain, on average'],
  ['{2, 4} x {gun, cannon} vs {guard, ogre} | chance kill', 'Target destroyed'],
  ['roll {1..70} + {1..70}', 'Total, on average'],
  [`${encounter}2 x hero fights 2 x orc | runs 500`, 'Chances'],
  [`${encounter}2 x hero fights {2..4} x orc | runs 500`, 'Party wins by count'],
  ['ruleset killteam\n4 attacks hit 3+ dmg 4/5 W12 fights 4 attacks hit 3+ dmg 4/6 W12', 'How the fight ends'],
])('%s draws "%s", and all its charts draw without a warning', (source, title) => {
  const consoleSpies = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')];
  const evaluatedQuestion = evaluateQuestion(source.startsWith('ruleset') ? source : guns + source);
  const charts = [...createCharts(evaluatedQuestion), ...createExtraCharts(evaluatedQuestion, { width: 330 })];
  expect(charts[0].title).toBe(title);
  expect(new Set(charts.map(chart => chart.title)).size).toBe(charts.length);
  for (const { spec } of charts) {
    const svg = renderSvg(spec);
    expect(svg).not.toMatch(/NaN|undefined/);
    expect(extractTooltips(svg).length).toBeGreaterThan(0);
  }
  for (const spy of consoleSpies) expect(spy).not.toHaveBeenCalled();
});

test('a distribution has a described bar for each outcome, and its mean', () => {
  const svg = renderFirstChart('roll 2d6');
  expect(extractTooltips(svg)).toHaveLength(11);
  expect(extractTooltips(svg)[5]).toBe('Total: 7; Chance: 16.67%; At least: 58.33%; At most: 58.33%');
  expect(extractTexts(svg)).toEqual(expect.arrayContaining(['mean 7.000', 'Total', 'Chance', '15%']));
});

test('tails are trimmed from view', () => {
  // The standard deviation of 20d6 is 7.6, and each trimmed tail starts about 3.3 standard deviations from the mean of 70.
  const outcomes = extractTooltips(renderFirstChart('roll 20d6')).map(tooltip => Number(/\d+/.exec(tooltip)[0]));
  expect(Math.abs(outcomes[0] - 45)).toBeLessThanOrEqual(1);
  expect(Math.abs(outcomes.at(-1) - 95)).toBeLessThanOrEqual(1);
});

test('the outcomes that a chance leaves out are faded', () => {
  expect(renderFirstChart('roll 2d6 | chance total >= 9').match(/opacity="0.35"/g)).toHaveLength(7);
});

test('a heatmap has its values in the cells, and its panels in order', () => {
  const texts = extractTexts(renderFirstChart('{4, 12} x A1 BS4+ S{4, 8} D1 vs T{4, 8}'));
  expect(texts.filter(text => /^\d\.\d\d$/.test(text))).toEqual(['1.00', '0.33', '1.67', '1.00', '3.00', '1.00', '5.00', '3.00']);
  expect(texts.filter(text => text.startsWith('Count'))).toEqual(['Count 4', 'Count 12']);
});

test('a chart of part of a sweep says so', () => {
  expect(extractTexts(renderFirstChart('roll {1..100} + {1..100}'))).toContain('Shows 2,500 of the 10,000 results.');
});

test("users' labels stay text, and stay apart", () => {
  const labels = ['<b>&', "it's a \\\\", 'constructor', '__proto__', 'a\x07b', `${'x'.repeat(60)}1`, `${'x'.repeat(60)}2`];
  for (const labelSubset of [labels.slice(0, 5), labels]) {
    const [comparison] = appendComparisons(
      evaluateBlocks(labelSubset.map((label, i) => `"${label}": roll d${i + 2}`).join('\n')),
    ).filter(isComparison);
    const [bars, lines] = createCharts(comparison).map(({ spec }) => renderSvg(spec));
    for (const svg of [bars, lines]) expect(() => new SaxesParser().write(svg).close()).not.toThrow();
    expect(bars + lines).not.toMatch(/<b>|\p{Cc}/u);
    expect(new Set(extractTooltips(bars).map(tooltip => tooltip.split(';')[0])).size).toBe(labelSubset.length);
  }
});

test('a spec may ask for a background', () => {
  const [{ spec }] = createCharts(evaluateQuestion('roll d6'));
  expect(renderSvg({ ...spec, background: 'white' })).toMatch(/<rect [^>]*fill="white"/);
  expect(renderSvg(spec)).not.toContain('white');
});

test('a spec is drawn the same regardless of earlier renders', () => {
  const source = 'roll {1..30} + {1..30}';
  expect(renderFirstChart(source)).toBe(renderFirstChart(source));
});

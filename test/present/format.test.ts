import { expect, test } from 'vitest';
import { formatCompact, formatValue, formatPercent, formatWithMargin } from '../../src/present/format.js';

test.each([
  [0, '0%'],
  [1, '100%'],
  [10 / 36, '27.78%'],
  [6 ** -10, '<0.01%'],
  [1 - 6 ** -10, '>99.99%'],
])('a probability of %f is %s', (chance, text) => {
  expect(formatPercent(chance)).toBe(text);
});

test.each([
  [4000 / 81, 'number', '49.383'],
  [1234567.89, 'number', '1,234,567.9'],
  [-1234.56, 'number', '-1,234.6'],
  [-1e-16, 'number', '0.000'],
  [1e-5, 'number', '<0.001'],
  [0.5, 'gain', '+0.500'],
  [1e-5, 'gain', '<+0.001'],
  [1e-16, 'gain', '0.000'],
  [1e-5, 'percentGain', '<+0.01%'],
  [-0.25, 'percentGain', '-25.00%'],
  [12000, 'count', '12,000'],
  [null, 'count', '–'],
])('%s as a %s is %s', (value, format, text) => {
  expect(formatValue(value, format)).toBe(text);
});

test('a margin is the longer side of its interval', () => {
  expect(formatWithMargin(0, [0, 0.0038], 'percent')).toBe('0% ±0.38');
  expect(formatWithMargin(4, [3.9, 4.1], 'number')).toBe('4.000 ±0.100');
});

test('a compact chance is never rounded to 100%', () => {
  expect([0.5, 0.996, 0.99999].map(chance => formatCompact(chance, 'percent'))).toEqual(['50%', '99.6%', '>99.9%']);
});

test('a compact gain is never rounded to zero', () => {
  expect([0.001, 0.25, 12.34, -0.5].map(gain => formatCompact(gain, 'gain'))).toEqual(['<+0.01', '+0.25', '+12.3', '-0.50']);
});

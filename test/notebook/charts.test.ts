import { expect, it, onTestFinished, vi } from 'vitest';
import { createChartOutput } from '../../src/notebook/outputs.js';
import { showChart, wcalc } from '../../src/notebook/tag.js';

const sweep = wcalc`"Volley": 2 x A1 BS4+ S4 vs 2 x T{4, 8} W1`;

it('has one row per result', () => {
  expect(sweep.rows).toMatchObject([
    { label: 'Volley', Toughness: '4', 'slain mean': expect.closeTo(2 / 4), 'kill chance': expect.closeTo(1 / 16, 9) },
    { label: 'Volley', Toughness: '8', 'slain mean': expect.closeTo(2 / 12), 'kill chance': expect.closeTo(1 / 144, 9) },
  ]);
});

it('has one row per outcome, in ascending order', () => {
  const rows = sweep.outcomes.filter(({ metric, Toughness }) => metric === 'slain' && Toughness === '4');
  expect(rows.map(row => [row.value, ...[row.chance, row.atLeast, row.atMost].map(chance => Math.round(16 * chance))])).toEqual([
    [0, 9, 16, 9],
    [1, 6, 7, 15],
    [2, 1, 1, 16],
  ]);
  expect(wcalc`roll 1d3 - 3`.outcomes.map(({ value }) => value)).toEqual([-2, -1, 0]);
});

it('returns chart specs whose changes affect no other chart', () => {
  sweep.charts[0].config.padding = 99;
  expect(sweep.charts[0].config.padding).not.toBe(99);
});

it('renders a custom spec to SVG, unless its data is at a URL', () => {
  const spec = { mark: 'text', encoding: { y: { field: 'Toughness' }, text: { field: 'kill chance', format: '.2%' } } };
  expect(createChartOutput({ ...spec, data: { values: sweep.rows } }, '')['image/svg+xml']).toContain('>6.25%<');
  expect(createChartOutput({ layer: [{ ...spec, data: { url: 'rows.csv' } }] }, '')).not.toHaveProperty(['image/svg+xml']);
});

it('prints the title outside tslab, and rejects what is not a spec', () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  showChart({ ...sweep.charts[0], title: 'Mine' });
  expect(log).toHaveBeenCalledWith('Chart: Mine');
  expect(() => showChart(sweep.charts)).toThrow('one vega-lite specification');
  expect(() => showChart({ mark: 'pie', data: { values: [] } })).toThrow('vega-lite cannot render `spec`');
});

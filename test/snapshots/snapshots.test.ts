// Regression snapshots of what users see. They detect unintended changes; the other tests check that the values are right.
// `npx vitest run snapshots --update` rewrites them. The files in charts/ are also a gallery of the chart kinds.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatDiagnostic } from '../../src/base/diagnostic.js';
import { createFileResolver } from '../../src/host/files.js';
import { Interpreter } from '../../src/index.js';
import { createCharts } from '../../src/present/charts/index.js';
import { renderSvg } from '../../src/present/svg.js';
import { renderText } from '../../src/present/text.js';
import { invalidScripts, resolveFixture } from './invalid-scripts.js';

test.each(readdirSync('examples').filter(name => name.endsWith('.wcalc')))('examples/%s', async name => {
  const file = `examples/${name}`;
  const blocks = new Interpreter({ resolve: createFileResolver(() => {}) }).run(readFileSync(file, 'utf8'), { file });
  await expect(renderText(blocks, { width: 100 })).toMatchFileSnapshot(`examples/${name.replace('.wcalc', '.txt')}`);
});

const matchup = '10 x A2 BS3+ S5 AP-1 D1 vs 5 x T4 Sv3+ W2';
const chartScripts = {
  distribution: matchup,
  'at-least': `${matchup} | plot at least`,
  'at-most': `${matchup} | plot at most`,
  cumulative: `${matchup} | plot damage cumulative`,
  funnel: `${matchup} | plot funnel`,
  rounds: `${matchup} | rounds 4`,
  table: `${matchup} | buffs`,
  bar: '10 x A2 BS3+ S5 {none, lethal hits, sustained hits 1} vs T8 Sv3+ | plot bar',
  line: '10 x A2 BS3+ S5 vs T{3..10} Sv3+ | plot line',
  heatmap: '10 x A2 BS3+ S{4, 8} vs T{3..6} Sv3+ | plot heatmap',
};

test.each(Object.entries(chartScripts))('chart: %s', async (kind, source) => {
  const [chart] = createCharts(new Interpreter().run(source)[0]);
  await expect(renderSvg(chart.spec).replaceAll('><', '>\n<')).toMatchFileSnapshot(`charts/${kind}.svg`);
});

test('one diagnostic of each code', async () => {
  const messages = Object.entries(invalidScripts).map(([code, source]) => {
    const diagnostics = new Interpreter({ resolve: resolveFixture }).check(source);
    expect(diagnostics[0]?.code, source).toBe(code);
    return diagnostics.map(diagnostic => formatDiagnostic(diagnostic)).join('\n');
  });
  await expect(`${messages.join('\n\n')}\n`).toMatchFileSnapshot('diagnostics.txt');
});

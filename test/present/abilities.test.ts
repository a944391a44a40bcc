import { expect, test } from 'vitest';
import { createOutputs } from '../../src/notebook/outputs.js';
import { toCsv } from '../../src/present/csv.js';
import { renderText } from '../../src/present/text.js';
import { renderBlockMarkdown } from '../../src/report/markdown.js';
import { evaluateBlocks, evaluateView } from './support.js';

// 4 shots hit on 4+ (3/4 with the re-roll) and wound on 4+.
const definitions = `
let hunters = 4 x A1 BS4+ S4 ability "Keen Eye" (reroll hits) optional ability "Fury" (+1 attacks) unsupported ability "<b>Gift"
let militia = 4 x A1 BS4+ S4
`;
const single = `${definitions}hunters vs T4`;

test('text lists the abilities directly below the headline', () => {
  const [header, headline, notices] = renderText(evaluateBlocks(single)).split('\n\n');
  expect(header).toMatch(/exact · incomplete$/);
  expect(headline).toMatch(/^Damage +1\.500/);
  expect(notices.split('\n')).toEqual([
    'Incomplete: this result leaves out <b>Gift, which wcalc cannot model.',
    'Applied: Keen Eye.',
    'Available, not used: Fury.',
  ]);
});

test('notebooks, their charts and Markdown say that a result is incomplete', () => {
  const blocks = evaluateBlocks(single);
  const [table, chart] = createOutputs(blocks);
  expect(table['text/html']).toContain('<strong>Incomplete:</strong> this result leaves out &lt;b&gt;Gift');
  expect(chart['image/svg+xml']).toContain('Incomplete');
  expect(renderBlockMarkdown(blocks[0])).toContain('**Incomplete:** this result leaves out &lt;b&gt;Gift');
});

test('a matrix marks its incomplete results, and names the holder of each ability', () => {
  const { tables, abilities } = evaluateView(`${definitions}{hunters, militia} vs T{4,5}`);
  expect(tables[0].rows).toEqual([
    ['hunters', '*1.500', '*1.000'],
    ['militia', '1.000', '0.667'],
  ]);
  expect(abilities.notices[0].text).toContain('marked * (2 of 4)');
  expect(abilities.table.rows.map(row => row.slice(0, 3))).toEqual([
    ['<b>Gift', 'left out', 'Attacker: hunters'],
    ['Keen Eye', 'applied', 'Attacker: hunters'],
    ['Fury', 'available', 'Attacker: hunters'],
  ]);
});

test('an incomplete result is reported at the end of a large sweep', () => {
  const { abilities } = evaluateView(`${definitions}{militia, hunters} vs {1..50} x T{1..41}`);
  expect(abilities.notices[0].text).toContain('(2,050 of 4,100)');
});

test('CSV has columns for abilities only if the script has any', () => {
  const [header, ...rows] = toCsv(evaluateBlocks(`${definitions}hunters vs T4\nmilitia vs T4`)).split('\n');
  expect(header).toContain(',complete,applied abilities,available abilities,unsupported abilities,');
  expect(rows[0]).toContain(',false,Keen Eye,Fury,<b>Gift,');
  expect(rows[1]).toContain(',true,,,,');
  expect(toCsv(evaluateBlocks(`${definitions}militia vs T4`))).not.toContain('complete');
});

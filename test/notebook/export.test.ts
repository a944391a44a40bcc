import { parse } from 'parse5';
import { expect, it } from 'vitest';
import { convertNotebook } from '../../scripts/execute-notebook.js';
import { createFileResolver } from '../../src/host/files.js';
import { Interpreter } from '../../src/language/index.js';
import { createOutputs } from '../../src/notebook/outputs.js';
import { describeWithJupyter } from '../support/jupyter.js';

const scripts = [
  'title "Odds"\nnote """\n## Plan\n\n- *one* ~~two~~ [link](#top)  \n  `three`\n\n---\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n"""',
  'roll 2d6 | chance total >= 7',
  '6 x A1 BS4+ S4 vs T4',
  '6 x A1 BS{3+, 4+} S4 vs 5 x T{3..5} W2 | rounds 2',
  '{"Rifles": 9 x A2 BS3+ S4, "Lance": A2 BS3+ S12 D6 damage} vs {"Mob": 10 x T3 W1, "Tank": 1 x T10 W12} | allocate',
  'import "examples/armies/lantern.ros"',
  'ruleset dnd; HP12 AC14 +5 to hit 1d8 damage fights 2 x HP7 AC13 +4 to hit 1d6 damage | runs 100 | log',
];

function createCell(source, index) {
  const imports = [];
  const resolve = createFileResolver(
    () => {},
    file => imports.push(file),
  );
  const bundles = createOutputs(new Interpreter({ resolve }).run(source), imports);
  const outputs = bundles.map(data => ({ output_type: 'display_data', data, metadata: {} }));
  return { cell_type: 'code', id: `c${index}`, metadata: {}, source: '', execution_count: null, outputs };
}

const getText = node => node.value ?? (node.childNodes ?? []).map(getText).join('');

function findOutputs(node, mimeType) {
  const isOutput = node.attrs?.some(({ name, value }) => name === 'data-mime-type' && value === mimeType);
  return isOutput ? [node] : (node.childNodes ?? []).flatMap(child => findOutputs(child, mimeType));
}

it('keeps markup in a label as text', () => {
  const { outputs } = createCell('"<i>x</i> &amp;": A1 BS3+ S4 vs {"<b>": T3, "y": T4}', 0);
  const text = getText(parse(outputs[0].data['text/html']));
  expect(text).toContain('<i>x</i> &amp;');
  expect(text).toContain('<b>');
});

describeWithJupyter('the sanitized HTML export', ['nbconvert'], jupyter => {
  it('shows no tags or CSS, separates labels from values, aligns tables and keeps the charts', async () => {
    const cells = scripts.map(createCell);
    const notebook = JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 });
    const page = parse(await convertNotebook(notebook, ['--to=html', '--sanitize-html'], jupyter));
    const listBundles = mimeType => cells.flatMap(({ outputs }) => outputs.flatMap(({ data }) => data[mimeType] ?? []));
    const texts = findOutputs(page, 'text/html').map(node => getText(node).trim());

    expect(texts).toEqual(listBundles('text/html').map(html => getText(parse(html)).trim()));
    expect(texts.join('\n')).not.toMatch(/<\/?[a-z]|display:/);
    expect(findOutputs(page, 'image/svg+xml')).toHaveLength(listBundles('image/svg+xml').length);
    // 6 attacks, half hit and half of those wound.
    expect(texts[3]).toMatch(/Damage[^:]*: 1\.500/);
    // 2d6 totals 7 in 6 of 36 rolls, and 10 in 3.
    const [seven, ten] = [/^ *7 .*?16\.67%/m, /^ *10 .*?8\.33%/m].map(pattern => pattern.exec(texts[2])[0]);
    expect(seven).toHaveLength(ten.length);
  }, 120_000);
});

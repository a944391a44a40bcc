import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { insertReferenceTables } from '../scripts/reference-tables.js';
import { invalidScripts } from './snapshots/invalid-scripts.js';
import { getDiagnostics, evaluateAll } from './support/scripts.js';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter(name => name.endsWith('.md'))
    .map(name => `docs/${name}`),
];

/** A comment such as `# mean damage 49.383` or `# chance kill 38.4%` is an assertion on the last result before it. */
const figureComment = /# (mean|chance) (\w+) (\d+(?:\.\d+)?)/g;

/** `JSON.stringify` writes NaN and Infinity as null, so they are collected by its replacer. */
function listNonFiniteKeys(data) {
  const keys = [];
  JSON.stringify(data, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) keys.push(key);
    return value;
  });
  return keys;
}

/** The anchors that GitHub generates for the headings of a Markdown file. */
function listAnchors(file) {
  return [...readFileSync(file, 'utf8').matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('the check for non-finite numbers finds NaN', () => {
  expect(listNonFiniteKeys([{ metrics: { mean: NaN, max: null } }])).toEqual(['mean']);
});

describe.each(pages)('%s', page => {
  const text = readFileSync(page, 'utf8');
  const blocks = [...text.matchAll(/^```(wcalc|wcalc-error)\n([^]*?)^```/gm)].map(([, kind, source]) => [
    source.split('\n')[0],
    kind,
    source,
  ]);
  // Imports in documentation pages resolve against examples/.
  const options = { file: 'examples/page.wcalc' };

  if (blocks.length > 0) {
    test.each(blocks)('runs `%s`', (_, kind, source) => {
      if (kind === 'wcalc-error') {
        // An error block names its diagnostic in a comment such as `# error[ambiguous-with]`.
        const [, code] = /# error\[([a-z-]+)\]/.exec(source) ?? [];
        expect(getDiagnostics(source, options).map(diagnostic => diagnostic.code)).toEqual([code]);
      } else {
        expect(listNonFiniteKeys(evaluateAll(source, options))).toEqual([]);
        for (const { 0: comment, 1: figureKind, 2: name, 3: expected, index } of source.matchAll(figureComment)) {
          const result = evaluateAll(source.slice(0, index), options).at(-1);
          const actual = figureKind === 'mean' ? result.metrics[name].mean : 100 * result.chances[name];
          expect(actual.toFixed(expected.split('.')[1]?.length ?? 0), comment).toBe(expected);
        }
      }
    });
  }

  test('has current vocabulary tables (`npm run reference` rewrites them)', () => {
    expect(text).toBe(insertReferenceTables(text));
  });

  test('links only to files and headings that exist', () => {
    const prose = text.replace(/^```[^]*?^```|`[^`\n]*`/gm, '');
    const brokenLinks = [...prose.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?/g)].filter(([, link, anchor]) => {
      const file = link ? join(dirname(page), link) : page;
      return !existsSync(file) || (anchor && !listAnchors(file).includes(anchor));
    });
    expect(brokenLinks.map(([link]) => link)).toEqual([]);
  });
});

test('README.md links to every page and notebook', () => {
  const readme = readFileSync('README.md', 'utf8');
  const notebooks = readdirSync('notebooks').filter(name => name.endsWith('.ipynb'));
  const files = [...pages.slice(1), ...notebooks.map(name => `notebooks/${name}`)];
  expect(files.filter(file => !readme.includes(`](${file})`))).toEqual([]);
});

describe('the table of diagnostic codes', () => {
  const rows = [...readFileSync('docs/diagnostics.md', 'utf8').matchAll(/^\| `([a-z-]+)` \| .*? \| (.*?) \| .*? \|$/gm)];
  const documentedCodes = rows.map(([, code]) => code);

  test('has every code in the source and in the snapshots, and no other', () => {
    const sourceCodes = ['src', 'grammar']
      .flatMap(directory => readdirSync(directory, { recursive: true }).map(name => join(directory, name)))
      .filter(file => file.endsWith('.ts'))
      .flatMap(file => [
        ...readFileSync(file, 'utf8').matchAll(/(?:\bthrow(?:Diagnostic|Error|AtClause)\(|\bcode:)\s*'([a-z-]+)'/g),
      ])
      .map(([, code]) => code);
    expect(documentedCodes.toSorted()).toEqual([...new Set([...sourceCodes, ...Object.keys(invalidScripts)])].sort());
  });

  // An example that is described in words, such as a file in another encoding, is covered by the snapshots.
  const examples = rows.filter(([, , cell]) => /^`[^`]+`$/.test(cell)).map(([, code, cell]) => [code, cell.slice(1, -1)]);
  test.each(examples)('has an example that gives %s', (code, source) => {
    expect(getDiagnostics(source.replaceAll('\\|', '|'))[0].code).toBe(code);
  });
});

test.each(readdirSync('examples', { recursive: true }).filter(name => name.endsWith('.wcalc')))('examples/%s runs', name => {
  const file = `examples/${name}`;
  const source = readFileSync(file, 'utf8');
  expect(evaluateAll(source, { file }).length > 0).toBe(/ (vs|fights) |roll /.test(source.replace(/^(#|note|title).*/gm, '')));
});

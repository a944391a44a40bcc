import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { renderPage } from '../../src/report/html.js';
import { verifyReport } from '../../src/report/verify/verify.js';
import { createContents, createInjectionScript, bolterScript } from './support.js';

const engine = { code: 'globalThis.engineRan = true', digest: 'digest' };
const verifyHtml = (html, release?) => verifyReport(html, { engine, runPlan: plan => plan.run(), release });
const differences = async (html, release?) => (await verifyHtml(html, release)).differences.join('\n');
const report = renderPage(createContents(bolterScript), engine);

function replaceInReport(html, searchText, replacement) {
  expect(html).toMatch(searchText);
  return html.replace(searchText, replacement);
}

test.each([
  ['a live report', report],
  ['a static report', renderPage(createContents(bolterScript))],
  ['a report with Windows line ends', report.replace(/\n/g, '\r\n')],
  ['a report of hostile text', renderPage(createContents(createInjectionScript()), engine)],
  ['an edited report', renderPage({ ...createContents(bolterScript), edited: true }, engine)],
])('%s is verified', async (_, html) => {
  const { differences, partialCoverage } = await verifyHtml(html);
  expect([differences, partialCoverage]).toEqual([[], undefined]);
});

test.each([
  ['a headline', '"wcalc-value">2.000', '"wcalc-value">2.001', /Result 1, Damage: .*"2.001".*"2.000"/],
  ['a cell', '<td>12.000</td>', '<td>15.000</td>', /Stage Hits, Mean: .*"15.000".*"12.000"/],
  ["a chart's label", '>mean 2.000<', '>mean 3.000<', /chart.*"mean 3.000".*"mean 2.000"/],
  ['a bar', /(roledescription="(?:rect mark|bar)" d="M[\d.]+,)/, '$11', /chart.*the mark/],
  ['the matchup', /(wcalc-matchup">9 x A2 BS)3/, '$14', /Result 1.*BS4\+.*BS3\+/],
  ['the listing', /(<pre>.*\n.* S)4/, '$13', /the script: /],
  ['an embedded figure', '"metrics.damage.mean":2', '"metrics.damage.mean":2.0001', /metrics.damage.mean: .* 2.0001.* 2\./],
  ['the embedded script', /("source":.* BS)3/, '$12', /metrics.damage.mean: .* 2, .* 2.5\./],
  ['the embedded ruleset', '"ruleset":"40k"', '"ruleset":"40k11"', /ruleset: .*40k11/],
  ['the mark of an edit', '"edited":false', '"edited":true', /Edited/],
  ['an added claim', '</main>', '</main><p>Always 9 damage</p>', /Always 9 damage/],
  ['the styles', '</style>', '.wcalc-value::after { content: "5" }</style>', /styles differ/],
  ['a hidden figure', '<dl class', '<dl hidden class', /markup differs/],
  ['the engine', 'engineRan = true', 'engineRan = 1', /code differs/],
  ['an added script', '</body>', '<script>globalThis.engineRan = 2</script></body>', /code differs/],
])('tampering with %s fails, and runs nothing', async (_, searchText, replacement, message) => {
  expect(await differences(replaceInReport(report, searchText, replacement))).toMatch(message);
  expect(globalThis.engineRan).toBeUndefined();
});

test('a nonexistent release version does not relax verification', async () => {
  const restyledHtml = replaceInReport(report, '</style>', 'td { display: none }</style>');
  expect(await differences(restyledHtml.replace(/(wcalc |"version":")\d+\.\d+\.\d+/g, '$10.0.1'))).toMatch(/styles differ/);
});

test.each([
  ['is truncated', report.slice(0, report.indexOf('"questions"')), /invalid or truncated/],
  ['has lost a field', report.replace('"imports":[],', ''), /invalid value at `imports`/],
  ['has a later format', report.replace('"format":1', '"format":2'), /format 2.*later one/],
  ['is nested without end', '<div>'.repeat(100_000), /limit of 256/],
  ['imports a file', report.replace('"source":"', '"source":"import \\"package.json\\"\\n'), /does not have that file/],
])('a report that %s is rejected', (_, html, message) => expect(verifyHtml(html)).rejects.toThrow(message));

// Never regenerate this fixture: it represents reports that users have already saved.
describe('a stored report of format 1, in a later release', () => {
  const storedReport = readFileSync('test/report/format-1.html', 'utf8');
  const restyledHtml = replaceInReport(storedReport, '</style>', 'main { margin: 0 }</style>');

  test('has its values checked, and is not called fully verified', async () => {
    const { differences, changes, partialCoverage, record } = await verifyHtml(restyledHtml, '99.0.0');
    expect([differences, changes]).toEqual([[], []]);
    expect(partialCoverage.comparedCount).toBeGreaterThan(partialCoverage.visibleCount / 2);
    expect(record.imports).toEqual([{ name: 'army.wcalc', source: 'let bolter = A2 BS3+ S4 AP0 D1\n' }]);
  });

  test('may show fewer digits', async () => {
    const html = replaceInReport(storedReport, '"wcalc-value">2.000', '"wcalc-value">2.0');
    expect(await verifyHtml(html, '99.0.0')).toMatchObject({ differences: [], changes: [] });
  });

  test('may have fields and labels that this release lacks, which are not counted as checked', async () => {
    const html = replaceInReport(
      replaceInReport(storedReport, '"metrics.damage.stdDev"', '"metrics.damage.spread"'),
      '<dt>Damage',
      '<dt>Harm',
    );
    const [actual, baseline] = [await verifyHtml(html), await verifyHtml(storedReport)];
    expect(actual).toMatchObject({ differences: [], changes: [] });
    expect(actual.partialCoverage.comparedCount).toBe(baseline.partialCoverage.comparedCount - 1);
  });

  test('fails where the displayed script is not the embedded one', async () => {
    expect(await differences(replaceInReport(storedReport, /(<pre><code>[^<]* vs T)\d/, '$19'))).toMatch(
      /script that the page shows/,
    );
  });

  test.each([
    ['"wcalc-value">2.000', '"wcalc-value">2.5'],
    ['"wcalc-value">2.000', '"wcalc-value">2.001'],
    ['"metrics.damage.mean":2', '"metrics.damage.mean":3'],
  ])('fails where %s has become %s', async (searchText, replacement) => {
    expect(await differences(replaceInReport(storedReport, searchText, replacement), '99.0.0')).toMatch(/damage/i);
  });
});

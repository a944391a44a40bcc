import { existsSync, linkSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bolterScript, createWorkspace } from './support.js';

const headlineScript = '10 x 2d6+3 attacks BS3+ S5 AP-2 D D3 sustained 1 vs T4 Sv3+ FNP5+';
const { directory, getPath, writeFile, readFile, runCli } = createWorkspace({
  'volley.wcalc': bolterScript,
  'headline.wcalc': headlineScript,
});

test('the headline is under 2 MB live and under 100 KB static', () => {
  expect(runCli('report', 'headline.wcalc').status).toBe(0);
  expect(statSync(getPath('headline.html')).size).toBeLessThan(2_000_000);
  runCli('report', 'headline.wcalc', '--static', '-o', 'static.html');
  expect(statSync(getPath('static.html')).size).toBeLessThan(100_000);
  expect(readFile('static.html').match(/<script[^>]*>/g)).toEqual(['<script type="application/json" id="wcalc-record">']);
});

test('the same script gives the same bytes from any directory and with any line ends, and names no directory', () => {
  for (const [directoryName, lineEnding] of [
    ['first-place', '\n'],
    ['second-place', '\r\n'],
  ]) {
    writeFile(`${directoryName}/private/army.wcalc`, `let gun = A2 BS3+ S4${lineEnding}`);
    writeFile(
      `${directoryName}/main.wcalc`,
      `import "${getPath(`${directoryName}/private/army.wcalc`)}"${lineEnding}gun vs T4${lineEnding}`,
    );
    runCli('report', getPath(`${directoryName}/main.wcalc`), '--static');
  }
  const report = readFile('first-place/main.html');
  expect(readFile('second-place/main.html')).toBe(report);
  expect(report).toContain('let gun = A2 BS3+ S4');
  for (const privatePath of [directory, 'first-place', 'private', 'main.wcalc']) expect(report).not.toContain(privatePath);
});

test('a script that fails leaves the old report as it was', () => {
  writeFile('kept.html', 'old');
  writeFile('bad.wcalc', 'A2 BS3+ S4 vs T4 nonsense');
  const { status, stderr } = runCli('report', 'bad.wcalc', '-o', 'kept.html');
  expect([status, readFile('kept.html')]).toEqual([1, 'old']);
  expect(stderr).toContain('bad.wcalc:1:18');
});

test.each([
  ['itself', 'script.md', 'script.md'],
  ['a symbolic link to it', 'script.md', 'soft.md'],
  ['a hard link to it', 'script.md', 'hard.md'],
  ['a file that it imports', 'importer.wcalc', 'script.md'],
])("a script's report never replaces %s", (_, input, output) => {
  if (!existsSync(getPath('script.md'))) {
    writeFile('script.md', bolterScript);
    writeFile('importer.wcalc', 'import "script.md"\nroll d6');
    symlinkSync(getPath('script.md'), getPath('soft.md'));
    linkSync(getPath('script.md'), getPath('hard.md'));
  }
  expect(runCli('report', input, '-o', output).status).toBe(2);
  expect(readFile(output)).toBe(bolterScript);
});

test.each([
  [['volley.wcalc', '-o', 'volley.pdf'], 2, '.html, .md, .ipynb, .svg or .png'],
  [['volley.wcalc', '-o', 'chart.svg', '--chart', '9'], 2, 'There is no chart 9'],
  [['volley.wcalc', '--chart', '1'], 2, '.svg or .png'],
  [['missing.wcalc'], 1, 'no such file'],
  [['volley.wcalc', '-o', 'nowhere/volley.md'], 1, 'no such file or directory'],
  [['volley.wcalc', '-o', 'volley.wcalc/volley.md'], 1, 'no such file or directory'],
])('report %j is rejected', (args, status, message) => {
  expect(runCli('report', ...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test.each([
  ['roll d6\n'.repeat(201), '201 matchups and rolls in a report exceed the limit of 200'],
  ['roll d6 + {1..5000}\n'.repeat(7), '35,000 displayed results in a report exceed the limit of 30,000'],
])('too large a script is rejected (%#)', (source, message) => {
  writeFile('many (copy).wcalc', source);
  expect(runCli('report', 'many (copy).wcalc').stderr).toContain(message);
});

describe('charts', () => {
  test('any of them is an SVG', () => {
    runCli('report', 'volley.wcalc', '-o', 'second.svg', '--chart', '2');
    expect(readFile('second.svg')).toMatch(/^<svg xmlns=.*at least.*<\/svg>\n$/s);
  });

  test('a PNG is the same chart at twice the size', () => {
    runCli('report', 'volley.wcalc', '-o', 'first.svg');
    runCli('report', 'volley.wcalc', '-o', 'first.png');
    const png = readFileSync(getPath('first.png'));
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
    expect(png.readUInt32BE(16)).toBe(2 * Number(/ width="(\d+)"/.exec(readFile('first.svg'))[1]));
  });
});

test('verify passes a report, and names the value of a tampered one', () => {
  runCli('report', 'volley.wcalc');
  expect(runCli('verify', 'volley.html')).toMatchObject({ status: 0, stdout: expect.stringContaining('verified') });
  writeFile('doctored.html', readFile('volley.html').replace('"wcalc-value">2.000', '"wcalc-value">2.500'));
  const { status, stderr } = runCli('verify', 'doctored.html');
  expect(status).toBe(1);
  expect(stderr).toContain('Result 1, Damage: the page shows "2.500", but the script gives "2.000".');
});

test('a report whose script has control characters is verified', () => {
  writeFile('odd.wcalc', 'title "a\x1bb"\nroll d6');
  runCli('report', 'odd.wcalc', '--static');
  expect(runCli('verify', 'odd.html').status).toBe(0);
});

test('verify says so when a file is not a report', () => {
  expect(runCli('verify', 'volley.wcalc')).toMatchObject({ status: 1, stderr: expect.stringContaining('not a wcalc report') });
});

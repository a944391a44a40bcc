import { linkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorkspace } from '../report/support.js';

const table = 'Name,A,BS,S,AP,D\nRifle,2,3+,4,0,1\n';
const { getPath, readFile, writeFile, runCli } = createWorkspace({ 'guns.csv': table, 'roll.wcalc': 'roll d6' });

test.each([
  ['symbolic', symlinkSync],
  ['hard', linkSync],
])('import does not overwrite its input through a %s link, even with --force', (kind, createLink) => {
  createLink(getPath('guns.csv'), getPath(`${kind}.wcalc`));
  expect(runCli('import', 'guns.csv', '-o', `${kind}.wcalc`, '--force').status).toBe(2);
  expect(readFile('guns.csv')).toBe(table);
});

test.each([
  ['guns.wcalc', ['import', 'guns.csv']],
  ['play.html', ['play', '--no-open']],
  ...['html', 'md', 'ipynb', 'svg', 'png'].map(extension => [`roll.${extension}`, ['report', 'roll.wcalc']]),
])("%s replaces its own output, but a user's file only with --force", (output, command) => {
  writeFile(output, 'let mine = T4');
  expect(runCli(...command, '-o', output)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFile(output)).toBe('let mine = T4');
  expect(runCli(...command, '-o', output, '--force').status).toBe(0);
  expect(runCli(...command, '-o', output).status).toBe(0);
});

test.each([
  ['edited.wcalc', ['import', 'guns.csv'], 'S4', 'S5'],
  ['edited.md', ['report', 'roll.wcalc'], 'roll d6', 'roll d8'],
  ['edited.html', ['report', 'roll.wcalc'], '"edited":false', '"edited":true'],
  ['edited-play.html', ['play', '--no-open'], '"source":"', '"source":"roll d6\\n'],
])('%s is not overwritten after an edit', (output, command, original, replacement) => {
  runCli(...command, '-o', output);
  writeFile(output, readFile(output).replace(original, replacement));
  expect(runCli(...command, '-o', output).status).toBe(2);
});

test('kernel install preserves the fields that a user added', () => {
  const specPath = 'share/jupyter/kernels/wcalc/kernel.json';
  writeFile(specPath, '{"argv": ["old"], "env": {"NO_COLOR": "1"}}');
  expect(runCli('kernel', 'install', '--prefix', '.').status).toBe(0);
  expect(JSON.parse(readFile(specPath))).toMatchObject({ argv: expect.arrayContaining(['start']), env: { NO_COLOR: '1' } });
});

// Tests the package as installed from a tarball or a Git repository.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'wcalc package '));
afterAll(() => rmSync(temporaryDirectory, { recursive: true, force: true }));

// Omits the npm variables of the enclosing `npm test`, which would point the nested npm at this project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_(local_)?prefix|package|lifecycle)/i.test(name)),
);
const runCommand = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const headlineScript = '10 x 2d6+3 attacks BS3+ S5 AP-2 D D3 sustained 1 vs T4 Sv3+ FNP5+';

/** Packs a copy, because packing runs the build, which would replace `dist/` while other tests use it. */
function createTarball() {
  const copy = join(temporaryDirectory, 'built');
  for (const file of JSON.parse(readFileSync('package.json', 'utf8')).files) cpSync(file, join(copy, file), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...JSON.parse(readFileSync('package.json', 'utf8')), scripts: {} }));
  return join(copy, runCommand(copy, 'npm', 'pack', '--silent').trim());
}

function createGitRepository() {
  const copy = join(mkdtempSync(join(tmpdir(), 'wcalc-git-')));
  for (const file of runCommand('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .split('\0')
    .filter(Boolean))
    cpSync(file, join(copy, file));
  runCommand(copy, 'git', 'init', '-q');
  runCommand(copy, 'git', 'add', '-A');
  runCommand(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Test');
  copies.push(copy);
  return `git+${pathToFileURL(copy)}`;
}

const copies = [];
afterAll(() => copies.forEach(copy => rmSync(copy, { recursive: true, force: true })));

describe.each([
  ['npm pack', createTarball],
  ['a git URL', createGitRepository],
])('installed from %s', (name, createPackageSource) => {
  test('evaluates a script, writes a report, and runs the examples of the manual', { timeout: 600_000 }, () => {
    const project = join(temporaryDirectory, name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    runCommand(project, 'npm', 'install', '--prefer-offline', createPackageSource());
    const runCli = (...args) => runCommand(project, join(project, 'node_modules/.bin/wcalc'), ...args);
    expect(runCli('-e', headlineScript)).toContain('49.383');

    writeFileSync(join(project, 'a.wcalc'), headlineScript);
    runCli('report', 'a.wcalc', '-o', 'a.html');
    expect(readFileSync(join(project, 'a.html'), 'utf8')).toContain('49.383');

    const examples = [...readFileSync('docs/library.md', 'utf8').matchAll(/```js\n([^]*?\/\/ (.*)\n)```/g)];
    expect(examples.length).toBeGreaterThan(0);
    for (const [, code, expectedOutput] of examples)
      expect(runCommand(project, 'node', '--input-type=module', '-e', code).trim()).toBe(expectedOutput);
    expect(
      runCommand(project, 'node', '-p', `require('wcalc').evaluate('roll 2d6').results[0].metrics.total.median`).trim(),
    ).toBe('7');
  });
});

// `npm audit --omit=dev`, and the audit of a project that installs wcalc, see only `dependencies`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const { packages: lockedPackages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));

function listImportedPackages(directory) {
  return readdirSync(directory, { recursive: true })
    .filter(name => name.endsWith('.ts'))
    .flatMap(name => ts.preProcessFile(readFileSync(join(directory, name), 'utf8')).importedFiles)
    .flatMap(({ fileName }) => /^(?!\.|node:)(@[^/]+\/)?[^/]+/.exec(fileName)?.[0] ?? []);
}

// These directories parse scripts, imported files and reports. markdown-it parses notes.
const parserPackages = new Set([...['grammar', 'src/import', 'src/report/verify'].flatMap(listImportedPackages), 'markdown-it']);

test('the scan finds the parser libraries', () => {
  expect([...parserPackages]).toEqual(expect.arrayContaining(['chevrotain', 'fflate', 'parse5', 'saxes']));
});

// With a version range, the audit would check a newer release than the one in the bundles.
test.each([...parserPackages])('%s is a dependency, pinned to the bundled version', name => {
  const { version, dev } = lockedPackages[`node_modules/${name}`];
  expect([dependencies[name], dev]).toEqual([version, undefined]);
});

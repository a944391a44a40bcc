import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** The source files that `file` imports, including imports of types. */
function listImports(file) {
  return ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => /^\..*\.js$/.test(fileName))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/\.js$/, '.ts')));
}

/** Depth-first search. Returns one cycle for each back edge. */
function findCycles(files, getImports) {
  const visited = new Set();
  const visit = (file, stack) => {
    if (stack.includes(file)) return [[...stack.slice(stack.indexOf(file)), file].join(' -> ')];
    if (visited.has(file)) return [];
    visited.add(file);
    return getImports(file).flatMap(imported => visit(imported, [...stack, file]));
  };
  return files.flatMap(file => visit(file, []));
}

test('the search finds a cycle', () => {
  const graph = { a: ['b'], b: ['c'], c: ['b'] };
  expect(findCycles(['a'], file => graph[file])).toEqual(['b -> c -> b']);
});

test('no source files import each other in a cycle', () => {
  const files = ['grammar', 'src', 'scripts', 'bench'].flatMap(directory =>
    readdirSync(directory, { recursive: true })
      .filter(name => name.endsWith('.ts'))
      .map(name => join(directory, name)),
  );
  expect(findCycles(files, listImports)).toEqual([]);
});

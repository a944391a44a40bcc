import { expect, test } from 'vitest';
import { collectResults } from '../../src/language/results/blocks.js';
import { pruneImports } from '../../src/report/prune-imports.js';
import { planScript } from '../../src/report/portable-script.js';
import { createWorkspace } from './support.js';

const getMatchups = script => collectResults(planScript(script).run()).map(({ ruleset, matchup }) => [ruleset, matchup]);
const toImports = files => Object.entries(files).map(([name, source]) => ({ name, source }));
const gun = 'let gun = A2 BS3+ S4\n';

test.each([
  ['unused statements', 'gun vs T4', { a: `# x\ntitle "x"\nnote "x"\nlet x = T9\n${gun}gun vs x` }, { a: gun }],
  [
    'comments, but not a # in a string',
    'gun vs T4',
    { a: '  let gun = A2 BS3+ # x\n  # x\n    S4 anti-"no #1" 4+ # x' },
    { a: 'let gun = A2 BS3+\n    S4 anti-"no #1" 4+\n' },
  ],
  ['a shadowed definition', 'gun vs T4', { a: `let gun = A9 BS2+ S9\n${gun}` }, { a: gun }],
  ['a definition that the script shadows', `${gun}gun vs T4`, { a: 'let gun = A9 BS2+ S9' }, { a: '' }],
  ['a name that is used only as a rule', 'gun melta 2 vs T4', { a: `${gun}let melta = A1 BS3+ S9` }, { a: gun }],
  ['nothing of a redefinition chain', 'Gun vs T4', { a: `${gun}let GUN = Gun S5` }, { a: `${gun}let GUN = Gun S5\n` }],
  ['nothing that an unused `let` of the script needs', 'let mine = gun\nroll d6', { a: gun }, { a: gun }],
  [
    'an unused nested import',
    'guns vs T4',
    { a: 'import "b"\nimport "c"\nlet guns = {gun, 2 x gun}', b: `ruleset 40k11\n${gun}`, c: 'let x = T9' },
    { a: 'import "b"\nlet guns = {gun, 2 x gun}\n', b: `ruleset 40k11\n${gun}` },
  ],
])('pruning removes %s', (_, body, files, expectedFiles) => {
  const script = { source: `import "a"\n${body}`, imports: toImports(files) };
  const pruned = pruneImports(script);
  expect(pruned.imports).toEqual(toImports(expectedFiles));
  expect(getMatchups(pruned)).toEqual(getMatchups(script));
  expect(pruneImports(pruned)).toEqual(pruned);
});

const { runCli, readFile } = createWorkspace({
  'guns.csv': 'Name,A,BS,S,AP,D,Notes\nRifle,2,3+,4,0,1,zzprivate\nzzprivate,1,3+,9,-4,6,\n',
  'nested/main.wcalc': 'note "zzprivate"\nlet wall = T4 # zzprivate\n  Sv3+\nlet zzprivate = T9\n',
  'main.wcalc': 'import "guns.csv"\nimport "nested/main.wcalc"\nrifle vs wall\n',
});

test.each(['main.html', 'main.md', 'main.ipynb'])('%s has no unused text of an import', output => {
  expect(runCli('report', 'main.wcalc', '-o', output).status).toBe(0);
  expect([readFile(output).includes('let rifle'), readFile(output).includes('zzprivate')]).toEqual([true, false]);
});

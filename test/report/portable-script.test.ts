import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { collectResults } from '../../src/language/results/blocks.js';
import { captureScript, planScript, inlineImports } from '../../src/report/portable-script.js';

function captureWithFiles(text, files) {
  const resolve = (path, from) => {
    const name = posix.resolve(posix.dirname(from), path);
    return { name, text: files[name] };
  };
  return captureScript({ name: '/users/someone/main.wcalc', text }, resolve);
}

const getPrintedMatchups = plan => collectResults(plan.run()).map(({ ruleset, matchup }) => `${ruleset}: ${matchup}`);

test('imports lose their folders, and files of one name stay apart', () => {
  const { script } = captureWithFiles('import "/users/someone/army.wcalc"\r\nimport "../other/army.wcalc"\r\ngun vs wall', {
    '/users/someone/army.wcalc': 'import "parts/gun.wcalc"',
    '/users/someone/parts/gun.wcalc': 'let gun = A2 BS3+ S4',
    '/users/other/army.wcalc': 'import "../someone/parts/gun.wcalc"\nlet wall = T9',
  });
  expect(script).toEqual({
    source: 'import "army.wcalc"\nimport "2-army.wcalc"\ngun vs wall',
    imports: [
      { name: 'army.wcalc', source: 'import "gun.wcalc"' },
      { name: 'gun.wcalc', source: 'let gun = A2 BS3+ S4' },
      { name: '2-army.wcalc', source: 'import "gun.wcalc"\nlet wall = T9' },
    ],
  });
  expect(getPrintedMatchups(planScript(script))).toEqual(['40k: A2 BS3+ S4 AP0 D1 vs T9']);
});

const army = { '/users/someone/army': 'title "Mine"\nruleset 40k11\nlet gun = A2 BS3+ # the rest\n  S4\ngun vs T1' };

test.each([
  ['takes the ruleset of its import', 'import "army"\ngun vs T4', '40k11'],
  ['keeps its own ruleset', 'ruleset 40k\nimport "army"\ngun vs T4', '40k'],
  ['is indented', '    import "army"; gun vs T4', '40k11'],
])('a standalone script means the same where the script %s', (_, source, ruleset) => {
  const inlinedSource = inlineImports(captureWithFiles(source, army).script);
  expect(inlinedSource).not.toMatch(/import|Mine/);
  expect(getPrintedMatchups(planScript({ source: inlinedSource, imports: [] }))).toEqual([`${ruleset}: A2 BS3+ S4 AP0 D1 vs T4`]);
});

test('a library that comes with a ruleset is left to the ruleset', () => {
  const source = 'import "40k/targets"\nroll d6';
  expect(captureWithFiles(source, {}).script).toEqual({ source, imports: [] });
});

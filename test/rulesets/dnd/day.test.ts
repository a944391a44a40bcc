// The adventuring day, with deterministic creatures so that every figure can be counted by hand.
import { expect, test } from 'vitest';
import { Interpreter } from '../../../src/index.js';
import { runJob } from '../../../src/language/execution/plan.js';
import { evaluateOne } from '../../support/scripts.js';
import { evaluateDnd, expectNear, getCombatantRows, getFirstDiagnostic, getLogLines } from './support.js';

// The hero needs two rounds for a brute, which hits it once.
const creatures = 'let hero = HP30 AC10 always hits 10 damage init +50\nlet brute = HP20 AC10 always hits 8 damage\n';
const evaluateDay = source => evaluateDnd(`${creatures}${source} | runs 20`);
const getRows = ({ tables }, title) =>
  Object.fromEntries(
    tables
      .find(table => table.title.startsWith(title))
      .rows.map(([name, ...cells]) => [name, cells.map(cell => cell.value ?? cell)]),
  );
const getRemaining = source => getRows(evaluateDay(source), 'Left after');

test('hit points carry over, and the table shows where the day ends', () => {
  const result = evaluateDay('hero fights brute then brute then brute then brute then brute');
  expect(result.chances.win).toBe(0);
  expect(result.metrics.rounds.mean).toBe(2 + 2 + 2 + 1);
  expect(Object.values(getRows(result, 'Fight by')).map(row => row.slice(0, 2))).toEqual([
    [1, 0],
    [1, 0],
    [1, 0],
    [1, 1],
    [0, 0],
  ]);
  expect(getRows(result, 'Left after')['hero: HP']).toEqual([30, 22, 14, 6]);
});

test('a short rest spends hit dice, and a long rest returns half of them', () => {
  const remaining = getRemaining('hero hit dice 4d1+4 fights brute then short rest then brute then long rest then brute');
  expect(remaining['hero: HP']).toEqual([30, 22, 22, 22]);
  expect(remaining['hero: hit dice']).toEqual([4, 4, 0, 2]);
});

test.each([
  ['uses 2', 'action 2', [2, 0, 0, 0]],
  ['uses 3 per short rest', 'action 2', [3, 1, 0, 1]],
  ['uses 3 per fight', 'action 2', [3, 1, 1, 1]],
  ['spends 1 ki pool 5 ki per short rest', 'ki', [5, 3, 1, 3]],
  ['spends 1 "grit" pool 5 "grit"', 'grit', [5, 3, 1, 0]],
  ['level 1 spell pact slots 4 holds nothing back', 'level 1 slots', [4, 2, 0, 2]],
  ['level 1 spell slots 4 holds nothing back', 'level 1 slots', [4, 2, 0, 0]],
])('a bonus action with `%s` recovers as written', (limit, name, expected) => {
  const source = `hero also always hits 1 damage bonus action ${limit} fights 1 x brute HP22 then brute HP22 then short rest then brute HP22`;
  expect(getRemaining(source.replace('hero', 'hero HP99'))[`hero: ${name}`]).toEqual(expected);
});

test('a caster shares its slots among the fights before a long rest', () => {
  const source = 'hero HP99 slots 3 also level 1 spell always hits 30 damage fights brute HP60 then brute HP60 then brute HP60';
  expect(getRemaining(source)['hero: level 1 slots']).toEqual([3, 2, 1, 0]);
});

test('a healer wakes the dying between fights, and without one they finish their death saves', () => {
  const source = healing =>
    `${creatures}hero HP99 ${healing} and HP8 always hits 0 damage init -50 named "squire" fights brute then brute HP1 | runs 4000`;
  expectNear(evaluateDnd(source('')).chances.fatality, 0.404875, 4000);
  expect(evaluateDnd(source('also heals 1 bonus action')).chances.fatality).toBe(0);
  expect(evaluateDnd(source('also heals 1 bonus action 3 allies')).chances.fatality).toBe(0);
});

test('surprise costs the first turn, in both solvers', () => {
  for (const steps of ['', '| runs 1']) {
    const getDamageTaken = source => getCombatantRows(evaluateDnd(`${creatures}${source} ${steps}`)).brute.dealt;
    expect(['hero fights brute surprised', 'hero ambush fights brute', 'hero fights brute ambush'].map(getDamageTaken)).toEqual([
      0, 0, 16,
    ]);
  }
  expect(getRemaining('hero fights brute then brute ambush')['hero: HP']).toEqual([30, 22, 6]);
});

test('reinforcements arrive in their round, and the fight waits for them', () => {
  const source = `${creatures}hero fights brute and brute arrives round 5 named "late"`;
  expect(getLogLines(source).filter(line => /late (arrives|dies)/.test(line))).toEqual(['5 late arrives', '6 late dies']);
  expect(evaluateDnd(`${source} | rounds 4 | runs 1`).chances.unfinished).toBe(1);
});

test('`risk` finds the largest count within the bound', () => {
  // Two brutes deal 16 + 8 + 8 = 32 damage.
  const getCount = hp => evaluateDay(`hero HP${hp} fights brute | risk 10%`).answers[0].value;
  expect([8, 32, 33].map(getCount)).toEqual([0, 1, 2]);
});

test('the seed determines a day, whatever the order in which the jobs are run', () => {
  const source = `ruleset dnd\n2 x HP20 AC15 +5 to hit 1d8+3 damage smite slots 2 hit dice 2d10 fights 2 x HP9 AC13 +4 to hit 1d6+2 damage pack tactics then short rest then HP30 AC11 +6 to hit 2d8 damage | runs 11000`;
  const plan = new Interpreter().plan(source);
  const samples = plan.jobs
    .toReversed()
    .map(job => runJob(structuredClone(job)))
    .toReversed();
  expect(JSON.stringify(plan.run({ samples })[0].results[0])).toBe(JSON.stringify(evaluateOne(source)));
});

test.each([
  ['hero fights brute then short rest', 'No fight follows'],
  ['hero fights brute and short rest then brute', 'by itself'],
  ['hero then long rest fights brute', 'between the fights'],
  ['hero fights brute then 0 x brute', 'nobody in this fight'],
  ['hero hit dice 1d6+1d8 fights brute', 'one kind of die'],
  ['hero starts at 31 HP fights brute', 'exceed the maximum of 30'],
])('%s is rejected', (source, expected) => expect(getFirstDiagnostic(creatures + source).message).toContain(expected));

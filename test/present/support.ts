import { Interpreter } from '../../src/language/interpreter.js';
import { createView } from '../../src/present/view.js';

/** Each shot hits on 4+ and wounds on 4+, so n shots deal a mean damage of n / 4. */
export const guns = `
let gun = A1 BS4+ S4 AP0 D1 10 pts
let cannon = A1 BS4+ S8 AP0 D2 40 pts
let guard = 10 x T4 W1 100 pts
let ogre = 10 x T8 W2 400 pts
`;

export const encounter = `ruleset dnd
let hero = HP20 AC15 +5 to hit 1d8+3 damage
let orc = HP15 AC13 +5 to hit 1d12+3 damage
`;

export function evaluateBlocks(source) {
  return new Interpreter().run(source);
}

export function evaluateQuestion(source) {
  return evaluateBlocks(source).findLast(({ kind }) => kind === 'question');
}

export function evaluateView(source) {
  return createView(evaluateQuestion(source));
}

export function getColumnCells({ columns, rows }, name) {
  const columnIndex = columns.findIndex(candidate => candidate.name === name);
  return rows.map(row => row[columnIndex]);
}

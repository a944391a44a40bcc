import { expect } from 'vitest';
import { getDiagnostics, evaluateOne, evaluateAll } from '../../support/scripts.js';

export const evaluateDnd = source => evaluateOne(`ruleset dnd\n${source}`);
export const evaluateAllDnd = source => evaluateAll(`ruleset dnd\n${source}`);
export const getMeanDamage = source => evaluateDnd(source).metrics.damage.mean;
export const getFirstDiagnostic = source => getDiagnostics(`ruleset dnd\n${source}`)[0];

/** The rows of both tables of combatants, by name. */
export function getCombatantRows({ tables }) {
  const rows = tables.filter(({ title }) => title.startsWith('The ')).flatMap(table => table.rows);
  const getCellValue = cell => cell.value ?? cell;
  return Object.fromEntries(
    rows.map(([name, drops, dies, dealt]) => [
      name,
      { drops: getCellValue(drops), dies: getCellValue(dies), dealt: getCellValue(dealt) },
    ]),
  );
}

/** The log as lines such as "1 orc dies". */
export function getLogLines(source) {
  return evaluateDnd(`${source} | log | runs 1`)
    .tables.at(-1)
    .rows.map(row => row.join(' '));
}

/** Asserts agreement within five standard errors, for a statistic whose standard deviation is at most `deviation`. */
export function expectNear(sampled, expected, runs, deviation = 0.5, message = undefined) {
  expect(Math.abs(sampled - expected), message).toBeLessThanOrEqual((5 * deviation) / Math.sqrt(runs) + 1e-9);
}

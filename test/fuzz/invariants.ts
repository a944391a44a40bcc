// Invariants for any script: no crash, valid statistics, and a printed matchup that parses back to the same matchup.
import { Interpreter, WcalcError } from '../../src/index.js';
import { collectResults } from '../../src/language/results/blocks.js';
import { createCharts } from '../../src/present/charts/index.js';
import { renderText } from '../../src/present/text.js';

function findResultViolations(result) {
  const violations = [];
  JSON.stringify(result, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) violations.push(`${key} is ${value}`);
    return value;
  });
  for (const [name, { distribution, mean, min, max }] of Object.entries(result.metrics)) {
    const probabilities = Object.values(distribution);
    const totalProbability = probabilities.reduce((sum, probability) => sum + probability, 0);
    if (probabilities.some(probability => probability < 0) || Math.abs(totalProbability - 1) > 1e-11)
      violations.push(`${name} has a mass of ${totalProbability}`);
    if (mean < (min ?? -Infinity) - 1e-6 || mean > (max ?? Infinity) + 1e-6)
      violations.push(`the mean of ${name} is outside its extremes`);
  }
  if (Object.values(result.chances).some(probability => probability < 0 || probability > 1))
    violations.push('a chance is outside 0 to 1');
  return violations;
}

export function findInvariantViolations(source) {
  let blocks;
  try {
    blocks = new Interpreter().run(source);
  } catch (error) {
    const hasLocation =
      error instanceof WcalcError && error.diagnostics.every(({ line, column, cause }) => line >= 1 && column >= 1 && cause);
    return hasLocation && !/undefined|\[object|NaN/.test(error.message) ? [] : [error.stack];
  }
  try {
    const results = collectResults(blocks).slice(0, 6);
    const violations = results.flatMap(findResultViolations);
    const renderedOutput =
      renderText(blocks, {}) + JSON.stringify(blocks.map(block => (block.kind === 'question' ? createCharts(block) : [])));
    if (/undefined|\[object|NaN\b/.test(renderedOutput.replaceAll('isNaN', '')))
      violations.push('the output shows a missing figure');
    for (const { ruleset, matchup, metrics } of results.slice(0, 1)) {
      const [reparsed] = collectResults(new Interpreter().run(ruleset === 'dice' ? matchup : `ruleset ${ruleset}\n${matchup}`));
      if (reparsed.matchup !== matchup || JSON.stringify(reparsed.metrics) !== JSON.stringify(metrics))
        violations.push(`the echo differs: ${matchup}`);
    }
    return violations;
  } catch (error) {
    return [error.stack];
  }
}

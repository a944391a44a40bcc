// Scenarios with known results. A case with an `origin` matches that external program or report;
// the others come from reference calculations derived from the rules.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { getDiagnostics, evaluateAll } from '../support/scripts.js';

const directory = new URL('.', import.meta.url);

describe.each(readdirSync(directory).filter(name => name.endsWith('.json')))('%s', file => {
  const cases = JSON.parse(readFileSync(new URL(file, directory), 'utf8'));
  test.each(cases.map(one => [one.name, one]))('%s', (_, { source, expect: only, results: expected = [only], error }) => {
    if (error) {
      const [first] = getDiagnostics(source);
      expect(first.line).toBe(error.line);
      for (const word of error.mentions) expect(first.message.toLowerCase()).toContain(word.toLowerCase());
      return;
    }
    const actualResults = JSON.parse(JSON.stringify(evaluateAll(source)));
    expect(actualResults).toHaveLength(expected.length);
    expected.forEach((figures, i) => {
      for (const [path, expected] of Object.entries(figures)) {
        const actual = path.split('.').reduce((value, key) => value?.[key], actualResults[i]);
        const { near, within } =
          typeof expected === 'number' ? { near: expected, within: 1e-9 * Math.max(1, Math.abs(expected)) } : expected;
        if (near === undefined) expect(actual, path).toBe(expected);
        else expect(Math.abs(actual - near), path).toBeLessThanOrEqual(within);
      }
    });
  });
});

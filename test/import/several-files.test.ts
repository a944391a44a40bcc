import { describe, expect, it } from 'vitest';
import { Interpreter } from '../../src/language/interpreter.js';
import { createModelProfile, importFixture, createModel, createRoster, createWeapon } from './fixtures.js';

function createScript(edition, strength) {
  const hero = createModel(1, 'Hero', createModelProfile('Hero', '4 3+ 5'), createWeapon(1, 'Gun', `24" 6 4+ ${strength} 0 1`));
  return importFixture(createRoster([hero], edition)).text;
}

const files = {
  tenth: createScript(10, 4),
  copy: createScript(10, 4),
  stronger: createScript(10, 8),
  eleventh: createScript(11, 4),
  both: 'import "tenth"\nimport "eleventh"',
  declared: 'import "tenth"\nimport "eleventh"\nruleset 40k11',
};
const resolve = path => files[path];
const getErrorCodes = source => new Interpreter({ resolve }).check(source).map(({ code }) => code);
const matchup = 'A10 BS3+ S4 vs T4 Sv3+ cover';

describe('rosters of two editions', () => {
  it.each(['import "tenth"\nimport "eleventh"', 'import "eleventh"\nimport "tenth"', 'import "both"'])(
    'need a ruleset line after %j',
    imports => {
      expect(getErrorCodes(`${imports}\nroll 1d6\n${matchup}\n${matchup}`)).toEqual(['ambiguous-ruleset']);
    },
  );

  it.each([
    ['ruleset 40k11\nimport "both"', '40k11'],
    ['import "eleventh"\nimport "tenth"\nruleset 40k', '40k'],
    ['import "eleventh"\nruleset 40k\nimport "eleventh"', '40k'],
    ['import "declared"', '40k11'],
    ['import "40k/targets"\nimport "eleventh"', '40k11'],
  ])('%j uses %s', (imports, expected) => {
    expect(new Interpreter({ resolve }).run(`${imports}\n${matchup}`)[0].results[0].ruleset).toBe(expected);
  });

  it('conflict across notebook cells and snapshots', () => {
    const first = new Interpreter({ resolve });
    first.run('import "tenth"');
    const second = new Interpreter({ resolve, snapshot: structuredClone(first.snapshot) });
    second.run('import "eleventh"');
    expect(second.check(matchup)).toMatchObject([{ code: 'ambiguous-ruleset' }]);
  });
});

describe('two units of one name', () => {
  it.each(['hero_shooting', 'host_shooting'])('make %s ambiguous if only a weapon differs', name => {
    expect(getErrorCodes(`import "tenth"\nimport "stronger"\n${name} vs T4`)).toEqual(['ambiguous-name']);
  });

  it('do not conflict where their definitions are equal', () => {
    expect(getErrorCodes('import "tenth"\nimport "copy"\nhero_shooting vs hero')).toEqual([]);
    expect(getErrorCodes('import "tenth"\nimport "stronger"\nA1 BS3+ S4 vs hero')).toEqual([]);
  });
});

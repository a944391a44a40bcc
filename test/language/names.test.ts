import { describe, expect, test } from 'vitest';
import { getDiagnostics, getMeanDamage, evaluateOne, evaluateAll } from '../support/scripts.js';

const getPrintedMatchup = source => evaluateOne(source).matchup;

describe('the printed matchup shows how names are resolved', () => {
  test.each([
    ['let squad2 = A2 BS3+ S4\nSquad2 S5 vs T4', 'A2 BS3+ S5 AP0 D1 vs T4'],
    ['let lethal = A1 BS2+ S9\nlethal hits A2 BS3+ S4 vs T4', 'A2 BS3+ S4 AP0 D1 lethal hits vs T4'],
    ['let melta = A1 BS2+ S9\nmelta 2 A2 BS3+ S4 vs T4', 'A2 BS3+ S4 AP0 D1 melta 2 vs T4'],
    ['let melta = BS2+ S9\nmelta 2 attacks vs T4', 'A2 BS2+ S9 AP0 D1 vs T4'],
    ['let heavy = A1 BS2+ S9\nA2 BS3+ S4 heavy vs T4', 'A2 BS3+ S4 AP0 D1 heavy vs T4'],
    ['BS3+ S4 blast 2 attacks vs 5 x T4', 'A2 BS3+ S4 AP0 D1 blast vs 5 x T4'],
    ['A1 BS3+ S4 D2 +1 damage +1 to hit vs T4', 'A1 BS3+ S4 AP0 D2 +1 to hit +1 damage vs T4'],
    ['A1 BS3+ S4 D6 +1 damage vs T4', 'A1 BS3+ S4 AP0 D D6+1 vs T4'],
    ['A1 BS3+ S4 D6+1 vs T4', 'A1 BS3+ S4 AP0 D D6+1 vs T4'],
    ['let g = A1 BS3+ S4 sustained 1 lance\ng sustained D3 without lance vs T4', 'A1 BS3+ S4 AP0 D1 sustained hits D3 vs T4'],
    ['let g = A1 BS3+ S4 sustained 2\ng without sustained vs T4', 'A1 BS3+ S4 AP0 D1 vs T4'],
    ['let g = A1 BS3+ S4 anti-fly 2+ anti-vehicle 4+\ng without anti-fly vs T4', 'A1 BS3+ S4 AP0 D1 anti-vehicle 4+ vs T4'],
    [
      'let g = A1 torrent S4\n(g and 2 x g) with lance vs T4',
      'A1 S4 AP0 D1 torrent lance and 2 x A1 S4 AP0 D1 torrent lance vs T4',
    ],
    ['let g = A1 torrent S4\ng and (g with lance) vs T4', 'A1 S4 AP0 D1 torrent and A1 S4 AP0 D1 torrent lance vs T4'],
    [
      'let g = A1 torrent S4\n3 x g also g S5 with lance vs T4',
      '3 x A1 S4 AP0 D1 torrent lance also A1 S5 AP0 D1 torrent lance vs T4',
    ],
    ['let a = lance; let b = heavy\nA1 torrent S4 with a, b vs T4', 'A1 S4 AP0 D1 torrent lance heavy vs T4'],
    ['let u = 5 x A2 WS3+ S4 +1 to hit T4 W2\nu vs u', '5 x A2 WS3+ S4 AP0 D1 +1 to hit vs 5 x T4 W2'],
    ['let t = T4 -1 to hit\nA1 BS3+ S4 vs t', 'A1 BS3+ S4 AP0 D1 vs T4 -1 to be hit'],
    ['A1 BS3+ S4 and A1 BS3+ S4 stationary vs T4', 'A1 BS3+ S4 AP0 D1 stationary and A1 BS3+ S4 AP0 D1 stationary vs T4'],
    [
      '24" A1 BS N/A S8+ AP - D:1 [Re-roll 1s to wound] vs T4 Sv2 InSv 5+ (Ranged)',
      'A1 BS N/A S8 AP0 D1 range 24" reroll 1s to wound vs T4 Sv2+ 5++ against ranged',
    ],
    ['A1 BS3+ S4 LETHAL HITS: non-MONSTER/VEHICLE vs T4', 'A1 BS3+ S4 AP0 D1 lethal hits against non-monster/vehicle vs T4'],
    ['A1 BS3+ S4 anti "Squat" 3+ vs T4 keyword "squat"', 'A1 BS3+ S4 AP0 D1 anti-"squat" 3+ vs T4 "squat"'],
    ['let and2 = A1 BS3+ S4\nand2 vs T4 Sv2+/4++/5+++', 'A1 BS3+ S4 AP0 D1 vs T4 Sv2+ 4++ FNP5+'],
    ['6d6cs>=4 mortal wounds vs W2', '6D6cs>=4 mortal wounds vs W2'],
  ])('%j', (source, expected) => {
    expect(getPrintedMatchup(source)).toBe(expected);
    expect(getPrintedMatchup(expected)).toBe(expected);
  });
});

test('a group of none makes no attacks', () => {
  expect(getMeanDamage('0 x A6 torrent S8 and A6 torrent S8 vs T4')).toBeCloseTo(5, 12);
});

test('a later definition does not change an earlier use', () => {
  const means = evaluateAll('let g = A6 torrent S8\nlet two = 2 x g\nlet g = g S4\ntwo vs T4\ng vs T4').map(
    ({ metrics }) => metrics.damage.mean,
  );
  expect(means).toEqual([expect.closeTo(10, 12), expect.closeTo(3, 12)]);
});

describe('import', () => {
  const files = {
    guns: 'let flamer = A6 torrent S8\nflamer vs T1',
    eleventh: 'ruleset 40k11\nlet gun = A1 BS3+ S4',
    rival: 'let flamer = A6 torrent S4',
    upgrade: 'import "guns"\nlet flamer = flamer D2',
    a: 'import "b"',
    b: 'import "a"',
    broken: '\nlet gun = A1 BS3+ S4 lanse',
  };
  const resolve = path => {
    if (!files[path]) throw new Error('There is no such file.');
    return files[path];
  };

  test('defines the imported names and runs no matchups', () => {
    expect(evaluateOne('import "guns"\nflamer vs T4', { resolve }).metrics.damage.mean).toBeCloseTo(5, 12);
  });

  test('does not choose between two imports of one name, but a `let` or an importer can', () => {
    const conflictingImports = 'import "guns"\nlet mine = flamer\nimport "rival"\nlet theirs = flamer\n';
    const means = source => evaluateAll(source, { resolve }).map(({ metrics }) => Math.round(metrics.damage.mean));
    expect(getDiagnostics(`${conflictingImports}flamer vs T4`, { resolve })).toMatchObject([{ code: 'ambiguous-name', line: 5 }]);
    expect(means(`${conflictingImports}{mine, theirs} vs T4`)).toEqual([5, 3]);
    expect(means('import "upgrade"\nflamer vs T4')).toEqual([10]);
    expect(means('import "guns"\nimport "guns"\nflamer vs T4')).toEqual([5]);
  });

  test('gives its ruleset only to a script without one', () => {
    expect(evaluateOne('import "eleventh"\ngun vs T4', { resolve }).ruleset).toBe('40k11');
    expect(evaluateOne('ruleset 40k\nimport "eleventh"\ngun vs T4', { resolve }).ruleset).toBe('40k');
  });

  test('reports a cycle, a missing file and a nested error, each once', () => {
    expect(getDiagnostics('import "a"', { resolve })).toMatchObject([
      { code: 'import-cycle', cause: expect.stringContaining('a imports b imports a') },
    ]);
    expect(getDiagnostics('import "nope"\ngun vs T4', { resolve })).toMatchObject([{ code: 'import', line: 1 }]);
    expect(getDiagnostics('import "broken"\ngun vs T4', { resolve })).toMatchObject([{ file: 'broken', line: 2 }]);
  });

  test('one import defines the generic targets, in either edition', () => {
    for (const ruleset of ['40k', '40k11']) {
      const allResults = evaluateAll(`ruleset ${ruleset}\nimport "40k/targets"\nA6 torrent S6 AP-4 vs targets`);
      expect(allResults).toHaveLength(7);
      expect(allResults[0].varied).toEqual({ targets: 'light_infantry' });
      expect(allResults[0].metrics.slain.mean).toBeCloseTo(5, 12);
    }
  });
});

describe('a name that is also a keyword', () => {
  test.each(['T4 smoke', 'T4 vehicle smoke', 'T4 Smoke Sv3+'])('a bundle of rules in `%s` is ambiguous', target => {
    expect(getDiagnostics(`let smoke = stealth\nA12 BS3+ S4 vs ${target}`)).toMatchObject([
      { code: 'ambiguous-keyword', line: 2 },
    ]);
  });

  test.each([
    ['let smoke = stealth\nA12 BS3+ S4 vs T4 with smoke', 12 * (3 / 6) * (3 / 6)],
    ['let smoke = stealth\nA12 BS3+ S4 vs T4 keyword smoke', 12 * (4 / 6) * (3 / 6)],
    ['let fly = anti-fly 2+\nA12 torrent S4 with fly vs T4 fly', 12 * (5 / 6)],
    ['let monster = T9 W12\nA12 torrent S4 anti-monster 2+ vs T4 monster', 12 * (5 / 6)],
  ])('%s has one reading', (source, expected) => {
    expect(getMeanDamage(source)).toBeCloseTo(expected, 10);
  });
});

import { describe, expect, test } from 'vitest';
import { isComparison, appendComparisons } from '../../src/present/comparison.js';
import { createView } from '../../src/present/view.js';
import { evaluateBlocks, getColumnCells, encounter, guns, evaluateView } from './support.js';

describe('one result', () => {
  test('shows the roll and the mean of each stage', () => {
    const { highlights, tables, basis } = evaluateView('10 x 2d6+3 attacks BS3+ S5 AP-2 D D3 sustained 1 vs T4 Sv3+ FNP5+');
    expect(basis).toBe('Warhammer 40,000, 10th edition · exact');
    expect(highlights[0]).toMatchObject({ label: 'Damage', value: '49.383' });
    // 100 attacks × 5/6 × 2/3 × 2/3 × 2 damage, of which 2/3 passes Feel No Pain.
    expect(getColumnCells(tables[0], 'Mean')).toEqual(['100.000', '83.333', '55.556', '37.037', '49.383']);
    expect(getColumnCells(tables[0], 'Roll').slice(1, 4)).toEqual(['3+', '3+', 'save 5+']);
  });

  test('separates the damage dealt from the damage lost to overkill', () => {
    const { tables } = evaluateView('4 x A1 BS4+ S4 D2 vs 10 x T4 W1');
    expect(tables[0].rows.slice(-2)).toEqual([
      ['Damage before overkill', '2', '2.000'],
      ['Lost to overkill', '', '1.000'],
    ]);
  });

  test('lists the requested statistics first', () => {
    expect(evaluateView('roll 2d6 | chance total >= 9').answers).toMatchObject([{ label: 'Chance total >= 9', value: '27.78%' }]);
    const { answers, highlights } = evaluateView('A1 BS4+ S4 D1 vs 1 x T4 W1 | chance kill');
    expect([...answers, ...highlights].map(({ label, value }) => [label, value])).toEqual([['Target destroyed', '25.00%']]);
  });

  test('names inactive rules, and gives the chance of a kill by each round', () => {
    const { inactiveRules, tables } = evaluateView('A1 BS4+ S4 D1 melta 2 vs 1 x T4 W1 | rounds 2');
    expect(inactiveRules).toEqual([expect.stringMatching(/^Melta is idle: .*half range/)]);
    expect(getColumnCells(tables[0], 'Destroyed by then')).toEqual(['25.00%', '43.75%']);
  });

  test('has a histogram with the chance of at least N', () => {
    const { histograms, highlights } = evaluateView('roll 2d6');
    expect(histograms[0].rows[5]).toEqual(['7', '58.33%', '16.67%']);
    expect(highlights[0].detail).toBe('on average; 5 to 9 in 67% of cases');
  });

  test.each(['1000d6', 'd6! * 3', '40d6 * 2 + 1', '4dF - 3', 'd20*d20*d20', '0 - 30d10 * 3', 'd100000', 'max(3d6!, 9) * 2'])(
    'the histogram of %s is short and adds up',
    dice => {
      const [histogram] = evaluateView(`roll ${dice}`).histograms;
      const probabilities = getColumnCells(histogram, 'Chance').map(text => parseFloat(text) || 0);
      expect(probabilities.length).toBeLessThanOrEqual(22);
      expect(Math.abs(probabilities.reduce((sum, chance) => sum + chance) - 100)).toBeLessThan(0.1);
    },
  );

  test('gives sampled values their intervals, runs and seed', () => {
    const { basis, highlights } = evaluateView(`${encounter}2 x hero fights 2 x orc | runs 2000 | seed 7`);
    expect(basis).toMatch(/sampled: 2,000 runs, seed 7, with 95% intervals$/);
    for (const { value } of highlights) expect(value).toMatch(/^\S+ \(\S+ to \S+\)$/);
  });
});

describe('a sweep', () => {
  test('of names is ranked, with efficiency', () => {
    const { tables, highlights, resolvedMatchups } = evaluateView(`${guns}4 x {gun, cannon} vs guard`);
    expect(getColumnCells(tables[0], 'Attacker')).toEqual(['cannon', 'gun']);
    expect(getColumnCells(tables[0], 'Models slain')).toEqual(['1.667', '1.000']);
    expect(getColumnCells(tables[0], 'Damage per 100 points')).toEqual(['1.042', '2.500']);
    expect(highlights[0]).toMatchObject({ value: '1.667', detail: 'cannon' });
    expect(resolvedMatchups[0].matchup).toMatch(/^4 x A1 BS4\+ S4/);
  });

  test('is ranked by what `sort` names', () => {
    expect(getColumnCells(evaluateView(`${guns}4 x {cannon, gun} vs guard | sort by efficiency`).tables[0], 'Attacker')).toEqual([
      'gun',
      'cannon',
    ]);
  });

  test('of numbers keeps its order unless it is sorted', () => {
    expect(getColumnCells(evaluateView(`${guns}{1..3} x gun vs T4`).tables[0], 'Damage')).toEqual(['0.250', '0.500', '0.750']);
    expect(getColumnCells(evaluateView(`${guns}{1..3} x gun vs T4 | sort by damage`).tables[0], 'Count')).toEqual([
      '3',
      '2',
      '1',
    ]);
  });

  test('puts the fewest needed first', () => {
    // 1 - (7/12)^5 and 1 - (3/4)^9 are the first to reach 90%.
    expect(getColumnCells(evaluateView(`${guns}{gun, cannon} vs 1 x T4 W1 | needed 90%`).tables[0], 'Needed 90%')).toEqual([
      '5',
      '9',
    ]);
  });

  test('of two axes is a matrix, whose rows weights rank', () => {
    const { tables, highlights } = evaluateView(`${guns}4 x {gun, cannon} vs {guard, ogre} | weights 3 1 | plot damage`);
    expect(tables[0].columns.map(({ name }) => name)).toEqual(['Attacker', 'guard', 'ogre', 'Overall']);
    expect(tables[0].rows).toEqual([
      ['cannon', '1.667', '2.000', '1.750'],
      ['gun', '1.000', '0.333', '0.833'],
    ]);
    expect(highlights[0].detail).toMatch(/^cannon/);
  });

  test('of one axis leads with its weighted mean', () => {
    expect(evaluateView(`${guns}{4, 8} x gun vs T4 | weights 3 1`).highlights[0]).toMatchObject({
      label: 'Damage, overall',
      value: '1.250',
    });
  });

  test('summarizes many inactive rules in a line, and explains them below', () => {
    const { inactiveRules, notes } = evaluateView('{1, 2} x A1 BS4+ S4 melta 2 heavy lance vs T4');
    expect(inactiveRules).toEqual([expect.stringMatching(/^Idle in some results(?=.*Melta)(?=.*Heavy)(?=.*Lance)/)]);
    expect(notes).toHaveLength(3);
  });

  test('shows the chance that was asked for in its matrix', () => {
    expect(evaluateView('roll {1, 2}d{4, 6} | chance total >= 4').tables[0].rows).toEqual([
      ['1', '25.00%', '50.00%'],
      ['2', '81.25%', '91.67%'],
    ]);
  });

  test('of three axes has a matrix for each of the first', () => {
    const { tables } = evaluateView('{4, 8} x A1 BS4+ S{4, 8} D1 vs T{4, 8}');
    expect(tables.map(({ title }) => title)).toEqual(['Damage, on average: Count 4', 'Damage, on average: Count 8']);
    expect(tables[1].rows[1]).toEqual(['8', '3.333', '2.000']);
  });

  test('says where a rule is inactive', () => {
    expect(evaluateView('A1 BS4+ S4 melta 2 {none, half range} vs T4').inactiveRules).toEqual([
      expect.stringMatching(/\(For none\.\)$/),
    ]);
  });
});

test('single matchups of one game are compared', () => {
  const comparisons = appendComparisons(
    evaluateBlocks(`${guns}"Few": 4 x gun vs T4\n"Many": 8 x gun vs T4\nroll d6\n{1, 2} x gun vs T4`),
  ).filter(isComparison);
  expect(comparisons).toHaveLength(1);
  expect(createView(comparisons[0]).tables[0].rows.map(row => row.slice(0, 2))).toEqual([
    ['Many', '2.000'],
    ['Few', '1.000'],
  ]);
});

test('matchups are compared only with those of the same round count', () => {
  const steps = ['', '| rounds 1', '| rounds 4', '| rounds 4', '| rounds 2'];
  const source = guns + steps.map((step, index) => `"${index}": gun vs T4 ${step}`).join('\n');
  const comparisons = appendComparisons(evaluateBlocks(source)).filter(isComparison);
  expect(comparisons.map(({ label, axes }) => [label, axes[0].values])).toEqual([
    ['Matchups compared', ['0', '1']],
    ['Matchups compared over 4 rounds', ['2', '3']],
  ]);
});

test('a long matchup is headed by its names, and printed in full below', () => {
  const unit = Array.from({ length: 16 }, (_, index) => `${index + 1} x A1 BS3+ S4`).join(' and ');
  const { matchup, resolvedMatchups } = evaluateView(`let army = ${unit}\narmy vs T4`);
  expect(matchup).toBe('army vs T4');
  expect(resolvedMatchups).toEqual([{ matchup: `${unit.replaceAll('S4', 'S4 AP0 D1')} vs T4` }]);
});

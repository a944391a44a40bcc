import { describe, expect, it } from 'vitest';
import { convertFile } from '../../src/import/index.js';
import { collectResults, Interpreter } from '../../src/language/index.js';
import { encodeUtf8 } from './fixtures.js';
import { abbreviatedList, appList, createStore, eleventh, header, markdownList, tenth, tournamentList } from './list-fixtures.js';

const convertList = (text, store = createStore(eleventh, tenth)) => convertFile(encodeUtf8(text), 'list', store);
const solveWithList = (list, matchup) =>
  collectResults(new Interpreter({ resolve: () => convertList(list).text }).run(`import "list.txt"\n${matchup}`))[0];

describe.each([
  ['the app', appList],
  ['the app without indentation', appList.replace(/^ +/gm, '').replace('◦ 5x', '5x').replaceAll('\n', '\r\n')],
  ['a tournament', tournamentList],
  ['New Recruit', markdownList],
  ['New Recruit without fixed wargear', abbreviatedList],
])('a list from %s', (_, list) => {
  it('matches every line, and names its data', () => {
    const { text, warnings } = convertList(list);
    expect(warnings).toEqual([]);
    expect(text).toMatch(/^# Data: 40k11\/lantern-host revision 7[^]*ruleset 40k11/);
  });

  it('gives each model its weapon', () => {
    // Ten rifle shots wound on 4+, and 2D6 cannon shots on 2+ for 2 damage. All hit on 3+.
    const expected = (2 / 3) * (10 / 2 + 7 * (5 / 6) * 2);
    expect(solveWithList(list, 'wardens_shooting vs T4').metrics.damage.mean).toBeCloseTo(expected, 9);
  });

  it('attaches the leader, with the wound that its shield adds', () => {
    const { matchup } = solveWithList(list, 'A1 BS2+ S4 vs wardens_led');
    expect(matchup).toMatch(/7 x T4 Sv3\+ W2 .*140 pts.* 1 x T4 Sv3\+ W5 .*75 pts/);
  });
});

describe('lines that match nothing', () => {
  it.each([
    ['5x Arc rifle', '5x Arc rifel', 'Wardens, line 22: "Arc rifel" matches nothing (nearest: Arc rifle'],
    ['Old Lamp', 'New Lamp', 'line 16: "New Lamp" matches nothing (nearest: Old Lamp)'],
    ['Marshal (75', 'Marshall (75', 'line 11: "Marshall" matches nothing (nearest: Márshal)'],
    ['Night Watch', 'Dawn Watch', 'the detachment "Dawn Watch" matches nothing (nearest: Day Watch, Night Watch)'],
  ])('reports %s changed to %s', (original, replacement, warning) => {
    expect(convertList(appList.replace(original, replacement)).warnings).toContainEqual(expect.stringContaining(warning));
  });

  it('marks only the results that use the unit as incomplete', () => {
    const list = appList.replace('5x Arc rifle', '5x Arc rifel');
    const matchups = ['wardens_shooting vs T4', 'A1 BS2+ S4 vs wardens_led', 'marshal_shooting vs T4'];
    expect(matchups.map(matchup => solveWithList(list, matchup).complete)).toEqual([false, false, true]);
  });

  it.each([
    ['has no title', 'Marshal (75 pts)\nFaction: Lantern Host\n11th edition\nWardens (70 pts)', 1],
    ['states its size late', 'Dusk\nLantern Host\n11th edition\nMarshal (75 pts)\nIncursion (1000 pts)\nWardens (70 pts)', 4],
  ])('reports a unit in the header of a list that %s', (_, list, line) => {
    expect(convertList(list).warnings).toContainEqual(
      expect.stringContaining(`line ${line}: "Marshal" is read as part of the header`),
    );
  });

  it('does not take wargear for a model whose name it contains', () => {
    expect(convertList(appList.replace('5x Arc rifle', '5x Warden banner')).text).toContain('let wardens = 7 x');
  });

  it('reports a reference to one of several units', () => {
    const list = `${tournamentList.replace('Attached to Márshal', '')}\n5x Wardens (70 pts): 5 with Arc rifle`;
    expect(convertList(list).warnings).toEqual([expect.stringContaining('2 units are named "Wardens"')]);
  });
});

describe('the edition and the faction', () => {
  const unlabelledList = markdownList.replace('11th edition\n', '');

  it('follows the version of the app', () => {
    const list = 'Dusk (70 Points)\nLantern Host\nDay Watch\nIncursion (1000 Points)\nWardens (70 Points)\n';
    expect(convertList(`${list}Exported with App Version: v1.29.0 (2)`).text).toContain('ruleset 40k\n');
  });

  it('warns if only the installed data decides the edition', () => {
    expect(convertList(unlabelledList, createStore(tenth)).warnings).toEqual([expect.stringContaining('only 40k is installed')]);
  });

  it.each([
    ['no edition', unlabelledList, createStore(eleventh, tenth), /does not state its edition/],
    ['no data', unlabelledList, createStore(), /wcalc data add 40k11/],
    ['data of another edition', appList, createStore(tenth), /wcalc data add 40k11/],
    ['no faction', appList.replace('Lantern Host', ''), createStore(eleventh), /does not name its faction/],
    ['too many models', appList.replace('7x', '999x'), createStore(eleventh), /models in a unit/],
    ['too many characters', appList + '\n'.repeat(100_000) + 'Notes', createStore(eleventh), /characters in an army list/],
    ['too many units', header + 'Wardens (70 pts)\n'.repeat(201), createStore(eleventh), /units in an army list/],
  ])('rejects %s', (_, list, store, message) => {
    expect(() => convertList(list, store)).toThrow(message);
  });
});

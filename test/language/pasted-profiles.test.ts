import { describe, expect, it } from 'vitest';
import { collectResults, Interpreter } from '../../src/language/index.js';

function printMatchups(source) {
  return collectResults(new Interpreter().run(source)).map(({ matchup }) => matchup);
}

const rifle = 'A2 BS3+ S4 AP-1 D1 range 24"';
const target = '5 x T4 Sv3+ W2';

describe('pasted and abbreviated weapons', () => {
  it.each([
    ['Bolt rifle [ASSAULT, HEAVY] 24" 2 3+ 4 -1 1', `${rifle} assault heavy`],
    ['10 x Bolt rifle [ASSAULT, HEAVY] 24" 2 3+ 4 -1 1', `10 x ${rifle} assault heavy`],
    ['[ASSAULT] Bolt rifle 24" 2 3+ 4 -1 1', `${rifle} assault`],
    ['Bolt rifle\t24"\t2\t3+\t4\t-1\t1\tAssault, Heavy', `${rifle} assault heavy`],
    ['Bolt rifle\tAssault, Heavy\t24"\t2\t3+\t4\t-1\t1', `${rifle} assault heavy`],
    ['Bolt rifle RAPID FIRE 1 24" 2 3+ 4 -1 1', `${rifle} rapid fire 1`],
    ['Bolt rifle 24” 2 3+ 4 –1 1 [LETHAL HITS]', `${rifle} lethal hits`],
    ['24" 2 3+ 4 -1 1 -', rifle],
    ['Heavy bolter 24" 2 3+ 4 -1 1', rifle],
    ['Gork’s twin lance [HEAVY] 24" 2 3+ 4 -1 1', `${rifle} heavy`],
    ['"Dark lance" 24" 2 3+ 4 -1 1', rifle],
    ['Plasma gun – supercharge [HAZARDOUS] 24" 2 3+ 4 -1 1', `${rifle} hazardous`],
    ['Power fist Melee 3 3+ 8 -2 2', 'A3 WS3+ S8 AP-2 D2 melee'],
    ['Hammer Melee 3 4+ 8 0 3', 'A3 WS4+ S8 AP0 D 3 melee'],
    ['Flamer [TORRENT] 12" D6 N/A 4 0 D3', 'D6 attacks BS N/A S4 AP0 D D3 range 12" torrent'],
    ['Cannon [ANTI-VEHICLE 4+] 48" D6+3 3+ 12 -3 D6+1', 'D6+3 attacks BS3+ S12 AP-3 D D6+1 range 48" anti-vehicle 4+'],
    ['Rifle 24" 2 3+ {4, 5} -1 1', 'A2 BS3+ S{4, 5} AP-1 D1 range 24"'],
    ['Rifle 24" 2 3+ 4 -1 1 also Knife Melee 1 3+ 4 0 1 with lethal hits', `${rifle} also A1 WS3+ S4 melee with lethal hits`],
    [`${rifle} reroll hits and wounds`, `${rifle} reroll hits reroll wounds`],
    [`${rifle} reroll 1s to hit and wound lance`, `${rifle} reroll 1s to hit reroll 1s to wound lance`],
    [`${rifle} re-roll hit and wound rolls`, `${rifle} reroll hits reroll wounds`],
    [`${rifle} +1 to hit and to wound`, `${rifle} +1 to hit +1 to wound`],
    [`${rifle} crit 5+ lethal hits`, `${rifle} crit hits 5+ lethal hits`],
    [`${rifle} S+1 A+1 D+1`, `${rifle} +1 S +1 attacks +1 damage`],
    ['Gork\'s gun 24" 2 3+ 4 -1 1', rifle],
    ['A1 BS3+ S{6..4}', 'A1 BS3+ S{6, 5, 4}'],
  ])('reads %s', (pasted, labelled) => {
    expect(printMatchups(`${pasted} vs ${target}`)).toEqual(printMatchups(`${labelled} vs ${target}`));
    expect(printMatchups(`let gun = ${pasted}\ngun vs ${target}`)).toEqual(
      printMatchups(`let gun = ${labelled}\ngun vs ${target}`),
    );
  });
});

describe('pasted and abbreviated targets', () => {
  it.each([
    ['5 x M6" T4 Sv3+ W2 Ld6+ OC2', target],
    ['5 x M 6" T 4 SV 3+ W 2 LD 6+ OC 2', target],
    ['5 x Intercessor\t6"\t4\t3+\t2\t6+\t2', target],
    ['5 x T4 3+ 2W', target],
    ['5 x T4 W2 3+', target],
    ['5 x T4 3+/4++ W2', `${target} 4++`],
    ['5 x T4 3+ FNP 5+ W2', `${target} FNP5+`],
    ['5 x T4 5+ FNP W2', '5 x T4 W2 FNP5+'],
    ['T4 {2+..4+}', 'T4 Sv{2+..4+}'],
  ])('reads %s', (pasted, labelled) => {
    expect(printMatchups(`${rifle} vs ${pasted}`)).toEqual(printMatchups(`${rifle} vs ${labelled}`));
  });
});

describe('ambiguous forms and unknown names', () => {
  it.each([
    ['Dark lance 36" 1 3+ 12 -3 D6+2 vs T4', /"Dark lance".*Dark \[lance\]/],
    ['lethal hits Bolt rifle [HEAVY] 24" 2 3+ 4 -1 1 vs T4', /\[lethal hits\] Bolt rifle/],
    [`${rifle} reroll hits and wounds of 1 vs T4`, /1s to hit and wound.*reroll hits reroll 1s to wound/],
    [`let immortals_shooting = ${rifle}\nimmortals vs T4`, /Did you mean `immortals_shooting`/],
    [`let necron_warriors_melee = ${rifle}\nwariors_melee vs T4`, /Did you mean `necron_warriors_melee`/],
  ])('offers a fix for %s', (source, fix) => {
    expect(new Interpreter().check(source)[0].fix).toMatch(fix);
  });

  it('keeps names that are spelled like the new words', () => {
    const source = `let m = ${rifle}\nlet wounds = ${rifle}\nm reroll hits and wounds vs T4`;
    expect(printMatchups(source)[0].match(/BS3\+/g)).toHaveLength(2);
  });
});

it.each([
  ['M20+" T9 Sv3+ W14 Ld6+ OC0', 'T9 Sv3+ W14'],
  ['20+" 9 3+ 14 6+ 0', 'T9 Sv3+ W14'],
  ['T4 Sv3+"mob"', 'T4 Sv3+ "mob"'],
  ['T4 W2 T+1 W-1', 'T4 W2 +1 T -1 W'],
])('reads the target %s', (typed, labelled) => {
  expect(printMatchups(`${rifle} vs ${typed}`)).toEqual(printMatchups(`${rifle} vs ${labelled}`));
});

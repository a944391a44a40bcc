// Benchmark workloads: typical matchups, the worst cases of real games, and scaled-up inputs.

export interface Workload {
  readonly name: string;
  readonly source: string;
}

const createHeadlineScript = (scale: number): string =>
  `${10 * scale} x 2d6+3 attacks BS3+ S5 AP-2 D D3 sustained 1 vs ${20 * scale} x T4 Sv3+ W2 FNP5+`;

const ledUnit = '5 x T5 Sv2+ W3 4++ and 5 x T5 Sv3+ W4 5++ and 1 x T5 Sv2+ W6 4++ FNP5+ character';

const profiles = [
  '5 x A2 BS3+ S8 AP-3 D2',
  '2 x D6+1 attacks BS3+ S6 AP-1 D D3 sustained 1',
  '2 x A2 BS3+ S12 AP-3 D D6+1',
  '10 x A2 BS3+ S4 AP-1 D1 lethal hits',
  'A6 BS2+ S7 AP-2 D 3 twin-linked',
  '2D6 attacks torrent S5 AP0 D1',
  'A4 BS4+ S9 AP-4 D D6 reroll hits',
  '3 x A3 BS3+ S10 AP-1 D D3+1',
];

/** Returns eight weapons, the first `ruleCount` of which have `rule`. */
function createEightWeapons(rule: string, ruleCount: number): string {
  return profiles.map((profile, i) => (i < ruleCount ? `${profile} ${rule}` : profile)).join(' and ');
}

/** Returns twelve labelled units with points, as the contents of braces. */
function createArmy(createUnit: (index: number) => string): string {
  return Array.from({ length: 12 }, (_, index) => `"Unit ${index}": ${createUnit(index)} ${90 + 10 * index} pts`).join(', ');
}

const partyDefinitions = `ruleset dnd
let fighter = HP12 AC18 +5 to hit 1d8+3 damage init +1
let cleric = HP10 AC18 +4 to hit 1d6+2 damage heals 1d8+3
let rogue = HP10 AC14 +5 to hit 2d6+3 damage init +3
let wizard = HP8 AC12 +5 to hit 1d10 damage init +2
let goblin = HP7 AC15 +4 to hit 1d6+2 damage init +2
let party = fighter and cleric and rogue and wizard
`;

export const headlineScript: string = createHeadlineScript(1);
export const dndAttacks: string = 'ruleset dnd\n3 attacks +8 to hit 2d6+5 damage advantage vs AC16';

export const workloads: readonly Workload[] = Object.entries({
  '40k headline': createHeadlineScript(1),
  '40k ten times the size': createHeadlineScript(10),
  '40k a hundred times the size': createHeadlineScript(100),
  '40k 11th edition headline': `ruleset 40k11\n${createHeadlineScript(1)}`,
  '40k three weapons, mixed unit': `${profiles.slice(0, 3).join(' and ')} vs ${ledUnit}`,
  '40k 11th edition, eight weapons, mixed unit': `ruleset 40k11\n${createEightWeapons('devastating', 4)} vs ${ledUnit}`,
  '40k eight Devastating weapons, led unit': `${createEightWeapons('devastating', 8)} vs ${ledUnit}`,
  '40k three Devastating weapons and Precision': `${createEightWeapons('devastating', 3)} and A6 WS2+ S5 AP-2 D2 precision vs ${ledUnit}`,
  '40k order of eight weapons': `${createEightWeapons('', 0)} vs ${ledUnit} | optimize order`,
  '40k order of eight, two Devastating': `${createEightWeapons('devastating', 2)} vs ${ledUnit} | optimize order`,
  '40k needed': `${profiles[1]} devastating vs ${ledUnit} | needed 99%`,
  '40k buffs': `${profiles.slice(0, 3).join(' and ')} vs ${ledUnit} | buffs`,
  '40k fight of three rounds': `20 x A3 WS3+ S4 AP-1 D1 T5 Sv5+ W1 and 1 x A5 WS2+ S10 AP-2 D2 devastating T5 Sv4+ W6 character
    fights 10 x A3 WS3+ S8 AP-2 D2 T5 Sv2+ 4++ W3 and 1 x A6 WS2+ S5 AP-2 D2 T5 Sv2+ 4++ W6 character | rounds 3`,
  '40k abilities and conditions': `${profiles[0]} ability "Hunters" (reroll hits against character)
    then ${profiles[1]} +1 to wound if target below starting strength optional ability "Fury" (+1 attacks) vs ${ledUnit}`,
  '40k allocation, 12 by 12': `{${createArmy(index => `${profiles[index % 8]} ${index < 8 ? '' : '+1 to hit'}`)}}
    vs {${createArmy(index => `${1 + (index % 4) * 3} x T${3 + (index % 7)} Sv${2 + (index % 4)}+ W${[12, 4, 2, 1][index % 4]}`)}} | allocate`,
  '40k sweep of 1,000': '{1..20} x A1 BS{2+..6+} S{3..12} AP0 D1 vs 10 x T4 Sv3+ W2',
  '40k sweep of 100,000': '{1..20} x A2 BS{2+..6+} S{3..12} AP{0..-4} D{1, D3} vs 10 x T{3..12} Sv3+ W2',
  'Kill Team shot':
    'ruleset killteam\n6 attacks hit 3+ dmg 4/5 ceaseless balanced rending lethal 5+ piercing 1 devastating 2 vs save 3+ W14 cover',
  'Kill Team sweep of 960': 'ruleset killteam\n{3..6} attacks hit {2+..5+} dmg 3/4 vs save {2+..6+} W{7..18}',
  'Kill Team best play':
    'ruleset killteam\n6 attacks hit 3+ dmg 4/5 relentless rending lethal 5+ vs save 3+ W14 cover | optimize kill',
  'Kill Team fight': 'ruleset killteam\n5 attacks hit 3+ dmg 4/5 lethal 5+ W14 fights 4 attacks hit 3+ dmg 4/5 brutal W12',
  'Kill Team fight of 8 dice':
    'ruleset killteam\n8 attacks hit 3+ dmg 3/4 relentless W20 fights 8 attacks hit 3+ dmg 3/5 shock W21',
  '9th Age':
    'ruleset t9a\n2d6+3 attacks hit 3+ wound 4+ AP1 poison fury lethal strike multiple wounds d3 vs save 4+ aegis 5+ HP3',
  '9th Age combat with ranks': `ruleset t9a
6 x 3 attacks Off3 Str5 AP2 Def3 Res4 HP3 Agi2 Dis7 large 3 wide impact hits 1 charged
  fights 30 x Off3 Str3 Def3 Res3 Arm2 HP1 Agi3 Dis7 5 wide | rounds 3`,
  'D&D attacks': dndAttacks,
  'D&D duel': `${partyDefinitions}fighter fights goblin`,
  'D&D duel with conditions':
    'ruleset dnd\nHP112 AC18 save +4 2 attacks +8 to hit 2d6+5 damage fights HP136 AC15 2 attacks +7 to hit 2d8+4 damage DC15 str inflicts prone',
  'D&D encounter, 10,000 runs': `${partyDefinitions}party fights 6 x goblin | runs 10000`,
  'D&D day of a level-5 party, 1,000 runs': `ruleset dnd
import "dnd/heroes"
let ogre = HP59 AC11 +6 to hit 2d8+4 damage bludgeoning init -1 type giant saves str +4 dex -1 con +3 wis -2
party_5 fights 3 x ogre then short rest then 4 x ogre | runs 1000`,
  'roll 1000d6': 'roll 1000d6',
  'roll 100000d6': 'roll 100000d6',
  'roll 100d20kh10': 'roll 100d20kh10',
  'roll the best 3 of a mixed pool of 12': 'roll highest(3, 4d6, 4d8, 4d10)',
}).map(([name, source]) => ({ name, source }));

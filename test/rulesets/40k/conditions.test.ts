import { describe, expect, test } from 'vitest';
import { createRandom, evaluateOne, getDiagnostics, getMeanDamage } from '../../support/scripts.js';

function expectSameDistribution(actual, expected, message?) {
  for (const outcome of new Set([...Object.keys(actual), ...Object.keys(expected)]))
    expect(actual[outcome] ?? 0, message).toBeCloseTo(expected[outcome] ?? 0, 11);
}

const getDamage = source => evaluateOne(source).metrics.damage.distribution;

const attackClauses = [
  '+1 to hit',
  'reroll wounds',
  'sustained hits 2',
  '+2 attacks',
  '+1 damage',
  '+1 AP',
  'devastating wounds',
];
const defenceClauses = ['-1 to be hit', '4++', 'FNP5+', '-1 damage taken', '-1 to be wounded', 'half damage', 'worsen AP 1'];

describe.each(['40k', '40k11'])('%s', ruleset => {
  test('a conditional clause equals the plain clause where its conditions hold, and nothing elsewhere', () => {
    const { pick, between } = createRandom(5);
    for (let trial = 0; trial < 80; trial++) {
      const [isMelee, isCharging, isVehicle, isPsychic] = [0, 1, 2, 3].map(() => pick([true, false]));
      const strength = between(3, 6);
      const commonTruths = { 'if S > T': strength > 4, 'if not S >= T': strength < 4, 'if not psychic': !isPsychic };
      const attackTruths = {
        ...commonTruths,
        'if melee': isMelee,
        'if charged': isCharging,
        'against non-vehicle/fly': !isVehicle,
      };
      const defenceTruths = { ...commonTruths, 'against ranged': !isMelee, 'against psychic': isPsychic, 'if leading': false };
      const [attack, defence] = [
        [attackClauses, attackTruths],
        [defenceClauses, defenceTruths],
      ].map(([clauses, truths]) => {
        const clause = pick(clauses);
        const conditions = Array.from({ length: between(1, 2) }, () => pick(Object.keys(truths)));
        return [`(${clause}) ${conditions.join(' ')}`, conditions.every(condition => truths[condition]) ? clause : ''];
      });
      const weapon = `2 x A2 ${isMelee ? 'WS' : 'BS'}3+ S${strength} AP-1 D2 ${isPsychic ? 'psychic' : ''} ${isCharging ? 'charged' : ''}`;
      const target = `${pick(['', '2 x'])} T4 Sv4+ W3 ${isVehicle ? 'vehicle' : ''}`;
      const [actual, expected] = [0, 1].map(i => `ruleset ${ruleset}\n${weapon} ${attack[i]} vs ${target} ${defence[i]}`);
      expectSameDistribution(getDamage(actual), getDamage(expected), actual);
    }
  });

  test('a condition on the state equals the mixture of the matchups from each state', () => {
    const { pick } = createRandom(6);
    const truths = { 'below starting strength': lost => lost > 0, 'below half strength': lost => lost > 3 };
    const first = 'A4 BS3+ S4 D2';
    for (let trial = 0; trial < 16; trial++) {
      const [attack, defence] = [pick(attackClauses), pick(defenceClauses)];
      const [attackCondition, defenceCondition] = [pick(Object.keys(truths)), pick(Object.keys(truths))];
      const expected = {};
      for (const [text, probability] of Object.entries(getDamage(`ruleset ${ruleset}\n${first} vs 1 x T4 W7`))) {
        const lost = Number(text);
        const weapon = `A2 BS4+ S4 AP-1 D2 ${truths[attackCondition](lost) ? attack : ''}`;
        const target = `1 x T4 W${7 - lost} ${truths[defenceCondition](lost) ? defence : ''}`;
        const next = lost === 7 ? { 0: 1 } : getDamage(`ruleset ${ruleset}\n${weapon} vs ${target}`);
        for (const [damage, weight] of Object.entries(next))
          expected[lost + Number(damage)] = (expected[lost + Number(damage)] ?? 0) + probability * weight;
      }
      const source = `ruleset ${ruleset}\n${first} then A2 BS4+ S4 AP-1 D2 ${attack} if target ${attackCondition} vs 1 x T4 W7 ${defence} if ${defenceCondition}`;
      expectSameDistribution(getDamage(source), expected, source);
    }
  });
});

test.each([
  // Strength 3 to 8 against T5 wounds on 5, 5, 4, 3, 3, 3, and the last three become 4.
  ['a rolled Strength', 'A6 torrent S D6+2 vs T5 -1 to be wounded if S > T', (2 + 2 + 3 + 3 + 3 + 3) / 6],
  ['Strength after its modifiers', 'A6 torrent S4 +1 S if ranged vs T4 -1 to be wounded if S > T', 3],
  ['a defence for each weapon', 'A6 torrent S4 and A6 WS4+ S4 vs T4 (4++) against melee', 3 + 0.75],
  ['Feel No Pain against mortal wounds', 'A6 torrent S4 4 mortal wounds vs T4 (FNP4+) against mortal wounds', 3 + 2],
  [
    'Feel No Pain against the mortal wounds of one weapon',
    '4 mortal wounds psychic and 4 mortal wounds vs T4 (FNP4+) if psychic',
    6,
  ],
  ['a charge in the first round only', 'A6 WS4+ S4 +6 attacks if charged charged vs T4 | rounds 2', 3 + 1.5],
  ['mortal wounds of a model, on the weapon that fits', '(A6 torrent S4 also A4 WS4+ S4) 3 mortal wounds if melee vs T4', 7],
  [
    'mortal wounds of a unit, on the weapon that fits',
    '(A6 torrent S4 and A4 WS4+ S4) 3 mortal wounds per unit if ranged vs T4',
    7,
  ],
  ['quoted keywords', 'A6 torrent S4 +2 attacks against "ork boy"/fly/"grot" vs T4 "grot"', 4],
  [
    'an unarmed leader under `optimize order`',
    '(A2 torrent S4 and A4 torrent S4 and 1 x character unit ability "A" (+2 attacks if leading)) vs T4 | optimize order',
    5,
  ],
  [
    'one model with two weapons under `optimize order`',
    '(A2 torrent S4 also A4 torrent S4) +2 attacks if below half strength W4 3 wounds lost vs T4 | optimize order',
    5,
  ],
  ['a stat', 'A6 torrent S4 S8 if stationary stationary vs T4', 5],
  ['a name', 'let b = +6 attacks +1 to wound\nA6 torrent S4 with b against fly vs T4 fly', 8],
  ["the attacker's own wounds", 'A6 torrent S4 +2 attacks if below half strength W10 6 wounds lost vs T4', 4],
  ['exactly half strength', 'A6 torrent S4 +2 attacks if below half strength W10 5 wounds lost vs T4', 3],
  ['a damaged attacker', 'A6 torrent S4 +2 attacks if damaged damaged 4 W10 6 wounds lost vs T4', 4],
  ['a stated strength', 'A6 torrent S4 +1 to wound if target below starting strength vs 9 x T4 W1 below half strength', 4],
  ['half range by distance', 'A6 torrent S4 range 12" +2 attacks if half range at 6" vs T4', 4],
  // The mortal wound slays the only model that flies.
  [
    'the keywords of living models',
    '1 mortal wound then A6 torrent S4 +6 attacks against fly vs 1 x T4 W1 fly and 20 x T4 W1',
    4,
  ],
  // The mortal wounds slay the bodyguards, so the character has no save.
  [
    'a leader that has lost its unit',
    '2 mortal wounds then A6 torrent S4 vs (2 x T4 W1 and 1 x T4 W9 character) 4++ if leading',
    5,
  ],
  [
    'the removal of one conditional clause',
    'A6 torrent S4 +6 attacks against fly +2 attacks without +6 attacks against fly vs T4 fly',
    4,
  ],
])('%s', (_, source, expected) => {
  expect(getMeanDamage(source)).toBeCloseTo(expected, 12);
});

test('in a fight, a side strikes back in the state that it is left in', () => {
  // The right side is wounded half the time, and then makes 3 attacks instead of 1. Each attack deals 1/4.
  const { metrics } = evaluateOne('1 x A1 torrent S4 T4 W9 fights 1 x A1 WS4+ S4 T4 W2 +2 attacks if below starting strength');
  expect(metrics.damageTaken.mean).toBeCloseTo(2 / 4, 12);
});

test('Fights First is tested again in each round', () => {
  const createFight = clause =>
    `1 x 1 mortal wound T4 W2 fights (1 x T4 W1 and 1 x 1 mortal wound T4 W1 character) ${clause} | rounds 2`;
  // The bodyguard dies in the first round. In the second, whoever strikes first destroys the other.
  expect(evaluateOne(createFight('fights first')).chances).toMatchObject({ death: 1, kill: 0 });
  expect(evaluateOne(createFight('fights first if leading')).chances).toMatchObject({ death: 0, kill: 1 });
});

test('`optimize rerolls` chooses the policy of a conditional re-roll', () => {
  const getBest = clause => getMeanDamage(`A12 BS2+ S4 lethal hits devastating wounds ${clause} vs T10 Sv2+ | optimize rerolls`);
  expect(getBest('reroll hits if ranged')).toBeCloseTo(getBest('reroll hits'), 12);
  expect(getBest('twin-linked if ranged')).toBeCloseTo(getBest('twin-linked'), 12);
  expect(getBest('reroll hits if melee')).toBeCloseTo(
    getMeanDamage('A12 BS2+ S4 lethal hits devastating wounds vs T10 Sv2+'),
    12,
  );
});

describe('idle clauses', () => {
  const getIdle = source => evaluateOne(source).idle;

  test('a clause that never holds is listed with the condition that fails', () => {
    expect(getIdle('A6 BS4+ S4 +1 S if ranged if stationary vs T4')).toEqual([
      { rule: 'Strength modifier if ranged if stationary', reason: 'not `stationary`' },
    ]);
  });

  test('a clause that holds in some state is not idle, nor is the situation that it reads', () => {
    expect(getIdle('A6 BS4+ S4 +1 S if target below half strength vs 3 x T4 W1 | rounds 2')).toEqual([]);
    expect(getIdle('A6 WS4+ S4 +1 S if charged charged vs T4')).toEqual([]);
  });

  test('a destroyed target does not make a condition hold', () => {
    expect(getIdle('A6 BS4+ S4 +1 S if target below half strength vs 2 x T4 W1 | rounds 2')).toHaveLength(1);
  });
});

test.each([
  ['A1 BS4+ S4 vs T4 4++ against vehicle', 'wrong-side'],
  ['A1 BS4+ S4 reroll hits against melee vs T4', 'wrong-side'],
  ['if charged A1 BS4+ S4 vs T4', 'incomplete'],
  ['A1 BS4+ S4 10 pts if charged vs T4', 'not-clauses'],
  ['A1 BS4+ S4 lance without lance if charged vs T4', 'contradiction'],
  ['A1 BS4+ S D6 D2 vs T4 -1 damage taken if S > T', 'not-modelled'],
  ['A1 BS4+ S4 vs T4 (4++) against mortal wounds', 'not-modelled'],
  ['A1 BS4+ S4 and A1 WS4+ S4 vs 1 x T4 W2 +1 W against melee', 'not-modelled'],
  ['A1 BS4+ S4 at 12" vs T4', 'missing'],
])('%s is an error', (source, code) => {
  expect(getDiagnostics(source)[0].code).toBe(code);
});

test('a conditional keyword is printed apart from the other keywords', () => {
  const { matchup } = evaluateOne('A1 BS4+ S4 vs T4 fly (vehicle) if leading');
  expect(matchup).toContain('fly (vehicle) if leading');
  expect(evaluateOne(matchup).matchup).toBe(matchup);
});

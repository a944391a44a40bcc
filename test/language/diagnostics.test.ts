import { expect, test } from 'vitest';
import { getDiagnostics } from '../support/scripts.js';

const gun = 'A1 BS3+ S4';

// Each case is the source, the diagnostic code, the text of its span, and a substring of its message.
test.each([
  [`${gun} lethal hist vs T4`, 'unknown-word', 'hist', 'Did you mean `hits`?'],
  [`${gun} anti-vehicel 4+ vs T4`, 'unknown-word', 'vehicel', '`vehicle`'],
  [`${gun} cleave 1 vs T4`, 'unknown-word', 'cleave', 'ruleset 40k11'],
  [`${gun} vs T4 buffs`, 'unknown-word', 'buffs', 'put `|` before it'],
  [`${gun} vs T4W2`, 'unknown-word', 'T4W2', 'spaces'],
  [`let squad2 = ${gun}\nsquad3 vs T4`, 'unknown-word', 'squad3', '`squad2`'],
  [`let oath = reroll hits\n${gun} oath vs T4`, 'misplaced-name', 'oath', '`with oath`'],
  [`${gun} melta vs T4`, 'incomplete', 'melta', 'melta 2'],
  [`A1 BS3+ S* vs T4`, 'incomplete', 'S', '`*`'],
  [`${gun} 2D6 vs T4`, 'stray-value', '2D6', '2D6 damage'],
  [`let gun = ${gun}\n10 gun vs T4`, 'count', '10 gun', '`10 x gun`'],
  ['roll 2d6 >= 7', 'syntax', '2d6 >= 7', '| chance'],
  [`${gun} +99 S +1 S vs T4`, 'bad-value', '+1 S', 'adds up to 100'],
  [`${gun} +1 to hit -1 to hit +99 to hit vs T4`, 'bad-value', '+99 to hit', 'adds up to 100'],
  ['D3 mortal wounds vs without T4', 'missing', 'without T4', 'profile'],
  [`${gun} 5 x vs T4`, 'count', '5', 'start'],
  [`let two = ${gun} and ${gun}\n3 x two vs T4`, 'count', '3 x two', 'several groups'],
  [`let squad = 5 x ${gun}\n${gun} with squad vs T4`, 'not-clauses', 'squad', '`and`'],
  [`${gun} {S5, S6} vs T4`, 'twice', 'S5', 'Strength'],
  [`${gun} T4 vs T4`, 'wrong-side', 'T4', 'after `vs`'],
  [`let oath = reroll hits\n${gun} vs T4 with oath`, 'wrong-side', 'T4 with oath', 'reroll hits'],
  [`${gun} WS3+ vs T4`, 'contradiction', 'WS3+', 'not both'],
  ['A1 S4 vs T4', 'missing', 'A1 S4', 'torrent'],
  [`${gun} vs T4 W2 and 1 x T4 W3`, 'missing', 'T4 W2', 'count'],
  [`${gun} vs 2 x T4 W2 2 wounds lost`, 'bad-value', '2 wounds lost', 'less than'],
  [`${gun} blast 2 vs 5 x T4`, 'other-ruleset', 'blast 2', '40k11'],
  [`${gun} vs T4 then T5`, 'syntax', 'T5', '`and`'],
  [`${gun} vs T4 vs T5`, 'syntax', 'vs', 'one `vs`'],
  [`${gun} vs`, 'syntax', '', 'missing'],
  [`${gun} vs T{4, 5`, 'unclosed', '{', '`}`'],
  [`${gun} vs T{}`, 'syntax', '}', 'empty'],
  [`${gun} vs T{3..8 by 0}`, 'empty-range', '3..8 by 0', 'empty'],
  [`${gun} vs {T4..W8}`, 'range', 'T4..W8', 'alike'],
  [`${gun} vs none`, 'empty-side', 'none', 'nobody'],
  [`${gun} & vs T4`, 'character', '&', 'no meaning'],
  ['title "Plasma', 'unclosed-text', '"', 'never closed'],
  ['let d6 = A1', 'bad-name', 'd6', 'dice'],
  ['ruleset 40j', 'unknown-ruleset', 'ruleset 40j', '`40k`'],
  ['roll d6/(d3-2)', 'dice', 'd6/(d3-2)', 'zero'],
  ['roll d1!', 'dice', 'd1!', 'for ever'],
  ['roll d0', 'dice', 'd0', 'no sides'],
  ['roll d6 | needed 90%', 'unknown-step', 'needed', 'does not apply'],
  [`${gun} vs T4 | chance slain >= 1`, 'step', 'chance slain >= 1', '`damage`'],
  [`${gun} vs T4 | needed 90%`, 'step', 'needed 90%', 'wounds'],
  ['ruleset t9a\n9 attacks hit 3+ wound 3+ vs save 4+ | charge 9', 'unknown-step', 'charge', '`ruleset 40k`'],
  [`${gun} vs T4 | optimize order`, 'step', 'optimize order', 'one weapon'],
  [`${gun} vs T4 | optimize rerolls`, 'step', 'optimize rerolls', 'reroll hits'],
  [`${gun} vs T4 | zip`, 'step', 'zip', 'varied'],
  [`{1, 2} x ${gun} vs T{3..5} | zip`, 'step', '{3..5}', 'same number'],
  [`{1, 2} x ${gun} vs T{3..5} | weights 1 2`, 'step', 'weights 1 2', '3 alternatives'],
  [`{1, 2} x ${gun} vs T4 | sort by efficiency`, 'step', 'sort by efficiency', 'pts'],
  [`${gun} vs T4 | plot heatmap`, 'step', 'plot heatmap', 'two things'],
  [`${gun} vs T4 | rounds 2 | rounds 3`, 'twice', 'rounds 3', 'twice'],
])('%j', (source, code, spanText, messagePart) => {
  const actual = getDiagnostics(source);
  expect(actual).toMatchObject([{ code, message: expect.stringContaining(messagePart) }]);
  expect(source.slice(actual[0].start, actual[0].end)).toBe(spanText);
});

test('all diagnostics of a file are reported together, without duplicates', () => {
  const source = [
    'let gun = A2 BS3+ S4 lanse',
    'gun vs T4',
    'A1 BS9+ S4 hevy vs T4 Sv3+ stelth',
    'roll 2d',
    `${gun} vs (T4`,
    `${gun} vs Sv3+`,
  ].join('\n');
  expect(getDiagnostics(source).map(({ line, column }) => `${line}:${column}`)).toEqual([
    '1:22',
    '3:4',
    '3:12',
    '3:28',
    '4:7',
    '5:15',
    '6:15',
  ]);
});

test.each(
  [
    ['#'.repeat(1_000_001), '1,000,000'],
    [`${'('.repeat(65)}${gun}${')'.repeat(65)} vs T4`, '64'],
    [`100001 x ${gun} vs T4`, '100,000'],
    ['20000 x D6 attacks BS3+ S4 vs T4', '100,000'],
    [`{1..400} x ${gun} vs {1..400} x T4 W1`, '100,000'],
    [`${gun} vs T{1..999999999}`, '100,000'],
    [
      `${[2, 3, 4].map(damage => `500 x ${gun} D ${damage} devastating`).join(' and ')} vs 300 x T4 W3 and T4 W5 character`,
      '1,500,000,000',
    ],
    [`${Array(8).fill(`300 x ${gun} D 100 1 mortal wound on each critical hit`).join(' and ')} vs T4`, '1,500,000,000'],
    [`2001 x ${gun} 1 mortal wound on each critical hit vs T4`, '2,000'],
    ['roll 100001d6', '100,000'],
    ['roll 2000d1000', '1,000,000'],
    [`${gun} vs 20000 x T4 W100`, '1,000,000'],
    [`${gun} vs T4 | rounds 101`, '100'],
    [`let g0 = ${gun}\n${Array.from({ length: 40 }, (_, i) => `let g${i + 1} = g${i} and g${i}`).join('\n')}`, '200'],
  ].map(([source, figure]) => [source.slice(0, 50), figure, source]),
)('%j exceeds the limit of %s', (_, figure, source) => {
  expect(getDiagnostics(source)[0]).toMatchObject({ code: 'limit', message: expect.stringContaining(`limit of ${figure}`) });
});

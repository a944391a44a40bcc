const gun = 'A1 BS3+ S4';

const fixtures = {
  'a.wcalc': `let gun = ${gun}`,
  'b.wcalc': 'let gun = A2 BS3+ S4',
  'tenth.wcalc': 'ruleset 40k',
  'eleventh.wcalc': 'ruleset 40k11',
  'loop.wcalc': 'import "loop.wcalc"',
};

export function resolveFixture(path) {
  if (!Object.hasOwn(fixtures, path)) throw new Error('There is no such file.');
  return fixtures[path];
}

/** One script for each diagnostic code. */
export const invalidScripts = {
  'ambiguous-dice': '10 x D6+1 BS3+ S4 vs T4',
  'ambiguous-keyword': `${gun} vs T4 "4++"`,
  'ambiguous-modifier': `${gun} -2 AP vs T4`,
  'ambiguous-name': 'import "a.wcalc"\nimport "b.wcalc"\ngun vs T4',
  'ambiguous-number': `{1,000} x ${gun} vs T4`,
  'ambiguous-ruleset': `import "tenth.wcalc"\nimport "eleventh.wcalc"\n${gun} vs T4`,
  'ambiguous-with': `${gun} and ${gun} with lethal hits vs T4`,
  'bad-name': 'let d6 = A1',
  'bad-value': 'A1 BS9+ S4 vs T4',
  character: `${gun} & vs T4`,
  conflict: 'ruleset dnd\n+5 to hit 1d8 damage DC13 dex vs AC15',
  contradiction: `${gun} WS3+ vs T4`,
  count: `let gun = ${gun}\n10 gun vs T4`,
  dice: 'roll d6/(d3-2)',
  'empty-range': `${gun} vs T{3..8 by 0}`,
  'empty-side': `${gun} vs none`,
  encoding: `${gun} vs T4 \ufffd`,
  import: 'import "absent.wcalc"',
  'import-cycle': 'import "loop.wcalc"',
  incomplete: `${gun} melta vs T4`,
  limit: '60000 x A2 BS3+ S4 vs T4',
  'misplaced-name': `let oath = reroll hits\n${gun} oath vs T4`,
  missing: 'A1 S4 vs T4',
  'no-target': gun,
  'not-clauses': `let squad = 5 x ${gun}\n${gun} with squad vs T4`,
  'not-modelled': 'ruleset killteam\n4 attacks hit 3+ dmg 3/4 W8 fights 2 x 4 attacks hit 3+ dmg 3/4 W8',
  'other-ruleset': `${gun} blast 2 vs 5 x T4`,
  range: `${gun} vs {T4..W8}`,
  step: `${gun} vs T4 | chance slain >= 1`,
  'stray-value': `${gun} 2D6 vs T4`,
  syntax: `${gun} vs T4 vs T5`,
  twice: `${gun} S5 vs T4`,
  unclosed: `${gun} vs T{4, 5`,
  'unclosed-text': 'title "Plasma',
  'unknown-ability': `${gun} optional ability "Fury" (+1 attacks) using "Furry" vs T4`,
  'unknown-ruleset': 'ruleset 40j',
  'unknown-step': `${gun} vs T4 | bufs`,
  'unknown-word': `${gun} sustaned 1 vs T4`,
  'wrong-side': `${gun} T4 vs T4`,
};

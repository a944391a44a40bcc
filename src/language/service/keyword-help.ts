// Help for the language's keywords, which belong to no ruleset.
import type { operatorKeywords, statementKeywords } from '../../../grammar/patterns.js';

export type Keyword = (typeof operatorKeywords)[number] | (typeof statementKeywords)[number] | 'without';

export const keywordHelp: Readonly<Record<Keyword, { readonly help: string; readonly example: string }>> = {
  title: { help: 'A heading.', example: 'title "Plasma into Terminators"' },
  note: { help: 'A paragraph of Markdown.', example: 'note "Is overcharging *worth it*?"' },
  ruleset: { help: 'Chooses the game from here on.', example: 'ruleset 40k11' },
  import: { help: 'Takes the names of another script, a roster or a bestiary.', example: 'import "40k/targets"' },
  let: { help: 'Names a weapon, a unit, some rules or alternatives.', example: 'let bolter = A2 BS3+ S4' },
  roll: { help: 'The distribution of any dice.', example: 'roll 4d6kh3 | chance total >= 15' },
  vs: { help: 'The left side attacks the right.', example: '10 x bolter vs 10 x T3 Sv5+ W1' },
  fights: { help: 'Both sides attack.', example: 'veterans fights brutes' },
  and: { help: 'Joins groups that act as one unit.', example: '9 x bolter and 1 x plasma' },
  then: { help: 'Starts a second activation, which meets what the first has left.', example: 'tank then squad vs monster' },
  also: { help: 'Gives the same models another weapon or attack.', example: '5 x rifle also launcher' },
  with: { help: 'Adds names or rules to a group.', example: 'bolter with reroll hits' },
  without: { help: 'Removes a rule that a name has.', example: 'plasma without hazardous' },
};

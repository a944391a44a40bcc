import type { ProfileChange, Role } from './types.js';

/** A regular expression over normalised text, and a function from its capture groups to its meaning. */
export type Phrase<Meaning> = readonly [pattern: string, getMeaning: (...groups: string[]) => Meaning];

/** A clause that does not depend on a verb of the grammar. Without a role it changes no dice. */
export interface FixedEffect {
  readonly role?: Role;
  readonly clauses: readonly string[];
  /** The effect belongs to a model. Otherwise it belongs to an attack, made by the unit or against it according to `role`. */
  readonly isModelRule?: boolean;
  readonly profileChange?: ProfileChange;
  /** The phrase itself names the models that benefit. */
  readonly scope?: 'model' | 'unit';
  /** What makes the effect optional, when the phrase also has a `scope`. */
  readonly requirement?: string;
}

/** What a qualifier says about the noun before it. */
export type State =
  | { readonly kind: 'leading' | 'led' | 'army' | 'always' }
  | { readonly kind: 'event'; readonly condition?: string }
  | { readonly kind: 'condition'; readonly condition: string }
  | { readonly kind: 'strength'; readonly level: 'starting' | 'half'; readonly isNegated: boolean }
  | { readonly kind: 'damaged'; readonly maxWounds: number }
  | { readonly kind: 'keywords'; readonly list: string; readonly isNegated: boolean };

/** A phrase that stands as a clause by itself. */
export type Adverbial =
  | { readonly kind: 'filler' | 'duration' | 'instead' | 'fact' }
  | { readonly kind: 'condition'; readonly condition: string }
  | { readonly kind: 'faction'; readonly keyword: string };

const amount = String.raw`(\d*d[36](?:\+\d)?|\d+)`;
const numberWords = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const threshold = String.raw`([2-6])\+`;
const unmodified = '(?:an? )?(?:successful unmodified|unmodified successful|unmodified)';
const invulnerable = '(?:invulnerable save(?: characteristic)?|insv)';
const strength =
  "(?:(?:the|its|that attack's|a) )?(?:strength|s)(?: characteristic)?(?: of (?:that|the) attack)?(?: that is| is)?";
const toughness = String.raw`(?:(?:the|its|(?:this|that|the|your) [a-z]+'s(?: unit's)?) )?(?:toughness|t)(?: characteristic)?(?: of (?:this|that|the|your) (?:[a-z]+'s )?(?:unit|model|target|bearer))?`;
const comparisons: Record<string, string> = {
  'greater than': '>',
  'higher than': '>',
  'less than': '<',
  'lower than': '<',
  'greater than or equal to': '>=',
  'equal to or greater than': '>=',
  'less than or equal to': '<=',
  'equal to or less than': '<=',
};
const strengthComparison = `${strength} (${Object.keys(comparisons).join('|')}) ${toughness}`;
const compareStrength = (comparison: string): State & Adverbial => ({
  kind: 'condition',
  condition: `if S ${comparisons[comparison]} T`,
});

const noEffect = (): FixedEffect => ({ clauses: [] });
const onAttack = (...clauses: string[]): FixedEffect => ({ role: 'attack', clauses });
const onDefence = (...clauses: string[]): FixedEffect => ({ role: 'defence', clauses });
const onModel = (clause: string, profileChange?: ProfileChange): FixedEffect => ({
  ...onDefence(clause),
  isModelRule: true,
  profileChange,
});
const grantInvulnerable = (value: string): FixedEffect =>
  onModel(`${value}++`, { kind: 'value', characteristic: 'InSv', value: Number(value) });

export const weaponAbilityNames = String.raw`lethal hits|devastating wounds|twin-linked|ignores cover|sustained hits (?:\d|d3)`;

/** Objects of "has": `Feel No Pain 5+`, `a 4+ invulnerable save`. */
export const grantPhrases: readonly Phrase<FixedEffect>[] = [
  [`feel no pain:? ${threshold}`, value => onModel(`FNP${value}+`)],
  [`${threshold} feel no pain`, value => onModel(`FNP${value}+`)],
  [String.raw`${threshold}\+? ${invulnerable}`, grantInvulnerable],
  [String.raw`${invulnerable}:?(?: of)? \(?${threshold}\+?\)?`, grantInvulnerable],
  ['stealth', () => onModel('stealth')],
  ['benefit of cover', () => onModel('cover')],
  ['fights? first', () => onModel('fights first')],
  [`deadly demise ${amount}`, value => onModel(`deadly demise ${value.toUpperCase()}`)],
  [String.raw`infiltrators?|deep strike|lone operative(?: \d+")?|scouts? \d+"|(?:[a-z]+ ){1,2}keywords?`, noEffect],
  [
    String.raw`(?:move|objective control|leadership) characteristic of \d+["+]?|[+-]\d+"? ?(?:m|r|oc|ld)(?: and (?:m|oc|ld))?`,
    noEffect,
  ],
];

/** Complete statements about the attack or the model that the sentence has already named. */
export const statementPhrases: readonly Phrase<FixedEffect>[] = [
  [
    `${unmodified} (hit|wound) rolls? of ${threshold} (?:scores?|is|are|counts? as) (?:a )?critical (?:hit|wound)s?`,
    (roll, value) => onAttack(`crit ${roll}s ${value}+`),
  ],
  [
    `(?:a )?critical (?:hit|wound)s? (?:is|are) scored on ${unmodified} (hit|wound) rolls? of ${threshold}(?:,? instead of only (?:on )?(?:a )?6)?`,
    (roll, value) => onAttack(`crit ${roll}s ${value}+`),
  ],
  [
    `scores? a critical (?:hit|wound) on ${unmodified} (hit|wound) roll of ${threshold}`,
    (roll, value) => onAttack(`crit ${roll}s ${value}+`),
  ],
  ["halve (?:the damage characteristic of that attack|that attack's damage characteristic)", () => onDefence('half damage')],
  [`${unmodified} wound roll of 1-([2-5]) (?:always )?fails`, value => onDefence(`only wounded on ${Number(value) + 1}+`)],
  [
    '(?:you can |it can )?re-roll (?:the (?:dice |roll |result )?(?:to determine|when determining|for)|rolls? to determine) the (?:number of attacks(?: made)?|a of a weapon)',
    () => onAttack('reroll attacks'),
  ],
  [
    "(?:once per (?:turn|phase), )?the first time a saving throw is failed for (?:a model in )?(this unit|this model|the bearer's unit|the bearer)(?: each (?:turn|phase))?, change the damage characteristic of that attack to 0",
    holder => ({ ...onModel('ignore first failed save'), scope: holder.endsWith('unit') ? 'unit' : 'model' }),
  ],
  [
    `(?:if (?:that model|this model|it) has not fought th(?:is|at) phase, )?roll one d6: on a ${threshold},? do not remove (?:it|the destroyed model|that model) from play[;,] (?:(?:that|the) destroyed model|that model|it) can fight after (?:the )?attacking (?:model's )?unit has finished making (?:its )?attacks,? and (?:it )?is then removed from play`,
    value => onModel(`fights on death ${value}+`),
  ],
  [
    `at the (?:start|end) of your command phase, (?:this model|the bearer) regains (?:up to )?${amount} lost wounds?`,
    value => ({ ...onModel(`heals ${value.toUpperCase()}`), scope: 'model' }),
  ],
  [
    `each time you (?:target|select) (?:this unit|this model|(?:the bearer|this model)'s unit) (?:with|for) the fire overwatch stratagem, (?:wh(?:ile|en) resolving that stratagem, )?hits are (?:successfully )?scored on (?:unmodified hit rolls of|an unmodified hit roll of|a) ${threshold}(?: wh(?:ile|en) resolving that stratagem)?`,
    value => ({ ...onAttack(`overwatch ${value}+`), scope: 'unit', requirement: 'fires overwatch' }),
  ],
  [
    `roll (${numberWords.join('|')}) d6: for each ${threshold}, that (?:enemy )?unit suffers 1 mortal wound`,
    (count, value) => ({
      ...onAttack(`${numberWords.indexOf(count) + 1}d6cs>=${value} mortal wounds per unit`),
      scope: 'model',
      requirement: 'a selected enemy unit',
    }),
  ],
  ['(?:but )?(?:it )?(?:loses|add|remove) the [a-z ]{1,40} keywords?', noEffect],
  [
    String.raw`(?:is|are) eligible to (?:shoot|declare a charge)(?: (?:and|or|and/or) (?:declare a )?charge)? in a turn in which (?:it|they) (?:advanced|fell back)(?: or (?:advanced|fell back))?`,
    noEffect,
  ],
];

export const statePhrases: readonly Phrase<State>[] = [
  ['is leading (?:this|that) unit', () => ({ kind: 'led' })],
  ['is leading a unit', () => ({ kind: 'leading' })],
  ['(?:from|in) your (?:crusade )?army|(?:with|that ha(?:s|ve)) this ability', () => ({ kind: 'army' })],
  ['is on the battlefield', () => ({ kind: 'always' })],
  ['(?:makes|ends) a charge move', () => ({ kind: 'event', condition: 'if charged' })],
  ['remains stationary', () => ({ kind: 'event', condition: 'if stationary' })],
  ['(?:is selected to (?:shoot or fight|attack)|shoots? or fights)', () => ({ kind: 'event' })],
  ['is destroyed by a melee attack', () => ({ kind: 'event', condition: 'if destroyed' })],
  ['(?:is selected to shoot|shoots)', () => ({ kind: 'event', condition: 'if ranged' })],
  ['(?:is selected to fight|fights)', () => ({ kind: 'event', condition: 'if melee' })],
  [
    '(?:that )?(?:has )?(?:made a charge move|charged) (?:this|in the same) turn',
    () => ({ kind: 'condition', condition: 'if charged' }),
  ],
  [
    '(?:that )?(?:has )?remained stationary (?:this turn|in your movement phase this turn)',
    () => ({ kind: 'condition', condition: 'if stationary' }),
  ],
  ['(?:that is |is )?within half range', () => ({ kind: 'condition', condition: 'if half range' })],
  [`(?:with|that has|has) ${strengthComparison}`, compareStrength],
  [
    '(?:that )?(?:is |are )?(?:also )?(not )?below (?:its |their )?(starting|half)[ -]strength',
    (not, level) => ({ kind: 'strength', level: level as 'starting' | 'half', isNegated: Boolean(not) }),
  ],
  ['(?:that )?(?:is )?at (?:its )?starting strength', () => ({ kind: 'strength', level: 'starting', isNegated: true })],
  [String.raw`has 1 ?- ?(\d+) wounds remaining`, value => ({ kind: 'damaged', maxWounds: Number(value) })],
  ['(?:that )?(can|cannot) fly', verb => ({ kind: 'keywords', list: 'fly', isNegated: verb === 'cannot' })],
  ['(?:with|that has|has) the ([a-z/ ]{1,40}?) keywords?', list => ({ kind: 'keywords', list, isNegated: false })],
  ['(?:that )?does not have (?:either )?the ([a-z/ ]{1,40}?) keywords?', list => ({ kind: 'keywords', list, isNegated: true })],
  [String.raw`\(excluding ([^()]{1,200})\)`, list => ({ kind: 'keywords', list, isNegated: true })],
];

export const adverbialPhrases: readonly Phrase<Adverbial>[] = [
  [
    'in addition(?! to)|as well(?! as)|additionally|also|then|(?:when|while) resolving (?:those|its) attacks',
    () => ({ kind: 'filler' }),
  ],
  ['(?:in|during) your shooting phase (?:or|and) (?:in )?the fight phase', () => ({ kind: 'filler' })],
  ['(?:in|during) your shooting phase', () => ({ kind: 'condition', condition: 'if ranged' })],
  ['(?:in|during) the fight phase', () => ({ kind: 'condition', condition: 'if melee' })],
  [
    'in a turn (?:in which )?(?:it|this unit|this model) made a charge move',
    () => ({ kind: 'condition', condition: 'if charged' }),
  ],
  [
    'in a turn (?:in which )?(?:it|this unit|this model) remained stationary',
    () => ({ kind: 'condition', condition: 'if stationary' }),
  ],
  ['in a turn [^,]{1,80}(?=,)', () => ({ kind: 'fact' })],
  ['in your movement phase(?=, (?:if|each time) this [a-z]+ remains stationary)', () => ({ kind: 'filler' })],
  ['until that fight (?:is|has been) resolved', () => ({ kind: 'duration' })],
  [`if ${strengthComparison}`, compareStrength],
  [
    'until the (?:end of (?:the|that|this) (?:phase|turn)|start of your next (?:movement phase|turn))',
    () => ({ kind: 'duration' }),
  ],
  ['instead(?! of)', () => ({ kind: 'instead' })],
  ["if your army faction is ([a-z' ]{1,40})(?=,)", keyword => ({ kind: 'faction', keyword })],
];

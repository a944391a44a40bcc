import { createToken, Lexer, type IToken, type TokenType } from 'chevrotain';
import { characteristicList, terseModifier } from './characteristics.js';
import { adverbialPhrases, grantPhrases, statementPhrases, statePhrases, weaponAbilityNames, type Phrase } from './phrases.js';

/** Token types in the order in which the lexer tries them. */
const tokenTypes: TokenType[] = [];
const phraseDecoders = new Map<TokenType, (image: string) => unknown>();

export const AnyToken = createToken({ name: 'AnyToken', pattern: Lexer.NA });

function defineToken(name: string, pattern: string, category?: TokenType): TokenType {
  const categories = category ? [AnyToken, category] : [AnyToken];
  const tokenType = createToken({ name, pattern: new RegExp(pattern), categories, line_breaks: false });
  tokenTypes.push(tokenType);
  return tokenType;
}

function defineWords(name: string, pattern: string, category?: TokenType): TokenType {
  return defineToken(name, `(?:${pattern})(?![a-z0-9-])`, category);
}

/** Defines a token type for each phrase, and returns their category. */
function definePhrases(name: string, phrases: readonly Phrase<unknown>[], prefix = '', suffix = ''): TokenType {
  const category = createToken({ name, pattern: Lexer.NA });
  tokenTypes.push(category);
  phrases.forEach(([source, getMeaning], index) => {
    const pattern = `${prefix}(?:${source})${suffix}`;
    // A trailing lookahead for a comma cannot match inside the token's own image.
    const anchored = new RegExp(`^${pattern.replace(/\(\?=,.*\)(?=\)$)/, '')}$`);
    phraseDecoders.set(defineWords(`${name}${index}`, pattern, category), image => getMeaning(...anchored.exec(image)!.slice(1)));
  });
  return category;
}

/** The meaning that the phrase table gives to `token`. */
export function decodePhrase<Meaning>(token: IToken): Meaning {
  return phraseDecoders.get(token.tokenType)!(token.image) as Meaning;
}

const article = '(?:the |an? )?';
const abilitySuffix = '(?: abilit(?:y|ies))?';
const attackKind = '(?:(?:melee|ranged|psychic) attacks|mortal wounds)';

tokenTypes.push(createToken({ name: 'Space', pattern: / +/, group: Lexer.SKIPPED, line_breaks: false }));
export const Comma = defineToken('Comma', '[,;:]');
export const Possessive = defineToken('Possessive', "'s?(?= )");
export const Statement = definePhrases('Statement', statementPhrases);
export const Adverbial = definePhrases('Adverbial', adverbialPhrases);
export const Grant = definePhrases('Grant', grantPhrases, article, `${abilitySuffix}(?: against (?:that|this) attack)?`);
export const State = definePhrases('State', statePhrases);
export const WeaponAbility = defineWords(
  'WeaponAbility',
  String.raw`${article}(?:\[[^\[\]]{1,80}\]|${weaponAbilityNames})${abilitySuffix}`,
);
export const ValueGrant = defineWords(
  'ValueGrant',
  String.raw`(?:an? )?(?:(?:save|wounds|toughness) characteristic of \d+\+?|[2-6]\+ sv)`,
);
export const TerseModifier = defineWords('TerseModifier', terseModifier);
export const Characteristics = defineWords('Characteristics', characteristicList);
export const AgainstKinds = defineWords(
  'AgainstKinds',
  `against ${attackKind}(?:(?: and| or|,) (?:against )?${attackKind})*(?: only)?`,
);
export const OnCritical = defineWords('OnCritical', 'on a critical (?:hit|wound)|if a critical (?:hit|wound) is scored');
export const Add = defineWords('Add', String.raw`add \d+"? to|subtract \d+"? from`);
export const Improve = defineWords('Improve', 'improve|worsen|increase|reduce');
export const ByAmount = defineWords('ByAmount', String.raw`by \d+"?`);
export const Change = defineWords('Change', 'change(?: the result of)?');
export const ToValue = defineWords('ToValue', String.raw`to (?:an? )?(?:unmodified )?\d+[+"]?`);
export const Reroll = defineWords('Reroll', 're-roll');
export const OfOne = defineWords('OfOne', String.raw`of 1(?! (?:and|or) \d)`);
export const Ignore = defineWords(
  'Ignore',
  '(?:ignore (?:any (?:or|and|and/or) all |all |any )?|(?:any or )?all )modifiers to(?: the following[:,])?',
);
export const EachTime = defineWords('EachTime', 'each time|whenever|when');
export const If = defineWords('If', 'if|while|provided(?: that)?');
export const YouCan = defineWords('YouCan', 'you can');
export const Can = defineWords('Can', 'can');
export const Have = defineWords('Have', '(?:also )?(?:has|have|gains?)');
export const And = defineWords('And', 'and/or|and');
export const Or = defineWords('Or', 'or');
export const Pronoun = defineWords('Pronoun', "(?:this model|the bearer)'s unit|(?:its|your) unit|the bearer|it|they");
export const ChosenTarget = defineWords('ChosenTarget', 'your [a-z]+ of [a-z]+(?: target)?');
export const Relation = createToken({ name: 'Relation', pattern: Lexer.NA });
export const Makes = defineWords('Makes', 'makes?', Relation);
export const Targets = defineWords(
  'Targets',
  '(?:that |which )?target(?:s|ed)?(?= (?:an?|the|this|that|your|its|their|one|enemy|friendly|infantry|monster|vehicle|character)[ ,/])|targeting|(?:is |are )?(?:allocated to|made against)|against',
  Relation,
);
export const TargetNoun = defineWords('TargetNoun', '(?:the|that) target(?: unit)?(?: of (?:that|the|those) attacks?)?');
export const By = defineWords('By', '(?:that (?:is|are) |is )?(?:equipped|made) by|(?:made|taken) for', Relation);
export const With = defineWords('With', '(?:is )?(?:made )?with', Relation);
export const In = defineWords('In', 'in', Relation);
export const Is = defineWords('Is', 'is(?= an? )', Relation);
export const Of = defineWords('Of', 'of');
export const Restriction = defineWords(
  'Restriction',
  'that (?:is|are|was|were|has|have|contains?|[a-z]+ed(?! (?:unit|model)))|(?:not )?within|is|are|containing|more than|visible to|affected by',
);
export const Determiner = defineWords('Determiner', 'such an?|an?|the|this|that|those|these|its|their|your|each|all|one or more');
export const Head = defineWords('Head', '(?:unit|model|weapon|attack)s?');
// The lexer indexes token types by first character only if no pattern starts with a complement set.
const wordCharacter = String.raw`[\u0000-\u001f!-&*+\--9<-\uffff]`;
export const Word = defineToken('Word', `${wordCharacter}+(?:'(?!s? )${wordCharacter}+)*`);
export const OtherSymbol = defineToken('OtherSymbol', "['()]");

export const vocabulary: TokenType[] = [...tokenTypes, AnyToken, Relation];

let lexer: Lexer | undefined;

export function tokenize(sentence: string): IToken[] {
  lexer ??= new Lexer(vocabulary, { positionTracking: 'onlyOffset', skipValidations: true, ensureOptimizations: true });
  return lexer.tokenize(sentence).tokens;
}

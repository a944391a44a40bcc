import { createToken, Lexer, type IToken, type TokenType } from 'chevrotain';
import { patterns } from './patterns.js';

/** `startCharacters` lists the possible first characters. chevrotain can derive them, but that slows every start-up. */
function createPatternToken(name: string, pattern: string, startCharacters: string, label = name, group?: string): TokenType {
  const skipped = group && { group };
  return createToken({
    name,
    label,
    pattern: new RegExp(pattern, 'i'),
    start_chars_hint: [...startCharacters],
    line_breaks: false,
    ...skipped,
  });
}

function createSymbolToken(name: string, character: string): TokenType {
  return createToken({ name, label: `\`${character}\``, pattern: character, line_breaks: false });
}

/** chevrotain buckets code points above 255 in blocks of 255, so one character represents each block. */
function createCharacterRange(first: number, last: number): string {
  let characters = String.fromCharCode(last);
  for (let code = first; code < last; code += code < 256 ? 1 : 255) characters += String.fromCharCode(code);
  return characters;
}

const digits = createCharacterRange(0x30, 0x39);
const letters = `_\u00b5${createCharacterRange(0x41, 0x5a)}${createCharacterRange(0x61, 0x7a)}${createCharacterRange(0xc0, 0xd7ff)}`;

/** A token type that the lexer never emits; the token classifier assigns it from context. */
function createContextualToken(name: string, label: string): TokenType {
  return createToken({ name, label, pattern: Lexer.NA });
}

const Space = createPatternToken(
  'Space',
  patterns.space,
  ' \t\f\v\u00a0\u00ad\u2000\u205f\u3000\ufeff',
  'a space',
  Lexer.SKIPPED,
);
export const Comment = createPatternToken('Comment', patterns.comment, '#', 'a comment');

export const Newline = createPatternToken('Newline', patterns.newline, '\r\n\u2028');
const quotes = `"'\u201c`;
export const StringLiteral = createPatternToken(
  'StringLiteral',
  `${patterns.longString}|(?!""")(?:${patterns.string})`,
  quotes,
  'text in quotes',
);
export const UnclosedString = createPatternToken('UnclosedString', patterns.unclosedString, quotes);
export const DiceLiteral = createPatternToken('DiceLiteral', patterns.dice, `${digits}dD{`, 'dice');
export const NumberLiteral = createPatternToken('NumberLiteral', patterns.number, digits, 'a number');
export const Word = createPatternToken('Word', patterns.word, letters, 'a word');
export const SymbolWord = createPatternToken('SymbolWord', `\\+\\+\\+?|%|${patterns.comparison}`, '+%<>\u2264');
export const Plus = createSymbolToken('Plus', '+');
export const Minus = createPatternToken('Minus', patterns.dash, '-\u2010\u2212', '`-`');
export const Star = createPatternToken('Star', '[*\\u00d7]', '*\u00d7', '`*`');
export const Slash = createSymbolToken('Slash', '/');
export const Range = createPatternToken('Range', '\\.\\.\\.?|\\u2026', '.\u2026', '`..`');
export const Dot = createSymbolToken('Dot', '.');
export const Comma = createSymbolToken('Comma', ',');
export const Colon = createSymbolToken('Colon', ':');
export const Semicolon = createSymbolToken('Semicolon', ';');
export const Equals = createSymbolToken('Equals', '=');
export const Pipe = createSymbolToken('Pipe', '|');
export const OpenParen = createSymbolToken('OpenParen', '(');
export const CloseParen = createSymbolToken('CloseParen', ')');
export const OpenBrace = createSymbolToken('OpenBrace', '{');
export const CloseBrace = createSymbolToken('CloseBrace', '}');
export const OpenBracket = createSymbolToken('OpenBracket', '[');
export const CloseBracket = createSymbolToken('CloseBracket', ']');

export const Sign = createContextualToken('Sign', 'a sign');
export const ThresholdMark = createContextualToken('ThresholdMark', '`+`');
export const Label = createContextualToken('Label', 'a label');
export const Versus = createContextualToken('Versus', '`vs`');
export const GroupOperator = createContextualToken('GroupOperator', '`and`');
export const ClauseOperator = createContextualToken('ClauseOperator', '`with`');
export const StatementLabel = createContextualToken('StatementLabel', 'a label');
export const Let = createContextualToken('Let', '`let`');
export const Ruleset = createContextualToken('Ruleset', '`ruleset`');
export const Roll = createContextualToken('Roll', '`roll`');
export const TextKeyword = createContextualToken('TextKeyword', '`title`, `note` or `import`');
/** Zero-length delimiters of a dice expression inside a side. */
export const OpenDice = createContextualToken('OpenDice', 'dice');
export const CloseDice = createContextualToken('CloseDice', 'the end of the dice');
export const Name = createContextualToken('Name', 'a name');
/** Characters that match no pattern. The tokenizer creates it from a lexer error. */
export const Invalid = createContextualToken('Invalid', 'an invalid character');

export const allTokens: TokenType[] = [
  Space,
  Comment,
  Newline,
  StringLiteral,
  UnclosedString,
  DiceLiteral,
  NumberLiteral,
  Word,
  SymbolWord,
  Plus,
  Minus,
  Star,
  Slash,
  Range,
  Dot,
  Comma,
  Colon,
  Semicolon,
  Equals,
  Pipe,
  OpenParen,
  CloseParen,
  OpenBrace,
  CloseBrace,
  OpenBracket,
  CloseBracket,
  Sign,
  ThresholdMark,
  Label,
  Versus,
  GroupOperator,
  ClauseOperator,
  StatementLabel,
  Let,
  Ruleset,
  Roll,
  TextKeyword,
  OpenDice,
  CloseDice,
  Name,
  Invalid,
];

/** The fields are in the lexer's order, so that all tokens share one hidden class. */
export function instantiateToken(tokenType: TokenType, image: string, startOffset: number): IToken {
  return { image, startOffset, tokenTypeIdx: tokenType.tokenTypeIdx!, tokenType };
}

/** With `validate`, which only tests use, chevrotain checks the tokens and ignores their start characters. */
export function createLexer(validate = false): Lexer {
  return new Lexer(allTokens, { positionTracking: 'onlyOffset', skipValidations: !validate, safeMode: validate });
}

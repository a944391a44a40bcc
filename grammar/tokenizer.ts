// The only tokenizer. It accepts any text: an unclosed string and a run of invalid characters are tokens too.
import type { IToken, TokenType } from 'chevrotain';
import { joinThousands } from './token-classifier.js';
import { getEndOffset, includesType } from './token-text.js';
import * as T from './tokens.js';

const lexer = T.createLexer();

function mergeTokens(first: readonly IToken[], second: readonly IToken[]): IToken[] {
  return first.concat(second).sort((a, b) => a.startOffset - b.startOffset);
}

export function tokenize(source: string): { tokens: IToken[]; comments: IToken[] } {
  const { tokens: validTokens, errors } = lexer.tokenize(source);
  const invalidTokens = errors.map(({ offset, length }) =>
    T.instantiateToken(T.Invalid, source.slice(offset, offset + length), offset),
  );
  const tokens = errors.length === 0 ? validTokens : mergeTokens(validTokens, invalidTokens);
  // Filtering is faster than a chevrotain token group, which is cloned on every call.
  if (!includesType(tokens, T.Comment)) return { tokens, comments: [] };
  return {
    tokens: tokens.filter(token => token.tokenType !== T.Comment),
    comments: tokens.filter(token => token.tokenType === T.Comment),
  };
}

/** A token for code outside the grammar, independent of chevrotain. */
export interface SourceToken {
  readonly kind: 'comment' | 'string' | 'unclosed-string' | 'value' | 'word' | 'symbol' | 'invalid';
  /** In lower case. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const tokenKinds = new Map<TokenType, SourceToken['kind']>([
  [T.Comment, 'comment'],
  [T.StringLiteral, 'string'],
  [T.UnclosedString, 'unclosed-string'],
  [T.DiceLiteral, 'value'],
  [T.NumberLiteral, 'value'],
  [T.Word, 'word'],
  [T.Invalid, 'invalid'],
]);

/** The tokens and comments between the offsets `start` and `end`, which must be token boundaries. Line breaks are omitted. */
export function listTokens(source: string, start = 0, end = source.length): SourceToken[] {
  const { tokens, comments } = tokenize(source.slice(start, end));
  return mergeTokens(joinThousands(tokens, [T.OpenBrace]), comments)
    .filter(token => token.tokenType !== T.Newline)
    .map(token => ({
      kind: tokenKinds.get(token.tokenType) ?? 'symbol',
      text: token.image.toLowerCase(),
      start: start + token.startOffset,
      end: start + getEndOffset(token),
    }));
}

/** Joins each word with an adjacent value, so that a name such as `squad2` is one token. */
export function joinNameTokens(tokens: readonly SourceToken[]): SourceToken[] {
  const joined: SourceToken[] = [];
  for (const token of tokens) {
    const previous = joined.at(-1);
    if (token.kind === 'value' && previous?.kind === 'word' && previous.end === token.start)
      joined[joined.length - 1] = { ...previous, text: previous.text + token.text, end: token.end };
    else joined.push(token);
  }
  return joined;
}

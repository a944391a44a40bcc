import type { IToken, TokenType } from 'chevrotain';
import type { SourceFile, Span } from '../src/base/source.js';

export function getEndOffset(token: IToken): number {
  return token.startOffset + token.image.length;
}

export function getTokenSpan(file: SourceFile, first: IToken, last: IToken = first): Span {
  return { file, start: first.startOffset, end: getEndOffset(last) };
}

export function areAdjacent(first: IToken | undefined, second: IToken | undefined): boolean {
  return first !== undefined && second !== undefined && getEndOffset(first) === second.startOffset;
}

/** The text inside the quotes. Only `\"` and `\\` are escapes, so a Windows path needs no escaping. */
export function unquoteString({ image }: { readonly image: string }): string {
  const quotes = image.length >= 6 && image.startsWith('"""') ? 3 : 1;
  return image
    .slice(quotes, -quotes)
    .replace(/\\(["\\])/g, '$1')
    .replace(/\r\n/g, '\n');
}

export function includesType(tokens: readonly IToken[], type: TokenType): boolean {
  for (let i = 0; i < tokens.length; i++) if (tokens[i].tokenType === type) return true;
  return false;
}

// Splits a script's tokens into statements, so that an error in one statement never hides errors in the next.
import type { IToken, TokenType } from 'chevrotain';
import type { SpanDiagnostic } from '../src/base/diagnostic.js';
import { describeExceededLimit, limits } from '../src/base/limits.js';
import type { SourceFile } from '../src/base/source.js';
import { getEndOffset, getTokenSpan } from './token-text.js';
import { tokenize } from './tokenizer.js';
import * as T from './tokens.js';

export interface StatementTokens {
  readonly tokens: IToken[];
  /** The first lexical or bracket error. A statement that has one is only parsed by error recovery. */
  error?: SpanDiagnostic;
}

function getCloser(type: TokenType): TokenType | undefined {
  if (type === T.OpenParen) return T.CloseParen;
  return type === T.OpenBrace ? T.CloseBrace : type === T.OpenBracket ? T.CloseBracket : undefined;
}

function isCloser(type: TokenType): boolean {
  return type === T.CloseParen || type === T.CloseBrace || type === T.CloseBracket;
}

const closingText: Record<string, string> = { '(': ')', '{': '}', '[': ']' };

/** `margin` is the common indentation of `file`; a line that is indented further continues the previous statement. */
export function splitStatements(file: SourceFile, tokens: readonly IToken[], margin: number): StatementTokens[] {
  const unmatched = findUnmatchedBrackets(tokens);
  const statements: StatementTokens[] = [];
  let current: StatementTokens | undefined;
  let depth = 0;
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    const type = token.tokenType;
    if (type === T.Newline) continue;
    const startsLine = i > 0 && tokens[i - 1].tokenType === T.Newline;
    if (type === T.Semicolon || (startsLine && depth === 0 && type !== T.Pipe && getIndent(file, tokens, i) <= margin))
      current = undefined;
    if (type === T.Semicolon) continue;
    if (!current) statements.push((current = { tokens: [], error: undefined }));
    current.tokens.push(token);
    if (type === T.Invalid) current.error ??= diagnoseCharacter(file, token);
    else if (type === T.UnclosedString) {
      // The string may contain the closing bracket, so its error takes precedence over an unclosed bracket.
      if (!current.error || current.error.code === 'unclosed') current.error = diagnoseUnclosedString(file, token);
    } else if (unmatched?.has(token)) current.error ??= diagnoseBracket(file, token);
    else if (getCloser(type) && ++depth > limits.nesting) current.error ??= diagnoseNesting(file, token);
    else if (isCloser(type)) depth--;
  }
  return statements;
}

/** Whether a token after `gap`, the text that follows a statement's last token, would continue that statement. */
export function continuesStatement(gap: string, margin: number): boolean {
  const { tokens } = tokenize(gap);
  if (tokens.some(token => token.tokenType === T.Semicolon)) return false;
  return tokens.length === 0 || gap.length - getEndOffset(tokens[tokens.length - 1]) > margin;
}

function findUnmatchedBrackets(tokens: readonly IToken[]): Set<IToken> | undefined {
  const open: IToken[] = [];
  const unopened: IToken[] = [];
  for (const token of tokens) {
    if (getCloser(token.tokenType)) open.push(token);
    else if (!isCloser(token.tokenType)) continue;
    else if (open.length > 0 && getCloser(open[open.length - 1].tokenType) === token.tokenType) open.pop();
    else unopened.push(token);
  }
  return open.length + unopened.length > 0 ? new Set(open.concat(unopened)) : undefined;
}

function getIndent(file: SourceFile, tokens: readonly IToken[], index: number): number {
  const lineStart = index > 0 ? getEndOffset(tokens[index - 1]) : 0;
  return tokens[index].startOffset - lineStart - (file.text[lineStart] === '\ufeff' ? 1 : 0);
}

export function getCommonIndent(file: SourceFile, tokens: readonly IToken[]): number {
  let minIndent = Infinity;
  for (let i = 0; i < tokens.length && minIndent > 0; i++) {
    const startsLine = tokens[i].tokenType !== T.Newline && (i === 0 || tokens[i - 1].tokenType === T.Newline);
    if (startsLine) minIndent = Math.min(minIndent, getIndent(file, tokens, i));
  }
  return minIndent;
}

function diagnoseBracket(file: SourceFile, token: IToken): SpanDiagnostic {
  const span = getTokenSpan(file, token);
  const closer = closingText[token.image];
  return closer
    ? { code: 'unclosed', span, cause: `This \`${token.image}\` is never closed.`, fix: `Add \`${closer}\`.` }
    : { code: 'syntax', span, cause: `This \`${token.image}\` closes nothing.`, fix: 'Remove it, or add its opening partner.' };
}

function diagnoseNesting(file: SourceFile, token: IToken): SpanDiagnostic {
  const cause = describeExceededLimit(limits.nesting + 1, limits.nesting, 'levels of nesting');
  return { code: 'limit', span: getTokenSpan(file, token), cause, fix: 'Remove some brackets.' };
}

function diagnoseUnclosedString(file: SourceFile, { image, startOffset }: IToken): SpanDiagnostic {
  const isMultiline = image.startsWith('"""');
  return {
    code: 'unclosed-text',
    span: { file, start: startOffset, end: startOffset + (isMultiline ? 3 : 1) },
    cause: 'This quote is never closed.',
    fix: isMultiline ? 'End the text with `"""`.' : 'End the text with `"` on the same line.',
  };
}

function diagnoseCharacter(file: SourceFile, token: IToken): SpanDiagnostic {
  const span = getTokenSpan(file, token);
  const [character] = token.image;
  if (character === '\0' || character === '\ufffd') {
    return {
      code: 'encoding',
      span,
      cause: 'This is not UTF-8 text.',
      fix: 'Save the script as plain text, in the encoding UTF-8.',
    };
  }
  return {
    code: 'character',
    span,
    cause: `\`${character}\` has no meaning here.`,
    fix: 'Remove it, or start a comment with `#`.',
  };
}

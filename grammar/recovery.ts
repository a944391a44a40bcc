// Error recovery: builds a partial tree for a statement that does not parse. chevrotain's own recovery is not used, because it
// computes FOLLOW sets at every start-up, whereas this runs only after an error.
import type { IToken } from 'chevrotain';
import { DiagnosticError } from '../src/base/diagnostic.js';
import type { SourceFile, Span } from '../src/base/source.js';
import type { GroupSyntax, InvalidStatement } from './ast.js';
import type { ScriptParser } from './script-parser.js';
import { getTokenSpan } from './token-text.js';
import * as T from './tokens.js';

/** The token types of a group without brackets. Every other type is a synchronization point. */
const itemTypes = new Set([
  T.Word,
  T.SymbolWord,
  T.NumberLiteral,
  T.DiceLiteral,
  T.StringLiteral,
  T.Sign,
  T.ThresholdMark,
  T.Plus,
  T.Minus,
  T.Slash,
  T.ClauseOperator,
]);
const keywordTypes = new Set([T.Let, T.Ruleset, T.TextKeyword, T.Roll]);

/** Each deletion repeats the parse of one group, so this limit keeps recovery linear in the statement's length. */
const maxDeletions = 20;

/** `tokens` are the classified tokens of the statement at `span`. */
export function recoverStatement(parser: ScriptParser, tokens: readonly IToken[], span: Span): InvalidStatement {
  const keyword = tokens.find(token => keywordTypes.has(token.tokenType))?.image.toLowerCase();
  const pipeIndex = tokens.findIndex(token => token.tokenType === T.Pipe);
  const end = pipeIndex < 0 ? tokens.length : pipeIndex;
  const hasSides = keyword === undefined || keyword === 'let';
  return {
    kind: 'invalid',
    keyword,
    recoveredGroups: hasSides ? recoverGroups(parser, tokens.slice(0, end), span.file) : [],
    steps: recoverGroups(parser, tokens.slice(end), span.file),
    span,
  };
}

/** Panic-mode recovery between groups, and single-token deletion within a group. */
function recoverGroups(parser: ScriptParser, tokens: readonly IToken[], file: SourceFile): GroupSyntax[] {
  const sequences: IToken[][] = [[]];
  for (const token of tokens) {
    if (itemTypes.has(token.tokenType)) sequences[sequences.length - 1].push(token);
    else sequences.push([]);
  }
  const groups: GroupSyntax[] = [];
  let deletionCount = 0;
  for (const sequence of sequences) {
    while (sequence.length > 0 && deletionCount < maxDeletions) {
      try {
        groups.push(parser.parseTokens(parser.group, sequence, getTokenSpan(file, sequence[0], sequence.at(-1))));
        break;
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
        sequence.splice(
          sequence.findLastIndex(token => token.startOffset < error.diagnostic.span.end),
          1,
        );
        deletionCount++;
      }
    }
  }
  return groups;
}

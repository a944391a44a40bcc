// Determines which syntax is valid at the cursor, in a script that may be incomplete.
import type { Statement } from '../../../grammar/ast.js';
import { joinNameTokens, listTokens, type SourceToken } from '../../../grammar/tokenizer.js';
import type { Game } from '../../rulesets/api/ruleset.js';
import type { Interpreter } from '../interpreter.js';
import { diceGame } from '../../rulesets/dice.js';
import type { Resolve } from '../script-loader.js';
import { analyze } from './analysis.js';
import type { Scope } from './statement-index.js';

export interface CursorLocation {
  /** Absent if a new statement would start at the cursor. */
  readonly statement?: Statement;
  /** The tokens of `statement`, without comments. A name such as `squad2` is one token. */
  readonly tokens: readonly SourceToken[];
  /** The comment or string that contains the cursor. */
  readonly enclosingToken?: SourceToken;
  readonly scope: Scope;
}

export function locateCursor(source: string, cursor: number, { snapshot }: Interpreter, resolve?: Resolve): CursorLocation {
  const analysis = analyze(source, { snapshot, resolve });
  const statement = analysis.findStatementAt(cursor);
  const { start = 0, end = 0 } = statement?.span ?? {};
  const allTokens = listTokens(source);
  const containsCursor = (token: SourceToken): boolean =>
    token.start < cursor &&
    (token.kind === 'string' ? cursor < token.end : ['comment', 'unclosed-string'].includes(token.kind) && cursor <= token.end);
  return {
    statement,
    tokens: joinNameTokens(allTokens.filter(token => token.kind !== 'comment' && start <= token.start && token.end <= end)),
    enclosingToken: allTokens.find(containsCursor),
    scope: analysis.getScopeAt(cursor),
  };
}

export type CursorContext =
  | { readonly kind: 'ruleset' | 'import' | 'none' }
  | { readonly kind: 'step'; readonly game: Game }
  | {
      readonly kind: 'group';
      /** Absent in `let`, in `fights` and in a statement without `vs`. */
      readonly side?: 'attacker' | 'target';
      readonly allowsName: boolean;
    };

const namePredecessors = new Set('x \u00d7 * models model = : ( { , and then also with vs versus fights'.split(' '));

function includesToken(tokens: readonly SourceToken[], ...texts: string[]): boolean {
  return tokens.some(({ text }) => texts.includes(text));
}

/** The context of a token that starts at `offset`. */
export function getCursorContext(
  { statement, tokens, scope: { ruleset, names } }: CursorLocation,
  offset: number,
): CursorContext {
  const preceding = tokens.filter(({ end }) => end <= offset);
  if (!statement || preceding.length === 0)
    return { kind: 'group', side: includesToken(tokens, 'vs', 'versus') ? 'attacker' : undefined, allowsName: true };
  const keyword = statement.kind === 'invalid' ? statement.keyword : statement.kind;
  if (keyword === 'ruleset' || keyword === 'import') return { kind: keyword };
  if (includesToken(preceding, '|')) return { kind: 'step', game: keyword === 'roll' ? diceGame : ruleset };
  if (keyword === 'title' || keyword === 'note' || keyword === 'roll' || (keyword === 'let' && !includesToken(preceding, '=')))
    return { kind: 'none' };
  // After `with`, one name may follow another.
  const lastNonName = preceding.findLast(({ text }) => !names.has(text) || namePredecessors.has(text));
  return {
    kind: 'group',
    side: includesToken(preceding, 'vs', 'versus') ? 'target' : includesToken(tokens, 'vs', 'versus') ? 'attacker' : undefined,
    allowsName: namePredecessors.has(preceding[preceding.length - 1].text) || lastNonName?.text === 'with',
  };
}

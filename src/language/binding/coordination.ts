// Reads `reroll hits and wounds` and `+1 to hit and wound` as two clauses of one group, where `and` would start another group.
import type { Atom, GroupSyntax, Item } from '../../../grammar/ast.js';
import { throwDiagnostic } from '../../base/diagnostic.js';
import { getSpanText, joinSpans } from '../../base/source.js';
import type { ClauseDefinition } from '../../rulesets/api/definitions.js';
import { isAtom } from './atom-sequence.js';
import { ClauseParser, isWord } from './clause-parser.js';
import type { PatternTrie } from './pattern-trie.js';

const maxClauseLength = 5;

function isRollWord(item: Item | undefined): boolean {
  return item?.kind === 'word' && item.fullText === undefined && /^(hit|wound)s?$/.test(item.text);
}

/** Returns undefined unless `next` starts with the roll of a clause whose other words are those of the last clause of `group`. */
function joinGroups(group: GroupSyntax, next: GroupSyntax, trie: PatternTrie<ClauseDefinition>): GroupSyntax | undefined {
  if (next.newActivation || !isRollWord(group.items[group.items.length - 1])) return undefined;
  const [roll, ...rest] = next.items.slice(isWord(next.items[0], 'to') ? 1 : 0);
  if (!isRollWord(roll)) return undefined;
  // `wounds 2` is a stat.
  if (rest[0]?.kind === 'integer') return undefined;
  for (let length = Math.min(maxClauseLength, group.items.length); length > 1; length--) {
    const stem = group.items.slice(-length, -1);
    if (!stem.every(isAtom)) continue;
    const suffix = isWord(rest[0], 'rolls') ? [rest[0]] : [];
    const { matches, errorIndex } = new ClauseParser(trie, [...stem, roll, ...suffix] as Atom[]).parse();
    if (errorIndex !== undefined || matches.length !== 1) continue;
    if (isWord(rest[suffix.length], 'of')) {
      const span = joinSpans(stem[0].span, rest[suffix.length].span);
      const fix = 'Write `reroll 1s to hit and wound` for both, or `reroll hits reroll 1s to wound` for the last.';
      throwDiagnostic('ambiguous-modifier', span, `\`${getSpanText(span)} …\` could limit both rolls or only the last.`, fix);
    }
    return { ...group, items: [...group.items, ...suffix, ...stem, roll, ...rest], span: joinSpans(group.span, next.span) };
  }
  return undefined;
}

/** `isName` tests for a name that a `let` defines, which takes precedence. */
export function joinCoordinatedGroups(
  groups: readonly GroupSyntax[],
  trie: PatternTrie<ClauseDefinition>,
  isName: (item: Item) => boolean,
): GroupSyntax[] {
  const joined = [groups[0]];
  for (const next of groups.slice(1)) {
    const group = isName(next.items[0]) ? undefined : joinGroups(joined.at(-1)!, next, trie);
    if (group) joined[joined.length - 1] = group;
    else joined.push(next);
  }
  return joined;
}

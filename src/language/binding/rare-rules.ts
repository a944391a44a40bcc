// Rewrites each rare rule of a Kill Team datacard, which is marked with `*`, as an unsupported ability.
import type { Atom, Item } from '../../../grammar/ast.js';
import { getSpanText, joinSpans } from '../../base/source.js';
import { InvalidValue, type ClauseDefinition } from '../../rulesets/api/definitions.js';
import { isAtom } from './atom-sequence.js';
import { ClauseParser, isWord } from './clause-parser.js';
import type { PatternTrie } from './pattern-trie.js';

/** The parser drops commas and brackets, so they are found in the source text. */
function followsDelimiter({ span: { file, start } }: Item): boolean {
  return /[,;[\t]\s*$/.test(file.text.slice(Math.max(0, start - 9), start));
}

/** The index in `items` at which the name of the rule that ends them starts: after the last delimiter, name or clause. Else -1. */
function findNameStart(items: readonly Item[], trie: PatternTrie<ClauseDefinition>, isName: (item: Item) => boolean): number {
  let start = items.length - 1;
  while (start > 0 && !followsDelimiter(items[start]) && isAtom(items[start - 1]) && !isName(items[start - 1])) start--;
  // A name is words, and at most one value at its end. Earlier atoms stay outside it, so that invalid ones are reported.
  const lastValueIndex = items.findLastIndex(({ kind }, index) => index < items.length - 1 && kind !== 'word');
  const minStart = Math.max(start, lastValueIndex + 1);
  if (minStart === start && followsDelimiter(items[start])) return items[start].kind === 'word' ? start : -1;
  for (let end = items.length - 1; end > minStart; end--) {
    if (items[end].kind !== 'word' || items[end - 1].span.end === items[end].span.start) continue;
    const { matches, errorIndex } = new ClauseParser(trie, items.slice(start, end) as Atom[]).parse();
    if (errorIndex === undefined && !matches.some(({ value }) => value instanceof InvalidValue)) return end;
  }
  return items[minStart].kind === 'word' ? minStart : -1;
}

export function rewriteRareRules(
  items: readonly Item[],
  trie: PatternTrie<ClauseDefinition>,
  isName: (item: Item) => boolean,
): readonly Item[] {
  if (!items.some(item => isWord(item, '*'))) return items;
  const rewritten: Item[] = [];
  for (const item of items) {
    const previous = rewritten.at(-1);
    const isMarker =
      isWord(item, '*') && previous?.span.end === item.span.start && previous.kind !== 'string' && isAtom(previous);
    const start = isMarker ? findNameStart(rewritten, trie, isName) : -1;
    if (start < 0) {
      rewritten.push(item);
      continue;
    }
    const span = joinSpans(rewritten[start].span, previous!.span);
    const keywords = ['unsupported', 'ability'].map((text): Atom => ({ kind: 'word', text, fullText: undefined, span }));
    rewritten.splice(start, Infinity, ...keywords, { kind: 'string', value: getSpanText(span), span });
  }
  return rewritten;
}

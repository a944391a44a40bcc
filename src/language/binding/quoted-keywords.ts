// Detects quoted keywords whose text is a rule, such as `"4++"`: as a keyword it would change nothing.
import type { Atom } from '../../../grammar/ast.js';
import type { DiagnosticCollector } from '../../base/diagnostic.js';
import { quoteString } from '../../base/source.js';
import type { ClauseDefinition } from '../../rulesets/api/definitions.js';
import { parseClauseText } from './clause-text.js';
import type { PatternTrie } from './pattern-trie.js';

/** Whether `text` parses completely as clauses of `trie`, of which at least one is not `keywordRule`. */
function parsesAsRule(trie: PatternTrie<ClauseDefinition>, keywordRule: ClauseDefinition, text: string): boolean {
  return parseClauseText(text, trie)?.some(({ definition }) => definition !== keywordRule) ?? false;
}

/** Whether `text` is a rule, or has a roll such as `4+` and so is most likely a misspelt one. */
export function resemblesRule(trie: PatternTrie<ClauseDefinition>, keywordRule: ClauseDefinition, text: string): boolean {
  return /\d\+/.test(text) || parsesAsRule(trie, keywordRule, text);
}

/** `atoms` are one clause of `definition`. A clause that opens with its own word (`keyword "stealth"`, `anti-"x" 4+`) is unambiguous. */
export function checkQuotedKeywords(
  trie: PatternTrie<ClauseDefinition>,
  definition: ClauseDefinition,
  atoms: readonly Atom[],
  diagnostics: DiagnosticCollector,
): void {
  const [first] = atoms;
  if (!definition.spellings.includes('@')) return;
  if (first.kind === 'word' && !trie.findQualifiers(definition, first.text)) return;
  for (const atom of atoms) {
    if (atom.kind !== 'string' || !resemblesRule(trie, definition, atom.value)) continue;
    const ruleForm = parsesAsRule(trie, definition, atom.value) ? `\`${atom.value}\` for the rule` : 'the rule without quotes';
    const quoted = quoteString(atom.value);
    diagnostics.add({
      code: 'ambiguous-keyword',
      span: atom.span,
      cause: `\`${quoted}\` is in quotes, which make it a keyword, but its text reads as a rule.`,
      fix: `Write ${ruleForm}, or \`keyword ${quoted}\` for a keyword. In a template tag, interpolate a rule as a part.`,
    });
  }
}

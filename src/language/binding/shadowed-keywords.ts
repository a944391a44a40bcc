// Detects a keyword that is also the name of a bundle of rules, such as `smoke`: as a keyword it would drop those rules.
import type { Atom } from '../../../grammar/ast.js';
import type { DiagnosticCollector } from '../../base/diagnostic.js';
import { getSpanText } from '../../base/source.js';
import type { Clause } from '../../rulesets/api/definitions.js';
import { isStat } from '../../rulesets/api/merge.js';
import { getChildSides, type BoundSide } from './bound-tree.js';
import type { NameDefinition } from './name-definition.js';

/** The clauses of `root` and of every side that it contains or names, in all alternatives. */
function listAllClauses(root: BoundSide): Clause[] {
  const sides = new Set([root]);
  for (const side of sides) for (const child of getChildSides(side)) sides.add(child);
  return [...sides]
    .flatMap(({ groups }) => groups.flatMap(({ segments }) => segments.flatMap(({ own, shared }) => [...own, ...shared])))
    .flatMap(part => (part.kind === 'fixed' ? part.clauses : part.kind === 'varied' ? [...part.clauses.values()].flat() : []));
}

/** `atoms` are one clause of bare keywords. A name that has stats, or that mentions the keyword itself, cannot be meant there. */
export function checkShadowedKeywords(
  atoms: readonly Atom[],
  names: ReadonlyMap<string, NameDefinition>,
  diagnostics: DiagnosticCollector,
): void {
  for (const atom of atoms) {
    if (atom.kind !== 'word') continue;
    const side = names.get(atom.text)?.side;
    if (!side) continue;
    const excludesName = ({ definition, qualifiers, conditions = [] }: Clause): boolean =>
      isStat(definition) || [...qualifiers, ...conditions.flatMap(condition => condition.qualifiers)].includes(atom.text);
    if (listAllClauses(side).some(excludesName)) continue;
    const word = getSpanText(atom.span);
    diagnostics.add({
      code: 'ambiguous-keyword',
      span: atom.span,
      cause: `\`${word}\` is both a keyword and the name of a bundle of rules.`,
      fix: `Write \`with ${word}\` for the rules, or \`keyword ${word}\` for the keyword.`,
    });
  }
}

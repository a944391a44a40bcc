// Parses clauses from a string that is not part of a script.
import type { Atom, Item } from '../../../grammar/ast.js';
import { parseClauses } from '../../../grammar/parse.js';
import { joinSpans } from '../../base/source.js';
import { InvalidValue, type Clause, type ClauseDefinition } from '../../rulesets/api/definitions.js';
import { ClauseParser } from './clause-parser.js';
import type { PatternTrie } from './pattern-trie.js';

const structuralKinds: readonly Item['kind'][] = ['braces', 'parentheses', 'with', 'also'];

/** The clauses of the atoms in `text`, or undefined if they do not parse. A clause with an invalid value has none. */
export function parseClauseText<P extends ClauseDefinition>(text: string, trie: PatternTrie<P>): Clause<P>[] | undefined {
  if (/["\n;#]/.test(text)) return undefined;
  const side = parseClauses(text);
  if (!side) return undefined;
  const { groups, span: origin } = side;
  const atoms = groups.flatMap(({ items }) => items).filter(({ kind }) => !structuralKinds.includes(kind)) as Atom[];
  const { matches, errorIndex } = new ClauseParser(trie, atoms).parse();
  if (errorIndex !== undefined) return undefined;
  return matches.map(({ definition, value, qualifiers, start, end, pattern }) => ({
    definition,
    value: value instanceof InvalidValue ? undefined : value,
    qualifiers,
    span: joinSpans(atoms[start].span, atoms[end - 1].span),
    origin,
    pattern,
  }));
}

// Runs the binder over one statement to find its name references and clauses, ignoring its errors.
import type { Atom, LetStatement, Statement } from '../../../grammar/ast.js';
import { listSideGroups } from '../../../grammar/traversal.js';
import { getSpanText, joinSpans, type Span } from '../../base/source.js';
import type { ClauseDefinition } from '../../rulesets/api/definitions.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import { isAtom } from '../binding/atom-sequence.js';
import { Binder } from '../binding/binder.js';
import type { NameDefinition } from '../binding/name-definition.js';
import type { BoundSide, Part } from '../binding/bound-tree.js';
import { ClauseParser } from '../binding/clause-parser.js';
import { getStepTrie } from '../steps/registry.js';
import { FilteringCollector } from '../failed-imports.js';
import { diceGame } from '../../rulesets/dice.js';

export interface Scope {
  readonly ruleset: Ruleset;
  /** Keyed by the name in lower case. */
  readonly names: ReadonlyMap<string, LetStatement>;
}

export interface NameReference {
  readonly span: Span;
  readonly definition: LetStatement;
  /** The statement that contains the reference. */
  readonly statement: Statement;
}

export interface BoundClauseSpan {
  readonly span: Span;
  readonly definition: ClauseDefinition;
}

/** Resolves every name in `scope` to an empty side or a constant roll, so that an invalid definition does not abort the binding of its uses. */
class StubSymbolTable extends Map<string, NameDefinition> {
  constructor(private readonly scope: Scope) {
    super();
  }

  override get size(): number {
    return this.scope.names.size;
  }

  override has(key: string): boolean {
    return this.scope.names.has(key);
  }

  override get(key: string): NameDefinition | undefined {
    const definition = this.scope.names.get(key);
    if (!definition) return undefined;
    const side: BoundSide = { groups: [], axes: [], depth: 0, size: 1, span: definition.span };
    return {
      name: definition.name,
      ruleset: this.scope.ruleset,
      side,
      isRoll: definition.dice !== undefined,
      dice: 1,
      importChain: [],
    };
  }
}

export function indexStatement(statement: Statement, scope: Scope): { references: NameReference[]; clauses: BoundClauseSpan[] } {
  // Keyed by start offset, because the alternatives of a sweep repeat their spans.
  const references = new Map<number, NameReference>();
  const clauses = new Map<number, BoundClauseSpan>();
  const addClause = ({ span, definition }: BoundClauseSpan): void => {
    if (!clauses.has(span.start)) clauses.set(span.start, { span, definition });
  };
  const visitSide = ({ groups }: BoundSide): void => {
    for (const { count, segments } of groups)
      [count, ...segments.flatMap(({ head, own, shared }) => [head, ...own, ...shared])].forEach(visitPart);
  };
  const visitPart = (part: Part | undefined): void => {
    if (!part) return;
    if (part.kind === 'fixed') part.clauses.forEach(addClause);
    else if (part.kind === 'varied') [...part.clauses.values()].flat().forEach(addClause);
    else if (part.kind === 'choice') part.options.forEach(visitSide);
    else if (part.name === undefined) visitSide(part.side);
    else references.set(part.span.start, { span: part.span, definition: scope.names.get(part.name.toLowerCase())!, statement });
  };

  const diagnostics = new FilteringCollector();
  diagnostics.isSuppressed = () => true;
  const binder = new Binder(scope.ruleset, new StubSymbolTable(scope), diagnostics);
  for (const { items, span } of listSideGroups(statement)) {
    // A trailing `with` or `also` is incomplete input, which would abort the binding of the group.
    const end = items.findLastIndex(({ kind }) => kind !== 'with' && kind !== 'also') + 1;
    const groups = [{ newActivation: false, items: items.slice(0, end), span }];
    if (end > 0) diagnostics.tryRun(() => visitSide(binder.bindSide({ groups, span })));
  }
  if ('dice' in statement && statement.dice) diagnostics.tryRun(() => binder.rolls.resolveDice(statement.dice!));
  for (const span of binder.rolls.references)
    references.set(span.start, { span, definition: scope.names.get(getSpanText(span).toLowerCase())!, statement });

  const isRoll = statement.kind === 'roll' || (statement.kind === 'invalid' && statement.keyword === 'roll');
  for (const { items } of 'steps' in statement ? statement.steps : []) {
    // The first alternative represents its braces.
    const atoms = items
      .flatMap(item =>
        item.kind === 'braces' ? item.options[0].side.groups[0].items.map(inner => ({ ...inner, span: item.span })) : item,
      )
      .filter(isAtom) as Atom[];
    for (const { start, end, definition } of new ClauseParser(getStepTrie(isRoll ? diceGame : scope.ruleset), atoms).parse()
      .matches)
      addClause({ span: joinSpans(atoms[start].span, atoms[end - 1].span), definition });
  }
  return { references: [...references.values()], clauses: [...clauses.values()] };
}

// LL(1) lookahead tables from FIRST sets. chevrotain's general LL(k) analysis gives the same tables, but slows every start-up.
// The grammar has no empty alternative and no gate on an alternative, so neither is supported.
import {
  Alternation,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  RepetitionWithSeparator,
  Terminal,
  type ILookaheadStrategy,
  type IProduction,
  type IToken,
} from 'chevrotain';

type Options<Method extends 'buildLookaheadForAlternation' | 'buildLookaheadForOptional'> = Parameters<
  ILookaheadStrategy[Method]
>[0];

interface TokenStream {
  LA(distance: number): IToken;
}

const productionClasses = {
  Alternation,
  Option,
  Repetition,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  RepetitionWithSeparator,
};

/** A non-terminal's children are the productions of the rule that it refers to. */
function getChildren(production: IProduction): IProduction[] {
  return (production as { definition?: IProduction[] }).definition ?? [];
}

/** Adds FIRST(`production`) to `typeIndices`, and returns whether `production` is nullable. */
function addFirstSet(production: IProduction, typeIndices: Set<number>): boolean {
  if (production instanceof Terminal) {
    typeIndices.add(production.terminalType.tokenTypeIdx!);
    return false;
  }
  const children = getChildren(production);
  if (production instanceof Alternation) return children.map(child => addFirstSet(child, typeIndices)).includes(true);
  const isEmpty = children.every(child => addFirstSet(child, typeIndices));
  return (
    isEmpty || production instanceof Option || production instanceof Repetition || production instanceof RepetitionWithSeparator
  );
}

/** Maps each token type index to the index of the first of `alternatives` that can start with it. */
function createTable(alternatives: readonly IProduction[]): (number | undefined)[] {
  const table: (number | undefined)[] = [];
  alternatives.forEach((alternative, index) => {
    const typeIndices = new Set<number>();
    addFirstSet(alternative, typeIndices);
    for (const typeIndex of typeIndices) table[typeIndex] ??= index;
  });
  return table;
}

/** Depth-first search within one rule. `occurrence` is the suffix of the DSL method, such as 2 for `OPTION2`. */
function findProduction(parent: IProduction, type: keyof typeof productionClasses, occurrence: number): IProduction | undefined {
  for (const child of parent instanceof NonTerminal ? [] : getChildren(parent)) {
    const isMatch = child instanceof productionClasses[type] && child.idx === occurrence;
    const match = isMatch ? child : findProduction(child, type, occurrence);
    if (match) return match;
  }
  return undefined;
}

/** Inherits chevrotain's grammar validation. */
export class FirstSetLookaheadStrategy extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation({
    rule,
    prodOccurrence,
  }: Options<'buildLookaheadForAlternation'>): () => number | undefined {
    const table = createTable(getChildren(findProduction(rule, 'Alternation', prodOccurrence)!));
    return function (this: TokenStream) {
      return table[this.LA(1).tokenTypeIdx];
    };
  }

  override buildLookaheadForOptional({ rule, prodType, prodOccurrence }: Options<'buildLookaheadForOptional'>): () => boolean {
    const table = createTable([findProduction(rule, prodType, prodOccurrence)!]);
    return function (this: TokenStream) {
      return table[this.LA(1).tokenTypeIdx] !== undefined;
    };
  }
}

// The typed model of an imported script. Importers build it, and `writeScript` converts it to source text.

/** A clause of one number, such as `{ kind: 'points', value: 5 }` for `5 pts`. */
export interface NumericClause {
  readonly kind: 'points' | 'hitPoints' | 'armorClass' | 'initiative';
  readonly value: number;
}

/** A named ability. `clauses` is source text from the ability reader, never text from the input file. */
export interface AbilityClause {
  readonly kind: 'ability';
  readonly name: string;
  readonly status: 'automatic' | 'optional' | 'unsupported';
  readonly isUnitAbility: boolean;
  readonly clauses: readonly string[];
}

/** A string is the canonical text that `ClauseBinder` returned, never unbound text from the input file. */
export type Clause =
  | string
  | NumericClause
  | AbilityClause
  | { readonly kind: 'reference'; readonly name: string }
  | { readonly kind: 'saves'; readonly bonuses: readonly (readonly [ability: string, bonus: number])[] }
  | { readonly kind: 'resistant' | 'vulnerable' | 'immune'; readonly types: readonly string[] };

/** Clauses that are written on one line. */
export type ClauseSequence = readonly Clause[];

/** Identical models or creatures. */
export interface Group {
  readonly count?: number;
  /** Joined by `also`. */
  readonly attacks?: readonly ClauseSequence[];
  readonly profile?: ClauseSequence;
  /** They apply to all of the group's attacks and to its profile. */
  readonly abilities?: readonly AbilityClause[];
}

/** One alternative in a brace list. */
export interface Alternative {
  readonly label: string;
  readonly name: string;
}

export interface SideDefinition {
  readonly kind: 'side';
  readonly name: string;
  /** Joined by `and`. */
  readonly groups: readonly Group[];
  /** They follow the groups and apply to all of them. */
  readonly sharedClauses: readonly ClauseSequence[];
  /** They apply to every group. */
  readonly abilities?: readonly AbilityClause[];
}

export type Statement =
  | SideDefinition
  | { readonly kind: 'choice'; readonly name: string; readonly alternatives: readonly Alternative[]; readonly isModes?: boolean }
  | { readonly kind: 'heading'; readonly title: string; readonly unsupported: readonly string[] }
  | { readonly kind: 'comment'; readonly text: string }
  | { readonly kind: 'ruleset'; readonly name: string };

export interface Script {
  readonly statements: readonly Statement[];
  readonly itemCount: number;
  /** The singular noun for the imported items, such as "unit". */
  readonly itemNoun: string;
}

export function createReference(name: string): Clause {
  return { kind: 'reference', name };
}

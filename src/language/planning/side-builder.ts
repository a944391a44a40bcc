// Builds and validates the groups of one side of a statement, for each selection of its alternatives.
import { throwDiagnostic } from '../../base/diagnostic.js';
import type { Clause } from '../../rulesets/api/definitions.js';
import type { Group } from '../../rulesets/api/matchup.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import { checkAmbiguousClauses } from '../binding/ambiguity.js';
import { applyClauses } from '../binding/apply-clauses.js';
import type { AxisSelection } from '../binding/axes.js';
import type { BoundSide } from '../binding/bound-tree.js';
import { expandSide } from '../binding/expand.js';
import { createGroups } from '../binding/profiles.js';
import type { Role } from '../binding/roles.js';
import { SelectorCheck } from './selector-check.js';

export class SideBuilder {
  /** Created on the first directive, since most sides have none. */
  private selectorCheck: SelectorCheck | undefined = undefined;

  constructor(
    readonly bound: BoundSide,
    private readonly role: Role,
    private readonly ruleset: Ruleset,
    private readonly allowsThen: boolean,
  ) {}

  /** `addedClauses` go to every group. */
  createGroups(selection: AxisSelection, addedClauses?: readonly Clause[]): Group[] {
    const { bound, role } = this;
    const expandedGroups = expandSide(bound, selection);
    if (expandedGroups.some(({ directives }) => directives)) (this.selectorCheck ??= new SelectorCheck()).add(expandedGroups);
    checkAmbiguousClauses(expandedGroups, role);
    const groups = createGroups(addedClauses ? applyClauses(expandedGroups, addedClauses) : expandedGroups, role, this.ruleset);
    if (groups.length === 0)
      throwDiagnostic('empty-side', bound.span, 'There is nobody on this side.', 'Give it at least one group.');
    const second = this.allowsThen ? undefined : groups.find(group => group.newActivation);
    if (second)
      throwDiagnostic(
        'syntax',
        second.span,
        '`then` orders the activations of the left side only.',
        'Join these groups with `and`.',
      );
    return groups;
  }

  /** Throws for a `using` or `without` that matched no ability in any of the selections so far. */
  validateSelectors(): void {
    this.selectorCheck?.throwIfUnmatched();
  }
}

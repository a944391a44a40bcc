// Attaches conditions to the clauses that they govern.
import { throwDiagnostic } from '../../base/diagnostic.js';
import { checkLimit, limits } from '../../base/limits.js';
import { getSpanText, joinSpans } from '../../base/source.js';
import type { Clause, ClauseDefinition, Condition, Directive, RuleDefinition } from '../../rulesets/api/definitions.js';
import { pointsRule } from './common-definitions.js';

export function isCondition({ definition }: { readonly definition: ClauseDefinition }): boolean {
  return (definition as RuleDefinition).category === 'condition';
}

/** Returns `clause` governed by `condition` too. A condition on an ability governs its body. */
export function addCondition(clause: Directive, condition: Condition): Directive {
  if (clause.body) return { ...clause, body: clause.body.map(inner => addCondition(inner, condition)) };
  if (condition.value === undefined)
    throwDiagnostic('syntax', condition.span, 'A condition cannot be removed by itself.', 'Write `without` before its clause.');
  if (clause.definition.category || clause.definition === pointsRule) {
    const cause = `\`${getSpanText(clause.span)}\` cannot have a condition.`;
    throwDiagnostic('not-clauses', condition.span, cause, 'Put the condition directly after the clause that it is for.');
  }
  const conditions = [...(clause.conditions ?? []), condition];
  checkLimit(conditions.length, limits.nesting, 'conditions on a clause', condition.span);
  return { ...clause, conditions };
}

/** Moves each condition into the clause before it. Leading conditions stay, since they govern a name or parentheses. */
export function foldConditions<P extends ClauseDefinition>(clauses: readonly Clause<P>[]): Clause<P>[] {
  const folded: Clause<ClauseDefinition>[] = [];
  for (const clause of clauses) {
    const previous = folded.at(-1) as Clause | undefined;
    if (!isCondition(clause) || !previous || isCondition(previous)) folded.push(clause);
    else
      folded[folded.length - 1] = {
        ...addCondition(previous, clause as Clause<ClauseDefinition> as Condition),
        span: joinSpans(previous.span, clause.span),
      };
  }
  return folded as Clause<P>[];
}

export function throwDanglingCondition({ span }: Clause): never {
  const cause = `\`${getSpanText(span)}\` has no clause before it to govern.`;
  return throwDiagnostic('incomplete', span, cause, 'Put it after a clause, a name or parentheses.');
}

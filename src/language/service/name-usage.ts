// What a name holds, for completion: the sides that its clauses suit, and its abilities.
import type { Statement } from '../../../grammar/ast.js';
import { unquoteString } from '../../../grammar/token-text.js';
import { listTokens } from '../../../grammar/tokenizer.js';
import { getSpanText } from '../../base/source.js';
import type { RuleDefinition } from '../../rulesets/api/definitions.js';
import { abilityRules, isOptionalAbility, usingRule, withoutAbilityRule } from '../binding/ability-definitions.js';
import { indexStatement, type BoundClauseSpan, type Scope } from './statement-index.js';

/** The clauses of `statement` between the offsets `start` and `end` and, transitively, those of the names that it uses there. */
function collectClauses(statement: Statement, scope: Scope, start = 0, end = Infinity): BoundClauseSpan[] {
  const visited = new Set([statement]);
  const collected: BoundClauseSpan[] = [];
  for (const current of visited) {
    const isIncluded = ({ span }: Pick<BoundClauseSpan, 'span'>): boolean =>
      current !== statement || (start <= span.start && span.start < end);
    const { references, clauses } = indexStatement(current, scope);
    collected.push(...clauses.filter(isIncluded));
    for (const { definition } of references.filter(isIncluded)) visited.add(definition);
  }
  return collected;
}

/** False if `definition` has clauses for the opposite side and none for `side`, as a weapon has after `vs`. */
export function isValidForSide(definition: Statement, scope: Scope, side: 'attacker' | 'target'): boolean {
  const rules = collectClauses(definition, scope).map(clause => clause.definition as RuleDefinition);
  const isOpposite = (rule: RuleDefinition): boolean =>
    side === 'target' ? rule.side === 'attacker' && !rule.onTarget : rule.side === 'target';
  return rules.some(rule => rule.side === side) || !rules.some(isOpposite);
}

/** The abilities that `statement` has between the offsets `start` and `end`. */
export function listAbilities(
  statement: Statement,
  scope: Scope,
  start: number,
  end: number,
): { name: string; definition: RuleDefinition; isOptional: boolean }[] {
  return collectClauses(statement, scope, start, end).flatMap(({ span, definition: clauseDefinition }) => {
    const definition = clauseDefinition as RuleDefinition;
    if (!abilityRules.includes(definition) || definition === usingRule || definition === withoutAbilityRule) return [];
    const text = getSpanText(span);
    const token = listTokens(text).find(({ kind }) => kind === 'string');
    const name = token && unquoteString({ image: text.slice(token.start, token.end) });
    return name ? [{ name, definition, isOptional: isOptionalAbility(definition) }] : [];
  });
}

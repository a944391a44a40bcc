import { createModifier, type Change } from './effects.js';
import { mergeGuards } from './guards.js';
import type { BoundChange } from './interpreter.js';

/** The kind of a clause without its numbers, such that a better clause of the same kind supersedes a worse one. */
function getClauseKind({ clauses, modifier }: Change): string {
  const clause = clauses.attack ?? clauses.defence ?? '';
  return modifier?.statistic ?? clause.replace(/ 1s$|1s to |one to |D?\d|s\b/g, '');
}

/**
 * Rewrites `replacements` as additions to the `earlier` changes that they replace: a modifier becomes the difference, and any
 * other clause supersedes its own kind. Undefined when an earlier change would have to be withdrawn.
 */
export function convertReplacements(
  replacements: readonly BoundChange[],
  earlier: readonly BoundChange[],
): BoundChange[] | undefined {
  const findReplaced = ({ change }: BoundChange): BoundChange | undefined =>
    earlier.findLast(candidate => getClauseKind(candidate.change) === getClauseKind(change));
  if (!replacements.some(findReplaced)) return undefined;
  return replacements.flatMap(bound => {
    const replaced = findReplaced(bound);
    const { modifier } = bound.change;
    if (!replaced || !modifier) return bound;
    const changes = createModifier(modifier.statistic, modifier.amount - replaced.change.modifier!.amount);
    const differences = changes.map(change => ({ ...bound, change, guard: mergeGuards(replaced.guard, bound.guard) }));
    // A target without the keywords of the earlier modifier gets the whole of the new one.
    const keywords = replaced.guard.conditions.find(
      condition => /^against (?!non-)/.test(condition) && !bound.guard.conditions.includes(condition),
    );
    if (!keywords) return differences;
    return [...differences, { ...bound, guard: mergeGuards(bound.guard, { conditions: [keywords.replace(' ', ' non-')] }) }];
  });
}

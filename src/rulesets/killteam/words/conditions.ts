// The conditions of Kill Team. None can change during a matchup.
import { defineFlagCondition, type StaticFacts } from '../../api/conditions.js';
import type { ConditionDefinition } from '../../api/definitions.js';

const reasons = ['this is shooting', 'this is a fight'] as const;

export const conditions: readonly ConditionDefinition<StaticFacts>[] = [
  defineFlagCondition<StaticFacts>(
    { key: 'ifMelee', help: 'The clause before it applies only in a fight.' },
    ['melee', 'fighting', 'in melee'],
    reasons,
    ({ matchup }) => matchup.kind === 'fights',
  ),
  defineFlagCondition<StaticFacts>(
    { key: 'ifRanged', help: 'The clause before it applies only in shooting.' },
    ['ranged', 'shooting'],
    [reasons[1], reasons[0]],
    ({ matchup }) => matchup.kind !== 'fights',
  ),
];

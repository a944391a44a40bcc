// The conditions that can govern a D&D clause, as in `+2 damage if melee`. Each is fixed for a whole matchup.
import { defineFlagCondition, type StaticFacts } from '../../api/conditions.js';
import type { ConditionDefinition } from '../../api/definitions.js';
import type { AttackProfile, CreatureProfile } from '../rules/profiles.js';

function defineAttackCondition(phrase: string, holds: (attack: AttackProfile) => boolean): ConditionDefinition {
  return defineFlagCondition<StaticFacts<CreatureProfile, AttackProfile>>(
    { key: `if ${phrase}`, side: 'attacker', help: `The clause applies only to ${phrase} attacks.` },
    [phrase],
    [`it is not on a ${phrase} attack`, `it is on a ${phrase} attack`],
    ({ attack }) => attack !== undefined && holds(attack),
  );
}

export const conditionDefinitions: readonly ConditionDefinition[] = [
  defineAttackCondition(
    'melee',
    ({ reach, dc, spellSave, toHit }) => reach !== 'ranged' && !(toHit === undefined && (dc ?? spellSave)),
  ),
  defineAttackCondition('ranged', ({ reach }) => reach === 'ranged'),
  defineAttackCondition('spell', ({ spellLevel }) => spellLevel !== undefined),
];

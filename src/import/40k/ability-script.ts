// Selects the abilities that each definition of a unit needs, and converts them to clauses.
import type { AbilityClause } from '../script-model.js';
import { matchesWeapon, printEffect, type Effect } from './abilities/index.js';
import type { Ability, WeaponMode } from './army.js';

/** What a definition is used for. `fight` is melee on either side of `fights`. */
export type Usage = 'target' | 'ranged' | 'melee' | 'fight';

function isEffectUsed({ role, clause, conditions }: Effect, usage: Usage): boolean {
  if (role === 'attack') return usage !== 'target' && !conditions.includes(usage === 'ranged' ? 'if melee' : 'if ranged');
  if (clause.startsWith('fights ')) return usage === 'fight';
  return usage === 'target' || usage === 'fight' || clause.startsWith('damaged ');
}

/** Returns one clause for each of `abilities` that is unsupported or has an effect in `usage`. */
export function createAbilityClauses(abilities: readonly Ability[], usage: Usage): AbilityClause[] {
  return abilities.flatMap(({ name, status, scope, weapons, effects, isAttackOnly }): AbilityClause[] => {
    if (isAttackOnly && usage === 'target') return [];
    if (status !== 'unsupported' && !effects.some(effect => isEffectUsed(effect, usage))) return [];
    // Every copy has all the effects, so that a weapon and its group hold the same ability.
    const clauses = effects.map(printEffect);
    return [{ kind: 'ability', name, status, isUnitAbility: scope === 'unit' && !weapons, clauses }];
  });
}

export function isForWeapon({ weapons }: Ability, { name, keywords }: WeaponMode): boolean {
  return weapons !== undefined && matchesWeapon(weapons, name, keywords);
}

export function hasSingleReroll({ effects }: Ability): boolean {
  return effects.some(({ role, clause }) => role === 'attack' && clause.startsWith('reroll one '));
}

export function requiresLeading({ effects }: Ability): boolean {
  return effects.some(({ conditions }) => conditions.includes('if leading'));
}

/** Whether `ability` depends on the wounds or the models that its own unit has left. */
export function requiresProfile({ effects }: Ability): boolean {
  return effects.some(
    ({ clause, conditions }) =>
      clause.startsWith('damaged ') || conditions.some(condition => /^if (not )?below /.test(condition)),
  );
}

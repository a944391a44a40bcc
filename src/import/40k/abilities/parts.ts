import type { BoundChange } from './interpreter.js';
import type { AbilityPart, Effect, Role, Scope } from './types.js';

/** An effect before effects are grouped into parts. */
export interface ScopedEffect {
  readonly effect: Effect;
  readonly scope: Scope;
  readonly requirements: readonly string[];
}

const attackKindPattern = /^if (melee|ranged|psychic)$/;
const attackerConditionPattern = /^if (?:charged|stationary|half range|not psychic|(?:not )?target )/;

function getOnlyRole({ clauses }: BoundChange['change']): Role | undefined {
  return clauses.attack && clauses.defence ? undefined : clauses.attack ? 'attack' : 'defence';
}

/** Undefined when the language cannot express the change for its referent. */
export function createEffect({ change, referent, guard, criticalRoll }: BoundChange): ScopedEffect | undefined {
  const role = change.isModelRule ? 'defence' : (referent.role ?? getOnlyRole(change));
  let clause = role && change.clauses[role];
  if (!role || !clause || referent.side !== 'own' || (change.isModelRule && referent.role === 'attack')) return undefined;
  if (change.isHolderOnly && (referent.scope.kind !== 'model' || referent.scope.modelNames)) return undefined;
  // A model's destruction is no condition of the language: only `fights on death` implies it.
  if (guard.conditions.includes('if destroyed') !== clause.startsWith('fights on death')) return undefined;
  if (criticalRoll) {
    if (!/^\+\d+ (?:AP|damage)$/.test(clause)) return undefined;
    clause += ` on critical ${criticalRoll}s`;
  }
  const requirements = [...guard.requirements];
  const conditions = [...guard.conditions, change.condition ?? []].flat().flatMap(condition => {
    if (condition === 'if destroyed') return [];
    if (clause === 'fights first' && condition === 'if melee') return [];
    if (role === 'attack' || clause === 'fights first') return condition;
    if (!attackerConditionPattern.test(condition)) return condition.replace(attackKindPattern, 'against $1');
    requirements.push(condition);
    return [];
  });
  const isUnconditional =
    requirements.length === 0 && conditions.every(condition => /melee|ranged|psychic|leading/.test(condition));
  const profileChange = referent.isProfile && isUnconditional ? change.profileChange : undefined;
  const effect = { role, clause, conditions: [...new Set(conditions)], ...(profileChange && { profileChange }) };
  return { effect, scope: referent.scope, requirements };
}

/** Groups effects with equal scope and requirements into parts, automatic parts first. */
export function createParts(abilityName: string, effects: readonly ScopedEffect[]): AbilityPart[] {
  const groups = new Map<string, Omit<AbilityPart, 'name'> & { effects: Effect[] }>();
  for (const { effect, scope, requirements } of effects) {
    const key = JSON.stringify([scope, requirements]);
    const group = groups.get(key) ?? { isOptional: requirements.length > 0, requirements, scope, effects: [] };
    if (!group.effects.some(other => printEffect(other) === printEffect(effect))) group.effects.push(effect);
    groups.set(key, group);
  }
  const names = new Set<string>();
  return [...groups.values()]
    .sort((left, right) => Number(left.isOptional) - Number(right.isOptional))
    .map((group, index) => {
      let name = index === 0 ? abilityName : `${abilityName} (${group.effects.map(effect => effect.clause).join(', ')})`;
      if (names.has(name)) name += ` ${index + 1}`;
      names.add(name);
      return { name, ...group };
    });
}

/** Prints an effect as wcalc source, for the parentheses of an ability. */
export function printEffect({ clause, conditions }: Effect): string {
  return conditions.length > 0 ? `(${clause}) ${conditions.join(' ')}` : clause;
}

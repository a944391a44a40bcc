// Builds the definitions of a unit that is joined with its leaders.
import type { ScriptBuilder } from '../script-builder.js';
import { createReference, type Group } from '../script-model.js';
import { createAbilityClauses, isForWeapon, requiresLeading, type Usage } from './ability-script.js';
import type { Ability, Unit } from './army.js';
import { isCharacter, type UnitDefinitionNames } from './unit-script.js';

export interface LedUnitMember extends UnitDefinitionNames {
  readonly unit: Unit;
}

type Role = keyof UnitDefinitionNames;

const usages: Record<Role, Usage> = { target: 'target', shooting: 'ranged', melee: 'fight' };

function removeLeadingCondition(ability: Ability): Ability {
  const effects = ability.effects.map(effect => ({
    ...effect,
    conditions: effect.conditions.filter(text => text !== 'if leading'),
  }));
  return { ...ability, effects };
}

/** The abilities of `holder` that reach `member`, where joining their definitions with `and` would not convey them. */
function listGrantedAbilities(holder: LedUnitMember, member: LedUnitMember, role: Role, isLeadingEvident: boolean): Ability[] {
  const { unit } = member;
  const isAbsent = holder[role] === undefined;
  return holder.unit.abilities.flatMap((ability): Ability[] => {
    const { name, scope, weapons, isForLedUnit, status } = ability;
    if (status === 'unsupported') return (isForLedUnit ? role !== 'shooting' : isAbsent) && holder !== member ? [ability] : [];
    const needsRestating = !isLeadingEvident && requiresLeading(ability) && !isAbsent;
    const restated = { ...removeLeadingCondition(ability), name: needsRestating ? `${name} (leading)` : name };
    if (holder === member) return needsRestating && !weapons && ability.bearers.length === unit.models.length ? [restated] : [];
    const isInScope = (model: Unit['models'][number]): boolean =>
      scope === 'unit' || (scope === 'character' ? isCharacter(unit, model) : scope === 'bodyguard' && !isCharacter(unit, model));
    if (!unit.models.some(isInScope)) return [];
    const isExpressible = !weapons && unit.models.every(isInScope);
    if (isExpressible) return scope !== 'unit' || isAbsent ? [restated] : [];
    const hasUse =
      !weapons || (role !== 'target' && unit.weapons.some(({ modes }) => modes.some(mode => isForWeapon(ability, mode))));
    return hasUse ? [{ ...ability, name: `${name} for the attached models`, status: 'unsupported', effects: [] }] : [];
  });
}

/** Defines `NAME_led`, `NAME_led_shooting` and `NAME_led_melee`. The first of `members` is the bodyguard. */
export function defineLedUnit(members: readonly LedUnitMember[], builder: ScriptBuilder): UnitDefinitionNames {
  const defineRole = (role: Role, suffix: string): string | undefined => {
    const present = members.filter(member => member[role]);
    if (present.length === 0) return undefined;
    // `if leading` needs a character and another model in the definition, which omits the units without a weapon for `role`.
    const characterFlags = new Set(present.flatMap(({ unit }) => unit.models.map(model => isCharacter(unit, model))));
    const groups = present.map((member): Group => {
      const granted = members.flatMap(holder => listGrantedAbilities(holder, member, role, characterFlags.size === 2));
      const reference = [createReference(member[role]!)];
      const abilities = createAbilityClauses(granted, usages[role]);
      return role === 'target' ? { profile: reference, abilities } : { attacks: [reference], abilities };
    });
    return builder.defineSide(builder.allocateName(members[0].target!, suffix), groups);
  };
  return {
    target: defineRole('target', 'led'),
    shooting: defineRole('shooting', 'led shooting'),
    melee: defineRole('melee', 'led melee'),
  };
}

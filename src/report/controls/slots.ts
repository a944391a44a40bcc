// Slots: the fields of a matchup that a control can read and set.
import { countRule, pointsRule, getDefaultValue, type FieldValue, type Side } from '../../language/index.js';
import type { Group, Matchup } from '../../rulesets/api/matchup.js';
import { getScope, type Clause, type Value, type RuleDefinition } from '../../rulesets/api/definitions.js';

/** Identifies one rule of one group, or of one of its weapons. */
export interface Slot {
  readonly side: Side;
  readonly group: number;
  /** The attack index; set only for attack-scoped rules. */
  readonly attack?: number;
  readonly rule: RuleDefinition;
}

export function getSlotValue(matchup: Matchup, { side, group, attack, rule }: Slot): FieldValue {
  const { count, points, model, attacks } = matchup[side][group];
  if (rule === countRule) return count;
  if (rule === pointsRule) return points;
  return (attack === undefined ? model : attacks[attack])[rule.key] as FieldValue;
}

export function getSlotDefault(matchup: Matchup, { side, group, attack, rule }: Slot): Value | undefined {
  const ownerGroup = matchup[side][group];
  return getDefaultValue(rule, attack === undefined ? ownerGroup.model : ownerGroup.attacks[attack], ownerGroup, matchup);
}

/** A side-scoped rule applies to every group, regardless of where it was written. */
function appliesToGroup({ group, rule }: Slot, index: number): boolean {
  return index === group || getScope(rule) === 'side';
}

/** Returns the clauses from which the slot's profile was built. */
export function getSourceClauses(matchup: Matchup, slot: Slot): Clause[] {
  return matchup[slot.side]
    .filter((_, index) => appliesToGroup(slot, index))
    .flatMap(({ clauses }) => (slot.attack === undefined ? clauses.model : clauses.attacks[slot.attack]));
}

export function setSlotValue(matchup: Matchup, slot: Slot, fieldValue: FieldValue): Matchup {
  const { side, attack, rule } = slot;
  const updateGroup = (group: Group): Group => {
    if (rule === pointsRule) return { ...group, points: fieldValue as number | undefined };
    if (rule === countRule) {
      const count = fieldValue as number | undefined;
      return { ...group, count, points: group.points && (group.points * (count ?? 1)) / (group.count || 1) };
    }
    if (attack === undefined) return { ...group, model: { ...group.model, [rule.key]: fieldValue } };
    return { ...group, attacks: group.attacks.with(attack, { ...group.attacks[attack], [rule.key]: fieldValue }) };
  };
  return { ...matchup, [side]: matchup[side].map((group, index) => (appliesToGroup(slot, index) ? updateGroup(group) : group)) };
}

// Evaluates the minimum and maximum counts of entries and groups, and which of them are visible.
import { countMatches, findScope, isForceScope } from './conditions.js';
import { createInstance, getMembers, getSubtree, sumCounts, type Instance, type Slot } from './instance.js';
import { getFieldModifiers, isHidden, modifyNumber } from './modifiers.js';

/** Applied to entries before their visibility is evaluated, which is the costly part. */
export type SlotFilter = (slot: Slot) => boolean;

export interface CountRange {
  readonly min: number;
  readonly max: number;
}

/** The selected instance of `slot`, or an unselected one on which its modifiers can be evaluated. */
export function getOrCreateInstance(parent: Instance, slot: Slot): Instance {
  return parent.children.find(({ entry }) => entry === slot.entry) ?? createInstance(parent, slot);
}

/** The visible entries and groups directly in `group`, or directly under `parent`. */
export function getVisibleSlots(parent: Instance, group?: Slot, isIncluded: SlotFilter = () => true): Slot[] {
  const groups = group ? [...group.groups, group.entry] : [];
  const { entries } = parent.force.linker.getContents((group ?? parent).entry);
  return entries
    .map(entry => ({ entry, groups }))
    .filter(
      slot => (slot.entry.kind === 'group' || isIncluded(slot)) && !isHidden(slot.entry, getOrCreateInstance(parent, slot)),
    );
}

/** The visible entries under `parent`, through any depth of groups. */
export function getEntrySlots(parent: Instance, group?: Slot, isIncluded?: SlotFilter): Slot[] {
  return getVisibleSlots(parent, group, isIncluded).flatMap(slot =>
    slot.entry.kind === 'group' ? getEntrySlots(parent, slot, isIncluded) : slot,
  );
}

/** The bounds on `slot` in one copy of `parent`, given the rest of the unit. */
export function getCountRange(parent: Instance, slot: Slot): CountRange {
  const self = getOrCreateInstance(parent, slot);
  let [min, max] = [0, Infinity];
  for (const constraint of slot.entry.constraints) {
    const { id, type, field, scope, childId } = constraint;
    if (field !== 'selections' || (childId && childId !== 'any')) continue;
    const limit = modifyNumber(constraint.value, getFieldModifiers(slot.entry, self, id));
    // A negative limit means no limit.
    if (limit < 0) continue;
    const container = scope === 'self' ? parent : findScope(self, scope);
    const isLocal = !isForceScope(scope) && (container === parent || container === self);
    if (type === 'min' && isLocal) min = Math.max(min, Math.ceil(limit));
    if (type !== 'max' || !container) continue;
    if (isLocal) max = Math.min(max, Math.floor(limit));
    else {
      const total = countMatches(self, { ...constraint, childId: slot.entry.id, includeChildSelections: true });
      let copyCount = 1;
      for (let ancestor = parent; ancestor !== container && ancestor.parent; ancestor = ancestor.parent)
        copyCount *= ancestor.count;
      max = Math.min(max, sumCounts(getMembers(parent, slot.entry)) + Math.floor((limit - total) / Math.max(1, copyCount)));
    }
  }
  return { min, max };
}

/** `slot` and its enclosing groups as slots, innermost first. */
export function getEnclosingSlots({ entry, groups }: Slot): Slot[] {
  return [...groups, entry].map((node, index) => ({ entry: node, groups: groups.slice(0, index) })).reverse();
}

/** How many more of `slot` fit in `parent`. It is negative if a maximum is exceeded. */
export function getSpareCapacity(parent: Instance, slot: Slot): number {
  const getCapacity = (level: Slot): number => getCountRange(parent, level).max - sumCounts(getMembers(parent, level.entry));
  return Math.min(...getEnclosingSlots(slot).map(getCapacity));
}

/** Counts the exceeded maximums and the active `error` modifiers in a unit. */
export function countViolations(root: Instance): number {
  return getSubtree(root).reduce((sum, instance) => {
    const isExceeded = instance.parent !== undefined && getSpareCapacity(instance.parent, instance) < 0;
    const errors = [instance.entry, ...instance.groups].flatMap(node => getFieldModifiers(node, instance, 'error'));
    return sum + Number(isExceeded) + errors.length;
  }, 0);
}

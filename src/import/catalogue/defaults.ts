// Makes the selections that a list builder makes when an entry is added: minimums, default amounts and group defaults.
import {
  getCountRange,
  getEnclosingSlots,
  getEntrySlots,
  getSpareCapacity,
  getVisibleSlots,
  getOrCreateInstance,
} from './constraints.js';
import { createInstance, getMembers, getSubtree, sumCounts, type Instance, type Slot } from './instance.js';
import { getFieldModifiers, isHidden, modifyText } from './modifiers.js';

/** Adds `count` copies of `slot` to `parent`, with their own defaults. */
export function addSelection(parent: Instance, slot: Slot, count: number): Instance {
  const instance = getOrCreateInstance(parent, slot);
  instance.count += count;
  if (!parent.children.includes(instance)) {
    parent.children = [...parent.children, instance];
    selectRequired(instance, true);
  }
  return instance;
}

function removeSelection(instance: Instance, count: number): void {
  instance.count -= count;
  if (instance.count <= 0) instance.parent!.children = instance.parent!.children.filter(child => child !== instance);
}

/** A default amount such as `1,1` describes several selections. */
function getDefaultAmount(parent: Instance, slot: Slot): number {
  const amounts = modifyText(
    slot.entry.defaultAmount,
    getFieldModifiers(slot.entry, getOrCreateInstance(parent, slot), 'defaultAmount'),
  );
  return amounts.split(',').reduce((sum, amount) => sum + (Math.floor(Number(amount)) || 0), 0);
}

/** The entries of `group` in the order in which they fill its minimum: its default, those already selected, the rest. */
function getFillOrder(parent: Instance, group: Slot): Slot[] {
  const getRank = (slot: Slot): number => {
    const levels = getEnclosingSlots(slot);
    const isDefaultOf = ({ entry }: Slot): boolean =>
      levels.some(level => level.entry.ids.includes(entry.defaultSelectionEntryId));
    if (isDefaultOf(group)) return 0;
    const nestedGroupCount = slot.groups.length - group.groups.length - 1;
    if (nestedGroupCount > 0 && isDefaultOf(levels[1])) return 2;
    return (getMembers(parent, slot.entry).length > 0 ? 1 : 3) + 2 * nestedGroupCount;
  };
  const getMax = (slot: Slot): number => Math.min(getCountRange(parent, slot).max, Number.MAX_SAFE_INTEGER);
  // Among models without a declared default, the rank and file have the highest maximum.
  const ranked = getEntrySlots(parent, group).map(slot => ({
    slot,
    rank: getRank(slot),
    max: slot.entry.type === 'model' ? getMax(slot) : 0,
  }));
  return ranked.sort((a, b) => a.rank - b.rank || b.max - a.max).map(({ slot }) => slot);
}

/** Raises each entry and group under `parent` to its minimum, and on the first visit to its default amount. */
function selectRequired(parent: Instance, isFirstVisit: boolean, group?: Slot): void {
  for (const slot of getVisibleSlots(parent, group)) {
    const isGroup = slot.entry.kind === 'group';
    if (isGroup) selectRequired(parent, isFirstVisit, slot);
    const { min, max } = getCountRange(parent, slot);
    const targetCount = Math.min(max, Math.max(min, isFirstVisit ? getDefaultAmount(parent, slot) : 0));
    const getDeficit = (): number => targetCount - sumCounts(getMembers(parent, slot.entry));
    if (getDeficit() <= 0) continue;
    if (!isGroup) addSelection(parent, slot, getDeficit());
    else
      for (const member of getFillOrder(parent, slot)) {
        const count = Math.min(getDeficit(), getSpareCapacity(parent, member));
        if (count > 0) addSelection(parent, member, count);
      }
  }
}

/** Removes the children that other selections have hidden, or whose own maximum they have lowered. */
function removeInvalid(parent: Instance): void {
  for (const child of parent.children) {
    const isVisible = getEnclosingSlots(child).every(slot => !isHidden(slot.entry, getOrCreateInstance(parent, slot)));
    const { min, max } = getCountRange(parent, child);
    const excess = child.count - (isVisible ? Math.max(min, max) : 0);
    if (excess > 0) removeSelection(child, excess);
  }
}

const maxPassCount = 4;

/** Fixed-point iteration, since selections change the constraints and the visibility of other entries. */
export function enforceConstraints(root: Instance): void {
  const serialize = (): string => String(getSubtree(root).map(({ entry, count }) => `${entry.id} ${count}`));
  const visit = (instance: Instance): void => {
    removeInvalid(instance);
    selectRequired(instance, false);
    instance.children.forEach(visit);
  };
  for (let pass = 0, previous = ''; pass < maxPassCount && previous !== (previous = serialize()); pass++) visit(root);
}

export function selectDefaults(root: Instance): Instance {
  selectRequired(root, true);
  enforceConstraints(root);
  return root;
}

/** Selects `count` copies of `slot` in place of as many other members of its innermost full group, the most numerous first. */
export function substituteSelection(parent: Instance, slot: Slot, count: number): Instance {
  const instance = createInstance(parent, slot, count);
  for (const group of getEnclosingSlots(slot).slice(1)) {
    const members = getMembers(parent, group.entry).sort((a, b) => b.count - a.count);
    const { min, max } = getCountRange(parent, group);
    // A model replaces another even in a group with spare capacity, so that the unit keeps its size.
    const capacity = slot.entry.type === 'model' && min > 0 ? Math.max(count, sumCounts(members)) : max;
    let excess = sumCounts(members) + count - capacity;
    for (const member of members) {
      const removedCount = Math.min(excess, member.count);
      if (removedCount > 0) removeSelection(member, removedCount);
      excess -= removedCount;
    }
  }
  parent.children = [...parent.children, instance];
  selectRequired(instance, true);
  return instance;
}

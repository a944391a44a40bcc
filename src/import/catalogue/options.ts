// Enumerates the alternatives to a unit's default selections: its optional entries and its other sizes.
import { countViolations, getCountRange, getEntrySlots, getSpareCapacity, type SlotFilter } from './constraints.js';
import { addSelection, enforceConstraints, substituteSelection } from './defaults.js';
import {
  cloneInstance,
  getLineage,
  getMembers,
  getSubtree,
  getTotalCount,
  sumCounts,
  type Instance,
  type Slot,
} from './instance.js';
import type { LinkedNode } from './linker.js';

function getRoot(instance: Instance): Instance {
  return getLineage(instance).at(-1)!;
}

/** Clones the whole unit, and returns the counterpart of `instance` in the clone. */
function cloneUnit(instance: Instance): Instance {
  const root = getRoot(instance);
  return getSubtree(cloneInstance(root))[getSubtree(root).indexOf(instance)];
}

function isModel({ entry }: Slot): boolean {
  return entry.type === 'model';
}

/** Selects `slot` in a clone of the unit: `count` copies of a model, or wargear on `count` copies of its bearer. */
function selectInClone(parent: Instance, slot: Slot, count: number): Instance {
  const clone = cloneUnit(parent);
  if (isModel(slot)) return substituteSelection(clone, slot, count);
  const bearer = getLineage(clone).find(isModel);
  if (bearer?.parent && bearer.count > count) {
    const remainder = cloneInstance(bearer);
    [bearer.count, remainder.count] = [count, bearer.count - count];
    bearer.parent.children.push(remainder);
  }
  return substituteSelection(clone, slot, Math.max(1, getCountRange(clone, slot).min));
}

/** The most copies of a model that could replace others in its groups, or the number of bearers of a piece of wargear. */
function getMaxTakerCount(parent: Instance, slot: Slot): number {
  if (!isModel(slot)) return getLineage(parent).find(isModel)?.count ?? 1;
  const replaceableCount = slot.groups.length > 0 ? sumCounts(getMembers(parent, slot.groups[0])) : 1;
  return Math.min(replaceableCount, getCountRange(parent, slot).max);
}

/** Selects `slot` in a clone of the unit, for as many models as the constraints allow and at least for one. */
function selectOption(parent: Instance, slot: Slot): Instance {
  const maxCount = getMaxTakerCount(parent, slot);
  const baseline = maxCount > 1 ? countViolations(getRoot(parent)) : 0;
  for (let count = maxCount; count > 1; count--) {
    const option = selectInClone(parent, slot, count);
    if (countViolations(getRoot(option)) <= baseline) return option;
  }
  return selectInClone(parent, slot, 1);
}

/**
 * Every entry under `parent` that is visible, or that a sibling option reveals, in pre-order. An entry that is not selected is
 * selected in a clone of the unit.
 */
export function enumerateOptions(parent: Instance, isIncluded: SlotFilter): Instance[] {
  const optionsByEntry = new Map<LinkedNode, Instance>();
  const isUnseen = (slot: Slot): boolean => !optionsByEntry.has(slot.entry) && isIncluded(slot);
  // Breadth-first search over the variants of `parent`.
  const variants = new Set([parent]);
  for (const variant of variants)
    for (const slot of getEntrySlots(variant, undefined, isUnseen)) {
      const option = getMembers(variant, slot.entry)[0] ?? selectOption(variant, slot);
      optionsByEntry.set(slot.entry, option);
      variants.add(option.parent!);
    }
  return [...optionsByEntry.values()].flatMap(option => [option, ...enumerateOptions(option, isIncluded)]);
}

export function countModels(root: Instance): number {
  const leaves = getSubtree(root).filter(instance => isModel(instance) && !getSubtree(instance).slice(1).some(isModel));
  return Math.max(
    1,
    leaves.reduce((sum, model) => sum + getTotalCount(model), 0),
  );
}

function containsModel(instance: Instance): boolean {
  return getSubtree(instance).some(isModel);
}

/** A clone of the unit with one more model of a kind that it has, or failing that from a group that it has. */
function addModel(root: Instance): Instance | undefined {
  const selected = getSubtree(root)
    .filter(instance => instance.parent && containsModel(instance))
    .sort((a, b) => b.count - a.count);
  const candidates = [
    ...selected.map(instance => ({ parent: instance.parent!, slot: instance as Slot })),
    ...selected.flatMap(({ parent, groups }) => {
      const slots = groups.length > 0 ? getEntrySlots(parent!, { entry: groups[0], groups: [] }) : [];
      return slots.filter(isModel).map(slot => ({ parent: parent!, slot }));
    }),
  ];
  const baseline = countViolations(root);
  for (const { parent, slot } of candidates) {
    if (getSpareCapacity(parent, slot) < 1) continue;
    const grown = getRoot(addSelection(cloneUnit(parent), slot, 1));
    enforceConstraints(grown);
    if (countModels(grown) > countModels(root) && countViolations(grown) <= baseline) return grown;
  }
  return undefined;
}

/** `root`, then a clone for each alternative in a group of compositions, such as "1 sergeant and 9 troopers". */
function enumerateCompositions(root: Instance): Instance[] {
  const isAlternative = ({ entry, groups }: Slot): boolean =>
    entry.type !== 'model' &&
    groups.length > 0 &&
    getMembers(root, entry).length === 0 &&
    getMembers(root, groups.at(-1)!).some(containsModel);
  const alternatives = getEntrySlots(root, undefined, isAlternative).map(slot => selectInClone(root, slot, 1));
  const units = alternatives.filter(containsModel).map(getRoot);
  units.forEach(enforceConstraints);
  return [root, ...units];
}

/** A group of compositions without a declared default may list the largest first. */
export function selectSmallestComposition(root: Instance): Instance {
  return enumerateCompositions(root).sort((a, b) => countModels(a) - countModels(b))[0];
}

/** An entry without a maximum would grow without end. */
const maxModelCount = 60;

/** The unit at each model count that can be reached, by a choice of composition or by adding one model at a time. */
export function enumerateSizes(root: Instance): Instance[] {
  const unitsBySize = new Map<number, Instance>();
  for (const start of enumerateCompositions(root)) {
    let unit: Instance | undefined = start;
    for (; unit && countModels(unit) <= maxModelCount && !unitsBySize.has(countModels(unit)); unit = addModel(unit))
      unitsBySize.set(countModels(unit), unit);
  }
  return [...unitsBySize].sort(([a], [b]) => a - b).map(([, unit]) => unit);
}

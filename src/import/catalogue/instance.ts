// The mutable selection tree on which conditions and constraints are evaluated.
import { importLimits } from '../limits.js';
import { checkImportLimit } from '../io/text.js';
import type { LinkedNode, Linker } from './linker.js';

/** The roster around a unit: one force that holds only that unit and the settings. */
export interface ForceContext {
  readonly linker: Linker;
  /** The ids of the force entry and of the settings that count as selected, such as a detachment. */
  readonly selectedIds: ReadonlySet<string>;
  /** Shared by the contexts of one root entry. It bounds the work on links that expand exponentially. */
  readonly budget: { stepCount: number };
}

/** An entry, and the groups between it and its parent entry, outermost first. */
export interface Slot {
  readonly entry: LinkedNode;
  readonly groups: readonly LinkedNode[];
}

export interface Instance extends Slot {
  readonly force: ForceContext;
  readonly parent?: Instance;
  readonly depth: number;
  /** Copies per copy of `parent`. It is 0 for an entry or group that is evaluated without being selected. */
  count: number;
  children: Instance[];
}

/** Creates an instance under `parent`, without adding it to `parent.children`. */
export function createInstance(parent: Instance, { entry, groups }: Slot, count = 0): Instance {
  const { force, depth } = parent;
  checkImportLimit(depth + groups.length, importLimits.nesting, 'levels of nested entries in a catalogue');
  consumeStep(force);
  return { entry, groups, force, parent, depth: depth + 1, count, children: [] };
}

export function createRootInstance(force: ForceContext, entry: LinkedNode): Instance {
  return { entry, groups: [], force, depth: 0, count: 1, children: [] };
}

const maxStepCount = 5_000_000;

export function consumeStep({ budget }: ForceContext): void {
  checkImportLimit(++budget.stepCount, maxStepCount, 'evaluation steps for one catalogue entry');
}

export function cloneInstance(instance: Instance, parent = instance.parent, force = instance.force): Instance {
  consumeStep(force);
  const clone: Instance = { ...instance, parent, force };
  clone.children = instance.children.map(child => cloneInstance(child, clone, force));
  return clone;
}

/** `instance` and its ancestors, nearest first. */
export function getLineage(instance: Instance): Instance[] {
  const lineage = [];
  for (let current: Instance | undefined = instance; current; current = current.parent) lineage.push(current);
  return lineage;
}

/** `instance` and its descendants, in pre-order. */
export function getSubtree(instance: Instance): Instance[] {
  return [instance, ...instance.children.flatMap(getSubtree)];
}

/** The number of copies in the whole unit. */
export function getTotalCount({ count, parent }: Instance): number {
  return parent ? count * getTotalCount(parent) : count;
}

/** The children of `parent` that are selections of the entry `node`, or that lie in the group `node`. */
export function getMembers(parent: Instance, node: LinkedNode): Instance[] {
  return parent.children.filter(({ entry, groups }) => entry === node || groups.includes(node));
}

export function sumCounts(items: readonly { readonly count: number }[]): number {
  return items.reduce((sum, { count }) => sum + count, 0);
}

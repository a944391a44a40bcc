// Evaluates queries, conditions and repeats, and so decides which modifiers are active.
import { consumeStep, getLineage, getMembers, getSubtree, type Instance } from './instance.js';
import type { Conditional, ConditionGroup, Modifiable, Modifier, Query } from './schema.js';

const forceScopes = new Set(['force', 'roster', 'primary-catalogue']);

export function isForceScope(scope: string): boolean {
  return forceScopes.has(scope);
}

/** The instance that `scope` denotes from `self`. The root stands for the force, which holds no other unit. */
export function findScope(self: Instance, scope: string): Instance | undefined {
  if (scope === 'self' || scope === '') return self;
  if (scope === 'parent') return self.parent ?? self;
  const lineage = getLineage(self);
  if (isForceScope(scope) || scope.startsWith('root-entry')) return lineage.at(-1);
  const types = scope.replace(/-self$/, '').split('-or-');
  if (types.every(type => /^(unit|model|upgrade)$/.test(type)))
    return lineage.find(({ entry }) => types.includes(entry.type)) ?? (types.includes('unit') ? lineage.at(-1) : undefined);
  const hasId = ({ entry }: Instance): boolean => entry.ids.includes(scope);
  const groupMember = lineage.find(({ groups }) => groups.some(({ ids }) => ids.includes(scope)));
  return (
    lineage.find(hasId) ??
    groupMember?.parent ??
    lineage.find(instance => hasCategory(instance, scope)) ??
    getSubtree(lineage.at(-1)!).find(hasId)
  );
}

/** Instances whose category modifiers are being evaluated. A condition of such a modifier sees only the static categories. */
const evaluatingCategories = new Set<Instance>();

function hasCategory(instance: Instance, id: string): boolean {
  const { entry, force } = instance;
  const { categoryIds, modifiedCategoryIds } = force.linker.getContents(entry);
  const isStatic = categoryIds.has(id);
  if (!modifiedCategoryIds.has(id) || evaluatingCategories.has(instance)) return isStatic;
  evaluatingCategories.add(instance);
  try {
    const isRelevant = ({ field, value, affects }: Modifier): boolean => field === 'category' && value === id && !affects;
    const last = getActiveModifiers(entry, instance, isRelevant).findLast(({ type }) => type !== 'unset-primary');
    return last ? last.type !== 'remove' : isStatic;
  } finally {
    evaluatingCategories.delete(instance);
  }
}

/** `id` is an entry type, or the id of an entry, group or category. */
export function matchesId(instance: Instance, id: string): boolean {
  const { entry, groups } = instance;
  if (id === 'any' || id === entry.type || entry.ids.includes(id)) return true;
  return groups.some(({ ids }) => ids.includes(id)) || hasCategory(instance, id);
}

/** The number of matching selections in one copy of the query's scope, or the sum of their costs of the type `field`. */
export function countMatches(self: Instance, { field, scope, childId, includeChildSelections }: Query): number {
  if (field === 'associations') return 0;
  const isForce = isForceScope(scope) || (scope === 'parent' && !self.parent);
  if (isForce && self.force.selectedIds.has(childId)) return 1;
  const container = findScope(self, scope);
  if (!container || field === 'forces') return 0;
  const getWeight = ({ entry }: Instance): number =>
    field === 'selections' ? 1 : (entry.costs.find(({ typeId }) => typeId === field)?.value ?? 0);
  const sumMatches = (instances: readonly Instance[]): number =>
    instances.reduce((sum, instance) => {
      consumeStep(self.force);
      const ownWeight = matchesId(instance, childId || 'any') ? getWeight(instance) : 0;
      return sum + instance.count * (ownWeight + (includeChildSelections ? sumMatches(instance.children) : 0));
    }, 0);
  if (isForce) return sumMatches([container]);
  if (container.entry.kind === 'group') return sumMatches(getMembers(container.parent!, container.entry));
  return sumMatches(container.children) || (container.entry.ids.includes(childId) ? container.count : 0);
}

function isInstanceOf(self: Instance, { scope, childId }: Query): boolean {
  if (scope === 'primary-catalogue') return self.force.linker.catalogue.id === childId;
  if (isForceScope(scope)) return self.force.selectedIds.has(childId) || self.force.linker.catalogue.id === childId;
  const candidates = scope === 'ancestor' ? getLineage(self) : [findScope(self, scope)];
  return candidates.some(candidate => candidate && matchesId(candidate, childId));
}

const comparators = new Map<string, (count: number, value: number) => boolean>([
  ['atLeast', (count, value) => count >= value],
  ['atMost', (count, value) => count <= value],
  ['greaterThan', (count, value) => count > value],
  ['lessThan', (count, value) => count < value],
  ['equalTo', (count, value) => count === value],
  ['notEqualTo', (count, value) => count !== value],
]);

function evaluateCondition(self: Instance, query: Query): boolean {
  consumeStep(self.force);
  if (query.type === 'instanceOf') return isInstanceOf(self, query);
  if (query.type === 'notInstanceOf') return !isInstanceOf(self, query);
  const scopes = query.scope === 'ancestor' ? getLineage(self) : undefined;
  const count = scopes
    ? Math.max(...scopes.map(ancestor => countMatches(ancestor, { ...query, scope: 'self' })))
    : countMatches(self, query);
  return comparators.get(query.type)?.(count, query.value) ?? query.type === 'always';
}

/** Returns the instance on which a query is evaluated. */
export type QuerySubject = (query: Query) => Instance;

function evaluateGroup(group: ConditionGroup, getSubject: QuerySubject): boolean {
  const { type, conditions, conditionGroups, localConditionGroups, min = 0, max = Infinity } = group;
  // A local group queries the other units of the force, and there are none.
  if (type === 'and') return localConditionGroups.length === 0 && areConditionsMet(group, getSubject);
  const trueCount =
    conditions.filter(query => evaluateCondition(getSubject(query), query)).length +
    conditionGroups.filter(member => evaluateGroup(member, getSubject)).length;
  if (type === 'count') return trueCount >= min && trueCount <= max;
  return type === 'not' ? trueCount === 0 : trueCount > 0;
}

export function areConditionsMet({ conditions, conditionGroups }: Conditional, getSubject: QuerySubject): boolean {
  return (
    conditions.every(query => evaluateCondition(getSubject(query), query)) &&
    conditionGroups.every(group => evaluateGroup(group, getSubject))
  );
}

export interface ActiveModifier extends Modifier {
  readonly repeatCount: number;
}

function countRepeats(owner: Conditional & { readonly repeats: readonly Query[] }, self: Instance): number {
  if (!areConditionsMet(owner, () => self)) return 0;
  if (owner.repeats.length === 0) return 1;
  return owner.repeats.reduce((sum, query) => {
    const quotient = countMatches(self, query) / (query.value || 1);
    return sum + query.repeats * (query.roundUp ? Math.ceil(quotient) : Math.floor(quotient));
  }, 0);
}

/** The modifiers of `node` that `isRelevant` accepts and whose conditions hold on `self`, in document order. */
export function getActiveModifiers(
  node: Modifiable,
  self: Instance,
  isRelevant: (modifier: Modifier) => boolean,
): ActiveModifier[] {
  const active: ActiveModifier[] = [];
  for (const modifier of node.modifiers) {
    const repeatCount = isRelevant(modifier) ? countRepeats(modifier, self) : 0;
    if (repeatCount > 0) active.push({ repeatCount, ...modifier });
  }
  for (const group of node.modifierGroups) {
    if (!containsModifier(group, isRelevant)) continue;
    const groupCount = countRepeats(group, self);
    if (groupCount <= 0) continue;
    for (const modifier of getActiveModifiers(group, self, isRelevant))
      active.push({ ...modifier, repeatCount: modifier.repeatCount * groupCount });
  }
  return active;
}

function containsModifier({ modifiers, modifierGroups }: Modifiable, isRelevant: (modifier: Modifier) => boolean): boolean {
  return modifiers.some(isRelevant) || modifierGroups.some(group => containsModifier(group, isRelevant));
}

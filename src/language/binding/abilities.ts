// Adds the clauses of named abilities to the groups that they reach.
import { partitionBy } from '../../base/collections.js';
import { formatConditionalClause } from '../../rulesets/api/clause-format.js';
import { getScope, type Clause, type Directive } from '../../rulesets/api/definitions.js';
import { splitActivations } from '../../rulesets/api/matchup.js';
import { getAbilityKey, isOptionalAbility, isSelector, isUnitAbility, usingRule } from './ability-definitions.js';
import { resolveDirection } from './ambiguity.js';
import { applyUnitClauses, copyGroup } from './apply-clauses.js';
import type { ExpandedGroup } from './bound-tree.js';
import { isCondition, throwDanglingCondition } from './conditions.js';

/** One application of an ability, to the groups at `recipientIndices` of a side. */
interface Grant {
  readonly ability: Directive;
  readonly holderIndex: number;
  readonly recipientIndices: number[];
}

export function listAbilities({ directives = [] }: Pick<ExpandedGroup, 'directives'>): Directive[] {
  return directives.filter(directive => !isSelector(directive));
}

/** The selectors that reach each group: its own, and those that name no ability of any group that they are written on. */
function distributeSelectors(groups: readonly ExpandedGroup[]): Directive[][] {
  const entries = groups.flatMap(group => (group.directives ?? []).filter(isSelector).map(selector => ({ selector, group })));
  const straySelectors = partitionBy(entries, ({ selector }) => selector.owner ?? selector)
    .filter(
      uses =>
        !uses.some(({ selector, group }) =>
          listAbilities(group).some(ability => getAbilityKey(ability) === getAbilityKey(selector)),
        ),
    )
    .map(([{ selector }]) => selector);
  return groups.map(({ directives = [] }) => [...directives.filter(isSelector), ...straySelectors]);
}

/** Marks each ability that is in force as applied, drops each that is removed, and returns the new grants. */
function selectAbilities(groups: ExpandedGroup[]): Grant[] {
  const selectorsByGroup = distributeSelectors(groups);
  const grants = new Map<string, Grant>();
  const ownerIds = new Map<unknown, number>();
  for (const unit of splitActivations(groups.map(({ newActivation }, index) => ({ newActivation, index })))) {
    const unitIndices = unit.map(({ index }) => index);
    // Only the first holder of a unit ability grants it.
    const firstHolders = new Map<string, number>();
    for (const holderIndex of unitIndices) {
      const directives = groups[holderIndex].directives?.flatMap((ability): Directive[] => {
        if (isSelector(ability) || ability.isApplied) return [ability];
        const { definition, body, owner, attackIndex } = ability;
        const name = getAbilityKey(ability);
        const selector = selectorsByGroup[holderIndex].findLast(candidate => getAbilityKey(candidate) === name);
        if (isOptionalAbility(definition) && selector?.definition !== usingRule) return [ability];
        if (selector && selector.definition !== usingRule) return [];
        if (!body) return [ability];
        const nameKey = `${definition.key} ${name}`;
        const bodyKey = `${nameKey} ${body.map(formatConditionalClause).join()}`;
        if (isUnitAbility(definition)) {
          if (!firstHolders.has(nameKey)) firstHolders.set(nameKey, holderIndex);
          if (firstHolders.get(nameKey) === holderIndex)
            grants.set(`${holderIndex} ${bodyKey}`, { ability, holderIndex, recipientIndices: unitIndices });
        } else if (!isHeldByGroup(ability, groups[holderIndex]) && !isGranted(grants, bodyKey, holderIndex, attackIndex)) {
          const sharer = (attackIndex === undefined && owner) || `${holderIndex} ${attackIndex}`;
          const key = `${ownerIds.get(sharer) ?? ownerIds.set(sharer, ownerIds.size).get(sharer)}:${bodyKey}`;
          if (!grants.has(key)) grants.set(key, { ability, holderIndex, recipientIndices: [] });
          grants.get(key)!.recipientIndices.push(holderIndex);
        }
        return [{ ...ability, isApplied: true }];
      });
      groups[holderIndex] = copyGroup(groups[holderIndex], { directives });
    }
  }
  return [...grants.values()];
}

/** An ability of one weapon adds nothing when the whole group has it too. */
function isHeldByGroup(ability: Directive, group: ExpandedGroup): boolean {
  const isGroupCopy = (other: Directive): boolean =>
    other.attackIndex === undefined && other.definition === ability.definition && getAbilityKey(other) === getAbilityKey(ability);
  return ability.attackIndex !== undefined && listAbilities(group).some(isGroupCopy);
}

/** An ability that a group holds twice applies once. */
function isGranted(grants: ReadonlyMap<string, Grant>, bodyKey: string, holderIndex: number, attackIndex?: number): boolean {
  return [...grants].some(
    ([key, { ability, recipientIndices }]) =>
      key.endsWith(`:${bodyKey}`) && recipientIndices.includes(holderIndex) && ability.attackIndex === attackIndex,
  );
}

/** Applies `clauses` to the `groups` at `indices` as one unit, in place. */
function applyAtIndices(groups: ExpandedGroup[], indices: readonly number[], clauses: readonly Clause[]): void {
  const applied = applyUnitClauses(
    indices.map(index => groups[index]),
    clauses,
  );
  indices.forEach((index, i) => (groups[index] = applied[i]));
}

function applyGrant(groups: ExpandedGroup[], { ability, holderIndex, recipientIndices }: Grant): void {
  const clauses = ability.body!.map(clause => ({
    ...resolveDirection(clause, groups[holderIndex]),
    grantedBy: ability.value as string,
    isIgnorable: true,
    isLocal: clause.definition.groupVariant !== undefined && recipientIndices.length < groups.length,
  }));
  const isAttackClause = ({ definition }: Clause): boolean => getScope(definition) === 'attack';
  const attackClauses = clauses.filter(isAttackClause);
  // Each copy of `N units` has its own single-use rules.
  const copies = partitionBy(recipientIndices, index => groups[index].unitCopy?.copyIndex ?? 0);
  for (const indices of copies) {
    for (const index of indices)
      applyAtIndices(
        groups,
        [index],
        clauses.filter(clause => !isAttackClause(clause)),
      );
    if (ability.attackIndex === undefined || isUnitAbility(ability.definition)) {
      applyAtIndices(
        groups,
        indices.filter(index => groups[index].attacks.length > 0),
        attackClauses,
      );
    } else {
      const { attacks } = groups[holderIndex];
      const weapon = [...attacks[ability.attackIndex], ...attackClauses];
      groups[holderIndex] = copyGroup(groups[holderIndex], { attacks: attacks.with(ability.attackIndex, weapon) });
    }
  }
}

/** Idempotent: an ability that an earlier call applied is not applied again. */
export function applyAbilities(declaredGroups: readonly ExpandedGroup[]): readonly ExpandedGroup[] {
  if (!declaredGroups.some(({ directives }) => directives)) return declaredGroups;
  const dangling = declaredGroups.flatMap(({ directives = [] }) => directives).find(isCondition);
  if (dangling) throwDanglingCondition(dangling);
  const groups = [...declaredGroups];
  for (const grant of selectAbilities(groups)) applyGrant(groups, grant);
  return groups;
}

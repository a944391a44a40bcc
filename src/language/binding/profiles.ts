// Builds the groups that an engine reads from the expanded groups of a side.
import { mapArray } from '../../base/collections.js';
import type { Clause } from '../../rulesets/api/definitions.js';
import type { Group } from '../../rulesets/api/matchup.js';
import { applyAbilities } from './abilities.js';
import { isUnitAbility, unsupportedAbilityRule } from './ability-definitions.js';
import type { ExpandedGroup } from './bound-tree.js';
import { getEmptyProfiles } from './empty-profiles.js';
import { mergeClauses } from '../../rulesets/api/merge.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import { filterByRole, findBearerKeys, type Role } from './roles.js';
import { findOwners } from './units.js';

/** The inverse of `createGroups`, for a step that changes a matchup. */
export function toExpandedGroup(group: Group): ExpandedGroup {
  const { name, count, points, newActivation, unitCopy, span, clauses } = group;
  const { model, attacks, directives, latentClauses = [] } = clauses;
  return { name, count, points, newActivation, unitCopy, span, model: [...latentClauses, ...model], attacks, directives };
}

export function createGroups(declaredGroups: readonly ExpandedGroup[], role: Role, ruleset: Ruleset): Group[] {
  const emptyProfiles = getEmptyProfiles(ruleset);
  const expandedGroups = applyAbilities(declaredGroups);
  const bearerKeys = role === 'attacker' ? findBearerKeys(expandedGroups) : undefined;
  let sided = role === 'both' ? expandedGroups : mapArray(expandedGroups, group => filterByRole(group, role, bearerKeys));
  if (role === 'attacker' && sided.length > 1) sided = removeAbilityOnlyGroups(sided);
  const sideWide: Clause[] = [];
  if (sided.length > 1)
    for (const { model } of sided)
      for (const clause of model) if (clause.definition.scope === 'side' && !clause.isLocal) sideWide.push(clause);
  const groups = mapArray(sided, (group, index) => ({
    name: group.name,
    count: group.count,
    points: group.points,
    newActivation: group.newActivation && index > 0,
    model: mergeClauses(sided.length > 1 ? addSideWideClauses(group.model, sideWide) : group.model, emptyProfiles.model),
    attacks: mapArray(group.attacks, attack => mergeClauses(attack, emptyProfiles.attack)),
    clauses: group,
    unitCopy: group.unitCopy,
    owners: findOwners(group),
    span: group.span,
  }));
  return groups.length > 1 ? applyGroupVariants(groups) : groups;
}

/** Drops each attacking group that is only there for its unit abilities. The first group with a weapon keeps their record. */
function removeAbilityOnlyGroups(groups: readonly ExpandedGroup[]): readonly ExpandedGroup[] {
  const isAbilityOnly = ({ attacks, model, directives, latentClauses, newActivation }: ExpandedGroup): boolean =>
    attacks.length === 0 &&
    directives !== undefined &&
    !newActivation &&
    !latentClauses?.length &&
    !model.some(({ definition }) => definition.side === 'target');
  const recipient = groups.find(({ attacks }) => attacks.length > 0);
  if (!recipient || !groups.some(isAbilityOnly)) return groups;
  const holders = groups.filter(isAbilityOnly);
  const directives = holders.flatMap(holder =>
    holder.directives!.filter(({ definition }) => isUnitAbility(definition) || definition === unsupportedAbilityRule),
  );
  const points = [recipient, ...holders].reduce((sum, group) => sum + (group.points ?? NaN), 0);
  return groups
    .filter(group => !isAbilityOnly(group))
    .map(group =>
      group === recipient
        ? {
            ...group,
            points: Number.isNaN(points) ? undefined : points,
            directives: [...(group.directives ?? []), ...directives],
          }
        : group,
    );
}

function addSideWideClauses(clauses: readonly Clause[], sideWide: readonly Clause[]): readonly Clause[] {
  const own = mapArray(clauses, toGroupVariant);
  return sideWide.length === 0 ? own : own.concat(sideWide);
}

/** Whether every group has a conditional clause is not known until it is evaluated, so a local one is always its variant. */
function toGroupVariant(clause: Clause): Clause {
  return clause.isLocal && clause.conditions ? { ...clause, definition: clause.definition.groupVariant! } : clause;
}

/** Replaces a side's rule by its `groupVariant` where only some of `groups` have it. */
function applyGroupVariants(groups: Group[]): Group[] {
  return mapArray(groups, group => {
    let { model } = group;
    for (const { definition, isLocal, conditions } of group.clauses.model) {
      if (isLocal && !conditions && model[definition.key] && groups.some(other => !other.model[definition.key]))
        model = { ...model, [definition.key]: undefined, [definition.groupVariant!.key]: true };
    }
    return model === group.model ? group : { ...group, model };
  });
}

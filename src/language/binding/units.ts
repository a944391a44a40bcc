// Units of several groups: their copies, and the clauses that apply once to a whole unit.
import type { Group, UnitCopy } from '../../rulesets/api/matchup.js';
import type { Clause } from '../../rulesets/api/definitions.js';
import type { ExpandedGroup } from './bound-tree.js';

/** The owners of all the shared clauses of a group, including clauses that another overrides. */
export function listOwners({ attacks }: Group['clauses']): object[] {
  return attacks.flat().flatMap(({ owner }) => owner ?? []);
}

/** Gives each shared clause in `groups` a new owner, so that a copy has its own use. Owners in `retained` are kept. */
function renewOwners(groups: readonly ExpandedGroup[], retained: readonly object[] = []): readonly ExpandedGroup[] {
  const hasOwner = (clauses: readonly Clause[]): boolean => clauses.some(({ owner }) => owner);
  if (!groups.some(({ attacks, directives }) => attacks.some(hasOwner) || (directives && hasOwner(directives)))) return groups;
  const replacements = new Map(retained.map(owner => [owner, owner]));
  const renewClause = (clause: Clause): Clause => {
    if (!clause.owner) return clause;
    if (!replacements.has(clause.owner)) replacements.set(clause.owner, {});
    return { ...clause, owner: replacements.get(clause.owner) };
  };
  return groups.map(group => ({
    ...group,
    attacks: group.attacks.map(clauses => clauses.map(renewClause)),
    directives: group.directives?.map(renewClause),
  }));
}

/** `copyCount` copies of the unit `groups`, each with its own single-use rules apart from those of `retainedOwners`. */
export function copyUnit(
  groups: readonly ExpandedGroup[],
  unit: UnitCopy['unit'],
  retainedOwners?: readonly object[],
): ExpandedGroup[] {
  return Array.from({ length: unit.copyCount }, (_, copyIndex) =>
    renewOwners(groups, retainedOwners).map(group => ({ ...group, unitCopy: { unit, copyIndex } })),
  ).flat();
}

/**
 * By rule key, the owner of each shared single-use rule of `group`. A rule that is repeated counts once, so the group's own
 * clause takes precedence over a shared one, and an inner unit's over an outer unit's.
 */
export function findOwners({ attacks }: ExpandedGroup): Group['owners'] {
  if (!attacks.some(clauses => clauses.some(({ owner }) => owner))) return undefined;
  const owners: Record<string, object> = {};
  const ownKeys = new Set<string>();
  for (const clauses of attacks) {
    const firstClauses = new Map<string, Clause>();
    for (const clause of clauses) {
      if (clause.value === undefined) firstClauses.delete(clause.definition.key);
      else if (!firstClauses.has(clause.definition.key)) firstClauses.set(clause.definition.key, clause);
    }
    for (const [key, { owner }] of firstClauses) {
      if (owner) owners[key] = owner;
      else ownKeys.add(key);
    }
  }
  for (const key of ownKeys) delete owners[key];
  return owners;
}

/** The first copy of the unit that `groups` starts with, and the groups after all its copies. Undefined without such a unit. */
export function splitLeadingUnit(
  groups: readonly Group[],
): { unit: UnitCopy['unit']; firstCopy: Group[]; rest: Group[] } | undefined {
  const unit = groups[0]?.unitCopy?.unit;
  if (!unit) return undefined;
  return {
    unit,
    firstCopy: groups.filter(({ unitCopy }) => unitCopy?.unit === unit && unitCopy.copyIndex === 0),
    rest: groups.filter(({ unitCopy }) => unitCopy?.unit !== unit),
  };
}

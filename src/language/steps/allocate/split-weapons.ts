// Partitions an attacker's weapons into the parts that may go to different targets.
import { groupBy } from '../../../base/collections.js';
import type { Span } from '../../../base/source.js';
import type { Clause } from '../../../rulesets/api/definitions.js';
import { isWithinSpan, type Group, type Profile } from '../../../rulesets/api/matchup.js';
import { getChildSides, type BoundSide } from '../../binding/bound-tree.js';
import type { AttackOption, Mode } from './scenario.js';

export interface WeaponPart {
  readonly label: string;
  readonly weaponIds: ReadonlySet<Span>;
  readonly dependsOnMode: boolean;
}

/** A weapon is identified by the source of its first clause, so the groups that carry one named weapon fire it together. */
function getWeaponId([first]: readonly Clause[]): Span {
  return first.span;
}

function listWeapons(groups: readonly Group[]): (readonly Clause[])[] {
  return groups.flatMap(({ clauses }) => clauses.attacks);
}

/** Groups without a selected weapon stay, since conditions such as `if leading` read them. */
export function filterWeapons(groups: readonly Group[], isSelected: (weaponId: Span, weapon: Profile) => boolean): Group[] {
  return groups.map(group => {
    const isKept = (_: unknown, index: number): boolean =>
      isSelected(getWeaponId(group.clauses.attacks[index]), group.attacks[index]);
    return {
      ...group,
      attacks: group.attacks.filter(isKept),
      clauses: { ...group.clauses, attacks: group.clauses.attacks.filter(isKept) },
    };
  });
}

/** The definitions that `side` uses, directly or not. */
function listNamedSides(side: BoundSide): { name: string; span: Span }[] {
  const reachable = new Set([side]);
  for (const parent of reachable) for (const child of getChildSides(parent)) reachable.add(child);
  return [...reachable]
    .flatMap(({ groups }) => groups.flatMap(({ segments }) => segments))
    .flatMap(({ head }) => (head?.kind === 'side' && head.name !== undefined ? { name: head.name, span: head.side.span } : []));
}

/** For each weapon, the name that defines only it, without the prefix that all such names share. */
function findWeaponNames(weaponIds: readonly Span[], side: BoundSide): (string | undefined)[] {
  const definitions = listNamedSides(side).filter(({ span }) => weaponIds.filter(id => isWithinSpan(id, span)).length === 1);
  const names = weaponIds.map(id => definitions.find(({ span }) => isWithinSpan(id, span))?.name.split('_'));
  const hasCommonWord = (index: number): boolean =>
    names.every(words => words && index < words.length - 1 && words[index] === names[0]![index]);
  let prefixLength = 0;
  while (names.length > 1 && hasCommonWord(prefixLength)) prefixLength++;
  return names.map(words => words?.slice(prefixLength).join(' '));
}

/** Weapons that depend on a mode, or that have a unit's single-use rule, are one part, so that no choice is made twice. */
export function partitionWeapons(modes: readonly Mode[], side: BoundSide, formatGroup: (group: Group) => string): WeaponPart[] {
  const clausesById = groupBy(
    modes.flatMap(({ groups }) => listWeapons(groups)),
    getWeaponId,
  );
  const weaponIds = [...clausesById.keys()];
  const names = findWeaponNames(weaponIds, side);
  const weapons = weaponIds.map((id, index) => {
    const bearersByMode = modes.map(({ groups }) =>
      filterWeapons(groups, other => other === id).filter(({ attacks }) => attacks.length > 0),
    );
    const dependsOnMode = new Set(bearersByMode.map(bearers => bearers.map(formatGroup).join())).size > 1;
    const hasSingleUseRule = clausesById
      .get(id)!
      .flat()
      .some(({ definition }) => definition.isSharedByUnit);
    const label = names[index] ?? formatGroup({ ...bearersByMode.flat()[0], model: {}, points: undefined });
    return { id, label, dependsOnMode, isTied: dependsOnMode || hasSingleUseRule };
  });
  return [...groupBy(weapons, weapon => weapon.isTied || weapon).values()].map(members => ({
    label: members.map(({ label }) => label).join(' / '),
    weaponIds: new Set(members.map(({ id }) => id)),
    dependsOnMode: members.some(({ dependsOnMode }) => dependsOnMode),
  }));
}

/** An option for each subset of `parts`, in each mode that affects it. Part 0 is item `firstItemIndex`. */
export function listSplitOptions(modes: readonly Mode[], parts: readonly WeaponPart[], firstItemIndex: number): AttackOption[] {
  const options: AttackOption[] = [];
  for (let subset = 1; subset < 2 ** parts.length; subset++) {
    const selected = parts.filter((_, index) => subset & (1 << index));
    const dependsOnMode = selected.some(part => part.dependsOnMode);
    for (const mode of dependsOnMode ? modes : modes.slice(0, 1)) {
      const groups = filterWeapons(mode.groups, id => selected.some(({ weaponIds }) => weaponIds.has(id)));
      options.push({ label: dependsOnMode ? mode.label : '', groups, mask: subset << firstItemIndex });
    }
  }
  return options;
}

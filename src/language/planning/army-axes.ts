// Identifies the axes that range over the units of an army, by the names that importers give to such lists.
import type { Axis } from '../binding/axes.js';
import type { BoundSide } from '../binding/bound-tree.js';

const listNamePattern = /^(.+?)(?:_led)?_(?:units|shooting|melee)$/i;

/** The outermost list name in `side` that stands for `axis`, so that an alias renames the army. */
function findListName({ groups }: BoundSide, axis: Axis): string | undefined {
  for (const { segments } of groups) {
    const { head } = segments[0];
    if (head?.kind !== 'side' || !head.axes.includes(axis)) continue;
    return head.axes.length === 1 && listNamePattern.test(head.name ?? '') ? head.name : findListName(head.side, axis);
  }
  return undefined;
}

/** "Attacker (Lantern)" for the axis of `lantern_shooting`, and undefined for other axes. `roles` has a title for each of `sides`. */
export function findArmyTitle(axis: Axis, sides: readonly BoundSide[], roles: readonly string[]): string | undefined {
  const sideIndex = sides.findIndex(({ axes }) => axes.includes(axis));
  if (sideIndex < 0 || !listNamePattern.test(axis.name ?? '')) return undefined;
  const [, prefix] = listNamePattern.exec(findListName(sides[sideIndex], axis) ?? axis.name!)!;
  return `${roles[sideIndex]} (${prefix.replace(/_+/g, ' ').replace(/^./u, letter => letter.toUpperCase())})`;
}

// Display names of the combatants.
import type { GroupProfile } from '../rules/profiles.js';
import type { Fight } from '../rules/totals.js';

/** One name for each creature, heroes first. Duplicates are not yet numbered. */
export function getCombatantNames(heroes: readonly GroupProfile[], monsters: readonly GroupProfile[]): string[] {
  const getSideNames = (side: readonly GroupProfile[], fallback: string): string[] =>
    side.flatMap(({ name, model, count = 1 }) => Array<string>(count).fill(model.name ?? name ?? fallback));
  return [...getSideNames(heroes, 'hero'), ...getSideNames(monsters, 'monster')];
}

/** Makes the names unique ("goblin 1", "goblin 2"), since tables and charts use them as row keys. */
export function numberDuplicateNames(names: readonly string[]): string[] {
  const usedNames = new Set(names);
  return names.map(name => {
    if (names.indexOf(name) === names.lastIndexOf(name)) return name;
    let suffix = 1;
    while (usedNames.has(`${name} ${suffix}`)) suffix++;
    usedNames.add(`${name} ${suffix}`);
    return `${name} ${suffix}`;
  });
}

/** "2: 3 x goblin and ogre", for the fight at the zero-based `index`. */
export function describeFight({ monsters }: Fight, index: number): string {
  const groups = monsters.filter(({ count }) => count !== 0);
  const names = groups.map(({ name, model, count = 1 }) => `${count > 1 ? `${count} x ` : ''}${model.name ?? name ?? 'monster'}`);
  return `${index + 1}: ${names.join(' and ')}`;
}

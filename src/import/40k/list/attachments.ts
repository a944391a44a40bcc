// Finds the bodyguard of each leader in a list.
import { groupBy } from '../../../base/collections.js';
import { describeUnmatched, getNameKey } from './names.js';
import type { ListUnit, UnitReference } from './parse.js';

/** Maps each leader to its bodyguard. `reportProblem` receives the references that match no unit, or several. */
export function findBodyguards(
  units: readonly ListUnit[],
  reportProblem: (unit: ListUnit, description: string) => void,
): Map<ListUnit, ListUnit> {
  const bodyguards = new Map<ListUnit, ListUnit>();
  const grouped = units.filter(({ attachmentGroup }) => attachmentGroup !== undefined);
  for (const members of groupBy(grouped, ({ attachmentGroup }) => attachmentGroup).values()) {
    const hasRoles = members.some(({ role }) => role);
    // Where the roles are not stated, the bodyguard follows its leaders.
    const bodyguard = members.find(({ role }) => role === 'bodyguard') ?? (hasRoles ? undefined : members.at(-1));
    const leaders = members.filter(member => member !== bodyguard && (member.role || !hasRoles));
    for (const leader of leaders)
      if (bodyguard) bodyguards.set(leader, bodyguard);
      else reportProblem(leader, `line ${leader.line}: its attached unit has no bodyguard`);
  }
  const unitsByKey = groupBy(units, ({ name }) => getNameKey(name));
  const resolveReference = (unit: ListUnit, { line, name, occurrence }: UnitReference): ListUnit | undefined => {
    const candidates = unitsByKey.get(getNameKey(name)) ?? [];
    const match = occurrence === undefined && candidates.length > 1 ? undefined : candidates[(occurrence ?? 1) - 1];
    const unitNames = units.map(({ name }) => name);
    if (candidates.length === 0) reportProblem(unit, describeUnmatched(line, name, unitNames));
    else if (!match) reportProblem(unit, `line ${line}: ${candidates.length} units are named "${name}" (write "${name}[1]")`);
    return match;
  };
  for (const leader of units) {
    const bodyguard = leader.bodyguard && resolveReference(leader, leader.bodyguard);
    if (bodyguard) bodyguards.set(leader, bodyguard);
  }
  for (const bodyguard of units) {
    const knownKeys = [...bodyguards].flatMap(([leader, unit]) => (unit === bodyguard ? getNameKey(leader.name) : []));
    for (const reference of bodyguard.leaders.filter(({ name }) => !knownKeys.includes(getNameKey(name)))) {
      const leader = resolveReference(bodyguard, reference);
      if (leader && !bodyguards.has(leader) && bodyguards.get(bodyguard) !== leader) bodyguards.set(leader, bodyguard);
    }
  }
  return bodyguards;
}
